#include "open_ground.hpp"

namespace butai::detail {

Clearance CheckMesh(const StaticCollider& collider, TriangleCache& cache, const OpenMove& move,
                    const collision::Aabb& box) {
  const Transform& place = collider.place;
  if (place.rotation.x != 0 || place.rotation.z != 0) return Clearance::Blocked;
  // All in the mesh's own space, where Y is still up.
  const collision::Aabb localBox = collider.Mesh().ToLocal(box);
  const float shrink = 1 / place.scale;
  const Vec3 middle = Inverse(place.rotation) * (move.middle - place.position) * shrink;
  const Vec3 halfMotion = Inverse(place.rotation) * move.motion * (shrink / 2);
  const Vec2 end = ToGround(middle + halfMotion);
  const float radius = (move.radius + OpenMove::kMargin) * shrink;
  const float halfCore = (move.halfHeight - move.radius) * shrink;
  const float feet = middle.y - move.halfHeight * shrink;
  const float tolerance = collision::kTouchDistance * shrink;
  const float highestFloor = move.isWalking ? feet + tolerance : -1e30f;

  const std::span<const collision::Triangle> triangles = collider.mesh->Triangles();
  bool isOnFloor = false;
  for (const std::uint32_t index : cache.Find(collider, localBox, move.motion)) {
    const collision::Triangle& triangle = triangles[index];
    const collision::Aabb bounds = collision::Bounds(triangle);
    if (GapBetween(bounds, localBox) > 0) continue;
    if (bounds.high.y <= highestFloor) {
      const Vec2 a = ToGround(triangle.a) - end;
      const Vec2 b = ToGround(triangle.b) - end;
      const Vec2 c = ToGround(triangle.c) - end;
      const Vec3 sides{Cross(a, b), Cross(b, c), Cross(c, a)};
      const bool isOver =
          std::min(std::min(sides.x, sides.y), sides.z) > 0 || std::max(std::max(sides.x, sides.y), sides.z) < 0;
      isOnFloor = isOnFloor || (isOver && bounds.low.y >= feet - tolerance);
      continue;
    }
    // Any axis will do that has the whole triangle on one side, so a sliver's inexact normal does no harm.
    const Vec3 across = Cross(triangle.b - triangle.a, triangle.c - triangle.a);
    const Vec3 heights{Dot(across, triangle.a - middle), Dot(across, triangle.b - middle),
                       Dot(across, triangle.c - middle)};
    const float gap = std::max(std::min(std::min(heights.x, heights.y), heights.z),
                               -std::max(std::max(heights.x, heights.y), heights.z));
    if (gap <= std::abs(across.y) * halfCore + std::abs(Dot(across, halfMotion)) + radius * Length(across))
      return Clearance::Blocked;
  }
  return isOnFloor ? Clearance::OnFloor : Clearance::Clear;
}

}  // namespace butai::detail
