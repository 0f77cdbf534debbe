#include "node_locator.hpp"

#include <algorithm>
#include <limits>

#include "sweep.hpp"

namespace butai::nav::detail {
namespace {

constexpr float kHalfSqrt2 = 0.71f;    // rounded up
constexpr float kSearchMargin = 0.5f;  // in cells
// A line of sight starts this fraction of the way from its point to the centre of the cell.
constexpr float kSightInset = 0.02f;

}  // namespace

std::optional<Node> ApproachList::FindIn(const ClearanceMap& clearance, Node start) const {
  const std::uint32_t region = clearance.Region(start);
  for (const Node node : Nodes()) {
    if (clearance.Region(node) == region) return node;
  }
  return std::nullopt;
}

// The distance from the corner of a room to the nearest node, and a margin.
float NodeLocator::SearchRadius() const { return kHalfSqrt2 * static_cast<float>(clearance_.Span()) + kSearchMargin; }

bool NodeLocator::HasLineOfSight(Vec2 point, Node node) const {
  // A point on the very edge of a wall would see nothing.
  const Vec2 inside = Lerp(point, CenterOf(CellAt(point)), kSightInset);
  return IsClear(data_, inside, clearance_.Center(node), 0);
}

template <class Accept>
std::optional<Node> NodeLocator::NearestWithin(Vec2 point, float searchRadius, Accept accept) const {
  const GridLayout& layout = clearance_.Layout();
  const Node first = clearance_.NodeAt(point - searchRadius);
  const Node last = clearance_.NodeAt(point + searchRadius);
  std::optional<Node> nearest;
  float best = searchRadius * searchRadius;
  for (int y = std::max(first.y, 1); y <= std::min(last.y, layout.height); ++y) {
    for (int x = std::max(first.x, 1); x <= std::min(last.x, layout.width); ++x) {
      const Node node{x, y};
      const float distance = LengthSquared(clearance_.Center(node) - point);
      if (distance >= best || !clearance_.IsFree(node) || !accept(node)) continue;
      best = distance;
      nearest = node;
    }
  }
  return nearest;
}

std::optional<Node> NodeLocator::NodeFor(Vec2 point) const {
  if (!data_.Contains(point)) return std::nullopt;
  if (const Node node = clearance_.NodeAt(point); clearance_.IsFree(node)) return node;
  if (data_.Cost(CellAt(point)) == 0) return std::nullopt;
  if (IsClear(data_, point, point, radius_)) {
    const auto canSlideTo = [&](Node node) { return IsClear(data_, point, clearance_.Center(node), radius_); };
    if (const auto node = NearestWithin(point, SearchRadius(), canSlideTo)) return node;
  }
  return NearestWithin(point, SearchRadius(), [&](Node node) { return HasLineOfSight(point, node); });
}

ApproachList NodeLocator::Approaches(Vec2 point) const {
  ApproachList list;
  auto node = NodeFor(point);
  if (!node) return list;
  list.Add(*node);
  if (*node == clearance_.NodeAt(point) || EndPoint(*node, point) == point) return list;
  const float searchRadius = std::min(SearchRadius(), Distance(point, clearance_.Center(*node)) + kSearchMargin);
  for (int side = 1; side < 4 && node; ++side) {
    node = NearestWithin(point, searchRadius,
                         [&](Node other) { return !list.FindIn(clearance_, other) && HasLineOfSight(point, other); });
    if (node) list.Add(*node);
  }
  return list;
}

Vec2 NodeLocator::EndPoint(Node node, Vec2 point) const {
  const Vec2 center = clearance_.Center(node);
  return point == center || IsClear(data_, center, point, radius_) ? point : center;
}

std::optional<Node> NodeLocator::NearestNode(Vec2 point, std::optional<std::uint32_t> region) const {
  const GridLayout& layout = clearance_.Layout();
  const Node under = clearance_.NodeAt(point);
  const Node origin{std::clamp(under.x, 1, layout.width), std::clamp(under.y, 1, layout.height)};
  std::optional<Node> nearest;
  double best = std::numeric_limits<double>::infinity();
  const auto distanceTo = [&](Node node) { return LineLength(clearance_.Center(node), point); };
  // True when nothing further along the row can be better.
  const auto tryNode = [&](Node node) {
    const double distance = distanceTo(node);
    if (distance >= best) return true;
    if (region && clearance_.Region(node) != *region) return false;
    best = distance;
    nearest = node;
    return true;
  };
  // Looks at one node of each run. False when no row further out can be better.
  const auto searchRow = [&](int y) {
    if (y < 1 || y > layout.height || distanceTo({origin.x, y}) >= best) return false;
    const Word* row = clearance_.BlockedRow(y);
    int x = FindForward(row, origin.x, layout.width, false);
    while (x <= layout.width && !tryNode({x, y}))
      x = FindForward(row, static_cast<int>(NextSet(row, x)), layout.width, false);
    x = FindClearBackward(row, origin.x);
    while (x >= 1 && !tryNode({x, y})) x = FindClearBackward(row, static_cast<int>(PreviousSet(row, x)));
    return true;
  };
  searchRow(origin.y);
  for (int away = 1;; ++away) {
    const bool above = searchRow(origin.y - away);
    if (!searchRow(origin.y + away) && !above) return nearest;
  }
}

}  // namespace butai::nav::detail
