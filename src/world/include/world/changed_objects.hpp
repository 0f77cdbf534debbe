#pragma once

#include "world/engine.hpp"

namespace butai::detail {

// For an index that a game's queries read: the objects that the game may have changed since the last query.
class ChangedObjects {
 public:
  // From System::OnObjectChanged.
  void Add(Slot slot) { marked_.Add(slot); }
  // From System::BeginTick. The game's own loop may have written through any reference that it holds.
  void BeginTick() { hasLoopWritten_ = true; }
  // The index has just been made from the whole stage.
  void Clear() {
    marked_.KeepFirst(0);
    hasLoopWritten_ = false;
  }

  // Calls visit(slot) for each such object and its descendants, some perhaps twice. It may be a slot that is now free.
  template <class Visit>
  void Take(const Engine& engine, const Visit& visit) {
    const auto visitAll = [&](const SlotSet& slots) {
      for (const Slot slot : slots.Slots()) {
        if (slot < engine.world.records.size()) VisitFamily(engine.world, slot, visit);  // Else of an earlier scene.
      }
    };
    visitAll(marked_);
    if (hasLoopWritten_ || !engine.isTicking) visitAll(engine.referencedByLoop);
    // A hook that is running may write through its references between any two queries.
    visitAll(engine.referencedByHooks);
    Clear();
  }

 private:
  template <class Visit>
  static void VisitFamily(const World& world, Slot slot, const Visit& visit) {
    visit(slot);
    for (Slot child = world.records[slot].firstChild; child != kNoSlot; child = world.records[child].nextSibling)
      VisitFamily(world, child, visit);
  }

  SlotSet marked_;
  bool hasLoopWritten_ = false;
};

}  // namespace butai::detail
