#include "tree_split.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace butai::collision::detail {
namespace {

constexpr int kBins = 12;
constexpr float kMaxFloat = std::numeric_limits<float>::max();
constexpr Aabb kEmptyBox{{kMaxFloat, kMaxFloat, kMaxFloat}, {-kMaxFloat, -kMaxFloat, -kMaxFloat}};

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

}  // namespace

std::size_t SplitItemsByIndex(std::span<TreeItem> items) {
  std::sort(items.begin(), items.end(), [](const TreeItem& a, const TreeItem& b) { return a.index < b.index; });
  return items.size() / 2;
}

std::size_t SplitItems(std::span<TreeItem> items) {
  Aabb centroids = kEmptyBox;
  for (const TreeItem& item : items) centroids = Union(centroids, {item.centroid, item.centroid});
  const Vec3 spread = centroids.high - centroids.low;
  const int axis = spread.x >= spread.y && spread.x >= spread.z ? 0 : spread.z >= spread.y ? 2 : 1;
  if (items.size() == 2 || spread[axis] == 0) return SplitItemsByIndex(items);

  const double low = centroids.low[axis];
  const double scale = kBins / (centroids.high[axis] - low);
  const auto binOf = [&](const TreeItem& item) {
    return std::min(kBins - 1, static_cast<int>((item.centroid[axis] - low) * scale));
  };
  std::array<Bin, kBins> bins{};
  for (const TreeItem& item : items) bins[binOf(item)].Add(item.box, 1);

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
  const auto second = std::partition(items.begin(), items.end(), [&](const TreeItem& i) { return binOf(i) < bestCut; });
  return static_cast<std::size_t>(second - items.begin());
}

}  // namespace butai::collision::detail
