#include "text_layout.hpp"

#include "platform/log.hpp"
#include "text/utf8.hpp"

namespace butai::render {
namespace {

// Kinsoku shori: Japanese never starts a line with these. They hang past the end of the line before.
constexpr std::u32string_view kHanging = U" 、。，．！？）」』ー…";

// Japanese and Chinese have no spaces, and may break between any two characters.
bool CanBreakBetween(char32_t before, char32_t after) {
  const auto isWide = [](char32_t c) { return (c >= 0x3000 && c < 0xA000) || (c >= 0xFF00 && c < 0xFFF0); };
  const bool opens = before == U'「' || before == U'『' || before == U'（';
  return before == U' ' || ((isWide(before) || isWide(after)) && !opens);
}

void WarnOfLegacyText() {
  platform::WarnOnce(
      "some text is not UTF-8, so it is drawn as \xEF\xBF\xBD. If it is in a source file, save that as UTF-8: Visual "
      "Studio saves Japanese as Shift-JIS unless an .editorconfig says charset = utf-8");
}

}  // namespace

std::vector<TextLine> BreakLines(std::string_view text, float maxWidth,
                                 const std::function<float(char32_t)>& advanceOf) {
  std::vector<TextLine> lines(1);
  const auto wrap = [&](char32_t coming) {
    TextLine& full = lines.back();
    const std::u32string& line = full.characters;
    std::size_t end = line.size();
    while (end > 0 && !CanBreakBetween(line[end - 1], end < line.size() ? line[end] : coming)) --end;
    if (end == 0) end = line.size();
    TextLine next{line.substr(end), 0};
    for (const char32_t moved : next.characters) next.width += advanceOf(moved);
    const bool atSpace = line[end - 1] == U' ';
    full.characters.resize(atSpace ? end - 1 : end);
    full.width -= next.width + (atSpace ? advanceOf(U' ') : 0);
    lines.push_back(std::move(next));
  };
  while (!text.empty()) {
    const text::CodePoint first = text::FirstCodePoint(text);
    if (first.size == 0) WarnOfLegacyText();
    text.remove_prefix(first.size == 0 ? 1 : first.size);
    const char32_t character = first.size == 0 ? U'\uFFFD' : first.value == U'\t' ? U' ' : first.value;
    if (character == U'\n') lines.emplace_back();
    if (character < U' ') continue;
    const float advance = advanceOf(character);
    const bool hangs =
        kHanging.find(character) != kHanging.npos && (character == U' ' || lines.back().width <= maxWidth);
    if (!hangs && !lines.back().characters.empty() && lines.back().width + advance > maxWidth) wrap(character);
    lines.back().characters.push_back(character);
    lines.back().width += advance;
  }
  return lines;
}

}  // namespace butai::render
