#include <algorithm>

#include "butai/app/run_options.hpp"
#include "butai/core/input_error.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace butai {
namespace {

std::string FromTo(int low, int high) { return " from " + std::to_string(low) + " to " + std::to_string(high); }

}  // namespace

int FlagValue::Int(int low, int high) const {
  const auto number = text::ParseInteger(text_);
  if (!number || *number < low || *number > high) Refuse("a whole number" + FromTo(low, high));
  return static_cast<int>(*number);
}

float FlagValue::Float(float low, float high) const {
  // Compared as a float, so that "0.1" is within a limit of 0.1f.
  constexpr double kLargest = 3e38;
  const auto number = text::ParseNumber(text_);
  const auto value = static_cast<float>(std::clamp(number.value_or(0), -kLargest, kLargest));
  if (!number || value < low || value > high) {
    Refuse("a number from " + text::FormatNumber(low) + " to " + text::FormatNumber(high));
  }
  return value;
}

std::vector<int> FlagValue::Ints(std::size_t count, int low, int high) const {
  const std::string wanted = std::to_string(count) + " whole numbers" + FromTo(low, high) + ", with commas between";
  std::vector<int> numbers;
  for (std::size_t start = 0; start <= text_.size();) {
    const std::size_t end = std::min(text_.find(',', start), text_.size());
    const auto number = text::ParseInteger(std::string_view(text_).substr(start, end - start));
    if (!number || *number < low || *number > high) Refuse(wanted);
    numbers.push_back(static_cast<int>(*number));
    start = end + 1;
  }
  if (numbers.size() != count) Refuse(wanted);
  return numbers;
}

void FlagValue::Refuse(const std::string& wanted) const {
  throw InputError({}, flag_ + " must be " + wanted + ", not " + text::Quote(text_));
}

}  // namespace butai
