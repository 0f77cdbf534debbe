#include <algorithm>

#include "butai/app/run_options.hpp"
#include "butai/core/input_error.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace butai {
namespace {

std::string FromTo(int low, int high) { return " from " + std::to_string(low) + " to " + std::to_string(high); }
std::string FromTo(float low, float high) {
  return " from " + text::FormatNumber(low) + " to " + text::FormatNumber(high);
}

// Compared as a float, so that "0.1" is within a limit of 0.1f.
std::optional<float> FloatWithin(std::string_view typed, float low, float high) {
  constexpr double kLargest = 3e38;
  const auto number = text::ParseNumber(typed);
  const auto value = static_cast<float>(std::clamp(number.value_or(0), -kLargest, kLargest));
  return !number || value < low || value > high ? std::nullopt : std::optional(value);
}

std::vector<std::string_view> SplitAtCommas(std::string_view typed) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start <= typed.size();) {
    const std::size_t end = std::min(typed.find(',', start), typed.size());
    parts.push_back(typed.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

}  // namespace

int FlagValue::Int(int low, int high) const {
  const auto number = text::ParseInteger(text_);
  if (!number || *number < low || *number > high) Refuse("a whole number" + FromTo(low, high));
  return static_cast<int>(*number);
}

float FlagValue::Float(float low, float high) const {
  const std::optional<float> number = FloatWithin(text_, low, high);
  if (!number) Refuse("a number" + FromTo(low, high));
  return *number;
}

std::vector<int> FlagValue::Ints(std::size_t count, int low, int high) const {
  const std::string wanted = std::to_string(count) + " whole numbers" + FromTo(low, high) + ", with commas between";
  std::vector<int> numbers;
  for (const std::string_view part : SplitAtCommas(text_)) {
    const auto number = text::ParseInteger(part);
    if (!number || *number < low || *number > high) Refuse(wanted);
    numbers.push_back(static_cast<int>(*number));
  }
  if (numbers.size() != count) Refuse(wanted);
  return numbers;
}

std::vector<float> FlagValue::Floats(std::size_t count, float low, float high) const {
  const std::string wanted = std::to_string(count) + " numbers" + FromTo(low, high) + ", with commas between";
  std::vector<float> numbers;
  for (const std::string_view part : SplitAtCommas(text_)) {
    const std::optional<float> number = FloatWithin(part, low, high);
    if (!number) Refuse(wanted);
    numbers.push_back(*number);
  }
  if (numbers.size() != count) Refuse(wanted);
  return numbers;
}

void FlagValue::Refuse(const std::string& wanted) const {
  throw InputError({}, flag_ + " must be " + wanted + ", not " + text::Quote(text_));
}

}  // namespace butai
