#include "text/strings.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <vector>

#include "text/utf8.hpp"

namespace butai::text {
namespace {

constexpr char Lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

bool IsSpace(char32_t c) {
  return c == ' ' || (c >= '\t' && c <= '\r') || c == 0xA0 || (c >= 0x2000 && c <= 0x200B) || c == 0x202F ||
         c == 0x3000 || c == 0xFEFF;
}

bool IsControl(char32_t c) { return c < 0x20 || (c >= 0x7F && c < 0xA0) || c == 0x2028 || c == 0x2029; }

void AppendEscape(std::string& text, char letter, int digits, unsigned value) {
  std::array<char, 16> escape{};
  std::snprintf(escape.data(), escape.size(), "\\%c%0*X", letter, digits, value);
  text += escape.data();
}

std::u32string FoldedCodePoints(std::string_view text) {
  constexpr std::size_t kMaxBytesCompared = 256;  // the edit distance takes quadratic time
  const std::string folded = Fold(text.substr(0, kMaxBytesCompared));
  std::u32string points;
  for (std::string_view rest = folded; !rest.empty();) {
    const CodePoint point = FirstCodePoint(rest);
    points += point.value;
    rest.remove_prefix(std::max<std::size_t>(point.size, 1));
  }
  return points;
}

// Damerau-Levenshtein distance: an insertion, a deletion, a change or a swap of neighbours counts one.
std::size_t EditDistance(const std::u32string& a, const std::u32string& b) {
  const std::size_t stride = b.size() + 1;
  std::vector<std::size_t> table((a.size() + 1) * stride);
  const auto at = [&](std::size_t i, std::size_t j) -> std::size_t& { return table[i * stride + j]; };
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      at(i, j) = i + j;
      if (i == 0 || j == 0) continue;
      at(i, j) = std::min({at(i - 1, j) + 1, at(i, j - 1) + 1, at(i - 1, j - 1) + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        at(i, j) = std::min(at(i, j), at(i - 2, j - 2) + 1);
      }
    }
  }
  return table.back();
}

}  // namespace

std::size_t LeadingSpace(std::string_view text) {
  if (text.empty()) return 0;
  const CodePoint first = FirstCodePoint(text);
  return IsSpace(first.value) ? first.size : 0;
}

std::string_view Trim(std::string_view text) {
  const auto isVisibleAscii = [](char c) { return c > ' ' && c <= '~'; };
  if (text.empty() || (isVisibleAscii(text.front()) && isVisibleAscii(text.back()))) return text;
  while (const std::size_t size = LeadingSpace(text)) text.remove_prefix(size);
  while (!text.empty()) {
    std::size_t last = text.size() - 1;
    while (last > 0 && (text[last] & 0xC0) == 0x80) --last;
    if (LeadingSpace(text.substr(last)) != text.size() - last) break;
    text = text.substr(0, last);
  }
  return text;
}

std::string ToHalfWidth(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const CodePoint point = FirstCodePoint(text);
    const std::size_t size = std::max<std::size_t>(point.size, 1);
    if (point.value > 0xFF00 && point.value < 0xFF5F) {
      plain += static_cast<char>(point.value - 0xFEE0);
    } else if (point.value == 0x2212 || (point.value >= 0x2010 && point.value <= 0x2013)) {
      plain += '-';
    } else if (IsSpace(point.value)) {
      plain += ' ';
    } else {
      plain += text.substr(0, size);
    }
    text.remove_prefix(size);
  }
  return plain;
}

std::string Fold(std::string_view text) {
  std::string folded = ToHalfWidth(text);
  std::erase_if(folded, [](char c) { return c == ' ' || c == '_' || c == '-' || c == '.'; });
  std::transform(folded.begin(), folded.end(), folded.begin(), Lower);
  return folded;
}

bool EqualsIgnoringCase(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](char x, char y) { return Lower(x) == Lower(y); });
}

std::string Quote(std::string_view value, int maxCharacters) {
  std::string quoted = "\"";
  for (int count = 0; !value.empty() && count < maxCharacters; ++count) {
    const CodePoint point = FirstCodePoint(value);
    if (point.size == 0) {
      AppendEscape(quoted, 'x', 2, static_cast<unsigned char>(value[0]));
    } else if (point.value == '\n' || point.value == '\t') {
      quoted += point.value == '\n' ? "\\n" : "\\t";
    } else if (IsControl(point.value)) {
      AppendEscape(quoted, 'u', 4, point.value);
    } else {
      quoted += value.substr(0, point.size);
    }
    value.remove_prefix(std::max<std::size_t>(point.size, 1));
  }
  return quoted + (value.empty() ? "\"" : "...\"");
}

std::string QuoteList(std::span<const std::string> names) {
  constexpr std::size_t kMaxNamesShown = 30;
  const std::size_t shown = std::min(names.size(), kMaxNamesShown);
  std::string list;
  for (std::size_t i = 0; i < shown; ++i) {
    if (i > 0) list += i + 1 == names.size() ? " and " : ", ";
    list += Quote(names[i]);
  }
  if (shown < names.size()) list += " and " + std::to_string(names.size() - shown) + " more";
  return list;
}

std::optional<std::string> NearestName(std::string_view typed, std::span<const std::string> names) {
  const std::u32string wanted = FoldedCodePoints(typed);
  std::optional<std::string> nearest;
  std::size_t least = std::string::npos;
  for (const std::string& name : names) {
    const std::u32string candidate = FoldedCodePoints(name);
    const std::size_t distance = EditDistance(wanted, candidate);
    const std::size_t shorter = std::min(wanted.size(), candidate.size());
    const std::size_t longer = std::max(wanted.size(), candidate.size());
    const bool close = 2 * distance <= longer || (shorter >= 3 && distance == longer - shorter);
    if (close && distance < least) {
      least = distance;
      nearest = name;
    }
  }
  return nearest;
}

std::string DidYouMean(std::string_view typed, std::span<const std::string> names) {
  const std::optional<std::string> nearest = NearestName(typed, names);
  return nearest ? " (did you mean " + Quote(*nearest) + "?)" : "";
}

std::string JsonString(std::string_view value) {
  return nlohmann::json(value).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace butai::text
