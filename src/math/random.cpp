#include "butai/math/random.hpp"

#include <string>

#include "butai/core/misuse.hpp"

namespace butai {

int Random::Int(int low, int high) {
  if (low > high) {
    ReportMisuse("Random::Int(" + std::to_string(low) + ", " + std::to_string(high) +
                 ") has nothing to choose from. Give the lower bound first, and check for an empty list.");
  }
  const auto count = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
  // Rejection sampling: draws from `limit` on would favour small numbers.
  const std::uint64_t limit = (std::uint64_t{1} << 32) / count * count;
  std::uint64_t draw = Bits();
  while (draw >= limit) draw = Bits();
  return static_cast<int>(low + static_cast<std::int64_t>(draw % count));
}

Vec2 Random::InCircle() {
  Vec2 point{};
  do {
    point.x = Float(-1, 1);
    point.y = Float(-1, 1);
  } while (LengthSquared(point) > 1);
  return point;
}

Vec3 Random::InSphere() {
  Vec3 point{};
  do {
    point.x = Float(-1, 1);
    point.y = Float(-1, 1);
    point.z = Float(-1, 1);
  } while (LengthSquared(point) > 1);
  return point;
}

}  // namespace butai
