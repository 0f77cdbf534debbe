#include "assets/node_name.hpp"

#include <algorithm>

#include "text/strings.hpp"

namespace butai::assets {
namespace {

constexpr std::string_view kWordBreaks = "-_. ";

std::string_view WithoutCopyNumber(std::string_view name) {
  constexpr std::size_t kMinDigits = 3;
  const std::size_t dot = name.rfind('.');
  if (dot == std::string_view::npos || dot == 0 || name.size() - dot <= kMinDigits) return name;
  const std::string_view digits = name.substr(dot + 1);
  return std::all_of(digits.begin(), digits.end(), text::IsDigit) ? name.substr(0, dot) : name;
}

NodeUse UseOfWord(std::string_view word) {
  if (text::EqualsIgnoringCase(word, "colonly")) return NodeUse::CollisionOnly;
  return text::EqualsIgnoringCase(word, "nocol") ? NodeUse::Decoration : NodeUse::Unmarked;
}

}  // namespace

// The mark need not be the last word, because exporters add the name of a mesh or a material to that of an object.
NodeName ParseNodeName(std::string_view name) {
  for (std::size_t start = 0; start < name.size();) {
    const std::size_t end = std::min(name.find_first_of(kWordBreaks, start), name.size());
    if (const NodeUse use = UseOfWord(name.substr(start, end - start)); use != NodeUse::Unmarked) {
      return {WithoutCopyNumber(text::Trim(name.substr(0, std::max<std::size_t>(start, 1) - 1))), use};
    }
    start = end + 1;
  }
  return {text::Trim(WithoutCopyNumber(text::Trim(name)))};
}

}  // namespace butai::assets
