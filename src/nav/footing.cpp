#include "footing.hpp"

#include <algorithm>
#include <limits>

#include "sweep.hpp"

namespace butai::nav::detail {

std::optional<Node> ApproachList::FindIn(const Layer& layer, Node start) const {
  const std::uint32_t region = layer.Region(start);
  for (const Node node : Nodes()) {
    if (layer.Region(node) == region) return node;
  }
  return std::nullopt;
}

// From the very corner of a room to the nearest node, and half a cell more.
float Footing::Reach() const { return 0.71f * static_cast<float>(layer_.Span()) + 0.5f; }

bool Footing::Sees(Vec2 point, Node node) const {
  // A point on the very edge of a wall would see nothing.
  const Vec2 inside = Lerp(point, CenterOf(CellAt(point)), 0.02f);
  return IsClear(terrain_, inside, layer_.Center(node), 0);
}

template <class Accept>
std::optional<Node> Footing::NearestWithin(Vec2 point, float reach, Accept accept) const {
  const Shape& shape = layer_.GetShape();
  const Node first = layer_.NodeAt(point - reach);
  const Node last = layer_.NodeAt(point + reach);
  std::optional<Node> nearest;
  float best = reach * reach;
  for (int y = std::max(first.y, 1); y <= std::min(last.y, shape.height); ++y) {
    for (int x = std::max(first.x, 1); x <= std::min(last.x, shape.width); ++x) {
      const Node node{x, y};
      const float distance = LengthSquared(layer_.Center(node) - point);
      if (distance >= best || !layer_.IsFree(node) || !accept(node)) continue;
      best = distance;
      nearest = node;
    }
  }
  return nearest;
}

std::optional<Node> Footing::NodeFor(Vec2 point) const {
  if (!terrain_.Contains(point)) return std::nullopt;
  if (const Node node = layer_.NodeAt(point); layer_.IsFree(node)) return node;
  if (terrain_.Cost(CellAt(point)) == 0) return std::nullopt;
  if (IsClear(terrain_, point, point, radius_)) {
    const auto canSlideTo = [&](Node node) { return IsClear(terrain_, point, layer_.Center(node), radius_); };
    if (const auto node = NearestWithin(point, Reach(), canSlideTo)) return node;
  }
  return NearestWithin(point, Reach(), [&](Node node) { return Sees(point, node); });
}

ApproachList Footing::Approaches(Vec2 point) const {
  ApproachList list;
  auto node = NodeFor(point);
  if (!node) return list;
  list.Add(*node);
  if (*node == layer_.NodeAt(point) || EndPoint(*node, point) == point) return list;
  const float reach = std::min(Reach(), Distance(point, layer_.Center(*node)) + 0.5f);
  for (int side = 1; side < 4 && node; ++side) {
    node = NearestWithin(point, reach, [&](Node other) { return !list.FindIn(layer_, other) && Sees(point, other); });
    if (node) list.Add(*node);
  }
  return list;
}

Vec2 Footing::EndPoint(Node node, Vec2 point) const {
  const Vec2 center = layer_.Center(node);
  return point == center || IsClear(terrain_, center, point, radius_) ? point : center;
}

std::optional<Node> Footing::NearestNode(Vec2 point, std::optional<std::uint32_t> region) const {
  const Shape& shape = layer_.GetShape();
  const Node under = layer_.NodeAt(point);
  const Node origin{std::clamp(under.x, 1, shape.width), std::clamp(under.y, 1, shape.height)};
  std::optional<Node> nearest;
  double best = std::numeric_limits<double>::infinity();
  const auto distanceTo = [&](Node node) { return LineLength(layer_.Center(node), point); };
  // True when nothing further along the row can be better.
  const auto offer = [&](Node node) {
    const double distance = distanceTo(node);
    if (distance >= best) return true;
    if (region && layer_.Region(node) != *region) return false;
    best = distance;
    nearest = node;
    return true;
  };
  // Looks at one node of each run. False when no row further out can be better.
  const auto searchRow = [&](int y) {
    if (y < 1 || y > shape.height || distanceTo({origin.x, y}) >= best) return false;
    const Word* row = layer_.BlockedRow(y);
    int x = FindForward(row, origin.x, shape.width, false);
    while (x <= shape.width && !offer({x, y}))
      x = FindForward(row, static_cast<int>(NextSet(row, x)), shape.width, false);
    x = FindClearBackward(row, origin.x);
    while (x >= 1 && !offer({x, y})) x = FindClearBackward(row, static_cast<int>(PreviousSet(row, x)));
    return true;
  };
  searchRow(origin.y);
  for (int away = 1;; ++away) {
    const bool above = searchRow(origin.y - away);
    if (!searchRow(origin.y + away) && !above) return nearest;
  }
}

}  // namespace butai::nav::detail
