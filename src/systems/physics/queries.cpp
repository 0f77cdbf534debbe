// Rays, sweeps and overlaps over a stage. They see every collider as it is at the moment of the call.
#include <algorithm>
#include <utility>

#include "butai/core/misuse.hpp"
#include "butai/stage/body.hpp"
#include "physics/physics_system.hpp"
#include "scratch.hpp"

namespace butai {
namespace {

// Calls visit(slot) for each collider that passes the filter and may lie in the way of `shape`.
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
  detail::PhysicsScratch& scratch = engine.Get<detail::PhysicsSystem>().Scratch();
  const std::vector<detail::Slot>& candidates =
      scratch.queryIndex.Candidates(engine, scratch, box, motion, filter.bodies);
  // Neighbours in space lie far apart in memory.
  constexpr std::size_t kMaxPrefetched = 8;
  for (const detail::Slot slot : std::span(candidates).first(std::min(candidates.size(), kMaxPrefetched))) {
    detail::Prefetch(world.Pool<Collider>().Find(slot));
    detail::Prefetch(world.Pool<Transform>().Find(slot));
    detail::Prefetch(&world.records[slot].parent);
  }
  for (const detail::Slot slot : candidates) {
    const Collider* collider = world.Pool<Collider>().Find(slot);
    const MeshCollider* mesh = collider == nullptr ? world.Pool<MeshCollider>().Find(slot) : nullptr;
    const Layers layer = collider != nullptr ? collider->layer : mesh != nullptr ? mesh->layer : 0;
    if ((layer & filter.layers) == 0 || (collider != nullptr && collider->trigger && !filter.triggers)) continue;
    // Whether the body is enabled doesn't count, so the broad phase need not watch a game's references to bodies.
    if (isIgnored(slot) || (!filter.bodies && world.Pool<Body>().Find(world.RootOf(slot)) != nullptr)) continue;
    visit(slot);
  }
}

// Most candidates miss by far, and the exact test of a capsule or a box is slow.
bool MayTouch(const collision::Shape& shape, Vec3 from, Vec3 motion, float radius) {
  const Vec3 offset = shape.center - from;
  const float along = std::clamp(Dot(offset, motion) / std::max(LengthSquared(motion), 1e-12f), 0.0f, 1.0f);
  const float reach =
      Length(shape.halfSize) + std::abs(shape.radius) + radius + 0.01f + 1e-5f * (Length(offset) + Length(from));
  return !(LengthSquared(offset - motion * along) > reach * reach);
}

void KeepNearest(std::optional<StageHit>& nearest, detail::ObjectKey key, const std::optional<collision::Hit>& hit) {
  if (!hit || (nearest && std::pair(nearest->fraction, nearest->object.Id()) <= std::pair(hit->fraction, key.id)))
    return;
  nearest = {Handle<>(key), hit->fraction, hit->point, hit->normal};
}

// Calls test(slot) until `nearest` is the first hit. In a crowd, a long ray mostly hits something early, so it looks
// along ever longer parts of the way.
template <class Test>
void FindFirstHit(detail::Engine& engine, const collision::Shape& shape, Vec3 motion, const QueryFilter& filter,
                  const std::optional<StageHit>& nearest, const Test& test) {
  constexpr std::size_t kBodiesInCrowd = 256;
  constexpr float kFirstLength = 6;
  constexpr float kGrowth = 4;
  const bool isCrowded = filter.bodies && engine.Get<detail::PhysicsSystem>().Scratch().slots.size() > kBodiesInCrowd;
  const float length = Length(motion);
  for (float part = kFirstLength / length; isCrowded && part > 0 && part * kGrowth < 1; part *= kGrowth) {
    ForEachCandidate(engine, shape, motion * part, filter, test);
    if (nearest && nearest->fraction < part) return;
  }
  ForEachCandidate(engine, shape, motion, filter, test);
}

// The worst overlap that `wanted` has and the object's own collider has not. Bodies in a crowd overlap a little
// already.
std::optional<collision::Proximity> FindNewOverlap(detail::Engine& engine, detail::Slot self,
                                                   const collision::Shape& wanted) {
  const detail::World& world = engine.world;
  const Collider& own = world.Pool<Collider>()[self];
  const collision::Shape now = detail::PlaceCollider(own, world.WorldTransform(self));
  const QueryFilter filter{.layers = own.meets, .ignore = Handle<>(world.KeyAt(world.RootOf(self)))};
  std::optional<collision::Proximity> worst;
  std::uint32_t worstId = 0;
  ForEachCandidate(engine, wanted, {}, filter, [&](detail::Slot slot) {
    const Collider* other = world.Pool<Collider>().Find(slot);
    if (((other != nullptr ? other->meets : world.Pool<MeshCollider>()[slot].meets) & own.layer) == 0) return;
    std::optional<collision::Proximity> overlap = detail::MeasureTo(world, slot, wanted, 0);
    if (!overlap) return;
    overlap->distance -= detail::MeasureTo(world, slot, now, 0).value_or(collision::Proximity{}).distance;
    const std::uint32_t id = world.records[slot].id;
    if (overlap->distance >= -detail::kContactEnterDistance ||
        (worst && std::pair(worst->distance, worstId) <= std::pair(overlap->distance, id)))
      return;
    worst = overlap;
    worstId = id;
  });
  return worst;
}

// Where an object can be with another collider: on the same feet, or if that is wider, as far off as it has grown.
std::optional<Vec3> FindRoom(const StageMember& member, const Collider& collider) {
  constexpr int kMaxNudges = 6;
  constexpr float kShiftPerGrowth = 2;  // Enough for a corner on a slope.
  detail::Engine& engine = detail::Access::EngineOf(member);
  const auto& own = member.GetComponent<Collider>();
  const Transform place = engine.world.WorldTransform(detail::Access::SlotOf(member));
  const auto halfHeight = [&](const Collider& of) {
    return collision::Bounds(detail::PlaceCollider(of, {{}, place.rotation, place.scale})).high.y;
  };
  collision::Shape wanted = detail::PlaceCollider(collider, place);
  wanted.center.y += halfHeight(collider) - halfHeight(own);
  const Vec3 onSameFeet = wanted.center;
  const float growth =
      std::max(0.0f, detail::GroundRadius(collider, place.scale) - detail::GroundRadius(own, place.scale));
  for (int nudge = 0; nudge <= kMaxNudges && Distance(wanted.center, onSameFeet) <= kShiftPerGrowth * growth; ++nudge) {
    const std::optional<collision::Proximity> overlap = FindNewOverlap(engine, detail::Access::SlotOf(member), wanted);
    if (!overlap) return wanted.center;
    wanted.center -= overlap->normal * overlap->distance;
  }
  return std::nullopt;
}

}  // namespace

