#pragma once

#include <array>
#include <cstring>
#include <vector>

#include "world/engine.hpp"

namespace butai::detail {

// For an index that a game's queries read: the objects that the game may have changed since the last query.
// The index depends on each object's Transform, and on its `Watched` component.
template <class Watched = Transform>
class ChangedObjects {
 public:
  // From System::OnObjectChanged.
  void Add(Slot slot) { marked_.Add(slot); }
  // From System::BeginTick. The game's own loop may have written through any reference that it holds.
  void BeginTick() {
    hasLoopWritten_ = true;
    seenOfLoop_.clear();
  }
  // The index has just been made from the whole stage.
  void Clear() {
    marked_.KeepFirst(0);
    hasLoopWritten_ = false;
    seenOfLoop_.clear();
    seenOfHooks_.clear();
  }

  // Calls visit(slot) for each such object and its descendants, some perhaps twice. It may be a slot that is now free.
  template <class Visit>
  void Take(const Engine& engine, const Visit& visit) {
    const World& world = engine.world;
    for (const Slot slot : marked_.Slots()) VisitFamily(world, slot, visit);
    marked_.KeepFirst(0);
    if (std::exchange(hasLoopWritten_, false) || !engine.isTicking)
      VisitWritten(world, engine.referencedByLoop, seenOfLoop_, visit);
    if (engine.isTicking) seenOfLoop_.clear();
    // A hook that is running may write through its references between any two queries.
    VisitWritten(world, engine.referencedByHooks, seenOfHooks_, visit);
  }

 private:
  // An object's bytes at the last query. Comparing them is far quicker than a visit.
  struct Seen {
    Slot slot = kNoSlot;
    std::array<std::byte, sizeof(Transform)> transform{};
    std::array<std::byte, sizeof(Watched)> watched{};
  };

  template <class Visit>
  static void VisitWritten(const World& world, const SlotSet& referenced, std::vector<Seen>& seen, const Visit& visit) {
    const std::vector<Slot>& slots = referenced.Slots();
    const auto transforms = world.Pool<Transform>();
    const auto components = world.Pool<Watched>();
    seen.resize(slots.size());
    for (std::size_t at = 0; at < slots.size(); ++at) {
      const void* transform = transforms.Find(slots[at]);
      const void* watched = components.Find(slots[at]);
      Seen& last = seen[at];
      if (transform == nullptr || watched == nullptr) {
        last.slot = kNoSlot;
      } else if (last.slot == slots[at] && std::memcmp(last.transform.data(), transform, sizeof(Transform)) == 0 &&
                 std::memcmp(last.watched.data(), watched, sizeof(Watched)) == 0) {
        continue;
      } else {
        last.slot = slots[at];
        std::memcpy(last.transform.data(), transform, sizeof(Transform));
        std::memcpy(last.watched.data(), watched, sizeof(Watched));
      }
      VisitFamily(world, slots[at], visit);
    }
  }

  template <class Visit>
  static void VisitFamily(const World& world, Slot slot, const Visit& visit) {
    if (slot >= world.records.size()) return;  // It is of an earlier scene.
    visit(slot);
    for (Slot child = world.records[slot].firstChild; child != kNoSlot; child = world.records[child].nextSibling)
      VisitFamily(world, child, visit);
  }

  SlotSet marked_;
  bool hasLoopWritten_ = false;
  std::vector<Seen> seenOfLoop_;  // Parallel to the engine's lists.
  std::vector<Seen> seenOfHooks_;
};

}  // namespace butai::detail
