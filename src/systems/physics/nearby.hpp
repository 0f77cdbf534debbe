// What is near a body, with caches that save most searches of the trees. No result depends on a cache.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "broad_phase.hpp"

namespace butai::detail {

// The stable colliders in a box round a body, kept until the body leaves the box.
struct NearbyCache {
  static constexpr std::uint32_t kCapacity = 8;
  collision::Aabb box;
  std::uint32_t generation = 0;
  std::uint32_t count = 0;  // Above kCapacity if they didn't fit.
  std::array<std::uint32_t, kCapacity> indices{};
};

// A rectangle in which a body of one size, at one height, stands on a level floor and meets no other stable collider.
struct FloorCache {
  Vec2 low{};
  Vec2 high{};
  float height = 0;  // Of the body's centre.
  float halfHeight = 0;
  std::uint32_t floorId = 0;
  std::uint32_t version = 0;  // The broad phase's StableVersion.
  Layers layer = 0;
  Layers meets = 0;
};

// As NearbyCache, for the triangles of a few meshes. Each box is in its mesh's own space, so it holds while the mesh
// moves.
class TriangleCache {
 public:
  // The indices of the triangles in `box`, ascending, and some more. `lead` is where the body is likely to go next.
  std::span<const std::uint32_t> Find(const StaticCollider& collider, const collision::Aabb& box, Vec3 lead);

 private:
  struct Entry {
    std::uint32_t object = 0;
    std::uint64_t meshHash = 0;
    collision::Aabb box;
    std::vector<std::uint32_t> triangles;
  };

  std::vector<Entry> entries_;
  std::size_t oldest_ = 0;
};

// Both have no branches, which would be mispredicted.
inline bool Encloses(const collision::Aabb& outer, const collision::Aabb& inner) {
  const Vec3 low = inner.low - outer.low;
  const Vec3 high = outer.high - inner.high;
  return std::min(std::min(std::min(low.x, low.y), std::min(low.z, high.x)), std::min(high.y, high.z)) >= 0;
}
inline float GapBetween(const collision::Aabb& a, const collision::Aabb& b) {
  const Vec3 low = a.low - b.high;
  const Vec3 high = b.low - a.high;
  return std::max(std::max(std::max(low.x, low.y), std::max(low.z, high.x)), std::max(high.y, high.z));
}

// Makes the cache hold `box`, and mostly the space ahead of it.
void RefillNearbyCache(const BroadPhase& broadPhase, NearbyCache& cache, const collision::Aabb& box, Vec3 motion);

// Calls visit(collider) for each static collider whose bounds overlap `box`, in no fixed order.
template <class Visit>
void ForEachNearby(const BroadPhase& broadPhase, NearbyCache& cache, const collision::Aabb& box, Vec3 motion,
                   const Visit& visit) {
  const auto consider = [&](std::uint32_t at) {
    const StaticCollider& collider = broadPhase.At(at);
    if (collision::Overlaps(collider.bounds, box)) visit(collider);
  };
  if (cache.generation != broadPhase.Generation() || !Encloses(cache.box, box))
    RefillNearbyCache(broadPhase, cache, box, motion);
  if (cache.count > NearbyCache::kCapacity) {
    broadPhase.QueryStable(box, consider);
  } else {
    std::for_each_n(cache.indices.begin(), cache.count, consider);
  }
  broadPhase.QueryRecent(box, consider);
}

}  // namespace butai::detail
