#include "shaped_neighbours.hpp"

#include <algorithm>

#include "scratch.hpp"

namespace butai::detail {

void FitNeighbourToShape(const World& world, const BodyProxy& self, NeighbourRow& row, std::size_t lane) {
  // A surface whose normal has less than this along the ground is a floor or a ceiling, and is not avoided.
  constexpr float kMinSideNormal = 0.7f;
  const BodyProxy& other = *row.bodies[lane];
  const float stepHeight = std::min(world.Pool<Body>()[self.slot].stepHeight, self.halfHeight);
  row.distance[lane] = 0;
  if (other.Is(BodyProxy::Kinematic) &&
      other.position.y + other.halfHeight <= self.position.y - self.halfHeight + stepHeight)
    return;
  const collision::Shape own = collision::Shape::Capsule(self.position, self.radius, 2 * self.halfHeight);
  const collision::Proximity nearest = collision::Measure(own, BodyShapeAt(world, other.slot, other.position));
  const float across = Length(ToGround(nearest.normal));
  if (across < kMinSideNormal) return;
  const float contactDistance = self.radius + other.minHalfExtent;
  const float distance = contactDistance + std::max(nearest.distance / across, -contactDistance / 2);
  const Vec2 offset = ToGround(nearest.normal) * (-distance / across);
  row.offsetX[lane] = offset.x;
  row.offsetZ[lane] = offset.y;
  row.distance[lane] = distance;
  row.radius[lane] = other.minHalfExtent;
}

}  // namespace butai::detail
