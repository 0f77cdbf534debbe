// Rays, sweeps and overlaps over a stage. They see every collider as it is at the moment of the call.
#include <algorithm>
#include <utility>

#include "butai/core/misuse.hpp"
#include "butai/stage/body.hpp"
#include "physics/physics_system.hpp"
#include "scratch.hpp"

namespace butai {
namespace {

// Calls visit(key, shape) for each collider that passes the filter and may lie in the way of `shape`.
template <class Visit>
void ForEachCandidate(detail::Engine& engine, const collision::Shape& shape, Vec3 motion, const QueryFilter& filter,
                      const Visit& visit) {
  const detail::World& world = engine.world;
  const collision::Aabb box = collision::Expand(collision::Bounds(shape), 0.01f);
  if (!IsFinite(box.low) || !IsFinite(box.high) || !IsFinite(motion)) {
    ReportMisuse("A ray, sweep or overlap was given a value that is not finite. Give it a finite length and size.");
  }
  const auto isIgnored = [&](detail::Slot slot) {
    while (slot != detail::kNoSlot && world.records[slot].id != filter.ignore.Id()) slot = world.records[slot].parent;
    return slot != detail::kNoSlot;
  };
  detail::BroadPhase& broadPhase = engine.Get<detail::PhysicsSystem>().Scratch().broadPhase;
  for (const detail::Slot slot : broadPhase.Candidates(engine, box, motion, filter.bodies)) {
    const Collider* collider = world.Pool<Collider>().Find(slot);
    if (collider == nullptr || (collider->layer & filter.layers) == 0 || (collider->trigger && !filter.triggers))
      continue;
    // Whether the body is enabled doesn't count, so the broad phase need not watch a game's references to bodies.
    if (isIgnored(slot) || (!filter.bodies && world.Pool<Body>().Find(world.RootOf(slot)) != nullptr)) continue;
    if (const auto other = WorldShapeOf(world, slot)) visit(world.KeyAt(slot), *other);
  }
}

void KeepNearest(std::optional<StageHit>& nearest, detail::ObjectKey key, const std::optional<collision::Hit>& hit) {
  if (!hit || (nearest && std::pair(nearest->fraction, nearest->object.Id()) <= std::pair(hit->fraction, key.id)))
    return;
  nearest = {Handle<>(key), hit->fraction, hit->point, hit->normal};
}

}  // namespace

std::optional<StageHit> Stage::Raycast(Vec3 from, Vec3 to, const QueryFilter& filter) const {
  std::optional<StageHit> nearest;
  ForEachCandidate(*engine_, collision::Shape::Sphere(from, 0), to - from, filter,
                   [&](detail::ObjectKey key, const collision::Shape& other) {
                     KeepNearest(nearest, key, collision::Raycast(from, to, other));
                   });
  return nearest;
}

std::optional<StageHit> Stage::Sweep(const collision::Shape& shape, Vec3 motion, const QueryFilter& filter) const {
  std::optional<StageHit> nearest;
  ForEachCandidate(*engine_, shape, motion, filter, [&](detail::ObjectKey key, const collision::Shape& other) {
    KeepNearest(nearest, key, collision::Sweep(shape, motion, other));
  });
  return nearest;
}

std::vector<Handle<>> Stage::Overlap(const collision::Shape& shape, const QueryFilter& filter) const {
  std::vector<Handle<>> found;
  ForEachCandidate(*engine_, shape, {}, filter, [&](detail::ObjectKey key, const collision::Shape& other) {
    if (collision::Overlaps(shape, other)) found.emplace_back(key);
  });
  std::sort(found.begin(), found.end(), [](Handle<> a, Handle<> b) { return a.Id() < b.Id(); });
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

}  // namespace butai
