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

// Any text is a valid cell, so a title is found by its shape: it has few cells, and its first cell is a word that
// appears nowhere else.
void SkipGridTitle(ReadContext& context, text::Table& table) {
  constexpr int kSampleRows = 100;
  constexpr std::size_t kSampleCells = 20000;
  constexpr int kMaxTitleCells = 3;
  const text::Table::Cursor top = table.Tell();
  std::multiset<std::string_view> sample;
  text::Row row;
  for (int rows = 0; rows < kSampleRows && sample.size() < kSampleCells && table.Next(row); ++rows) {
    for (const text::Field& cell : row.fields) sample.insert(cell.text);
  }
  table.Seek(top);

  std::optional<text::Field> ambiguous;
  const auto startsGrid = [&](const text::Row& candidate) {
    const text::Field& first = candidate.fields[candidate.FirstFilled()];
    const auto filled = std::count_if(candidate.fields.begin(), candidate.fields.end(),
                                      [](const text::Field& cell) { return !cell.text.empty(); });
    const bool isTitle = filled <= kMaxTitleCells && text::CountCodePoints(first.text) > 1 &&
                         sample.count(first.text) == 1 && !table.FindNumber(first.text) &&
                         !context.LegendCost(first.text) && !IsSpreadsheetError(first.text);
    // Several words alone in the first column are clearly a title. One word might be the kind of an object.
    const bool isClearTitle = filled == 1 && first.column == 1 && first.text.find(' ') != std::string_view::npos;
    if (isTitle && !isClearTitle && !ambiguous) ambiguous = first;
    return !isTitle;
  };
  if (table.SkipTitle(startsGrid) && ambiguous) {
    context.Warn(table.Where(*ambiguous),
                 "the row of " + text::Quote(ambiguous->text) + " is taken for a title, and not for a row of the grid");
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
  CellValues(ReadContext& context, text::Table& table) : context_(context), table_(table) { short_.fill(-1); }

  std::uint16_t IndexOf(const text::Field& cell) {
    int& index = cell.text.size() > 1 ? long_.try_emplace(cell.text, -1).first->second
                                      : short_[cell.text.empty() ? 0 : static_cast<unsigned char>(cell.text[0])];
    if (index < 0) index = Add(cell);
    return static_cast<std::uint16_t>(index);
  }

 private:
  int Add(const text::Field& cell) {
    const std::optional<double> number = table_.FindNumber(cell.text);
    if (number) table_.WarnIfAmbiguous(cell, context_.options.costs);
    std::string value = number ? text::FormatNumber(*number) : std::string(cell.text);
    if (value.empty()) value = context_.options.costs ? "1" : "0";
    const auto [entry, isNew] = canonical_.try_emplace(value, 0);
    if (isNew) {
      const int cost = context_.LegendCost(value) ? 1 : CostOf(cell, value);
      entry->second = context_.AddValue({.text = value, .cost = cost, .where = table_.Where(cell)});
    }
    return entry->second;
  }

  int CostOf(const text::Field& cell, const std::string& value) {
    const std::string holds = "the cell holds " + text::Quote(cell.text);
    if (IsSpreadsheetError(value)) table_.Fail(cell, holds + ", which is a formula's error");
    if (context_.options.costs) {
      const std::optional<std::int64_t> cost = text::ParseInteger(value);
      if (!cost || !IsCost(*cost)) table_.Fail(cell, holds + ", but " + kCostRule + "; --legend can give it one");
      return static_cast<int>(*cost);
    }
    if (value == "-1") {
      table_.Fail(cell, holds + ", which is ambiguous: it is a wall in a grid of costs, and floor in Tiled's export. " +
                            "Use --costs for the first, or --legend '-1=1,0=-1' for the second");
    }
    // Without this, any text file at all would be accepted as a grid of walls.
    constexpr std::size_t kMaxValueLength = 32;
    if (text::CountCodePoints(value) > kMaxValueLength) {
      table_.Fail(cell,
                  holds + ", which is too long for a grid's value; nor is there a header that names objects' columns");
    }
    if (value != "0" && !text::ParseInteger(value) &&
        (text::IsDigit(value[0]) || value.find(' ') != std::string::npos)) {
      context_.Warn(table_.Where(cell), holds + ", which is read as a wall, like anything but 0 or an empty cell");
    }
    return value == "0" ? 1 : kWall;
  }

  ReadContext& context_;
  text::Table& table_;
  std::array<int, 256> short_{};  // by the only byte, as nearly every cell has one at most
  std::unordered_map<std::string_view, int> long_;
  std::unordered_map<std::string, int> canonical_;
};

}  // namespace

void ReadCsvGrid(ReadContext& context, text::Table& table) {
  context.level.format = "CSV grid";
  SkipGridTitle(context, table);
  const GridExtent extent = MeasureGrid(table);
  Grid& grid =
      context.MakeGrid(static_cast<std::int64_t>(extent.right - extent.left), extent.bottom - extent.top, extent.where);

  CellValues values(context, table);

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
  if (blanks > 0 && (context.options.costs || zeros > 0)) {
    context.Warn(table.Where(firstBlank),
                 "this cell is empty or missing, and is read as plain floor (" + std::to_string(blanks) + " in all)");
  }
}

}  // namespace butai::level
