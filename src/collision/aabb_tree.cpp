#include "butai/collision/aabb_tree.hpp"

#include <string>

#include "butai/collision/queries.hpp"
#include "butai/core/misuse.hpp"
#include "tree_split.hpp"

namespace butai::collision {
namespace {

using detail::SplitItems;
using detail::TreeItem;

std::vector<TreeItem> CheckedItems(std::span<const Aabb> boxes) {
  std::vector<TreeItem> items;
  items.reserve(boxes.size());
  for (const Aabb& box : boxes) {
    if (!IsFinite(box.low) || !IsFinite(box.high) || !Overlaps(box, box)) {
      ReportMisuse("AabbTree: box " + std::to_string(items.size()) +
                   " is not finite, or its low corner is above its high one. Check the shape that it came from.");
    }
    items.push_back({box, box.low / 2.0f + box.high / 2.0f, static_cast<std::uint32_t>(items.size())});
  }
  return items;
}

}  // namespace

AabbTree::AabbTree(std::span<const Aabb> boxes) {
  if (boxes.empty()) return;
  std::vector<TreeItem> items = CheckedItems(boxes);
  nodes_.reserve(2 * items.size() - 1);
  std::vector<std::span<TreeItem>> stack{std::span(items)};
  while (!stack.empty()) {
    const std::span<TreeItem> group = stack.back();
    stack.pop_back();
    nodes_.push_back({group[0].box, static_cast<std::uint32_t>(nodes_.size() + 2 * group.size() - 1), group[0].index});
    if (group.size() == 1) continue;
    const std::size_t first = SplitItems(group);
    stack.push_back(group.subspan(first));
    stack.push_back(group.first(first));
  }
  Refit(boxes);
}

void AabbTree::Refit(std::span<const Aabb> boxes) {
  for (std::size_t at = nodes_.size(); at-- > 0;) {
    Node& node = nodes_[at];
    const bool isLeaf = node.next == at + 1;
    node.bounds = isLeaf ? boxes[node.index] : Union(nodes_[at + 1].bounds, nodes_[nodes_[at + 1].next].bounds);
  }
}

AabbTree::MovingBox::MovingBox(const Aabb& start, Vec3 motion)
    : box(Expand(start, kTouchDistance)), sweptBounds(Union(box, {box.low + motion, box.high + motion})) {
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(motion[axis]) > 1e-12f) inverse[axis] = 1 / motion[axis];
  }
}

}  // namespace butai::collision
