// Writing the output of --json.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "command.hpp"  // GCC takes Output::Json for a shadow of Json if it comes later.

namespace butai::tool {

using Json = nlohmann::ordered_json;

/// A number as the tool has always printed it: 2 and not 2.0, and 0.1 and not 0.10000000149.
Json JsonNumber(float value);
Json JsonNumber(double value);

/// One line with no line end. Bytes that aren't UTF-8 become U+FFFD.
std::string JsonText(const Json& json);
void PrintJson(const Json& json);

}  // namespace butai::tool
