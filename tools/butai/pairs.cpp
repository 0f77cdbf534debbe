#include "pairs.hpp"

#include <algorithm>
#include <sstream>

#include "platform/files.hpp"
#include "text/strings.hpp"
#include "text/table.hpp"

namespace butai::tool {
namespace {

constexpr std::ptrdiff_t kNumbersInPair = 6;

// In a spreadsheet an empty cell keeps its place, where between words it would move the rest of the line.
text::Layout LayoutOfPairs(const std::string& path) {
  const std::string extension = path.substr(std::min(path.rfind('.'), path.size()));
  const bool isSheet = text::EqualsIgnoringCase(extension, ".csv") || text::EqualsIgnoringCase(extension, ".tsv");
  return isSheet ? text::Layout::Cells : text::Layout::Words;
}

// True of a pair with a mistake in it too, so that it gets an error and doesn't pass for a title.
bool IsMostlyNumbers(text::Table& table, const text::Row& row) {
  const auto isNumber = [&](const text::Field& field) { return table.FindNumber(field.text).has_value(); };
  return 2 * std::ranges::count_if(row.fields, isNumber) > std::min(std::ssize(row.fields), kNumbersInPair);
}

// True of a pair written another way, such as (9,0,9) -> (0,3,0) or x=9m y=0m, which must not pass for a title either.
bool HoldsWrappedNumbers(text::Table& table, const text::Row& row) {
  constexpr std::string_view kWrappers = "()[]{}<>\"'=|,;";
  std::string line;
  for (const text::Field& field : row.fields) line += text::ToHalfWidth(field.text) + " ";
  std::ranges::replace_if(line, [&](char c) { return kWrappers.find(c) != std::string_view::npos; }, ' ');
  std::istringstream words(line);
  std::ptrdiff_t numbers = 0;
  for (std::string word; words >> word;) {
    if (word.ends_with('m') || word.ends_with('f')) word.pop_back();
    if (table.FindNumber(word)) ++numbers;
  }
  return 2 * numbers > kNumbersInPair;
}

// A spreadsheet's errors, such as #DIV/0!, are not comments.
bool IsCommentRow(text::Table& table, const text::Row& row) {
  const std::string_view first = row[row.FirstFilled()].text;
  const bool isError = first.size() > 1 && text::IsLetter(first[1]) && IsMostlyNumbers(table, row);
  return first.starts_with('#') && !isError;
}

// Between words, a comma in the first number of a line would be taken for a separator.
void RefuseLeadingDecimalCommas(text::Table& table) {
  const text::Table::Cursor start = table.Tell();
  for (text::Field line; table.NextLine(line);) {
    std::string spaced(line.text.substr(0, line.text.find('#')));
    std::ranges::replace(spaced, ';', ' ');
    std::istringstream words(spaced);
    std::string first;
    words >> first;
    if (std::ranges::count(first, ',') == 1 && !first.ends_with(',') &&
        table.FindNumber(first.substr(0, first.find(','))))
      table.Fail(line, text::Quote(first) + " may be one number or two; use decimal points, or save the file as .csv");
  }
  table.Seek(start);
}

// The empty columns at the left of a spreadsheet.
std::size_t CountMarginColumns(text::Table& table) {
  const text::Table::Cursor start = table.Tell();
  std::size_t margin = std::string::npos;
  for (text::Row row; table.Next(row);) {
    if (!IsCommentRow(table, row)) margin = std::min(margin, row.FirstFilled());
  }
  table.Seek(start);
  return margin;
}

Vec3 ReadPairPoint(text::Table& table, const text::Row& row, std::size_t first, const std::string& whose) {
  Vec3 point{};
  for (int axis = 0; axis < 3; ++axis)
    point[axis] = ToCoordinate(table.Number(row[first + axis], whose + " " + "xyz"[axis]));
  return point;
}

}  // namespace

float ToCoordinate(double value) {
  constexpr double kFarthest = 1e6;
  return static_cast<float>(std::clamp(value, -kFarthest, kFarthest));
}

std::vector<PointPair> ReadPairs(const std::string& path, const std::string& encoding) {
  const text::Layout layout = LayoutOfPairs(path);
  text::Table table(platform::ReadFile(path), path, layout,
                    {.encoding = encoding, .prefersUtf8 = true, .optionName = "--encoding"});
  table.SkipTitle([&](const text::Row& row) {
    return IsMostlyNumbers(table, row) || (!IsCommentRow(table, row) && HoldsWrappedNumbers(table, row));
  });
  if (layout == text::Layout::Words) RefuseLeadingDecimalCommas(table);
  const std::size_t margin = CountMarginColumns(table);
  std::vector<PointPair> pairs;
  for (text::Row row; table.Next(row);) {
    if (IsCommentRow(table, row)) continue;
    pairs.push_back({ReadPairPoint(table, row, margin, "the start's"),
                     ReadPairPoint(table, row, margin + 3, "the goal's"), row.line});
  }
  if (pairs.empty()) throw InputError({path}, "there are no pairs; write a line of X Y Z X Y Z for each");
  return pairs;
}

}  // namespace butai::tool
