#include "box_forest.hpp"

#include <span>

namespace butai::detail {

void BoxForest::Clear() {
  slots_.clear();
  boxes_.clear();
  trees_.clear();
}

const collision::Aabb* BoxForest::Find(Slot slot) const {
  const bool has = slot < entryOf_.size() && entryOf_[slot] < slots_.size() && slots_[entryOf_[slot]] == slot;
  return has ? &boxes_[entryOf_[slot]] : nullptr;
}

void BoxForest::Put(Slot slot, const collision::Aabb& box) {
  if (slot >= entryOf_.size()) entryOf_.resize(slot + 1);
  entryOf_[slot] = static_cast<std::uint32_t>(slots_.size());
  slots_.push_back(slot);
  boxes_.push_back(box);
}

void BoxForest::Commit() {
  constexpr std::size_t kMaxOutsideTrees = 64;
  constexpr std::size_t kSizeRatio = 2;
  std::size_t first = InTrees();
  if (slots_.size() - first <= kMaxOutsideTrees) return;
  for (; !trees_.empty() && trees_.back().boxes.size() < kSizeRatio * (slots_.size() - first); trees_.pop_back())
    first = trees_.back().first;

  // Boxes that have been replaced are dropped here.
  std::size_t kept = first;
  for (std::size_t at = first; at < slots_.size(); ++at) {
    if (entryOf_[slots_[at]] != at) continue;
    entryOf_[slots_[at]] = static_cast<std::uint32_t>(kept);
    slots_[kept] = slots_[at];
    boxes_[kept++] = boxes_[at];
  }
  slots_.resize(kept);
  boxes_.resize(kept);
  trees_.push_back({first, collision::AabbTree(std::span(boxes_).subspan(first))});
}

}  // namespace butai::detail
