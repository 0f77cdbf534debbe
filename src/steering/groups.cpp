// Flocking: separation, alignment and cohesion.
#include <algorithm>
#include <string>

#include "butai/core/misuse.hpp"
#include "butai/math/scalar.hpp"
#include "butai/steering/forces.hpp"

namespace butai::steering {
namespace {

// Calls `visit(index)` for each other member within range, and returns how many there are.
template <class Visit>
int ForNeighbours(std::span<const Mover> group, std::size_t self, float range, Visit visit) {
  if (self >= group.size()) {
    ReportMisuse("Steering was asked about member " + std::to_string(self) + " of a group of " +
                 std::to_string(group.size()) + ". Put the mover in the group, and pass its index.");
  }
  int count = 0;
  for (std::size_t i = 0; i < group.size(); ++i) {
    if (i == self || LengthSquared(group[i].position - group[self].position) > range * range) continue;
    visit(i);
    ++count;
  }
  return count;
}

// Opposite for the two of a pair and different for each pair, so that members on the same point spread out.
Vec3 SeparationDirection(std::size_t self, std::size_t other) {
  const float angle = Random(std::min(self, other), std::max(self, other)).Float(-kPi, kPi);
  return Vec3(Sin(angle), 0, Cos(angle)) * (self < other ? 1.0f : -1.0f);
}

}  // namespace

Vec3 Separation(std::span<const Mover> group, std::size_t self, float range) {
  constexpr float kMinDistance = 0.01f;  // The force stops growing below this distance.
  Vec3 force{};
  ForNeighbours(group, self, range, [&](std::size_t other) {
    const Vec3 offset = group[self].position - group[other].position;
    const float distance = Length(offset);
    force +=
        (distance > 1e-6f ? offset / distance : SeparationDirection(self, other)) / std::max(distance, kMinDistance);
  });
  return force;
}

Vec3 Alignment(std::span<const Mover> group, std::size_t self, float range) {
  Vec3 sum{};
  const int count = ForNeighbours(group, self, range, [&](std::size_t other) { sum += group[other].velocity; });
  return count > 0 ? sum / static_cast<float>(count) - group[self].velocity : sum;
}

Vec3 Cohesion(std::span<const Mover> group, std::size_t self, float range) {
  Vec3 sum{};
  const int count = ForNeighbours(group, self, range,
                                  [&](std::size_t other) { sum += group[other].position - group[self].position; });
  return count > 0 ? sum / static_cast<float>(count) : sum;
}

}  // namespace butai::steering
