#pragma once

#include <cstdint>
#include <vector>

#include "butai/collision/aabb_tree.hpp"
#include "butai/stage/handle.hpp"

namespace butai::detail {

// A box for each of some slots, which may be set between any two queries. The boxes lie in a few static trees of very
// different sizes, and small trees are merged into larger ones (Bentley and Saxe, 1980).
class BoxForest {
 public:
  void Clear();
  // The slot's box, or null.
  [[nodiscard]] const collision::Aabb* Find(Slot slot) const;
  // Takes the place of the slot's earlier box. Commit must follow before the next query.
  void Put(Slot slot, const collision::Aabb& box);
  void Commit();

  // Calls visit(slot) for each box that `box` may touch as it moves, and for some more.
  template <class Visit>
  void Sweep(const collision::Aabb& box, Vec3 motion, const Visit& visit) const {
    for (const Tree& tree : trees_)
      tree.boxes.Sweep(box, motion, [&](std::uint32_t at) { visit(slots_[tree.first + at]); });
    const collision::Aabb swept = collision::Union(box, {box.low + motion, box.high + motion});
    for (std::size_t at = InTrees(); at < slots_.size(); ++at) {
      if (collision::Overlaps(boxes_[at], swept)) visit(slots_[at]);
    }
  }

 private:
  struct Tree {
    std::size_t first = 0;
    collision::AabbTree boxes;
  };

  [[nodiscard]] std::size_t InTrees() const {
    return trees_.empty() ? 0 : trees_.back().first + trees_.back().boxes.size();
  }

  // The entries of each tree in turn, from the largest, and then a few that are in none.
  std::vector<Slot> slots_;
  std::vector<collision::Aabb> boxes_;
  std::vector<Tree> trees_;
  std::vector<std::uint32_t> entryOf_;  // By slot. It counts only if that entry has the slot.
};

}  // namespace butai::detail
