// Reading UTF-8 that may be damaged.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace butai::text {

struct CodePoint {
  char32_t value = 0;
  std::size_t size = 0;  // in bytes; 0 where the text isn't UTF-8
};

/// The first character of `text`, which must not be empty.
CodePoint FirstCodePoint(std::string_view text);
/// Half of a surrogate pair becomes U+FFFD.
std::string ToUtf8(char16_t character);
std::size_t CountCodePoints(std::string_view text);
/// The number of bytes before the first that is not valid UTF-8.
std::size_t ValidUtf8Prefix(std::string_view bytes);

}  // namespace butai::text