bool StageMember::HasRoomFor(const Collider& collider) const { return FindRoom(*this, collider).has_value(); }

bool StageMember::TryResizeCollider(const Collider& collider) {
  const std::optional<Vec3> position = FindRoom(*this, collider);
  if (!position) return false;
  SetPosition(*position);
  auto& own = GetComponent<Collider>();
  own.kind = collider.kind;
  own.size = collider.size;
  return true;
}

std::optional<StageHit> Stage::Raycast(Vec3 from, Vec3 to, const QueryFilter& filter) const {
  const detail::World& world = engine_->world;
  std::optional<StageHit> nearest;
  FindFirstHit(*engine_, collision::Shape::Sphere(from, 0), to - from, filter, nearest, [&](detail::Slot slot) {
    if (const auto other = WorldShapeOf(world, slot)) {
      if (MayTouch(*other, from, to - from, 0))
        KeepNearest(nearest, world.KeyAt(slot), collision::Raycast(from, to, *other));
    } else if (const auto mesh = WorldMeshOf(world, slot)) {
      KeepNearest(nearest, world.KeyAt(slot), mesh->Raycast(from, to));
    }
  });
  return nearest;
}

std::optional<StageHit> Stage::Sweep(const collision::Shape& shape, Vec3 motion, const QueryFilter& filter) const {
  const detail::World& world = engine_->world;
  std::optional<StageHit> nearest;
  FindFirstHit(*engine_, shape, motion, filter, nearest, [&](detail::Slot slot) {
    if (const auto other = WorldShapeOf(world, slot)) {
      if (MayTouch(*other, shape.center, motion, Length(shape.halfSize) + std::abs(shape.radius)))
        KeepNearest(nearest, world.KeyAt(slot), collision::Sweep(shape, motion, *other));
    } else if (const auto mesh = WorldMeshOf(world, slot)) {
      KeepNearest(nearest, world.KeyAt(slot), mesh->Sweep(shape, motion));
    }
  });
  return nearest;
}

void Stage::VisitOverlaps(const collision::Shape& shape, const QueryFilter& filter,
                          const detail::ObjectCallback<void>& visit) const {
  const detail::World& world = engine_->world;
  // `visit` may search too, so the list is borrowed. Each depth of nesting comes to have one of its own.
  std::vector<std::vector<detail::ObjectKey>>& spares = engine_->Get<detail::PhysicsSystem>().Scratch().spareLists;
  std::vector<detail::ObjectKey> found;
  if (!spares.empty()) {
    found = std::move(spares.back());
    spares.pop_back();
  }
  ForEachCandidate(*engine_, shape, {}, filter, [&](detail::Slot slot) {
    const auto proximity = detail::MeasureTo(world, slot, shape, 0);
    if (proximity && proximity->distance < 0) found.push_back(world.KeyAt(slot));
  });
  std::ranges::sort(found, {}, &detail::ObjectKey::id);
  found.erase(std::ranges::unique(found).begin(), found.end());
  for (const detail::ObjectKey key : found) {
    if (GameObject* object = world.Find(key)) visit(*object);
  }
  found.clear();
  spares.push_back(std::move(found));
}

std::vector<Handle<>> Stage::Overlap(const collision::Shape& shape, const QueryFilter& filter) const {
  std::vector<Handle<>> found;
  ForEachOverlap(shape, filter, [&](const GameObject& object) { found.emplace_back(object); });
  return found;
}

}  // namespace butai
