#include "stage/physics/collider_index.hpp"

#include <algorithm>
#include <span>

#include "butai/core/misuse.hpp"
#include "butai/stage/body.hpp"
#include "stage/engine.hpp"

namespace butai::detail {
namespace {

constexpr std::uint32_t kNotSettled = 0xFFFFFFFF;

PlacedCollider PlaceFixed(const World& world, Slot slot) {
  const Collider& collider = world.Pool<Collider>()[slot];
  PlacedCollider placed;
  placed.shape = PlaceCollider(collider, world.WorldTransform(slot));
  placed.bounds = collision::Bounds(placed.shape);
  if (!IsFinite(placed.bounds.low) || !IsFinite(placed.bounds.high) || placed.shape.radius < 0) {
    ReportMisuse("The collider of " + Mention(*world.records[slot].object) +
                 " needs a finite place and a finite size of 0 or more. Check its Transform and its size.");
  }
  placed.object = world.KeyAt(slot);
  placed.root = world.RootOf(slot);
  placed.layer = collider.layer;
  placed.meets = collider.meets;
  placed.trigger = collider.trigger;
  placed.listens = (world.records[slot].layout->hooks & kContactHooks) != 0;
  placed.isUprightBox =
      collider.kind == collision::ShapeKind::Box && placed.shape.rotation.x == 0 && placed.shape.rotation.z == 0;
  return placed;
}

}  // namespace

void ColliderIndex::NoteTouch(const World& world, Slot slot) {
  if (!touched_.Add(slot)) return;
  for (Slot child = world.records[slot].firstChild; child != kNoSlot; child = world.records[child].nextSibling) {
    NoteTouch(world, child);
  }
}

void ColliderIndex::EndLoans(const World& world, std::size_t kept) {
  for (const Slot slot : std::span(lentToHooks_.Slots()).subspan(kept)) {
    if (slot < world.records.size()) Touch(world, slot);
  }
  lentToHooks_.KeepFirst(kept);
}

void ColliderIndex::AddFamily(const World& world, Slot slot) {
  if (slot >= world.records.size()) return;  // Of an earlier scene.
  candidates_.push_back(slot);
  for (Slot child = world.records[slot].firstChild; child != kNoSlot; child = world.records[child].nextSibling) {
    AddFamily(world, child);
  }
}

// Lists the fixed colliders that are not settled as they now stand, and retires the settled ones that have changed.
void ColliderIndex::FindLoose(Engine& engine) {
  const World& world = engine.world;
  const auto colliders = world.Pool<Collider>();
  const auto transforms = world.Pool<Transform>();
  const auto bodies = world.Pool<Body>();
  settledAt_.resize(world.records.size(), kNotSettled);
  isSeen_.assign(settledCount_, 0);
  looseSources_.clear();
  hasPassengers_ = false;
  for (const Slot slot : engine.GetRosters().colliders) {
    const Record& record = world.records[slot];
    const bool isChild = record.parent != kNoSlot;
    if (const Body* body = bodies.Find(slot); body != nullptr && body->enabled && !isChild) continue;
    if (!colliders[slot].enabled || !world.IsActive(slot)) continue;
    const Source source{isChild ? world.WorldTransform(slot) : transforms[slot], colliders[slot], record.layout,
                        world.KeyAt(slot), world.RootOf(slot)};
    hasPassengers_ = hasPassengers_ || (isChild && world.IsMoving(source.root));
    const std::uint32_t at = settledAt_[slot];
    if (at < settledCount_ && sources_[at] == source) {
      isSeen_[at] = 1;
    } else {
      looseSources_.push_back(source);
    }
  }
  for (std::uint32_t at = 0; at < settledCount_; ++at) {
    if (isSeen_[at] != 0) continue;
    fixed_[at].layer = 0;
    sources_[at].object = {};
  }
}

void ColliderIndex::PlaceLoose(const World& world) {
  // A bad collider is reported before anything here changes.
  std::vector<PlacedCollider> placed;
  placed.reserve(looseSources_.size());
  boxes_.clear();
  for (const Source& source : looseSources_) {
    boxes_.push_back(placed.emplace_back(PlaceFixed(world, source.object.slot)).bounds);
  }
  sources_.resize(settledCount_);
  fixed_.resize(settledCount_);
  sources_.insert(sources_.end(), looseSources_.begin(), looseSources_.end());
  fixed_.insert(fixed_.end(), placed.begin(), placed.end());
  looseTree_ = collision::AabbTree(boxes_);
}

void ColliderIndex::Refresh(Engine& engine) {
  Invalidate();
  FindLoose(engine);
  const bool looseAreSame =
      std::equal(looseSources_.begin(), looseSources_.end(), sources_.begin() + settledCount_, sources_.end());
  quietRefreshes_ = looseAreSame ? quietRefreshes_ + 1 : 0;
  if (!looseAreSame) PlaceLoose(engine.world);

  // A new scene settles at once. Later arrivals wait for a quiet spell, or until they are too many to keep loose.
  constexpr int kQuietSpell = 120;
  const auto fresh =
      static_cast<std::size_t>(std::count_if(looseSources_.begin(), looseSources_.end(), [&](const Source& source) {
        const std::uint32_t at = settledAt_[source.object.slot];
        return at >= settledCount_ || fixed_[at].object != source.object;
      }));
  if (!looseSources_.empty() && (fresh > settledCount_ / 4 || quietRefreshes_ >= kQuietSpell)) Settle();

  triggers_.clear();
  for (std::uint32_t at = 0; at < sources_.size(); ++at) {
    if (sources_[at].collider.trigger && sources_[at].object.id != 0) triggers_.push_back(at);
  }
  touched_.KeepFirst(0);
  touchedTests_ = 0;
  bodyScans_ = 0;
  isCurrent_ = true;
}

void ColliderIndex::Settle() {
  boxes_.clear();
  settledCount_ = 0;
  for (std::size_t at = 0; at < fixed_.size(); ++at) {
    if (sources_[at].object.id == 0) continue;
    const PlacedCollider& placed = fixed_[settledCount_] = fixed_[at];
    sources_[settledCount_] = sources_[at];
    boxes_.push_back(placed.bounds);
    settledAt_[placed.object.slot] = settledCount_++;
  }
  fixed_.resize(settledCount_);
  sources_.resize(settledCount_);
  settledTree_ = collision::AabbTree(boxes_);
  looseTree_ = {};
  ++generation_;
}

void ColliderIndex::IndexBodies(Engine& engine) {
  bodies_.clear();
  boxes_.clear();
  for (const Slot slot : engine.GetRosters().bodies) {
    const auto shape = engine.world.WorldShape(slot);
    if (!shape || !IsFinite(shape->center)) continue;
    bodies_.push_back(slot);
    boxes_.push_back(collision::Bounds(*shape));
  }
  bodyTree_ = collision::AabbTree(boxes_);
  areBodiesCurrent_ = true;
}

const std::vector<Slot>& ColliderIndex::Candidates(Engine& engine, const collision::Aabb& box, Vec3 motion,
                                                   bool withBodies) {
  // Touched objects are tested one by one, until that has cost about as much as indexing everything again.
  constexpr std::size_t kTestsPerIndexing = 4;
  // Likewise for bodies, so a tick with few queries builds no tree.
  constexpr int kScansBeforeTree = 4;
  touchedTests_ += touched_.Slots().size();
  if (!isCurrent_ || touchedTests_ > kTestsPerIndexing * engine.world.records.size()) Refresh(engine);
  if (withBodies && !areBodiesCurrent_ && ++bodyScans_ > kScansBeforeTree) IndexBodies(engine);

  candidates_ = touched_.Slots();
  for (const Slot slot : lentToHooks_.Slots()) AddFamily(engine.world, slot);
  if (!engine.isTicking) {
    for (const Slot slot : lentToLoop_.Slots()) AddFamily(engine.world, slot);
  }
  settledTree_.Sweep(box, motion, [&](std::uint32_t at) {
    if (sources_[at].object.id != 0) candidates_.push_back(fixed_[at].object.slot);
  });
  looseTree_.Sweep(box, motion,
                   [&](std::uint32_t at) { candidates_.push_back(fixed_[settledCount_ + at].object.slot); });
  if (withBodies && areBodiesCurrent_) {
    bodyTree_.Sweep(box, motion, [&](std::uint32_t at) { candidates_.push_back(bodies_[at]); });
  } else if (withBodies) {
    const std::vector<Slot>& all = engine.GetRosters().bodies;
    candidates_.insert(candidates_.end(), all.begin(), all.end());
  }
  return candidates_;
}

}  // namespace butai::detail
