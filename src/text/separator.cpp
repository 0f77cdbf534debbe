#include "separator.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "text/strings.hpp"

namespace butai::text {
namespace {

constexpr std::string_view kSeparators = ",;\t|";
constexpr int kRowsToSample = 100;

using SeparatorCounts = std::array<std::size_t, kSeparators.size()>;

// Counts the separators outside quotes in the row that starts at `at`, and moves past it.
SeparatorCounts CountSeparators(std::string_view text, std::size_t& at) {
  SeparatorCounts counts{};
  std::size_t decimalCommas = 0;  // the only comma between two other separators, with a digit on each side
  std::size_t commasInCell = 0;
  bool betweenDigits = false;
  const auto endCell = [&] { decimalCommas += std::exchange(commasInCell, 0) == 1 && betweenDigits ? 1 : 0; };
  char previous = '\n';  // the last character that is not a space
  for (; at < text.size() && text[at] != '\n'; ++at) {
    const char c = text[at];
    const bool startsCell = previous == '\n' || previous == '"' || kSeparators.find(previous) != std::string_view::npos;
    if (c == '"' && startsCell) {
      at = std::min(text.find('"', at + 1), text.size() - 1);
    } else if (c == ',') {
      ++counts[0];
      ++commasInCell;
      betweenDigits = IsDigit(previous) && at + 1 < text.size() && IsDigit(text[at + 1]);
    } else if (c == '\t' && (previous == ',' || previous == ';')) {
      continue;  // padding
    } else if (const std::size_t which = kSeparators.find(c); which != std::string_view::npos) {
      ++counts[which];
      endCell();
    }
    if (c != ' ') previous = c;
  }
  ++at;
  endCell();
  if (counts[1] + counts[2] + counts[3] > 0) counts[0] -= decimalCommas;
  return counts;
}

}  // namespace

std::optional<char> DeclaredSeparator(std::string_view line) {
  if (line.starts_with('"')) line.remove_prefix(1);
  if (line.size() < 5 || !EqualsIgnoringCase(line.substr(0, 4), "sep=")) return std::nullopt;
  if (line[4] == '"' || (line[4] & 0x80) != 0) return std::nullopt;
  if (line.find_first_not_of("\",;\t ", 5) != std::string_view::npos) return std::nullopt;
  return line[4];
}

char GuessSeparator(std::string_view text) {
  std::array<std::pair<int, std::size_t>, kSeparators.size()> rowsAndUses{};
  std::size_t at = 0;
  for (int sampled = 0; sampled < kRowsToSample && at < text.size();) {
    const SeparatorCounts counts = CountSeparators(text, at);
    for (std::size_t i = 0; i < counts.size(); ++i) {
      rowsAndUses[i].first += counts[i] > 0 ? 1 : 0;
      rowsAndUses[i].second += counts[i];
    }
    sampled += counts != SeparatorCounts{} ? 1 : 0;
  }
  return kSeparators[std::max_element(rowsAndUses.begin(), rowsAndUses.end()) - rowsAndUses.begin()];
}

}  // namespace butai::text
