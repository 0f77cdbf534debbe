#include <algorithm>
#include <array>
#include <limits>
#include <set>
#include <unordered_map>

#include "csv.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"
#include "text/utf8.hpp"

namespace butai::level {
namespace {

// Any text is a wall, so a title can be told from a row only by its looks: a few cells, led by words that the
// rows below never use.
void SkipGridTitle(Reading& reading, text::Table& table) {
  const text::Table::Cursor top = table.Tell();
  std::multiset<std::string_view> sample;
  text::Row row;
  for (int rows = 0; rows < 100 && sample.size() < 20000 && table.Next(row); ++rows) {
    for (const text::Field& cell : row.fields) sample.insert(cell.text);
  }
  table.Seek(top);

  std::optional<text::Field> doubtful;
  const auto startsGrid = [&](const text::Row& candidate) {
    const text::Field& first = candidate.fields[candidate.FirstFilled()];
    const auto filled = std::count_if(candidate.fields.begin(), candidate.fields.end(),
                                      [](const text::Field& cell) { return !cell.text.empty(); });
    const bool isTitle = filled <= 3 && text::CountCodePoints(first.text) > 1 && sample.count(first.text) == 1 &&
                         !table.FindNumber(first.text) && !reading.LegendCost(first.text) &&
                         !IsSpreadsheetError(first.text);
    // A lone phrase in the first column is plainly a title. A word might name what stands in that cell.
    const bool isPlain = filled == 1 && first.column == 1 && first.text.find(' ') != std::string_view::npos;
    if (isTitle && !isPlain && !doubtful) doubtful = first;
    return !isTitle;
  };
  if (table.SkipTitle(startsGrid) && doubtful) {
    reading.Warn(table.Where(*doubtful),
                 "the row of " + text::Quote(doubtful->text) + " is taken for a title, and not for a row of the grid");
  }
}

// The cells that remain when empty rows and columns at the edges are dropped.
struct GridExtent {
  std::size_t left = std::numeric_limits<std::size_t>::max();
  std::size_t right = 0;
  int top = -1;
  int bottom = 0;
  SourcePosition where;
};

GridExtent MeasureGrid(text::Table& table) {
  const text::Table::Cursor start = table.Tell();
  GridExtent extent;
  for (text::Row row; table.Next(row);) {
    if (extent.top < 0) {
      extent.top = row.index;
      extent.where = table.Where(row[row.FirstFilled()]);
    }
    extent.left = std::min(extent.left, row.FirstFilled());
    extent.right = std::max(extent.right, row.size());
    extent.bottom = row.index + 1;
    const bool wide = extent.right - extent.left > kMaxSide;
    if (wide || extent.bottom - extent.top > kMaxSide) {
      table.Fail(row.fields.back(),
                 std::string("the grid is ") + (wide ? "wider" : "taller") + " than the limit of 8,192 cells a side");
    }
  }
  if (extent.top < 0) table.Fail({{}, 1, 1}, "every cell is empty");
  table.Seek(start);
  return extent;
}

// Turns cells' text into the grid's values.
class CellValues {
 public:
  CellValues(Reading& reading, text::Table& table) : reading_(reading), table_(table) { short_.fill(-1); }

  std::uint16_t IndexOf(const text::Field& cell) {
    int& index = cell.text.size() > 1 ? long_.try_emplace(cell.text, -1).first->second
                                      : short_[cell.text.empty() ? 0 : static_cast<unsigned char>(cell.text[0])];
    if (index < 0) index = Add(cell);
    return static_cast<std::uint16_t>(index);
  }

 private:
  int Add(const text::Field& cell) {
    const std::optional<double> number = table_.FindNumber(cell.text);
    std::string value = number ? text::FormatNumber(*number) : std::string(cell.text);
    if (value.empty()) value = reading_.options.costs ? "1" : "0";
    const auto [entry, isNew] = canonical_.try_emplace(value, 0);
    if (isNew) {
      const int cost = reading_.LegendCost(value) ? 1 : CostOf(cell, value);
      entry->second = reading_.AddValue({.text = value, .cost = cost, .where = table_.Where(cell)});
    }
    return entry->second;
  }

  int CostOf(const text::Field& cell, const std::string& value) {
    const std::string holds = "the cell holds " + text::Quote(cell.text);
    if (IsSpreadsheetError(value)) table_.Fail(cell, holds + ", which is a formula's error");
    if (reading_.options.costs) {
      const std::optional<std::int64_t> cost = text::ParseInteger(value);
      if (!cost || !IsCost(*cost)) table_.Fail(cell, holds + ", but " + kCostRule + "; --legend can give it one");
      return static_cast<int>(*cost);
    }
    if (value == "-1") {
      table_.Fail(cell, holds + ", which is ambiguous: it is a wall in a grid of costs, and floor in Tiled's export. " +
                            "Use --costs for the first, or --legend '-1=1,0=-1' for the second");
    }
    // Without this, any text file at all would pass for a grid of walls.
    if (text::CountCodePoints(value) > 32) {
      table_.Fail(cell,
                  holds + ", which is too long for a grid's value; nor is there a header that names objects' columns");
    }
    if (value != "0" && !text::ParseInteger(value) &&
        (text::IsDigit(value[0]) || value.find(' ') != std::string::npos)) {
      reading_.Warn(table_.Where(cell), holds + ", which is read as a wall, like anything but 0 or an empty cell");
    }
    return value == "0" ? 1 : kWall;
  }

  Reading& reading_;
  text::Table& table_;
  std::array<int, 256> short_{};  // by the only byte, as nearly every cell has one at most
  std::unordered_map<std::string_view, int> long_;
  std::unordered_map<std::string, int> canonical_;
};

}  // namespace

void ReadCsvGrid(Reading& reading, text::Table& table) {
  reading.level.format = "CSV grid";
  SkipGridTitle(reading, table);
  const GridExtent extent = MeasureGrid(table);
  Grid& grid =
      reading.MakeGrid(static_cast<std::int64_t>(extent.right - extent.left), extent.bottom - extent.top, extent.where);

  CellValues values(reading, table);

  std::size_t blanks = 0;
  std::size_t zeros = 0;
  text::Field firstBlank;
  const auto put = [&](const text::Field& cell) {
    if (cell.text.empty() && blanks++ == 0) firstBlank = cell;
    zeros += cell.text == "0" ? 1 : 0;
    grid.cells.push_back(values.IndexOf(cell));
  };
  int next = extent.top;
  for (text::Row row; table.Next(row); ++next) {
    for (; next < row.index; ++next) {
      for (std::size_t x = extent.left; x < extent.right; ++x)
        put({{}, row.line - (row.index - next), static_cast<int>(x) + 1});
    }
    for (std::size_t x = extent.left; x < extent.right; ++x) {
      put(x < row.size() ? row.fields[x] : text::Field{{}, row.line, static_cast<int>(x) + 1});
    }
  }
  if (blanks > 0 && (reading.options.costs || zeros > 0)) {
    reading.Warn(table.Where(firstBlank),
                 "this cell is empty or missing, and is read as plain floor (" + std::to_string(blanks) + " in all)");
  }
}

}  // namespace butai::level
