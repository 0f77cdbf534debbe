#include "text/utf8.hpp"

#include <utf8.h>

#include <algorithm>
#include <iterator>

namespace butai::text {

CodePoint FirstCodePoint(std::string_view text) {
  constexpr std::size_t kLongestSequence = 4;
  if (ValidUtf8Prefix(text.substr(0, kLongestSequence)) == 0) return {};
  const char* next = text.data();
  const char32_t value = utf8::unchecked::next(next);
  return {value, static_cast<std::size_t>(next - text.data())};
}

std::string ToUtf8(char16_t character) {
  std::string text;
  utf8::append(character >= 0xD800 && character < 0xE000 ? U'\uFFFD' : char32_t{character}, std::back_inserter(text));
  return text;
}

// Not utf8::distance, which throws on text that is cut in a character, as the text before an error may be.
std::size_t CountCodePoints(std::string_view text) {
  return std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0xC0) != 0x80; });
}

std::size_t ValidUtf8Prefix(std::string_view bytes) {
  // Most files are all ASCII. This test is vectorised, and saves a fifth of the time to read a large map.
  unsigned char allBits = 0;
  for (const char byte : bytes) allBits |= static_cast<unsigned char>(byte);
  if (allBits < 0x80) return bytes.size();
  return utf8::find_invalid(bytes.begin(), bytes.end()) - bytes.begin();
}

}  // namespace butai::text
