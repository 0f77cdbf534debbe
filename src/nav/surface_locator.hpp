// Finds the nodes for points of the world.
#pragma once

#include <algorithm>
#include <vector>

#include "butai/core/thread_local.hpp"
#include "surface_lines.hpp"

namespace butai::nav::detail {

/// The nodes that can be reached from one. Regions answer this with no search of the cells.
/// They share memory, so a thread may use only one at a time.
class ReachableSet {
 public:
  ReachableSet(const AgentMap& map, NodeId from) : map_(map), region_(map.RegionOf(from)) {}

  /// The node must be free.
  bool operator()(NodeId node) {
    const std::uint32_t region = map_.RegionOf(node);
    return region == region_ || (!map_.RegionsAfter(region_).empty() && IsLinkedTo(region));
  }

 private:
  bool IsLinkedTo(std::uint32_t region);

  const AgentMap& map_;
  std::uint32_t region_;
  bool hasFlooded_ = false;
};

class SurfaceLocator {
 public:
  explicit SurfaceLocator(const AgentMap& map) : map_(map), layout_(map.Layout()) {}

  /// The floor that feet at this point stand on or are over, whether or not the agent fits there; or kNoNode.
  /// Over a wall's cell or just past a ledge, it is a floor of the next cell.
  [[nodiscard]] NodeId FloorUnder(Vec3 point) const;
  /// How far the point is above a floor, in metres.
  [[nodiscard]] float HeightAbove(Vec3 point, NodeId floor) const {
    return point.y - static_cast<float>(map_.FloorOf(floor).height) / kHeightsPerMetre;
  }
  /// The point on the floor of its own cell, whether or not the agent fits there. Not valid if that has none.
  [[nodiscard]] Place ExactPlace(Vec3 point) const {
    const Node at = ToPoint(layout_, ToGround(point));
    return {IsFinite(point) ? FloorInColumn(CellOfPoint(at), ToHeight(point.y)) : kNoNode, at};
  }
  /// A place in the cell of a free node where the agent fits, as near to the point as may be.
  [[nodiscard]] Place PlaceNear(Vec3 point, NodeId node) const;

  /// The nearest place within `range` where the agent fits. It prefers one to which the floor under the point leads.
  [[nodiscard]] Place Snap(Vec3 point, float range) const;
  /// The same, among the nodes of a set. If the agent doesn't fit at the point, as in a narrow door, that may be a
  /// node on its other side.
  [[nodiscard]] Place SnapWithin(Vec3 point, float range, ReachableSet& set) const;
  /// The nearest node of a set, however far.
  [[nodiscard]] NodeId NearestAnywhere(Vec3 point, ReachableSet& set) const;

  /// The cheapest link between the nodes at two points, or null.
  [[nodiscard]] const LinkEdge* FindLink(Vec3 from, Vec3 to) const;

  /// Spreads from a floor over its neighbours, and gives the accepted free node that is nearest to `point` from above.
  /// It can leave what an obstacle covers, but not enter it.
  template <class Accept>
  [[nodiscard]] NodeId NearestJoined(NodeId floor, Vec3 point, float range, Accept&& accept) const;
  /// The accepted free node that is nearest in three dimensions, within `range` from above, whatever lies between.
  template <class Accept>
  [[nodiscard]] NodeId NearestAround(Vec3 point, float range, Accept&& accept) const;

 private:
  struct Visit {
    NodeId node;
    Node cell;
  };

  [[nodiscard]] NodeId FloorInColumn(Node cell, Height feet) const;
  [[nodiscard]] bool IsBehindWall(NodeId floor, Node cell, Node point) const;
  [[nodiscard]] int CellsIn(float range) const {
    return RoundUp(std::clamp(range / map_.CellSize(), 0.0f, static_cast<float>(2 * ProfileKey::kMaxCells)));
  }

  const AgentMap& map_;
  const SurfaceLayout& layout_;
};

template <class Accept>
NodeId SurfaceLocator::NearestJoined(NodeId floor, Vec3 point, float range, Accept&& accept) const {
  const Node at = ToPoint(layout_, ToGround(point));
  const Node middle = CellOfPoint(at);
  if (map_.IsFree(floor) && map_.CellOf(floor) == middle && accept(floor)) return floor;

  thread_local auto& queue = butai::detail::MakeThreadLocal<std::vector<Visit>>();
  thread_local auto& isSeen = butai::detail::MakeThreadLocal<std::vector<std::uint8_t>>();
  const int reach = CellsIn(range) + 3;
  const int side = 2 * reach + 1;
  isSeen.assign(static_cast<std::size_t>(side) * side, 0);
  queue.assign(1, {floor, map_.CellOf(floor)});
  NodeId nearest = kNoNode;
  float best = std::min(range / map_.CellSize(), static_cast<float>(reach - 3)) * kPointUnits;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const auto [node, cell] = queue[next];
    const float distance = PointDistance(PointOfCell(cell), at);
    if (distance > best + kPointUnits && next > 0) continue;
    if (distance < best && map_.IsFree(node) && accept(node)) {
      best = distance;
      nearest = node;
    }
    const bool isCovered = map_.StateOf(node).Is(NodeState::kCovered);
    for (int direction = 0; direction < 8; direction += 2) {
      const NodeId other = map_.Neighbour(node, direction);
      const Node otherCell = Step(cell, direction);
      std::uint8_t& seen = isSeen[(otherCell.y - middle.y + reach) * side + otherCell.x - middle.x + reach];
      if (other == kNoNode || seen != 0 || (!isCovered && map_.StateOf(other).Is(NodeState::kCovered))) continue;
      seen = 1;
      queue.push_back({other, otherCell});
    }
  }
  return nearest;
}

template <class Accept>
NodeId SurfaceLocator::NearestAround(Vec3 point, float range, Accept&& accept) const {
  const Node middle = CellOfPoint(ToPoint(layout_, ToGround(point)));
  NodeId nearest = kNoNode;
  float best = 1e30f;
  const auto tryCell = [&](Node cell) {
    const float across = LengthSquared(layout_.CenterOf(cell) - ToGround(point));
    if (across > range * range || across >= best) return;
    for (auto [node, last] = map_.NodesAt(cell); node != last; ++node) {
      const float above = map_.FloorOf(node).Metres() - point.y;
      if (!map_.IsFree(node) || across + above * above >= best || !accept(node)) continue;
      best = across + above * above;
      nearest = node;
    }
  };
  tryCell(middle);
  for (int ring = 1, rings = CellsIn(range); ring <= rings; ++ring) {
    const float inner = (static_cast<float>(ring) - 0.5f) * map_.CellSize();
    if (inner * inner >= best) break;
    for (int i = -ring; i < ring; ++i) {
      for (const Node offset : {Node{i, -ring}, Node{ring, i}, Node{-i, ring}, Node{-ring, -i}})
        tryCell({middle.x + offset.x, middle.y + offset.y});
    }
  }
  return nearest;
}

inline constexpr auto kAnyNode = [](NodeId /*node*/) { return true; };

}  // namespace butai::nav::detail
