#include "pairs.hpp"

#include <algorithm>

#include "platform/files.hpp"
#include "text/table.hpp"

namespace butai::tool {
namespace {

Vec3 ReadPairPoint(text::Table& table, const text::Row& row, std::size_t first, const std::string& whose) {
  Vec3 point{};
  for (int axis = 0; axis < 3; ++axis)
    point[axis] = ToCoordinate(table.Number(row[first + axis], whose + " " + "xyz"[axis]));
  return point;
}

}  // namespace

float ToCoordinate(double value) {
  constexpr double kFarthest = 1e9;
  return static_cast<float>(std::clamp(value, -kFarthest, kFarthest));
}

std::vector<PointPair> ReadPairs(const std::string& path, const std::string& encoding) {
  text::Table table(platform::ReadFile(path), path, text::Layout::Words,
                    {.encoding = encoding, .prefersUtf8 = true, .optionName = "--encoding"});
  // A first pair with a mistake in it is still mostly numbers, so it gets an error and doesn't pass for a title.
  table.SkipTitle([&](const text::Row& row) {
    constexpr std::ptrdiff_t kNumbersInPair = 6;
    const std::ptrdiff_t numbers = std::ranges::count_if(
        row.fields, [&](const text::Field& field) { return table.FindNumber(field.text).has_value(); });
    return 2 * numbers > std::min(std::ssize(row.fields), kNumbersInPair);
  });
  std::vector<PointPair> pairs;
  for (text::Row row; table.Next(row);)
    pairs.push_back(
        {ReadPairPoint(table, row, 0, "the start's"), ReadPairPoint(table, row, 3, "the goal's"), row.line});
  if (pairs.empty()) throw InputError({path}, "there are no pairs; write a line of X Y Z X Y Z for each");
  return pairs;
}

}  // namespace butai::tool
