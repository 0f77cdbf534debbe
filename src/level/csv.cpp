#include "csv.hpp"

#include <utility>

#include "formats.hpp"

namespace butai::level {

bool IsSpreadsheetError(std::string_view cell) {
  if (cell.size() < 4) return false;
  return cell.starts_with("Err:5") || (cell[0] == '#' && (cell.back() == '!' || cell.back() == '?' || cell == "#N/A"));
}

void ReadCsv(ReadContext& context, std::string text) {
  text::Table table(text::DecodedText{std::move(text)}, context.level.file, text::Layout::Cells, context.Warnings());
  if (!ReadCsvObjects(context, table)) ReadCsvGrid(context, table);
}

}  // namespace butai::level
