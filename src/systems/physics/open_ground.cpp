#include "open_ground.hpp"

#include <array>

namespace butai::detail {
namespace {

// Where a sphere that is lowered along the Y axis comes to rest.
struct Rest {
  float height = -1e30f;  // Of its centre.
  float normalY = 0;
};

void RestOnEdge(Vec3 from, Vec3 to, float radius, Rest& rest) {
  const Vec2 along = ToGround(to - from);
  const float squared = LengthSquared(along);
  const float side = Cross(along, ToGround(from));
  if (side * side >= radius * radius * squared || std::max(from.y, to.y) + radius <= rest.height) return;
  // The edge's upright plane cuts a circle from the sphere.
  const float circleSquared = radius * radius - side * side / squared;
  const float rise = to.y - from.y;
  const float nearest = -Dot(along, ToGround(from)) / squared;
  const float part =
      std::clamp(nearest + rise * std::sqrt(circleSquared / (squared * (squared + rise * rise))), 0.0f, 1.0f);
  const float aboveSquared = circleSquared - (part - nearest) * (part - nearest) * squared;
  if (aboveSquared <= 0) return;
  const float above = std::sqrt(aboveSquared);
  if (const float height = from.y + rise * part + above; height > rest.height) rest = {height, above / radius};
}

bool Covers(const collision::Triangle& triangle, Vec2 point) {
  const Vec2 a = ToGround(triangle.a) - point;
  const Vec2 b = ToGround(triangle.b) - point;
  const Vec2 c = ToGround(triangle.c) - point;
  const Vec3 sides{Cross(a, b), Cross(b, c), Cross(c, a)};
  return std::min(std::min(sides.x, sides.y), sides.z) > 0 || std::max(std::max(sides.x, sides.y), sides.z) < 0;
}

}  // namespace

void CacheFloor(const ObstacleSources& sources, const BodyProxy& proxy, const OpenMove& move, FloorCache& cache) {
  const NearbyCache& nearby = sources.nearbyCache;
  // The most that any plain move tests above and below the body.
  const float reach =
      proxy.halfHeight + 2 * OpenMove::kMargin + kStickSlope * std::min(proxy.radius / 2, kMinWalkingSubstep);
  const float bottom = move.end.y - reach;
  const float top = move.end.y + reach;
  cache.version = 0;
  if (nearby.count > NearbyCache::kCapacity || bottom < nearby.box.low.y || top > nearby.box.high.y) return;
  cache = {ToGround(nearby.box.low),
           ToGround(nearby.box.high),
           move.end.y,
           proxy.halfHeight,
           0,
           0,
           proxy.layer,
           proxy.meets};
  const ColliderFilter filter{proxy.slot, proxy.layer, proxy.meets};
  for (const std::uint32_t at : std::span(nearby.indices).first(nearby.count)) {
    const StaticCollider& collider = sources.broadPhase.At(at);
    // The next body in this slot would meet it.
    if (collider.root == proxy.slot) return;
    if (!filter.Accepts(collider) || collider.bounds.high.y < bottom || collider.bounds.low.y > top) continue;
    const Vec2 low = ToGround(collider.bounds.low);
    const Vec2 high = ToGround(collider.bounds.high);
    if (cache.floorId == 0 && collider.isPlain && collider.mesh == nullptr && IsLevelFloor(collider, move)) {
      cache.floorId = collider.object.id;
      cache.low = {std::max(cache.low.x, low.x), std::max(cache.low.y, low.y)};
      cache.high = {std::min(cache.high.x, high.x), std::min(cache.high.y, high.y)};
      continue;
    }
    // It is cut off along the axis on which it is furthest from the body.
    const Vec2 after = low - ToGround(move.end);
    const Vec2 before = ToGround(move.end) - high;
    const int axis = std::max(after.x, before.x) > std::max(after.y, before.y) ? 0 : 1;
    if (after[axis] > before[axis]) {
      cache.high[axis] = std::min(cache.high[axis], low[axis]);
    } else {
      cache.low[axis] = std::max(cache.low[axis], high[axis]);
    }
  }
  if (cache.floorId != 0) cache.version = sources.broadPhase.StableVersion();
}

bool CheckMesh(const StaticCollider& collider, TriangleCache& cache, const OpenMove& move, const collision::Aabb& box,
               OpenFloor& floor) {
  const Transform& place = collider.place;
  if (place.rotation.x != 0 || place.rotation.z != 0) return false;
  // All in the mesh's own space, where Y is still up, and from the centre of the body's lower end after its move.
  const collision::Aabb localBox = collider.Mesh().ToLocal(box);
  const float shrink = 1 / place.scale;
  const float radius = move.radius * shrink;
  const float halfCore = (move.halfHeight - move.radius) * shrink;
  const Vec3 halfMotion = Inverse(place.rotation) * move.motion * (shrink / 2);
  const Vec3 end = Inverse(place.rotation) * (move.end - place.position) * shrink - kUp * halfCore;
  const Vec3 middle = kUp * halfCore - halfMotion;
  const float margin = radius + OpenMove::kMargin * shrink;
  const float reachY = halfCore + move.maxRise * shrink;
  const float tolerance = collision::kTouchDistance * shrink;

  // A face gives the height at once, and then most edges need no test.
  struct Beside {
    collision::Triangle triangle;
    float onPlane;
  };
  std::array<Beside, 16> besides;
  std::size_t count = 0;
  Rest rest;
  const std::span<const collision::Triangle> triangles = collider.mesh->Triangles();
  for (const std::uint32_t index : cache.Find(collider, localBox, move.motion)) {
    const collision::Aabb bounds = triangles[index].Bounds();
    if (GapBetween(bounds, localBox) > 0) continue;
    const collision::Triangle triangle{triangles[index].a - end, triangles[index].b - end, triangles[index].c - end};
    Vec3 normal = kUp;
    if (bounds.low.y != bounds.high.y || !move.isWalking) {
      // Any axis will do that has the whole triangle on one side, so a sliver's inexact normal does no harm.
      const Vec3 across = Cross(triangle.b - triangle.a, triangle.c - triangle.a);
      const float length = Length(across);
      const Vec3 heights{Dot(across, triangle.a - middle), Dot(across, triangle.b - middle),
                         Dot(across, triangle.c - middle)};
      const float gap = std::max(std::min(std::min(heights.x, heights.y), heights.z),
                                 -std::max(std::max(heights.x, heights.y), heights.z));
      if (gap > std::abs(across.y) * reachY + std::abs(Dot(across, halfMotion)) + margin * length) continue;
      if (!move.isWalking) return false;
      if (std::abs(across.y) <= move.walkableY * length) {
        floor.highestSteep = std::max(floor.highestSteep, (bounds.high.y - end.y + radius) * place.scale);
        if (floor.highestSteep > collision::kTouchDistance) return false;
        continue;
      }
      normal = across / (across.y > 0 ? length : -length);
    }
    const float onPlane = (radius + Dot(normal, triangle.a)) / normal.y;
    if (onPlane <= rest.height + tolerance / 4) continue;
    if (Covers(triangle, ToGround(normal) * -radius)) {
      rest = {onPlane, normal.y};
    } else {
      if (count == besides.size()) return false;
      besides[count++] = {triangle, onPlane};
    }
  }
  for (const auto& [triangle, onPlane] : std::span(besides).first(count)) {
    if (onPlane <= rest.height + tolerance / 4) continue;
    RestOnEdge(triangle.a, triangle.b, radius, rest);
    RestOnEdge(triangle.b, triangle.c, radius, rest);
    RestOnEdge(triangle.c, triangle.a, radius, rest);
  }
  if (rest.normalY > 0) floor.Offer(collider.object, rest.height * place.scale, rest.normalY);
  return true;
}

}  // namespace butai::detail
