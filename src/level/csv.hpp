// The two things that a CSV file can be.
#pragma once

#include <string_view>

#include "read_context.hpp"
#include "text/table.hpp"

namespace butai::level {

/// "#REF!" and the like, which a spreadsheet saves in place of a formula's result.
bool IsSpreadsheetError(std::string_view cell);

/// Reads a table of objects. False, with the table where it was, if the file isn't one.
bool ReadCsvObjects(ReadContext& context, text::Table& table);
void ReadCsvGrid(ReadContext& context, text::Table& table);

}  // namespace butai::level
