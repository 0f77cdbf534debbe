#include "broad_phase.hpp"

#include <algorithm>
#include <iterator>

#include "butai/stage/body.hpp"
#include "physics/shapes.hpp"

namespace butai::detail {
namespace {

constexpr std::uint32_t kNotStable = 0xFFFFFFFF;

}  // namespace

void BroadPhase::AddDirty(const World& world, Slot slot) {
  if (!dirty_.Add(slot)) return;
  for (Slot child = world.records[slot].firstChild; child != kNoSlot; child = world.records[child].nextSibling) {
    AddDirty(world, child);
  }
}

void BroadPhase::AddWithChildren(const World& world, Slot slot) {
  if (slot >= world.records.size()) return;  // Of an earlier scene.
  candidates_.push_back(slot);
  for (Slot child = world.records[slot].firstChild; child != kNoSlot; child = world.records[child].nextSibling) {
    AddWithChildren(world, child);
  }
}

// The objects with either kind of collider, ascending.
const std::vector<Slot>& BroadPhase::ColliderSlots(Engine& engine) {
  const std::vector<Slot>& shapes = engine.SlotsWith<Collider>();
  const std::vector<Slot>& meshes = engine.SlotsWith<MeshCollider>();
  hasMeshes_ = !meshes.empty();
  if (!hasMeshes_) return shapes;
  colliderSlots_.clear();
  std::ranges::set_union(shapes, meshes, std::back_inserter(colliderSlots_));
  return colliderSlots_;
}

// Lists the static colliders that are new or have changed, and disables the stable entries that are out of date.
void BroadPhase::FindRecent(Engine& engine) {
  const World& world = engine.world;
  const auto colliders = world.Pool<Collider>();
  const auto bodies = world.Pool<Body>();
  stableIndexOf_.resize(world.records.size(), kNotStable);
  isSeen_.assign(stableCount_, 0);
  recentSources_.clear();
  poses_.clear();
  isWatched_.assign(world.records.size(), 0);
  hasCollidersOfBodies_ = false;
  auto previous = previousPoses_.begin();
  for (const Slot slot : ColliderSlots(engine)) {
    const Body* body = bodies.Find(slot);
    if (body != nullptr && body->enabled && world.records[slot].parent == kNoSlot) {
      const Collider* collider = colliders.Find(slot);
      if (collider != nullptr && !IsKinematic(*body, *collider)) continue;
    }
    for (Slot at = slot; at != kNoSlot && isWatched_[at] == 0; at = world.records[at].parent) isWatched_[at] = 1;
    while (previous != previousPoses_.end() && previous->object.slot < slot) ++previous;
    std::optional<Source> source =
        ReadColliderSource(world, slot, previous != previousPoses_.end() ? &*previous : nullptr);
    if (!source) continue;
    poses_.push_back(source->pose);
    hasCollidersOfBodies_ = hasCollidersOfBodies_ || IsDynamic(world, source->root);
    const std::uint32_t at = stableIndexOf_[slot];
    if (at < stableCount_ && sources_[at] == *source) {
      isSeen_[at] = 1;
    } else {
      recentSources_.push_back(std::move(*source));
    }
  }
  for (std::uint32_t at = 0; at < stableCount_; ++at) {
    if (isSeen_[at] != 0) continue;
    colliders_[at].layer = 0;
    sources_[at] = {};
  }
}

void BroadPhase::BuildRecentTree(const World& world) {
  // A bad collider is reported before anything here changes.
  std::vector<StaticCollider> placed;
  placed.reserve(recentSources_.size());
  boxes_.clear();
  for (const Source& source : recentSources_) {
    boxes_.push_back(placed.emplace_back(MakeStaticCollider(world, source)).bounds);
  }
  sources_.resize(stableCount_);
  colliders_.resize(stableCount_);
  sources_.insert(sources_.end(), recentSources_.begin(), recentSources_.end());
  colliders_.insert(colliders_.end(), placed.begin(), placed.end());
  recentTree_ = collision::AabbTree(boxes_);
}

void BroadPhase::Update(Engine& engine) {
  Invalidate();
  isSettled_ = false;
  FindRecent(engine);
  const bool recentAreSame =
      std::equal(recentSources_.begin(), recentSources_.end(), sources_.begin() + stableCount_, sources_.end());
  unchangedUpdates_ = recentAreSame ? unchangedUpdates_ + 1 : 0;
  if (!recentAreSame) BuildRecentTree(engine.world);

  // A new scene's colliders are stable at once. Later ones wait until they stop changing, or until they are many.
  constexpr int kUpdatesUntilStable = 120;
  const auto added =
      static_cast<std::size_t>(std::count_if(recentSources_.begin(), recentSources_.end(), [&](const Source& source) {
        const std::uint32_t at = stableIndexOf_[source.pose.object.slot];
        return at >= stableCount_ || colliders_[at].object != source.pose.object;
      }));
  if (!recentSources_.empty() && (added > stableCount_ / 4 || unchangedUpdates_ >= kUpdatesUntilStable))
    RebuildStableTree();

  triggers_.clear();
  movingBounds_.clear();
  for (std::uint32_t at = 0; at < colliders_.size(); ++at) {
    const StaticCollider& collider = colliders_[at];
    if (collider.layer == 0) continue;
    if (collider.trigger) triggers_.push_back(at);
    if (collider.isMoving && !collider.trigger) movingBounds_.push_back(collider.bounds);
  }
  ++updateCount_;
  mayHaveChanged_ = false;
  MarkCurrent();
}

void BroadPhase::UpdateForStep(Engine& engine, const std::vector<Slot>& staticBodies) {
  const auto hasWatched = [&](const SlotSet& slots) {
    return std::ranges::any_of(slots.Slots(), [&](Slot slot) { return IsWatched(slot); });
  };
  if (isSettled_ && !mayHaveChanged_ && staticBodies == staticBodies_ && !hasWatched(engine.referencedByLoop) &&
      !hasWatched(engine.referencedByHooks)) {
    Invalidate();
    MarkCurrent();
    return;
  }
  Update(engine);
  staticBodies_ = staticBodies;
  isSettled_ = recentSources_.empty() && !hasCollidersOfBodies_ && poses_ == previousPoses_;
}

void BroadPhase::MarkCurrent() {
  dirty_.KeepFirst(0);
  dirtyTests_ = 0;
  bodyScans_ = 0;
  isCurrent_ = true;
}

void BroadPhase::RebuildStableTree() {
  boxes_.clear();
  stableCount_ = 0;
  for (std::size_t at = 0; at < colliders_.size(); ++at) {
    if (sources_[at].pose.object.id == 0) continue;
    const StaticCollider& placed = colliders_[stableCount_] = colliders_[at];
    sources_[stableCount_] = sources_[at];
    boxes_.push_back(placed.bounds);
    stableIndexOf_[placed.object.slot] = stableCount_++;
  }
  colliders_.resize(stableCount_);
  sources_.resize(stableCount_);
  stableTree_ = collision::AabbTree(boxes_);
  recentTree_ = {};
  ++generation_;
}

bool BroadPhase::IsBlocked(const ColliderFilter& filter, Vec3 from, Vec3 to, Slot other) const {
  bool isBlocked = false;
  const auto test = [&](std::uint32_t at) {
    const StaticCollider& collider = colliders_[at];
    if (isBlocked || collider.trigger || collider.root == other || !filter.Accepts(collider)) return;
    isBlocked = collider.mesh != nullptr ? collider.Mesh().Raycast(from, to).has_value()
                                         : collision::Raycast(from, to, collider.shape).has_value();
  };
  const collision::Aabb reach = collision::Union({from, from}, {to, to});
  QueryStable(reach, test);
  QueryRecent(reach, test);
  return isBlocked;
}

void BroadPhase::IndexBodies(Engine& engine) {
  bodies_.clear();
  boxes_.clear();
  for (const Slot slot : engine.SlotsWith<Body>()) {
    const auto shape = WorldShapeOf(engine.world, slot);
    if (!shape || !IsFinite(shape->center)) continue;
    bodies_.push_back(slot);
    boxes_.push_back(collision::Bounds(*shape));
  }
  bodyTree_ = collision::AabbTree(boxes_);
  areBodiesCurrent_ = true;
}

const std::vector<Slot>& BroadPhase::Candidates(Engine& engine, const collision::Aabb& box, Vec3 motion,
                                                bool withBodies) {
  // Dirty objects are tested one by one, until that has cost about as much as indexing everything again.
  constexpr std::size_t kTestsPerIndexing = 4;
  // The same for bodies, so a tick with few queries builds no tree.
  constexpr int kScansBeforeTree = 4;
  dirtyTests_ += dirty_.Slots().size();
  if (!isCurrent_ || dirtyTests_ > kTestsPerIndexing * engine.world.records.size()) Update(engine);
  if (withBodies && !areBodiesCurrent_ && ++bodyScans_ > kScansBeforeTree) IndexBodies(engine);

  candidates_ = dirty_.Slots();
  for (const Slot slot : engine.referencedByHooks.Slots()) AddWithChildren(engine.world, slot);
  if (!engine.isTicking) {
    for (const Slot slot : engine.referencedByLoop.Slots()) AddWithChildren(engine.world, slot);
  }
  stableTree_.Sweep(box, motion, [&](std::uint32_t at) {
    if (sources_[at].pose.object.id != 0) candidates_.push_back(colliders_[at].object.slot);
  });
  recentTree_.Sweep(box, motion,
                    [&](std::uint32_t at) { candidates_.push_back(colliders_[stableCount_ + at].object.slot); });
  if (withBodies && areBodiesCurrent_) {
    bodyTree_.Sweep(box, motion, [&](std::uint32_t at) { candidates_.push_back(bodies_[at]); });
  } else if (withBodies) {
    const std::vector<Slot>& all = engine.SlotsWith<Body>();
    candidates_.insert(candidates_.end(), all.begin(), all.end());
  }
  return candidates_;
}

}  // namespace butai::detail
