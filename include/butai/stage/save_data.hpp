// What a game remembers from one run to the next.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "butai/stage/stage.hpp"

namespace butai {

/// Numbers and text by name. They are state of the stage, which Run loads from the player's save and writes back.
/// Make one where you need it, and don't keep it: `SaveData(*this).Set("best", seconds)`.
class SaveData {
 public:
  explicit SaveData(Stage& stage) : stage_(stage) {}
  explicit SaveData(const StageMember& member) : stage_(member.GetStage()) {}

  [[nodiscard]] bool Has(std::string_view key) const;
  /// Each gives `fallback` if the key is missing or holds what the type can't.
  [[nodiscard]] int GetInt(std::string_view key, int fallback = 0) const;
  [[nodiscard]] float GetFloat(std::string_view key, float fallback = 0) const;
  [[nodiscard]] bool GetBool(std::string_view key, bool fallback = false) const;
  [[nodiscard]] std::string GetText(std::string_view key, std::string_view fallback = {}) const;
  /// The keys that begin with `prefix`, in order. Butai's own begin with "butai.".
  [[nodiscard]] std::vector<std::string> Keys(std::string_view prefix = {}) const;

  /// Takes an int, a float or a bool too. All that one tick sets reaches the file together or not at all.
  void Set(std::string_view key, double number);
  void Set(std::string_view key, std::string_view text);
  void Remove(std::string_view key);

 private:
  Stage& stage_;
};

}  // namespace butai
