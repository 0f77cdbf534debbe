// The bytes of a save, as docs/saves.md lists them.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "butai/core/input_error.hpp"
#include "save/saved.hpp"

namespace butai::host {

inline constexpr std::string_view kSaveMark{
    "\x89"
    "Butai save\r\n\x1A\n\0",
    16};
inline constexpr std::uint32_t kSaveFormat = 1;

struct SaveContents {
  /// The game's own.
  int version = 1;
  /// Null where there is no save yet.
  std::shared_ptr<const detail::SavedValues> values{};
};

/// The save is whole, but only a later Butai can read it.
struct LaterSaveFormat : InputError {
  using InputError::InputError;
};

std::string EncodeSave(const SaveContents& save);
/// Throws InputError, naming `file`.
SaveContents ParseSave(std::string_view bytes, const std::string& file);

}  // namespace butai::host
