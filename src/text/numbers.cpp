#include "text/numbers.hpp"

#include <fast_float/fast_float.h>

#include <array>
#include <charconv>
#include <cmath>

#include "text/strings.hpp"

namespace butai::text {
namespace {

template <class T>
std::optional<T> ParseAll(std::string_view text) {
  T value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

// fast_float, because libc++ has no from_chars for floating point before version 20.
template <>
std::optional<double> ParseAll<double>(std::string_view text) {
  double value = 0;
  const auto result = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  if (result.ec != std::errc{} || result.ptr != text.data() + text.size()) return std::nullopt;
  // fast_float 3 reads "1e-999" as 0, and later versions refuse it.
  const bool underflows = value == 0 && text.find_first_of("123456789") < text.find_first_of("eE");
  return underflows ? std::nullopt : std::optional(value);
}

template <class T>
std::optional<T> ParseAsTyped(std::string_view text) {
  if (const std::optional<T> value = ParseAll<T>(text)) return value;
  const std::string halfWidth = ToHalfWidth(text);
  std::string_view plain = Trim(halfWidth);
  if (plain.starts_with('+') && !plain.starts_with("+-")) plain.remove_prefix(1);
  return ParseAll<T>(plain);
}

template <class T>
std::string Shortest(T value) {
  if (!std::isfinite(value)) return "null";
  if (value == 0) return "0";
  const bool moderate = std::abs(value) >= static_cast<T>(1e-5) && std::abs(value) < static_cast<T>(1e15);
  std::array<char, 64> digits{};
  const auto format = moderate ? std::chars_format::fixed : std::chars_format::scientific;
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value, format).ptr};
}

}  // namespace

std::optional<double> ParseNumber(std::string_view text) {
  const std::optional<double> value = ParseAsTyped<double>(text);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

std::optional<std::int64_t> ParseInteger(std::string_view text) {
  if (const auto exact = ParseAsTyped<std::int64_t>(text)) return exact;
  const std::optional<double> value = ParseNumber(text);
  if (!value || std::abs(*value) > 0x1p53 || std::floor(*value) != *value) return std::nullopt;
  return static_cast<std::int64_t>(*value);
}

std::string FormatNumber(float value) { return Shortest(value); }
std::string FormatNumber(double value) { return Shortest(value); }

}  // namespace butai::text
