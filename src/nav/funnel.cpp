#include "funnel.hpp"

#include <algorithm>

namespace butai::nav::detail {

void Funnel::Pull(const AgentMap& map, std::span<const RouteNode> route, std::vector<Place>& corners) {
  map_ = &map;
  corners_ = &corners;
  portals_.clear();
  apex_ = route.front().cell;
  edge_ = {apex_.x, apex_.x, route.front().node, apex_};
  heading_ = 0;
  for (std::size_t i = 1; i < route.size(); ++i) {
    NodeId node = route[i - 1].node;
    Node cell = route[i - 1].cell;
    const DiagonalFirst way(cell, route[i].cell);
    for (int step = 0; cell.y != route[i].cell.y; ++step) {
      const int direction = step < way.diagonalSteps ? way.diagonal : way.straight;
      const NodeId next = map.After(node, direction, Step(cell, direction));
      CrossRow(node, cell, next, Step(cell, direction));
      node = next;
      cell = Step(cell, direction);
    }
  }
  const RouteNode& last = route.back();
  const int nearest = std::clamp(last.cell.x, edge_.low, edge_.high);
  const Portal end{0, 0, last.node, last.cell};
  Pin(nearest == last.cell.x ? end : edge_, nearest);
  AddCorner(end, last.cell.x);
}

inline void Funnel::CrossRow(NodeId from, Node fromCell, NodeId to, Node toCell) {
  const int heading = toCell.y - fromCell.y;
  const int x = heading > 0 ? fromCell.x : toCell.x;
  const NodeRays& rays = map_->RaysOf(heading > 0 ? from : to);
  const int low = x - rays.strip[1];
  const int high = x + rays.strip[0];
  const Portal here{low, high, from, fromCell};
  const bool isDiagonalOverCosts = std::min(fromCell.x, toCell.x) < low || std::max(fromCell.x, toCell.x) > high;
  const bool isPinned =
      isDiagonalOverCosts || (!map_->IsUniform() && map_->StateOf(from).cost != map_->StateOf(to).cost);
  const int entryLow = isPinned ? fromCell.x : low;
  const int entryHigh = isPinned ? fromCell.x : high;

  const int sharedLow = std::max(entryLow, edge_.low);
  const int sharedHigh = std::min(entryHigh, edge_.high);
  if (sharedLow > sharedHigh) {
    // It goes along the row, from the end of one rectangle to the start of the next.
    Pin(edge_, entryLow > edge_.high ? edge_.high : edge_.low);
    AddCorner(here, entryLow > edge_.high ? entryLow : entryHigh);
  } else if (heading != heading_ || isPinned) {
    Pin(here, std::clamp(fromCell.x, sharedLow, sharedHigh));
  } else {
    portals_.push_back({sharedLow, sharedHigh, from, fromCell});
  }
  heading_ = isPinned ? 0 : heading;
  edge_ = {isPinned ? toCell.x : low, isPinned ? toCell.x : high, to, toCell};
  if (isPinned) AddCorner(edge_, toCell.x);
}

// Makes a node of the row a corner, after the corners that the portals force on the way to it.
void Funnel::Pin(const Portal& row, int x) {
  portals_.push_back({x, x, row.node, row.cell});
  std::size_t left = 0;
  std::size_t right = 0;
  // Whether one point lies toward -x of another, or behind it, as seen from the apex.
  const auto isBefore = [&](int firstX, std::size_t first, int secondX, std::size_t second) {
    return (firstX - apex_.x) * std::abs(portals_[second].cell.y - apex_.y) <=
           (secondX - apex_.x) * std::abs(portals_[first].cell.y - apex_.y);
  };
  for (std::size_t at = 1; at < portals_.size(); ++at) {
    const Portal& portal = portals_[at];
    const bool turnsAtRight = !isBefore(portal.low, at, portals_[right].high, right);
    if (turnsAtRight || !isBefore(portals_[left].low, left, portal.high, at)) {
      const std::size_t corner = turnsAtRight ? right : left;
      AddCorner(portals_[corner], turnsAtRight ? portals_[corner].high : portals_[corner].low);
      at = left = right = corner + 1;
      continue;
    }
    if (isBefore(portals_[left].low, left, portal.low, at)) left = at;
    if (isBefore(portal.high, at, portals_[right].high, right)) right = at;
  }
  AddCorner(row, x);
  portals_.clear();
}

void Funnel::AddCorner(const Portal& row, int x) {
  if (apex_ == Node{x, row.cell.y}) return;
  apex_ = {x, row.cell.y};
  NodeId node = row.node;
  for (int steps = std::abs(x - row.cell.x); steps > 0; --steps) node = map_->Neighbour(node, x > row.cell.x ? 0 : 4);
  corners_->push_back({node, PointOfCell(apex_)});
}

}  // namespace butai::nav::detail
