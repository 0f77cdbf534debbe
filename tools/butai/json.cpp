#include "json.hpp"

#include <cmath>
#include <cstdio>

#include "text/numbers.hpp"

namespace butai::tool {

Json JsonNumber(float value) { return JsonNumber(text::ParseNumber(text::FormatNumber(value)).value_or(value)); }

Json JsonNumber(double value) {
  constexpr double kLargestInteger = 1e15;  // larger numbers get an exponent
  const bool isInteger = std::abs(value) < kLargestInteger && std::floor(value) == value;
  return isInteger ? Json(static_cast<std::int64_t>(value)) : Json(value);
}

std::string JsonText(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

void PrintJson(const Json& json) { std::puts(JsonText(json).c_str()); }

}  // namespace butai::tool
