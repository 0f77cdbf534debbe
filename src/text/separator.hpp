// Finding the separator of a CSV file.
#pragma once

#include <optional>
#include <string_view>

namespace butai::text {

/// The separator that Excel's `sep=;` line names, if `line` is one.
std::optional<char> DeclaredSeparator(std::string_view line);

/// The comma, semicolon, tab or bar that appears in the most rows at the top of `text`; a comma if none does.
char GuessSeparator(std::string_view text);

}  // namespace butai::text
