#include "render/text_layout.hpp"

#include "text/utf8.hpp"

namespace butai::render {

namespace {

// Japanese never starts a line with these. They hang past the end of the line before.
constexpr std::u32string_view kHanging = U" 、。，．！？）」』ー…";

}  // namespace

std::vector<TextLine> BreakLines(std::string_view text, float maxWidth,
                                 const std::function<float(char32_t)>& advanceOf) {
  std::vector<TextLine> lines(1);
  const auto wrap = [&] {
    TextLine& full = lines.back();
    TextLine next;
    if (const std::size_t space = full.characters.rfind(U' '); space != std::u32string::npos) {
      next.characters = full.characters.substr(space + 1);
      for (const char32_t moved : next.characters) next.width += advanceOf(moved);
      full.characters.resize(space);
      full.width -= next.width + advanceOf(U' ');
    }
    lines.push_back(std::move(next));
  };
  while (!text.empty()) {
    const text::CodePoint first = text::FirstCodePoint(text);
    text.remove_prefix(first.size == 0 ? 1 : first.size);
    const char32_t character = first.size == 0 ? U'\uFFFD' : first.value == U'\t' ? U' ' : first.value;
    if (character == U'\n') lines.emplace_back();
    if (character < U' ') continue;
    const float advance = advanceOf(character);
    const bool hangs =
        kHanging.find(character) != kHanging.npos && (character == U' ' || lines.back().width <= maxWidth);
    if (!hangs && !lines.back().characters.empty() && lines.back().width + advance > maxWidth) wrap();
    lines.back().characters.push_back(character);
    lines.back().width += advance;
  }
  return lines;
}

}  // namespace butai::render
