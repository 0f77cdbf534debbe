#include "broad_phase.hpp"

#include <algorithm>
#include <iterator>

#include "butai/stage/body.hpp"
#include "physics/shapes.hpp"

namespace butai::detail {
namespace {

constexpr std::uint32_t kNotStable = 0xFFFFFFFF;

Slot SlotOfPose(const ColliderPose& pose) { return pose.object.slot; }

template <class Poses>
auto FindPose(const Poses& poses, Slot slot) {
  const auto found = std::ranges::lower_bound(poses, slot, {}, SlotOfPose);
  return found != poses.end() && found->object.slot == slot ? found : poses.end();
}

}  // namespace

bool BroadPhase::MayHaveChanged(const World& world) {
  for (const Slot slot : unclassified_.Slots()) {
    const Collider* collider = world.Pool<Collider>().Find(slot);
    const bool isStatic =
        collider != nullptr && (!IsDynamic(world, slot) || IsKinematic(world.Pool<Body>()[slot], *collider));
    if (isStatic || IsWatched(slot) || world.Pool<MeshCollider>().Find(slot) != nullptr) dirty_.Add(slot);
  }
  unclassified_.KeepFirst(0);
  return !isValid_ || !dirty_.Slots().empty();
}

// It may be out of date, and then the entry there has another slot.
std::uint32_t BroadPhase::StableIndexOf(Slot slot) const {
  return slot < stableIndexOf_.size() ? stableIndexOf_[slot] : kNotStable;
}

// A horde's bodies are not among these, and so cost nothing.
bool BroadPhase::MayBeStatic(const World& world, Slot slot) const {
  if (world.Pool<MeshCollider>().Find(slot) != nullptr) return true;
  if (world.Pool<Body>().Find(slot) != nullptr) return std::ranges::binary_search(staticBodies_, slot);
  return world.Pool<Collider>().Find(slot) != nullptr;
}

void BroadPhase::AddFamily(const World& world, Slot slot) {
  toRead_.push_back(slot);
  if (slot >= world.records.size()) return;  // It is of an earlier scene.
  for (Slot child = world.records[slot].firstChild; child != kNoSlot; child = world.records[child].nextSibling)
    AddFamily(world, child);
}

void BroadPhase::ListSlotsToRead(Engine& engine) {
  const World& world = engine.world;
  const std::vector<Slot>& meshes = engine.SlotsWith<MeshCollider>();
  hasMeshes_ = !meshes.empty();
  static_cast<void>(MayHaveChanged(world));
  toRead_.swap(unsettled_);
  unsettled_.clear();
  std::ptrdiff_t sorted = 0;
  if (std::exchange(isValid_, true)) {
    // Both are in order already.
    const auto unsettled = std::ssize(toRead_);
    for (const Source& source : recentSources_) toRead_.push_back(source.pose.object.slot);
    std::ranges::inplace_merge(toRead_, toRead_.begin() + unsettled);
    sorted = std::ssize(toRead_);
    for (const SlotSet* slots : {&dirty_, &engine.referencedByLoop, &engine.referencedByHooks}) {
      for (const Slot slot : slots->Slots()) {
        if (slots == &dirty_ || IsWatched(slot)) AddFamily(world, slot);
      }
    }
  } else {
    isWatched_.clear();
    poses_.clear();
    toRead_ = meshes;
    std::ranges::set_difference(engine.SlotsWith<Collider>(), engine.SlotsWith<Body>(), std::back_inserter(toRead_));
    toRead_.insert(toRead_.end(), staticBodies_.begin(), staticBodies_.end());
    for (const StaticCollider& collider : colliders_) toRead_.push_back(collider.object.slot);
  }
  dirty_.KeepFirst(0);
  std::sort(toRead_.begin() + sorted, toRead_.end());
  std::ranges::inplace_merge(toRead_, toRead_.begin() + sorted);
  toRead_.erase(std::ranges::unique(toRead_).begin(), toRead_.end());
  isWatched_.resize(world.records.size());
}

// Also notes what must be watched or read again for this object.
std::optional<ColliderSource> BroadPhase::Read(const World& world, Slot slot) {
  if (slot >= world.records.size()) return std::nullopt;
  if (!MayBeStatic(world, slot)) {
    if (world.records[slot].firstChild == kNoSlot) isWatched_[slot] = 0;
    return std::nullopt;
  }
  for (Slot at = slot; at != kNoSlot; at = world.records[at].parent) isWatched_[at] = 1;
  const Body* body = world.Pool<Body>().Find(slot);
  const Collider* collider = world.Pool<Collider>().Find(slot);
  const bool isOrdinaryBody = IsDynamic(world, slot) && collider != nullptr && !IsKinematic(*body, *collider);
  const auto found = FindPose(previousPoses_, slot);
  const ColliderPose* previous = found != previousPoses_.end() ? &*found : nullptr;
  std::optional<Source> source = isOrdinaryBody ? std::nullopt : ReadColliderSource(world, slot, previous);

  const bool isNew = source && (previous == nullptr || *previous != source->pose);
  const bool hasBody = source ? world.Pool<Body>().Find(source->root) != nullptr : isOrdinaryBody;
  if (isNew || hasBody) unsettled_.push_back(slot);
  hasNewPoses_ = hasNewPoses_ || isNew;
  hasCollidersOfBodies_ = hasCollidersOfBodies_ || (source && IsDynamic(world, source->root));
  return source;
}

// Lists the static colliders that are new or have changed, and disables the stable entries that are out of date.
void BroadPhase::FindRecent(const World& world) {
  recentSources_.clear();
  hasCollidersOfBodies_ = false;
  hasNewPoses_ = false;
  const std::size_t oldPoses = poses_.size();
  bool hasLostPoses = false;
  for (const Slot slot : toRead_) {
    std::optional<Source> source = Read(world, slot);
    const std::span<ColliderPose> sorted = std::span(poses_).first(oldPoses);
    if (const auto pose = FindPose(sorted, slot); pose != sorted.end()) {
      *pose = source ? source->pose : ColliderPose{{0, slot}, {}};
      hasLostPoses = hasLostPoses || !source;
    } else if (source) {
      poses_.push_back(source->pose);
    }

    const std::uint32_t at = StableIndexOf(slot);
    if (at < stableCount_ && sources_[at].pose.object.id != 0 && sources_[at].pose.object.slot == slot) {
      if (source == sources_[at]) continue;
      ++stableVersion_;
      colliders_[at].layer = 0;
      sources_[at] = {};
    }
    if (source) recentSources_.push_back(std::move(*source));
  }
  std::ranges::inplace_merge(poses_, poses_.begin() + static_cast<std::ptrdiff_t>(oldPoses), {}, SlotOfPose);
  if (hasLostPoses) std::erase_if(poses_, [](const ColliderPose& pose) { return pose.object.id == 0; });
}

void BroadPhase::BuildRecentTree(const World& world) {
  // A bad collider is reported before anything here changes.
  std::vector<StaticCollider> placed;
  placed.reserve(recentSources_.size());
  boxes_.clear();
  for (const Source& source : recentSources_) {
    boxes_.push_back(placed.emplace_back(MakeStaticCollider(world, source)).bounds);
  }
  // Colliders that move all the time, such as a crowd's hit boxes, mostly keep their neighbours.
  constexpr int kMaxRefits = 30;
  const bool keepsTree = ++refits_ < kMaxRefits &&
                         std::ranges::equal(placed, Recent(), {}, &StaticCollider::object, &StaticCollider::object);
  sources_.resize(stableCount_);
  colliders_.resize(stableCount_);
  sources_.insert(sources_.end(), recentSources_.begin(), recentSources_.end());
  colliders_.insert(colliders_.end(), placed.begin(), placed.end());
  if (keepsTree) return recentTree_.Refit(boxes_);
  recentTree_ = collision::AabbTree(boxes_);
  refits_ = 0;
}

void BroadPhase::Update(Engine& engine) {
  isSettled_ = false;
  ListSlotsToRead(engine);
  FindRecent(engine.world);
  const bool recentAreSame =
      std::equal(recentSources_.begin(), recentSources_.end(), sources_.begin() + stableCount_, sources_.end());
  unchangedUpdates_ = recentAreSame ? unchangedUpdates_ + 1 : 0;
  if (!recentAreSame) {
    BuildRecentTree(engine.world);
    repeatedWork_ += recentSources_.size() - std::min(unsettled_.size(), recentSources_.size());
  }

  // A new scene's colliders are stable at once. Later ones wait until they stop changing, or until they are many, or
  // until they have cost several times as much as a new stable tree.
  constexpr int kUpdatesUntilStable = 120;
  constexpr std::size_t kMinRepeatedWork = 1000;
  const bool isWorthIt = repeatedWork_ > kMinRepeatedWork + 4 * std::size_t{stableCount_};
  const auto added =
      static_cast<std::size_t>(std::count_if(recentSources_.begin(), recentSources_.end(), [&](const Source& source) {
        const std::uint32_t at = StableIndexOf(source.pose.object.slot);
        return at >= stableCount_ || colliders_[at].object != source.pose.object;
      }));
  if (!recentSources_.empty() && (added > stableCount_ / 4 || isWorthIt || unchangedUpdates_ >= kUpdatesUntilStable))
    RebuildStableTree();

  triggers_.clear();
  movingBounds_.clear();
  const auto list = [&](std::uint32_t at) {
    const StaticCollider& collider = colliders_[at];
    if (collider.layer == 0) return;
    if (collider.trigger) triggers_.push_back(at);
    if (collider.isMoving && !collider.trigger) movingBounds_.push_back(collider.bounds);
  };
  std::ranges::for_each(stableSpecials_, list);
  for (std::uint32_t at = stableCount_; at < colliders_.size(); ++at) list(at);
  ++updateCount_;
}

void BroadPhase::UpdateForStep(Engine& engine, const std::vector<Slot>& staticBodies) {
  const auto hasWatched = [&](const SlotSet& slots) {
    return std::ranges::any_of(slots.Slots(), [&](Slot slot) { return IsWatched(slot); });
  };
  if (!MayHaveChanged(engine.world) && isSettled_ && staticBodies == staticBodies_ &&
      !hasWatched(engine.referencedByLoop) && !hasWatched(engine.referencedByHooks))
    return;
  toRead_.clear();
  std::ranges::set_symmetric_difference(staticBodies_, staticBodies, std::back_inserter(toRead_));
  for (const Slot slot : toRead_) dirty_.Add(slot);
  staticBodies_ = staticBodies;
  Update(engine);
  isSettled_ =
      recentSources_.empty() && !hasCollidersOfBodies_ && !hasNewPoses_ && poses_.size() == previousPoses_.size();
}

void BroadPhase::RebuildStableTree() {
  boxes_.clear();
  stableSpecials_.clear();
  stableCount_ = 0;
  repeatedWork_ = 0;
  for (std::size_t at = 0; at < colliders_.size(); ++at) {
    if (sources_[at].pose.object.id == 0) continue;
    const StaticCollider& placed = colliders_[stableCount_] = colliders_[at];
    sources_[stableCount_] = sources_[at];
    boxes_.push_back(placed.bounds);
    if (placed.trigger || placed.isMoving) stableSpecials_.push_back(stableCount_);
    if (placed.object.slot >= stableIndexOf_.size()) stableIndexOf_.resize(placed.object.slot + 1, kNotStable);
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
  const std::uint32_t at = StableIndexOf(slot);
  return at < stableCount_ && sources_[at].pose.object.slot == slot ? &colliders_[at].bounds : nullptr;
}

}  // namespace butai::detail
