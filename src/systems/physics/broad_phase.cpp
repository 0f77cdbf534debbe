#include "broad_phase.hpp"

#include <algorithm>
#include <iterator>

#include "butai/stage/body.hpp"
#include "physics/shapes.hpp"

namespace butai::detail {
namespace {

constexpr std::uint32_t kNotStable = 0xFFFFFFFF;

}  // namespace

bool BroadPhase::MayHaveChanged(const World& world) {
  for (const Slot slot : unclassified_.Slots()) {
    const Collider* collider = world.Pool<Collider>().Find(slot);
    const bool isStatic =
        collider != nullptr && (!IsDynamic(world, slot) || IsKinematic(world.Pool<Body>()[slot], *collider));
    mayHaveChanged_ = mayHaveChanged_ || isStatic || world.Pool<MeshCollider>().Find(slot) != nullptr;
  }
  unclassified_.KeepFirst(0);
  return mayHaveChanged_;
}

// The objects whose colliders may be static, ascending. A horde's bodies are not among them, and so cost nothing.
const std::vector<Slot>& BroadPhase::ColliderSlots(Engine& engine) {
  if (std::exchange(structureVersion_, engine.StructureVersion()) != engine.StructureVersion()) {
    const std::vector<Slot>& meshes = engine.SlotsWith<MeshCollider>();
    hasMeshes_ = !meshes.empty();
    colliderSlots_.clear();
    std::ranges::set_difference(engine.SlotsWith<Collider>(), engine.SlotsWith<Body>(),
                                std::back_inserter(colliderSlots_));
    withoutBodies_.clear();
    std::ranges::set_union(colliderSlots_, meshes, std::back_inserter(withoutBodies_));
  }
  colliderSlots_.clear();
  std::ranges::set_union(withoutBodies_, staticBodies_, std::back_inserter(colliderSlots_));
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
    if (isSeen_[at] != 0 || sources_[at].pose.object.id == 0) continue;
    ++stableVersion_;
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
}

void BroadPhase::UpdateForStep(Engine& engine, const std::vector<Slot>& staticBodies) {
  const auto hasWatched = [&](const SlotSet& slots) {
    return std::ranges::any_of(slots.Slots(), [&](Slot slot) { return IsWatched(slot); });
  };
  if (!MayHaveChanged(engine.world) && isSettled_ && staticBodies == staticBodies_ &&
      !hasWatched(engine.referencedByLoop) && !hasWatched(engine.referencedByHooks))
    return;
  staticBodies_ = staticBodies;
  Update(engine);
  isSettled_ = recentSources_.empty() && !hasCollidersOfBodies_ && poses_ == previousPoses_;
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
  ++stableVersion_;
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

bool BroadPhase::IsAnyRecentIn(const collision::Aabb& box) const {
  bool isAny = false;
  recentTree_.Query(box, [&](std::uint32_t /*index*/) { return !(isAny = true); });
  return isAny;
}

const collision::Aabb* BroadPhase::FindStableBounds(Slot slot) const {
  const std::uint32_t at = slot < stableIndexOf_.size() ? stableIndexOf_[slot] : kNotStable;
  return at < stableCount_ && sources_[at].pose.object.slot == slot ? &colliders_[at].bounds : nullptr;
}

}  // namespace butai::detail
