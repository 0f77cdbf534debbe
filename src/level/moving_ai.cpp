// The format of https://movingai.com/benchmarks/formats.html: a few named lines, then a character for each cell.
#include <array>
#include <utility>

#include "formats.hpp"
#include "text/strings.hpp"
#include "text/table.hpp"
#include "text/utf8.hpp"

namespace butai::level {
namespace {

bool IsMapKeyword(const text::Row& row, std::string_view keyword, std::size_t words) {
  return row.size() == words && text::EqualsIgnoringCase(row[0].text, keyword);
}

bool StartsMapHeader(const text::Row& row) {
  return IsMapKeyword(row, "type", 2) || IsMapKeyword(row, "height", 2) || IsMapKeyword(row, "width", 2);
}

Grid& ReadMapHeader(ReadContext& context, text::Table& table) {
  table.SkipTitle(StartsMapHeader);
  std::int64_t width = 0;
  std::int64_t height = 0;
  const auto side = [&](const text::Field& field, const std::string& what) {
    if (table.Number(field, what) > kMaxSide) {
      table.Fail(field, what + " is " + text::Quote(field.text) + ", past the limit of 8,192 cells a side");
    }
    return table.Integer(field, what, 1, kMaxSide);
  };
  for (text::Row row; table.Next(row);) {
    const std::string keyword = text::Fold(row[0].text);
    if (keyword == "map") {
      table.RefuseExtra(row, 1);
      if (width == 0 || height == 0) table.Fail(row[0], "a \"height\" and a \"width\" line must come before \"map\"");
      return context.MakeGrid(width, height, table.Where(row[0]));
    }
    if (keyword == "width") {
      width = side(row[1], "the width");
    } else if (keyword == "height") {
      height = side(row[1], "the height");
    } else if (keyword != "type") {
      table.Fail(row[0], "expected \"type\", \"height\", \"width\" or \"map\", but found " + text::Quote(row[0].text));
    } else if (!text::EqualsIgnoringCase(row[1].text, "octile")) {
      table.Fail(row[1], "maps of type " + text::Quote(row[1].text) + " are not supported, only \"octile\"");
    }
    table.RefuseExtra(row, 2);
  }
  table.Fail({{}, table.Tell().line, 1}, "the file ends before its \"map\" line");
}

// The next line that isn't blank, without what a spreadsheet or an editor adds around it.
bool NextMapRow(text::Table& table, std::size_t width, text::Field& row) {
  while (table.NextLine(row)) {
    row.text = text::Trim(row.text);
    if (row.text.find_first_not_of(",;\t") == std::string_view::npos) continue;
    while (row.text.size() > width && std::string_view(",;\t").find(row.text.back()) != std::string_view::npos) {
      row.text.remove_suffix(1);
    }
    if (row.text.size() == width + 2 && row.text.front() == '"' && row.text.back() == '"')
      row.text = row.text.substr(1, width);
    return true;
  }
  return false;
}

std::uint16_t AddMapValue(ReadContext& context, std::string_view rest, const SourcePosition& where) {
  const std::string value(rest.substr(0, text::FirstCodePoint(rest).size));
  const bool floor = value == "." || value == "G" || value == "S";
  const bool wall = value == "@" || value == "O" || value == "T" || value == "W";
  if (!floor && !wall && (value.size() != 1 || !context.LegendCost(value))) {
    throw InputError(where, text::Quote(value) + " is not a terrain: . G S are floor, @ O T W are walls, " +
                                "and --legend can give other ASCII characters a cost");
  }
  return context.AddValue({.text = value, .cost = floor ? 1 : kWall, .where = where});
}

}  // namespace

bool LooksLikeMovingAi(std::string_view text) {
  const std::string top = text::Fold(text.substr(0, 200));
  return top.starts_with("typeoctile") && top.find("height") != std::string::npos;
}

void ReadMovingAi(ReadContext& context, std::string text) {
  context.level.format = "Moving AI map";
  text::Table table(text::DecodedText{std::move(text)}, context.level.file, text::Layout::Words, context.Warnings());
  Grid& grid = ReadMapHeader(context, table);
  const auto width = static_cast<std::size_t>(grid.width);

  std::array<int, 256> indexOf{};
  indexOf.fill(-1);
  text::Field row;
  for (int y = 0; y < grid.height; ++y) {
    if (!NextMapRow(table, width, row)) {
      table.Fail({{}, table.Tell().line, 1},
                 "the map ends after " + std::to_string(y) + " rows, but its height is " + std::to_string(grid.height));
    }
    const std::size_t count = std::min(width, row.text.size());
    for (std::size_t x = 0; x < count; ++x) {
      int& index = indexOf[static_cast<unsigned char>(row.text[x])];
      if (index < 0)
        index = AddMapValue(context, row.text.substr(x), {table.File(), row.line, static_cast<int>(x) + 1});
      grid.cells.push_back(static_cast<std::uint16_t>(index));
    }
    if (row.text.size() != width) {
      table.Fail({{}, row.line, static_cast<int>(count) + 1}, "the row " + text::Quote(row.text) + " has " +
                                                                  std::to_string(text::CountCodePoints(row.text)) +
                                                                  " cells, but the width is " + std::to_string(width));
    }
  }
  if (NextMapRow(table, width, row)) {
    table.Fail(row,
               "the row " + text::Quote(row.text) + " is one more than the height of " + std::to_string(grid.height));
  }
}

}  // namespace butai::level
