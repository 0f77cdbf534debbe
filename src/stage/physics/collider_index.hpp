// Finds colliders near a box. It is a cache outside the snapshot, so no result may depend on how it is arranged.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "butai/collision.hpp"
#include "stage/world.hpp"

namespace butai::detail {

// A collider as it stands in the world.
struct PlacedCollider {
  collision::Shape shape;
  collision::Aabb bounds;
  ObjectKey object;
  Slot root = kNoSlot;
  Layers layer = 0;
  Layers meets = 0;
  bool trigger = false;
  bool listens = false;
  bool isUprightBox = false;  // Its top is level.
};

// Slots in the order of adding, each once.
class SlotSet {
 public:
  // False if it was there already.
  bool Add(Slot slot) {
    if (slot >= has_.size()) has_.resize(slot + 1);
    if (std::exchange(has_[slot], 1) != 0) return false;
    slots_.push_back(slot);
    return true;
  }
  void KeepFirst(std::size_t count) {
    for (; slots_.size() > count; slots_.pop_back()) has_[slots_.back()] = 0;
  }
  [[nodiscard]] const std::vector<Slot>& Slots() const { return slots_; }

 private:
  std::vector<Slot> slots_;
  std::vector<std::uint8_t> has_;
};

// Fixed colliders that have kept still are "settled", in a tree that is seldom built. The rest are "loose".
class ColliderIndex {
 public:
  // Anything may have changed.
  void Invalidate() { isCurrent_ = areBodiesCurrent_ = false; }
  // This object and its children have changed, or will before the next query.
  void Touch(const World& world, Slot slot) {
    if (isCurrent_) NoteTouch(world, slot);
  }
  // The game holds a reference to the object's Transform or Collider, and may write through it between any two
  // queries. A hook's loans end with the hook. Those to the game's loop never end, but are idle during a tick.
  void Lend(Slot slot, bool toHook) { (toHook ? lentToHooks_ : lentToLoop_).Add(slot); }
  [[nodiscard]] std::size_t LoanCount() const { return lentToHooks_.Slots().size(); }
  void EndLoans(const World& world, std::size_t kept);

  // Brings the fixed colliders up to date, for the physics passes.
  void Refresh(Engine& engine);

  // Physics has moved the bodies, and with them the fixed colliders that are their children.
  void NoteBodiesMoved(Engine& engine) {
    areBodiesCurrent_ = false;
    if (hasPassengers_) Refresh(engine);
  }

  [[nodiscard]] const PlacedCollider& Fixed(std::uint32_t index) const { return fixed_[index]; }
  // Calls visit(index). A settled collider that has since changed or gone has no layer, and so meets nothing.
  template <class Visit>
  void QuerySettled(const collision::Aabb& box, Visit visit) const {
    settledTree_.Query(box, visit);
  }
  template <class Visit>
  void QueryLoose(const collision::Aabb& box, Visit visit) const {
    looseTree_.Query(box, [&](std::uint32_t index) { visit(settledCount_ + index); });
  }
  // Changes whenever the indices of settled colliders do.
  [[nodiscard]] std::uint32_t Generation() const { return generation_; }
  [[nodiscard]] const std::vector<std::uint32_t>& FixedTriggers() const { return triggers_; }

  // For the game's queries: every collider that `box` may meet as it moves, some perhaps twice.
  const std::vector<Slot>& Candidates(Engine& engine, const collision::Aabb& box, Vec3 motion, bool withBodies);

 private:
  // What a fixed collider was made from, to tell cheaply that it has not changed.
  struct Source {
    Transform place;
    Collider collider;
    const Layout* layout = nullptr;
    ObjectKey object;  // Null once a settled collider has changed or gone.
    Slot root = kNoSlot;

    bool operator==(const Source&) const = default;
  };

  void NoteTouch(const World& world, Slot slot);
  void AddFamily(const World& world, Slot slot);
  void FindLoose(Engine& engine);
  void PlaceLoose(const World& world);
  void Settle();
  void IndexBodies(Engine& engine);

  std::vector<PlacedCollider> fixed_;     // The settled, then the loose.
  std::vector<Source> sources_;           // Beside fixed_.
  std::vector<std::uint32_t> settledAt_;  // By slot.
  std::vector<std::uint8_t> isSeen_;      // Beside the settled.
  std::vector<Source> looseSources_;
  std::vector<std::uint32_t> triggers_;
  std::vector<collision::Aabb> boxes_;
  collision::AabbTree settledTree_;
  collision::AabbTree looseTree_;
  std::uint32_t settledCount_ = 0;
  std::uint32_t generation_ = 1;
  int quietRefreshes_ = 0;

  std::vector<Slot> bodies_;
  collision::AabbTree bodyTree_;
  int bodyScans_ = 0;
  SlotSet touched_;
  SlotSet lentToHooks_;
  SlotSet lentToLoop_;
  std::size_t touchedTests_ = 0;
  std::vector<Slot> candidates_;
  bool hasPassengers_ = false;
  bool isCurrent_ = false;
  bool areBodiesCurrent_ = false;
};

}  // namespace butai::detail
