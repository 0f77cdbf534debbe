#include "nearby.hpp"

#include <cmath>

namespace butai::detail {
namespace {

// A cached box is this much larger than the body needs, and is shifted ahead by so many ticks of motion.
constexpr float kColliderCacheMargin = 0.7f;
constexpr float kTriangleCacheMargin = 0.4f;
constexpr float kCacheLeadTicks = 8;
constexpr float kMaxCacheLead = 0.8f;  // As a part of the margin.
constexpr std::uint32_t kFewColliders = 2;
constexpr float kOpenCacheLead = 3;
constexpr std::size_t kMaxCachedMeshes = 8;

collision::Aabb CacheBoxFor(const collision::Aabb& box, Vec3 motion, float margin) {
  const Vec3 lead = ClampLength(motion * kCacheLeadTicks, margin * kMaxCacheLead);
  // The union guards against rounding, far from the origin.
  return collision::Union(box, collision::Expand({box.low + lead, box.high + lead}, margin));
}

}  // namespace

void RefillNearbyCache(const BroadPhase& broadPhase, NearbyCache& cache, const collision::Aabb& box, Vec3 motion) {
  const auto fill = [&](const collision::Aabb& cached) {
    cache.box = cached;
    cache.count = 0;
    broadPhase.QueryStable(cached, [&](std::uint32_t at) {
      if (cache.count < NearbyCache::kCapacity) cache.indices[cache.count] = at;
      return ++cache.count <= NearbyCache::kCapacity;
    });
    return cache.count <= NearbyCache::kCapacity;
  };
  cache.generation = broadPhase.Generation();
  const collision::Aabb usual = CacheBoxFor(box, Flatten(motion), kColliderCacheMargin);
  // Where there was little, a wider box lasts much longer. Its size varies, so that a crowd's don't all end in one
  // tick.
  if (cache.count <= kFewColliders) {
    const float share = 1 + box.low.x - std::floor(box.low.x);
    const Vec3 ahead = Normalize(Flatten(motion)) * (kOpenCacheLead * share);
    if (fill(collision::Union(usual, {usual.low + ahead, usual.high + ahead}))) return;
  }
  fill(usual);
}

std::span<const std::uint32_t> TriangleCache::Find(const StaticCollider& collider, const collision::Aabb& box,
                                                   Vec3 lead) {
  auto entry = std::ranges::find(entries_, collider.object.id, &Entry::object);
  if (entry != entries_.end() && entry->meshHash == collider.mesh->Hash() && Encloses(entry->box, box))
    return entry->triangles;
  if (entry == entries_.end()) {
    entry = entries_.size() < kMaxCachedMeshes
                ? entries_.emplace(entries_.end())
                : entries_.begin() + static_cast<std::ptrdiff_t>(oldest_++ % kMaxCachedMeshes);
  }
  const Transform& place = collider.place;
  entry->object = collider.object.id;
  entry->meshHash = collider.mesh->Hash();
  entry->box = CacheBoxFor(box, Inverse(place.rotation) * lead / place.scale, kTriangleCacheMargin / place.scale);
  constexpr std::size_t kUsualTriangles = 32;
  entry->triangles.clear();
  entry->triangles.reserve(kUsualTriangles);
  collider.mesh->Query(entry->box, entry->triangles);
  return entry->triangles;
}

}  // namespace butai::detail
