// Straight lines over a surface. They follow the floors' neighbours, so they stay on the floor that they start on.
#pragma once

#include <cstdlib>

#include "agent_map.hpp"

namespace butai::nav::detail {

/// Points are rounded to these parts of a cell, so that a line through a corner is never a matter of rounding.
inline constexpr int kPointUnits = 64;

/// A point on a surface.
struct Place {
  /// The floor of the cell that holds the point.
  NodeId node = kNoNode;
  /// In kPointUnits, from the centre of cell (0, 0).
  Node at;

  [[nodiscard]] bool IsValid() const { return node != kNoNode; }
};

inline Node CellOfPoint(Node at) {
  static_assert(kPointUnits == 1 << 6);
  return {(at.x + kPointUnits / 2) >> 6, (at.y + kPointUnits / 2) >> 6};
}
inline Node PointOfCell(Node cell) { return {cell.x * kPointUnits, cell.y * kPointUnits}; }
inline Place PlaceOf(const AgentMap& map, NodeId node) { return {node, PointOfCell(map.CellOf(node))}; }
/// In kPointUnits.
inline float PointDistance(Node a, Node b) { return Length(Vec2(a.x - b.x, a.y - b.y)); }

/// Far points and NaN give a point outside.
inline Node ToPoint(const SurfaceLayout& layout, Vec2 ground) {
  const auto convert = [&](float metres, int origin) {
    const double cells = static_cast<double>(metres) / layout.options.cellSize - origin;
    constexpr double kOutside = 4 * kMaxSide;
    return RoundDown((cells > -kOutside ? (cells < kOutside ? cells : kOutside) : -kOutside) * kPointUnits + 0.5);
  };
  return {convert(ground.x, layout.origin.x), convert(ground.y, layout.origin.y)};
}
inline Vec3 ToWorld(const AgentMap& map, Place place) {
  const SurfaceLayout& layout = map.Layout();
  const auto convert = [&](int units, int origin) {
    return static_cast<float>((static_cast<double>(units) / kPointUnits + origin) * layout.options.cellSize);
  };
  return {convert(place.at.x, layout.origin.x), map.FloorOf(place.node).Metres(), convert(place.at.y, layout.origin.y)};
}

/// Walks through the cells that a line crosses, and returns the floor of the last, or kNoNode where it is stopped.
/// `mayLeave(node, direction, part)` is asked before each step, with the part of the line that lies behind.
template <class MayLeave>
NodeId WalkCells(const AgentMap& map, Place from, Node to, const MayLeave& mayLeave) {
  const Node first = CellOfPoint(from.at);
  const Node last = CellOfPoint(to);
  const std::int64_t across = std::abs(to.x - from.at.x);
  const std::int64_t down = std::abs(to.y - from.at.y);
  const int alongX = to.x >= from.at.x ? 0 : 4;
  const int alongZ = to.y >= from.at.y ? 2 : 6;
  // How far it is to the next border along each axis.
  std::int64_t toX = kPointUnits / 2 - (from.at.x - first.x * kPointUnits) * kStepX[alongX];
  std::int64_t toZ = kPointUnits / 2 - (from.at.y - first.y * kPointUnits) * kStepY[alongZ];
  NodeId node = from.node;
  for (int columns = std::abs(last.x - first.x), rows = std::abs(last.y - first.y); columns + rows > 0;) {
    const bool isAlongX = rows == 0 || (columns > 0 && toX * down <= toZ * across);
    const float part = isAlongX ? static_cast<float>(toX) / static_cast<float>(across)
                                : static_cast<float>(toZ) / static_cast<float>(down);
    if (!mayLeave(node, isAlongX ? alongX : alongZ, part)) return kNoNode;
    node = map.Neighbour(node, isAlongX ? alongX : alongZ);
    if (node == kNoNode) return kNoNode;
    (isAlongX ? toX : toZ) += kPointUnits;
    --(isAlongX ? columns : rows);
  }
  return node;
}

/// The floor at the end of a line along which the agent's circle is clear; otherwise kNoNode.
/// Such a line crosses only squares of four free nodes, or runs along legal steps.
NodeId WalkClear(const AgentMap& map, Place from, Node to);
/// The same for a line that stays within half a cell of free nodes, so that a body can slide along it.
NodeId WalkNearlyClear(const AgentMap& map, Place from, Node to);
/// The same for a line that no wall, ledge or obstacle crosses.
NodeId WalkInSight(const AgentMap& map, Place from, Node to);

inline bool Fits(const AgentMap& map, Place place) { return WalkClear(map, place, place.at) != kNoNode; }
inline bool IsClearTo(const AgentMap& map, Place from, Place to) { return WalkClear(map, from, to.at) == to.node; }

/// In metres: the length of the line within each cell times that cell's cost. Infinite if it leaves the floor.
float SurfaceLineCost(const AgentMap& map, Place from, Node to);

/// Appends the points, between the two, that keep a line within `tolerance` of the ground.
void AddGroundPoints(const AgentMap& map, Place from, Place to, float tolerance, std::vector<Vec3>& points);

}  // namespace butai::nav::detail
