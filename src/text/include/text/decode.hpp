#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "butai/core/input_error.hpp"

namespace butai::text {

/// A file's bytes as UTF-8 with no mark, and '\n' for every line end. They may be UTF-8, UTF-16, Shift-JIS or
/// Windows-1252; anything else is an InputError that names `file`.
std::string Decode(std::string bytes, const std::string& file);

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
