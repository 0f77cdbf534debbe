#include "csv_columns.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "text/strings.hpp"
#include "text/utf8.hpp"

namespace butai::level {
namespace {

// From the most to the least likely to be the kind, where a table has several.
constexpr std::array<std::string_view, 7> kKindHeadings{"kind", "type", "種類", "タイプ", "name", "名前", "id"};

constexpr std::array<std::pair<std::string_view, int>, 12> kVectorHeadings{{
    {"size", 0},
    {"scale", 0},
    {"サイズ", 0},
    {"大きさ", 0},
    {"スケール", 0},
    {"rotation", 3},
    {"rot", 3},
    {"回転", 3},
    {"position", 6},
    {"pos", 6},
    {"位置", 6},
    {"座標", 6},
}};

// "Rot Y (deg)" has the name "roty" and the unit "deg".
struct Heading {
  std::string name;
  std::string unit;
};

Heading SplitHeading(std::string_view cell) {
  std::string folded = text::Fold(cell);
  if (folded.starts_with('#') || folded.starts_with("//")) folded.erase(0, folded.find_first_not_of("#/"));
  const std::size_t open = folded.find_first_of("([");
  if (open == std::string::npos || (folded.back() != ')' && folded.back() != ']')) return {folded, ""};
  const std::string inside = folded.substr(open + 1, folded.size() - open - 2);
  folded.resize(open);
  if (inside == "x" || inside == "y" || inside == "z") return {folded + inside, ""};
  return {folded, inside};
}

// The index in kNumberNames of a vector's X.
std::optional<int> VectorOf(std::string_view name) {
  for (const auto& [heading, first] : kVectorHeadings) {
    if (heading == name) return first;
  }
  return std::nullopt;
}

std::optional<int> NumberOf(std::string_view name) {
  if (name.empty()) return std::nullopt;
  const auto isAxis = [](char c) { return c >= 'x' && c <= 'z'; };
  if (isAxis(name.back())) {
    const std::optional<int> vector = name.size() == 1 ? 6 : VectorOf(name.substr(0, name.size() - 1));
    if (vector) return *vector + name.back() - 'x';
  }
  const std::optional<int> vector = isAxis(name.front()) ? VectorOf(name.substr(1)) : std::nullopt;
  return vector ? std::optional(*vector + name.front() - 'x') : std::nullopt;
}

std::size_t KindRank(std::string_view name) {
  return std::find(kKindHeadings.begin(), kKindHeadings.end(), name) - kKindHeadings.begin();
}

bool HasKindHeading(const text::Row& row) {
  return std::any_of(row.fields.begin(), row.fields.end(), [](const text::Field& cell) {
    return cell.text.size() > 1 && KindRank(SplitHeading(cell.text).name) < kKindHeadings.size();
  });
}

bool IsFullHeader(const text::Row& row) {
  int named = 0;
  int bareAxes = 0;  // which a grid could hold too
  for (const text::Field& cell : row.fields) {
    if (cell.text.empty() || text::IsDigit(cell.text[0])) continue;
    const std::string name = SplitHeading(cell.text).name;
    if (NumberOf(name) || VectorOf(name)) ++(name.size() == 1 ? bareAxes : named);
  }
  return named >= 2 || (named + bareAxes > 0 && HasKindHeading(row));
}

bool IsBaseCrossHeader(const text::Row& row) {
  constexpr std::array<std::string_view, 10> kHeader{"name", "scale", "", "", "rot", "", "", "pos", "", ""};
  for (std::size_t i = 0; i < kHeader.size(); ++i) {
    if (const Heading heading = SplitHeading(row[row.FirstFilled() + i].text);
        heading.name != kHeader[i] || !heading.unit.empty())
      return false;
  }
  return true;
}

// The row of X, Y and Z that may be under merged headings. Leaves the table where it was if there is none.
std::optional<text::Row> ReadAxisRow(text::Table& table) {
  const text::Table::Cursor before = table.Tell();
  const auto isAxis = [](const text::Field& cell) {
    const std::string name = text::Fold(cell.text);
    return cell.text.empty() || name == "x" || name == "y" || name == "z";
  };
  text::Row row;
  if (table.Next(row) && row.size() > 1 && std::all_of(row.fields.begin(), row.fields.end(), isAxis)) return row;
  table.Seek(before);
  return std::nullopt;
}

Columns BaseCrossColumns(std::size_t first) {
  Columns columns;
  columns.kind = first;
  for (std::size_t i = 0; i < columns.numbers.size(); ++i) columns.numbers[i] = first + i + 1;
  columns.radians.fill(true);
  columns.baseCross = true;
  return columns;
}

void AssignNumber(text::Table& table, Columns& columns, int number, const text::Field& cell, const std::string& unit) {
  if (columns.numbers[number]) {
    table.Fail(cell, "the column " + text::Quote(cell.text) + " gives " + kNumberNames[number] +
                         " again, after column " + std::to_string(*columns.numbers[number] + 1));
  }
  columns.numbers[number] = cell.column - 1;
  const bool isAngle = number / 3 == 1;
  if (isAngle && (unit.starts_with("rad") || unit == "ラジアン")) {
    columns.radians[number - 3] = true;
  } else if (!unit.empty() && !(isAngle ? unit.starts_with("deg") || unit == "°" || unit == "度"
                                        : unit == "m" || unit.starts_with("met") || unit == "メートル")) {
    table.Fail(cell, "the unit of " + text::Quote(cell.text) + " is not supported: use metres, and degrees or radians");
  }
}

// A typo in a heading would otherwise put every object at 0 with no message.
void WarnOfMisspeltHeadings(ReadContext& context, text::Table& table, const text::Row& header, const Columns& columns) {
  for (const text::Field& cell : header.fields) {
    const std::string name = SplitHeading(cell.text).name;
    if (name.size() < 3 || NumberOf(name) || name.back() < 'x' || name.back() > 'z') continue;
    std::vector<std::string> missing;
    for (const auto& [heading, first] : kVectorHeadings) {
      if (!columns.numbers[first + name.back() - 'x']) missing.emplace_back(heading);
    }
    if (const std::optional<std::string> nearest = text::NearestName(name.substr(0, name.size() - 1), missing)) {
      context.Warn(table.Where(cell), "the column " + text::Quote(cell.text) + " is read as a property (did you mean " +
                                          text::Quote(*nearest + " " + name.back()) + "?)");
    }
  }
}

Columns ReadHeader(ReadContext& context, text::Table& table) {
  text::Row header;
  table.Next(header);
  const std::optional<text::Row> axes = ReadAxisRow(table);
  Columns columns = IsBaseCrossHeader(header) ? BaseCrossColumns(header.FirstFilled()) : Columns{};
  for (const text::Field& cell : header.fields) columns.headings.emplace_back(cell.text);
  if (columns.baseCross) return columns;

  std::size_t bestRank = kKindHeadings.size();
  for (std::size_t i = 0; i < header.size(); ++i) {
    const Heading heading = SplitHeading(header[i].text);
    if (const std::optional<int> number = NumberOf(heading.name)) {
      AssignNumber(table, columns, *number, header[i], heading.unit);
    } else if (const std::optional<int> first = VectorOf(heading.name)) {
      // A heading merged over three cells, or over those that the row below names.
      for (std::size_t k = 0; k < 3; ++k) {
        const bool spanned = k == 0 || header[i + k].text.empty();
        const std::string axis = axes ? text::Fold((*axes)[i + k].text) : std::string(1, "xyz"[k]);
        if (axes && k > 0 && (!spanned || axis.empty())) break;
        if (!spanned || axis.empty())
          table.Fail(header[i], "the column " + text::Quote(header[i].text) + " needs an axis: X, Y or Z");
        AssignNumber(table, columns, *first + axis[0] - 'x', {header[i].text, header.line, static_cast<int>(i + k) + 1},
                     heading.unit);
      }
    } else if (const std::size_t rank = KindRank(heading.name); rank < bestRank) {
      bestRank = rank;
      columns.kind = i;
    }
    if (heading.name == "name" || heading.name == "名前") columns.name = i;
  }
  if (bestRank == kKindHeadings.size()) {
    table.Fail(header[0],
               "no column says what each object is: call one \"kind\" (or name, id or type). The columns are " +
                   text::QuoteList(columns.headings));
  }
  if (columns.name == columns.kind) columns.name.reset();
  WarnOfMisspeltHeadings(context, table, header, columns);
  return columns;
}

// A word and then numbers. A grid may start its rows with a letter too, so a single letter needs all nine
// numbers, and no size of 0.
bool LooksLikeObject(text::Table& table, const text::Row& row) {
  const std::size_t first = row.FirstFilled();
  if (table.FindNumber(row[first].text)) return false;
  int numbers = 0;
  int sizes = 0;
  for (std::size_t i = 1; i < 10; ++i) {
    const std::optional<double> number = table.FindNumber(row[first + i].text);
    numbers += number || NamedAngle(row[first + i].text) ? 1 : 0;
    sizes += i <= 3 && number && *number != 0 ? 1 : 0;
  }
  return text::CountCodePoints(row[first].text) > 1 ? numbers >= 3 && sizes > 0 : numbers == 9 && sizes == 3;
}

bool StartsWithNumber(text::Table& table, std::size_t column) {
  const text::Table::Cursor top = table.Tell();
  text::Row row;
  const bool isNumber = table.Next(row) && table.FindNumber(row[column].text);
  table.Seek(top);
  return isNumber;
}

// A kind and three numbers, as in "Player,0,0,0". A grid's row looks the same if its first cell is one ASCII character.
bool LooksLikePositionRow(text::Table& table, const text::Row& row) {
  const std::size_t first = row.FirstFilled();
  if (!HasOnlyPosition(row, first) || table.FindNumber(row[first].text)) return false;
  bool hasFraction = false;
  for (std::size_t i = 1; i <= 3; ++i) {
    const std::optional<double> number = table.FindNumber(row[first + i].text);
    if (!number) return false;
    hasFraction = hasFraction || *number != std::floor(*number);
  }
  return hasFraction || row[first].text.size() > 1;
}

// True if more than a third of the first rows look like objects.
bool LooksLikeObjectTable(text::Table& table) {
  const text::Table::Cursor top = table.Tell();
  constexpr int kRowsToCheck = 50;
  int objects = 0;
  int positions = 0;
  int others = 0;
  bool hasFullRow = false;
  text::Row row;
  for (int rows = 0; rows < kRowsToCheck && table.Next(row); ++rows) {
    if (row.size() <= row.FirstFilled() + 3) continue;
    if (LooksLikeObject(table, row)) {
      ++objects;
      hasFullRow = hasFullRow || row.size() > row.FirstFilled() + kNumberNames.size();
    } else {
      ++(LooksLikePositionRow(table, row) ? positions : others);
    }
  }
  table.Seek(top);
  // With no full row to show that this is BaseCross's format, rows such as "Player,0,0,0" may be a grid's.
  return 2 * objects > others + (hasFullRow ? 0 : positions);
}

}  // namespace

std::optional<double> NamedAngle(std::string_view cell) {
  constexpr std::array<std::pair<std::string_view, double>, 4> kAngles{
      {{"XM_PI", 180}, {"XM_2PI", 360}, {"XM_PIDIV2", 90}, {"XM_PIDIV4", 45}}};
  if (cell.size() < 5) return std::nullopt;
  const std::string plain = text::ToHalfWidth(cell);
  const std::string_view name = text::Trim(std::string_view(plain).substr(plain[0] == '-' || plain[0] == '+' ? 1 : 0));
  for (const auto& [known, degrees] : kAngles) {
    if (text::EqualsIgnoringCase(name, known)) return plain[0] == '-' ? -degrees : degrees;
  }
  return std::nullopt;
}

bool HasOnlyPosition(const text::Row& row, std::size_t kindColumn) {
  for (std::size_t i = 1; i <= kNumberNames.size(); ++i) {
    if (row[kindColumn + i].text.empty() != (i > 3)) return false;
  }
  return true;
}

std::optional<Columns> FindColumns(ReadContext& context, text::Table& table) {
  if (table.SkipTitle(IsFullHeader)) return ReadHeader(context, table);
  if (!context.options.costs && LooksLikeObjectTable(table)) {
    std::size_t first = 0;
    table.SkipTitle([&](const text::Row& row) {
      first = row.FirstFilled();
      if (row[first].text.starts_with('#') || row[first].text.starts_with("//")) return false;
      const auto isNumber = [&](const text::Field& cell) { return table.FindNumber(cell.text).has_value(); };
      const bool hasNumber = std::any_of(row.fields.begin(), row.fields.end(), isNumber);
      if (row.size() <= first + 3) {
        if (hasNumber)
          context.Warn(table.Where(row[first]), "the row " + text::Quote(row[first].text) +
                                                    " is too short for an object, and is taken for a title");
        return false;
      }
      if (hasNumber) return true;
      // Guessing past an unknown header could take degrees for radians, or positions for sizes.
      table.Fail(row[first + 1], "the heading " + text::Quote(row[first + 1].text) +
                                     " is not known: call the columns kind, size X, rotation Y, position Z and so on");
    });
    return BaseCrossColumns(first);
  }
  const text::Table::Cursor top = table.Tell();
  if (table.SkipTitle(HasKindHeading)) {
    Columns columns = ReadHeader(context, table);
    if (!StartsWithNumber(table, columns.kind)) return columns;  // "Name,Stage 1" may be a grid's title
  }
  table.Seek(top);
  return std::nullopt;
}

}  // namespace butai::level
