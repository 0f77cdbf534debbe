// A stage's copy of the save, for SaveData and for the code that reads and writes the file.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <variant>

#include "butai/stage/stage.hpp"

namespace butai::detail {

using SavedValue = std::variant<double, std::string>;
using SavedValues = std::map<std::string, SavedValue, std::less<>>;

// Of all keys and values together, as SavedBytes counts them.
inline constexpr std::size_t kMaxSavedBytes = std::size_t{1} << 20;

// What one entry takes in the file.
std::size_t SavedBytes(std::string_view key, const SavedValue& value);
// They never change, so snapshots share them, and the same pointer means the same values.
std::shared_ptr<const SavedValues> SavedValuesOf(const Stage& stage);
void SetSavedValues(Stage& stage, std::shared_ptr<const SavedValues> values);
// Null if there is no such key. It lasts until the next change.
const SavedValue* FindSaved(const Stage& stage, std::string_view key);

}  // namespace butai::detail
