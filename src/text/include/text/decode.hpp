#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "butai/core/input_error.hpp"
#include "platform/log.hpp"

namespace butai::text {

/// Takes a warning about a file.
using WarningSink = std::function<void(const SourcePosition& where, const std::string& text)>;

inline void LogWarning(const SourcePosition& where, const std::string& text) { platform::Warn(where, text); }

struct DecodeOptions {
  /// As iconv names it. A byte-order mark in the file wins over it. If it is empty, the file may be UTF-8 or UTF-16,
  /// or else CP932 or WINDOWS-1252 with a warning.
  std::string encoding{};
  /// The encoding is only for a file that isn't UTF-8. This suits a file that another names, such as a tileset,
  /// which may have been saved by a different program.
  bool prefersUtf8 = false;
  /// How the user can name an encoding, for messages: "--encoding". Empty if there is no way.
  std::string_view optionName{};
  WarningSink warn = LogWarning;
};

/// A file's bytes as UTF-8 with no byte-order mark, and '\n' for every line end. Throws InputError, which names `file`.
std::string Decode(std::string bytes, const std::string& file, const DecodeOptions& options = {});

/// Finds the line and column of a byte in decoded text. Asking in rising order costs one pass in all.
class Locator {
 public:
  /// `text` must outlive this.
  Locator(std::string_view text, std::string file) : text_(text), where_{std::move(file), 1, 1} {}

  const SourcePosition& At(std::size_t offset);

 private:
  std::string_view text_;
  std::size_t offset_ = 0;
  SourcePosition where_;
};

}  // namespace butai::text
