#include "butai/collision/aabb_tree.hpp"

#include <array>
#include <limits>
#include <string>

#include "butai/collision/queries.hpp"
#include "butai/core/misuse.hpp"

namespace butai::collision {
namespace {

constexpr int kBins = 12;
constexpr float kMaxFloat = std::numeric_limits<float>::max();
constexpr Aabb kEmptyBox{{kMaxFloat, kMaxFloat, kMaxFloat}, {-kMaxFloat, -kMaxFloat, -kMaxFloat}};

struct Item {
  Aabb box;
  Vec3 centroid{};
  std::uint32_t index = 0;
};

struct Bin {
  Aabb bounds = kEmptyBox;
  int count = 0;

  void Add(const Aabb& box, int boxes) {
    bounds = Union(bounds, box);
    count += boxes;
  }
  // The surface area heuristic. The extra metre is the size of a typical query, and gives a flat box a cost.
  [[nodiscard]] double Cost() const {
    const double x = static_cast<double>(bounds.high.x) - bounds.low.x + 1;
    const double y = static_cast<double>(bounds.high.y) - bounds.low.y + 1;
    const double z = static_cast<double>(bounds.high.z) - bounds.low.z + 1;
    return (x * y + y * z + z * x) * count;
  }
};

// Reorders two or more items into two groups, and returns the size of the first. Which items fall in a group never
// depends on their order, so every standard library builds the same tree.
std::size_t Split(std::span<Item> items) {
  Aabb centroids = kEmptyBox;
  for (const Item& item : items) centroids = Union(centroids, {item.centroid, item.centroid});
  const Vec3 spread = centroids.high - centroids.low;
  const int axis = spread.x >= spread.y && spread.x >= spread.z ? 0 : spread.z >= spread.y ? 2 : 1;
  if (items.size() == 2 || spread[axis] == 0) {
    std::sort(items.begin(), items.end(), [](const Item& a, const Item& b) { return a.index < b.index; });
    return items.size() / 2;
  }

  const double low = centroids.low[axis];
  const double scale = kBins / (centroids.high[axis] - low);
  const auto binOf = [&](const Item& item) {
    return std::min(kBins - 1, static_cast<int>((item.centroid[axis] - low) * scale));
  };
  std::array<Bin, kBins> bins{};
  for (const Item& item : items) bins[binOf(item)].Add(item.box, 1);

  // The first and last bins are never empty, so each cut leaves something on both sides.
  std::array<double, kBins> costAbove{};
  Bin above;
  for (int cut = kBins - 1; cut > 0; --cut) {
    above.Add(bins[cut].bounds, bins[cut].count);
    costAbove[cut] = above.Cost();
  }
  Bin below;
  int bestCut = 1;
  double bestCost = std::numeric_limits<double>::infinity();
  for (int cut = 1; cut < kBins; ++cut) {
    below.Add(bins[cut - 1].bounds, bins[cut - 1].count);
    const double cost = below.Cost() + costAbove[cut];
    if (cost < bestCost) {
      bestCost = cost;
      bestCut = cut;
    }
  }
  const auto second = std::partition(items.begin(), items.end(), [&](const Item& i) { return binOf(i) < bestCut; });
  return static_cast<std::size_t>(second - items.begin());
}

std::vector<Item> CheckedItems(std::span<const Aabb> boxes) {
  std::vector<Item> items;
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
  std::vector<Item> items = CheckedItems(boxes);
  nodes_.reserve(2 * items.size() - 1);
  std::vector<std::span<Item>> stack{std::span(items)};
  while (!stack.empty()) {
    const std::span<Item> group = stack.back();
    stack.pop_back();
    nodes_.push_back({group[0].box, static_cast<std::uint32_t>(nodes_.size() + 2 * group.size() - 1), group[0].index});
    if (group.size() == 1) continue;
    const std::size_t first = Split(group);
    stack.push_back(group.subspan(first));
    stack.push_back(group.first(first));
  }
  for (std::size_t at = nodes_.size(); at-- > 0;) {
    if (nodes_[at].next == at + 1) continue;
    const Node& child = nodes_[at + 1];
    nodes_[at].bounds = Union(child.bounds, nodes_[child.next].bounds);
    nodes_[at].index = 0;
  }
}

AabbTree::MovingBox::MovingBox(const Aabb& start, Vec3 motion)
    : box(Expand(start, kTouchDistance)), sweptBounds(Union(box, {box.low + motion, box.high + motion})) {
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(motion[axis]) > 1e-12f) inverse[axis] = 1 / motion[axis];
  }
}

}  // namespace butai::collision
