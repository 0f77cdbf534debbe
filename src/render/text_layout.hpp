#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace butai::render {

struct TextLine {
  std::u32string characters;
  float width = 0;
};

/// Splits UTF-8 text at its line ends, and wherever it would be wider than `maxWidth`: at a space or between
/// Japanese characters, if it can. Bytes that are not UTF-8 become U+FFFD, tabs become spaces, and other control
/// characters are dropped.
std::vector<TextLine> BreakLines(std::string_view text, float maxWidth,
                                 const std::function<float(char32_t)>& advanceOf);

}  // namespace butai::render
