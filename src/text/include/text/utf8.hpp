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
inline CodePoint FirstCodePoint(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return {lead, 1};
  const std::size_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < size) return {};
  char32_t value = lead & (0x7F >> size);
  for (std::size_t i = 1; i < size; ++i) {
    if ((text[i] & 0xC0) != 0x80) return {};
    value = value << 6 | (text[i] & 0x3F);
  }
  const bool overlong = (size == 3 && value < 0x800) || (size == 4 && value < 0x10000);
  if (overlong || value > 0x10FFFF || (value >= 0xD800 && value < 0xE000)) return {};
  return {value, size};
}

inline void AppendCodePoint(std::string& text, char32_t value) {
  if (value < 0x80) return text.push_back(static_cast<char>(value));
  const int following = value < 0x800 ? 1 : value < 0x10000 ? 2 : 3;
  text.push_back(static_cast<char>(0xFF80 >> following | value >> (6 * following)));
  for (int i = following - 1; i >= 0; --i) text.push_back(static_cast<char>(0x80 | (value >> (6 * i) & 0x3F)));
}

inline std::size_t CountCodePoints(std::string_view text) {
  std::size_t count = 0;
  for (const char byte : text) count += static_cast<std::size_t>((byte & 0xC0) != 0x80);
  return count;
}

}  // namespace butai::text
