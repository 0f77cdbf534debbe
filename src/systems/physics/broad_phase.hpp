// Finds static colliders near a box. It is a cache outside the snapshot, so no result may depend on how it is arranged.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "butai/collision.hpp"
#include "static_collider.hpp"
#include "world/engine.hpp"

namespace butai::detail {

// Static colliders that have not changed for a while are "stable", in a tree that is seldom built. The rest are
// "recent". An update reads only the colliders that may have changed, so one lift costs the same in any level.
class BroadPhase {
 public:
  // `previousPoses` is read in every Update, to tell which colliders are moving.
  explicit BroadPhase(const std::vector<ColliderPose>& previousPoses) : previousPoses_(previousPoses) {}

  // Anything may have changed.
  void Invalidate() { isValid_ = false; }
  // The object has gained or lost a collider or a Body, so it may have become a static collider.
  void OnComponentsChanged(Slot slot) {
    if (isValid_) unclassified_.Add(slot);
  }
  // This object and its children have changed, or will before the next Update.
  void MarkDirty(Slot slot) {
    if (IsWatched(slot)) dirty_.Add(slot);
  }
  // False if the game has not added, changed or removed a static collider since the last Update.
  [[nodiscard]] bool MayHaveChanged(const World& world);

  // Brings the static colliders up to date.
  void Update(Engine& engine);
  // The same, for the physics step. It does nothing in the usual tick, in which none of them has changed. Writes to a
  // Body are not watched, so it needs the bodies whose colliders may be static: the kinematic and the inactive.
  void UpdateForStep(Engine& engine, const std::vector<Slot>& staticBodies);

  // Physics has moved bodies, and with them the colliders here that belong to them.
  void OnBodiesMoved(Engine& engine) {
    if (hasCollidersOfBodies_) Update(engine);
  }
  // As of the last Update, in the order of their slots.
  [[nodiscard]] const std::vector<ColliderPose>& Poses() const { return poses_; }
  // Rises whenever they may have changed.
  [[nodiscard]] std::uint64_t UpdateCount() const { return updateCount_; }
  // The boxes that the moving colliders pass through.
  [[nodiscard]] std::span<const collision::Aabb> MovingBounds() const { return movingBounds_; }
  [[nodiscard]] bool HasMeshes() const { return hasMeshes_; }

  [[nodiscard]] const StaticCollider& At(std::uint32_t index) const { return colliders_[index]; }
  // Calls visit(index). A stable collider that has since changed or gone has no layer, and so collides with nothing.
  template <class Visit>
  void QueryStable(const collision::Aabb& box, Visit visit) const {
    stableTree_.Query(box, visit);
  }
  template <class Visit>
  void QueryRecent(const collision::Aabb& box, Visit visit) const {
    recentTree_.Query(box, [&](std::uint32_t index) { visit(stableCount_ + index); });
  }
  // Whether a solid static collider is between a body and another, whose own children don't count.
  [[nodiscard]] bool IsBlocked(const ColliderFilter& filter, Vec3 from, Vec3 to, Slot other) const;
  // Changes whenever the indices of stable colliders do.
  [[nodiscard]] std::uint32_t Generation() const { return generation_; }
  // Changes then, and when a stable collider changes or goes. It is never 0.
  [[nodiscard]] std::uint32_t StableVersion() const { return stableVersion_; }
  [[nodiscard]] std::span<const StaticCollider> Recent() const { return std::span(colliders_).subspan(stableCount_); }
  [[nodiscard]] bool IsAnyRecentIn(const collision::Aabb& box) const;
  [[nodiscard]] const std::vector<std::uint32_t>& Triggers() const { return triggers_; }

  // For the game's queries: calls visit(slot) for each collider that `box` may touch as it moves.
  template <class Visit>
  void Sweep(const collision::Aabb& box, Vec3 motion, const Visit& visit) const {
    stableTree_.Sweep(box, motion, [&](std::uint32_t at) {
      if (sources_[at].pose.object.id != 0) visit(colliders_[at].object.slot);
    });
    recentTree_.Sweep(box, motion, [&](std::uint32_t at) { visit(colliders_[stableCount_ + at].object.slot); });
  }
  // The box by which Sweep finds a stable collider, or null.
  [[nodiscard]] const collision::Aabb* FindStableBounds(Slot slot) const;

 private:
  using Source = ColliderSource;

  [[nodiscard]] bool IsWatched(Slot slot) const { return slot < isWatched_.size() && isWatched_[slot] != 0; }
  [[nodiscard]] std::uint32_t StableIndexOf(Slot slot) const;
  [[nodiscard]] bool MayBeStatic(const World& world, Slot slot) const;
  void AddFamily(const World& world, Slot slot);
  void ListSlotsToRead(Engine& engine);
  std::optional<Source> Read(const World& world, Slot slot);
  void FindRecent(const World& world);
  void BuildRecentTree(const World& world);
  void RebuildStableTree();

  const std::vector<ColliderPose>& previousPoses_;
  std::vector<ColliderPose> poses_;
  std::vector<collision::Aabb> movingBounds_;
  std::vector<Slot> toRead_;  // In this update, ascending.
  std::vector<Slot>
      unsettled_;  // Their sources may change with no notice: they are new or moving, or belong to a Body.
  std::vector<StaticCollider> colliders_;      // The stable, then the recent.
  std::vector<Source> sources_;                // Parallel to colliders_.
  std::vector<std::uint32_t> stableIndexOf_;   // By slot.
  std::vector<std::uint32_t> stableSpecials_;  // The stable colliders that are triggers, or were moving.
  std::vector<Source> recentSources_;
  std::vector<std::uint32_t> triggers_;
  std::vector<collision::Aabb> boxes_;
  collision::AabbTree stableTree_;
  collision::AabbTree recentTree_;
  std::uint32_t stableCount_ = 0;
  std::uint32_t generation_ = 1;
  std::uint32_t stableVersion_ = 1;
  int unchangedUpdates_ = 0;
  int refits_ = 0;                // Of the recent tree.
  std::size_t repeatedWork_ = 0;  // The still colliders that have been put in a recent tree, since the last stable one.

  SlotSet dirty_;
  SlotSet unclassified_;
  bool hasCollidersOfBodies_ = false;
  bool hasMeshes_ = false;
  std::vector<std::uint8_t> isWatched_;  // By slot: it has a collider that may be static, or a descendant has.
  std::vector<Slot> staticBodies_;
  std::uint64_t updateCount_ = 0;
  bool isValid_ = false;
  bool hasNewPoses_ = false;  // The last Update found a collider that is new or moving.
  bool isSettled_ = false;    // The last Update was a step's, and found nothing new or moving.
};

}  // namespace butai::detail
