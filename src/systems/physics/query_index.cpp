#include "query_index.hpp"

#include <algorithm>

#include "physics/placed_mesh.hpp"
#include "scratch.hpp"

namespace butai::detail {
namespace {

bool IsAtPlaceInGrid(const World& world, const PhysicsScratch& scratch, Slot slot, const Collider& collider) {
  const std::uint32_t index = slot < scratch.indexOfSlot.size() ? scratch.indexOfSlot[slot] : 0;
  if (index >= scratch.slots.size() || scratch.slots[index] != slot || world.records[slot].parent != kNoSlot)
    return false;
  // A query that leaves out bodies doesn't search the grid.
  if (world.Pool<Body>().Find(slot) == nullptr) return false;
  const BodyGrid::Item& item = scratch.items[index];
  const Transform& place = world.Pool<Transform>()[slot];
  return item.radius >= 0 && Distance(place.position, item.center) + std::abs(BoundingRadius(collider, place.scale)) <=
                                 item.radius + scratch.closingDistance;
}

}  // namespace

void QueryIndex::OnStepped() {
  source_ = Source::Step;
  changed_.Clear();
  // Before a first step it holds every collider, which is far more than it will need again.
  if (std::exchange(hasIndexedAll_, false)) forest_ = {};
  forest_.Clear();
}

void QueryIndex::Index(const World& world, const PhysicsScratch& scratch, Slot slot) {
  // So that a collider which moves a little, or only turns, keeps its box.
  constexpr float kMargin = 0.25f;
  const Collider* collider = world.Pool<Collider>().Find(slot);
  if (collider != nullptr && source_ == Source::Step && IsAtPlaceInGrid(world, scratch, slot, *collider)) return;
  collision::Aabb bounds;
  if (const auto shape = WorldShapeOf(world, slot)) {
    bounds = collision::Bounds(*shape);
  } else if (const auto mesh = WorldMeshOf(world, slot)) {
    bounds = mesh->Bounds();
  } else {
    return;
  }
  // Numbers that are not usable are reported in the next step.
  if (!IsFinite(bounds.low) || !IsFinite(bounds.high)) return;
  bounds = collision::Union({bounds.low, bounds.low}, {bounds.high, bounds.high});
  // The collider of a Body may leave the trees with no notice.
  const bool mayBeInTree = source_ == Source::Step && world.Pool<Body>().Find(slot) == nullptr;
  for (const collision::Aabb* box :
       {mayBeInTree ? scratch.broadPhase.FindStableBounds(slot) : nullptr, forest_.Find(slot)}) {
    if (box != nullptr && Encloses(*box, bounds)) return;
  }
  forest_.Put(slot, collision::Expand(bounds, kMargin));
}

void QueryIndex::Update(Engine& engine, const PhysicsScratch& scratch) {
  const World& world = engine.world;
  if (source_ == Source::Nothing) {
    source_ = Source::Forest;
    hasIndexedAll_ = true;
    forest_.Clear();
    for (const Slot slot : engine.SlotsWith<Collider>()) Index(world, scratch, slot);
    for (const Slot slot : engine.SlotsWith<MeshCollider>()) Index(world, scratch, slot);
    changed_.Clear();
  }
  changed_.Take(engine, [&](Slot slot) { Index(world, scratch, slot); });
  forest_.Commit();
}

void QueryIndex::AddBodies(const PhysicsScratch& scratch, const collision::Aabb& box, Vec3 motion) {
  const Vec3 start = box.low / 2.0f + box.high / 2.0f;
  const float squared = LengthSquared(motion);
  const float rounding = 1e-5f * (std::sqrt(squared) + Length(start));
  const Vec3 half = box.high / 2.0f - box.low / 2.0f + (scratch.closingDistance + rounding);
  const float radius = Length(half);
  const Vec3 middle = start + motion / 2.0f;
  const Vec3 sweptHalf = half + Vec3(std::abs(motion.x), std::abs(motion.y), std::abs(motion.z)) / 2.0f;
  const BodyGrid& grid = scratch.grid;
  grid.ForEachRunAlong(
      ToGround(start), ToGround(start + motion), ToGround(half), [&](std::uint32_t first, std::uint32_t last) {
        for (std::uint32_t rank = first; rank < last; ++rank) {
          const Vec3 center = grid.CenterAt(rank);
          const Vec3 offset = center - middle;
          const Vec3 gap = Vec3(std::abs(offset.x), std::abs(offset.y), std::abs(offset.z)) - sweptHalf;
          if (std::max({gap.x, gap.y, gap.z}) > grid.RadiusAt(rank)) continue;
          const float reach = radius + grid.RadiusAt(rank);
          if (squared > 0 &&
              LengthSquared(center - start - motion * (Dot(center - start, motion) / squared)) > reach * reach)
            continue;
          candidates_.push_back(scratch.slots[grid.IndexAt(rank)]);
        }
      });
}

const std::vector<Slot>& QueryIndex::Candidates(Engine& engine, const PhysicsScratch& scratch,
                                                const collision::Aabb& box, Vec3 motion, bool withBodies) {
  Update(engine, scratch);
  candidates_.clear();
  const auto add = [&](Slot slot) { candidates_.push_back(slot); };
  forest_.Sweep(box, motion, add);
  if (source_ == Source::Step) {
    scratch.broadPhase.Sweep(box, motion, add);
    if (withBodies) AddBodies(scratch, box, motion);
  }
  return candidates_;
}

}  // namespace butai::detail
