// Numbers to and from text, the same in every locale.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace butai::text {

/// The whole of `text` as a finite decimal number, or nothing: "1.5m", "", "nan" and "0x10" are not numbers.
/// Spaces around it, a plus sign, an exponent and full-width characters are fine.
std::optional<double> ParseNumber(std::string_view text);
/// The same for a whole number, which may be written "3.0". Exact over the whole range.
std::optional<std::int64_t> ParseInteger(std::string_view text);

/// The shortest text that reads back as the same value, valid in JSON: -0 gives "0", and NaN or infinity "null".
std::string FormatNumber(float value);
std::string FormatNumber(double value);

}  // namespace butai::text
