#include "broad_phase.hpp"

#include <algorithm>

#include "butai/core/misuse.hpp"
#include "butai/stage/body.hpp"
#include "physics/shapes.hpp"

namespace butai::detail {
namespace {

constexpr std::uint32_t kNotStable = 0xFFFFFFFF;

StaticCollider MakeStaticCollider(const World& world, Slot slot) {
  const Collider& collider = world.Pool<Collider>()[slot];
  StaticCollider placed;
  placed.shape = PlaceCollider(collider, world.WorldTransform(slot));
  placed.bounds = collision::Bounds(placed.shape);
  if (!IsFinite(placed.bounds.low) || !IsFinite(placed.bounds.high) || placed.shape.radius < 0) {
    ReportMisuse("The collider of " + LabelOf(*world.records[slot].object) +
                 " needs a finite place and a finite size of 0 or more. Check its Transform and its size.");
  }
  placed.object = world.KeyAt(slot);
  placed.root = world.RootOf(slot);
  placed.layer = collider.layer;
  placed.meets = collider.meets;
  placed.trigger = collider.trigger;
  placed.listens = (world.records[slot].archetype->hooks & kContactHooks) != 0;
  placed.isUprightBox =
      collider.kind == collision::ShapeKind::Box && placed.shape.rotation.x == 0 && placed.shape.rotation.z == 0;
  return placed;
}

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

// Lists the static colliders that are new or have changed, and disables the stable entries that are out of date.
void BroadPhase::FindRecent(Engine& engine) {
  const World& world = engine.world;
  const auto colliders = world.Pool<Collider>();
  const auto transforms = world.Pool<Transform>();
  const auto bodies = world.Pool<Body>();
  stableIndexOf_.resize(world.records.size(), kNotStable);
  isSeen_.assign(stableCount_, 0);
  recentSources_.clear();
  hasChildrenOfBodies_ = false;
  for (const Slot slot : engine.SlotsWith<Collider>()) {
    const ObjectRecord& record = world.records[slot];
    const bool isChild = record.parent != kNoSlot;
    if (const Body* body = bodies.Find(slot); body != nullptr && body->enabled && !isChild) continue;
    if (!colliders[slot].enabled || !world.IsActive(slot)) continue;
    const Source source{isChild ? world.WorldTransform(slot) : transforms[slot], colliders[slot], record.archetype,
                        world.KeyAt(slot), world.RootOf(slot)};
    hasChildrenOfBodies_ = hasChildrenOfBodies_ || (isChild && IsDynamic(world, source.root));
    const std::uint32_t at = stableIndexOf_[slot];
    if (at < stableCount_ && sources_[at] == source) {
      isSeen_[at] = 1;
    } else {
      recentSources_.push_back(source);
    }
  }
  for (std::uint32_t at = 0; at < stableCount_; ++at) {
    if (isSeen_[at] != 0) continue;
    colliders_[at].layer = 0;
    sources_[at].object = {};
  }
}

void BroadPhase::BuildRecentTree(const World& world) {
  // A bad collider is reported before anything here changes.
  std::vector<StaticCollider> placed;
  placed.reserve(recentSources_.size());
  boxes_.clear();
  for (const Source& source : recentSources_) {
    boxes_.push_back(placed.emplace_back(MakeStaticCollider(world, source.object.slot)).bounds);
  }
  sources_.resize(stableCount_);
  colliders_.resize(stableCount_);
  sources_.insert(sources_.end(), recentSources_.begin(), recentSources_.end());
  colliders_.insert(colliders_.end(), placed.begin(), placed.end());
  recentTree_ = collision::AabbTree(boxes_);
}

void BroadPhase::Update(Engine& engine) {
  Invalidate();
  FindRecent(engine);
  const bool recentAreSame =
      std::equal(recentSources_.begin(), recentSources_.end(), sources_.begin() + stableCount_, sources_.end());
  unchangedUpdates_ = recentAreSame ? unchangedUpdates_ + 1 : 0;
  if (!recentAreSame) BuildRecentTree(engine.world);

  // A new scene's colliders are stable at once. Later ones wait until they stop changing, or until they are many.
  constexpr int kUpdatesUntilStable = 120;
  const auto added =
      static_cast<std::size_t>(std::count_if(recentSources_.begin(), recentSources_.end(), [&](const Source& source) {
        const std::uint32_t at = stableIndexOf_[source.object.slot];
        return at >= stableCount_ || colliders_[at].object != source.object;
      }));
  if (!recentSources_.empty() && (added > stableCount_ / 4 || unchangedUpdates_ >= kUpdatesUntilStable))
    RebuildStableTree();

  triggers_.clear();
  for (std::uint32_t at = 0; at < sources_.size(); ++at) {
    if (sources_[at].collider.trigger && sources_[at].object.id != 0) triggers_.push_back(at);
  }
  dirty_.KeepFirst(0);
  dirtyTests_ = 0;
  bodyScans_ = 0;
  isCurrent_ = true;
}

void BroadPhase::RebuildStableTree() {
  boxes_.clear();
  stableCount_ = 0;
  for (std::size_t at = 0; at < colliders_.size(); ++at) {
    if (sources_[at].object.id == 0) continue;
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
    if (sources_[at].object.id != 0) candidates_.push_back(colliders_[at].object.slot);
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
