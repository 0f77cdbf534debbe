#include "surface_jump_search.hpp"

#include <algorithm>
#include <bit>

namespace butai::nav::detail {
namespace {

constexpr std::uint64_t kNoRoute = ~std::uint64_t{0};
// More than any route on the largest surface.
constexpr std::uint64_t kSurfaceBaseStep = std::uint64_t{1} << 48;
// A cell and a half.
constexpr int kSurfaceBucketShift = 8;
// An estimate that lies further ahead than this waits at that distance, and is queued again from there.
constexpr std::uint64_t kOpenWindow = std::uint64_t{2000} << kSurfaceBucketShift;
constexpr int kStartScanSteps = 12;

// Gives the jump points at which straight and diagonal rays stop to `found(jump)`, and the ends of all rays to
// `reached(cell)`.
template <class Found, class Reached>
struct RayScanner {
  void Straight(const NodeRays& rays, Node cell, std::uint32_t cost, int direction, std::uint32_t ground) const {
    const unsigned length = rays.lengths[direction / 2];
    const unsigned steps = length & (NodeRays::kAtJumpPoint - 1);
    const Node end = Step(cell, direction, static_cast<int>(steps));
    reached(end);
    if (length == steps) return;
    found(Jump{map.JumpPointAt(rays.ends[direction / 2]) * 4 + direction / 2, cost + steps * ground * kSurfaceStraight,
               PackedNode::Of(end)});
  }

  void StraightFrom(NodeId node, Node cell, unsigned directions) const {
    for (int direction = 0; direction < 8; direction += 2) {
      if (!Has(directions, direction)) continue;
      const NodeId entered = map.StateOf(node).Is(NodeState::kMixed) ? map.Neighbour(node, direction) : node;
      Straight(map.RaysOf(node), cell, 0, direction, map.StateOf(entered).cost);
    }
  }

  // Takes one diagonal step, which must be legal. False if the diagonal ends there.
  bool Diagonal(NodeId& node, Node& cell, std::uint32_t& cost, int direction) const {
    cell = Step(cell, direction);
    node = map.After(node, direction, cell);
    const NodeState& state = map.StateOf(node);
    cost += kSurfaceDiagonal * state.cost;
    if (state.Is(NodeState::kFullStop)) {
      reached(cell);
      found(Jump{map.JumpPointOf(node) * 4, cost, PackedNode::Of(cell)});
      return false;
    }
    const NodeRays& rays = map.RaysOf(node);
    Straight(rays, cell, cost, Turn(direction, -1), state.cost);
    Straight(rays, cell, cost, Turn(direction, 1), state.cost);
    return Has(state.moves, direction);
  }

  const AgentMap& map;
  Found found;
  Reached reached;
};

template <class Found, class Reached>
RayScanner<Found, Reached> MakeScanner(const AgentMap& map, Found found, Reached reached) {
  return {map, found, reached};
}

Successors ScanJumps(const AgentMap& map, NodeId origin, Node cell, unsigned directions, std::vector<Jump>& jumps) {
  jumps.clear();
  NodeBox box = NodeBox::Around(cell);
  const auto scanner = MakeScanner(
      map, [&](const Jump& jump) { jumps.push_back(jump); }, [&](Node end) { box.Include(PackedNode::Of(end)); });
  scanner.StraightFrom(origin, cell, directions);
  for (int direction = 1; direction < 8; direction += 2) {
    NodeId node = origin;
    Node at = cell;
    std::uint32_t cost = 0;
    for (bool goesOn = Has(directions, direction); goesOn;) goesOn = scanner.Diagonal(node, at, cost, direction);
  }
  return {box, jumps};
}

}  // namespace

DiagonalFirst::DiagonalFirst(Node from, Node to) {
  const int across = std::abs(to.x - from.x);
  const int down = std::abs(to.y - from.y);
  diagonal = to.y > from.y ? (to.x > from.x ? 1 : 3) : (to.x > from.x ? 7 : 5);
  diagonalSteps = std::min(across, down);
  straight = across > down ? (to.x > from.x ? 0 : 4) : (to.y > from.y ? 2 : 6);
  straightSteps = std::abs(across - down);
}

void SurfaceJumpSearch::Begin(const AgentMap& map, NodeId start, NodeId goal) {
  if (base_ == 0) {
    labels_.clear();
    base_ = 0 - kSurfaceBaseStep;
  }
  base_ -= kSurfaceBaseStep;
  start_ = last_ = map.JumpPointCount();
  if (labels_.size() <= start_) labels_.resize(start_ + 1, {kNoRoute, 0, 0, {}});
  labels_[start_] = {base_, 0, 0, PackedNode::Of(map.CellOf(start))};
  startNode_ = start;
  goal_ = goal;
  goalCell_ = map.CellOf(goal);
  lowestCost_ = static_cast<std::uint64_t>(map.LowestCost());
  best_ = nearestHeuristic_ = shortcutBound_ = kNoRoute;
  for (const LinkEdge& link : map.Shortcuts()) {
    shortcutBound_ = std::min(shortcutBound_, link.cost + SurfaceOctile(map.CellOf(link.to), goalCell_) * lowestCost_);
  }
  hasStarted_ = false;
  open_.Reset(kSurfaceBucketShift, base_ + Heuristic(map.CellOf(start)), kOpenWindow);
}

inline void SurfaceJumpSearch::Push(std::uint64_t estimate, Entry entry) {
  open_.Push(std::min(estimate, open_.Lowest() + kOpenWindow), entry);
}

inline void SurfaceJumpSearch::Relax(std::uint32_t from, std::uint64_t cost, const Jump& jump, bool isByLink) {
  Label& next = labels_[jump.arrival / 4];
  const std::uint64_t nextCost = cost + jump.cost;
  if (nextCost >= next.cost) return;
  next = {nextCost, from & 0x7FFFFFFF, isByLink, jump.to};
  Push(nextCost + Heuristic(jump.to.Unpack()), {jump.arrival, static_cast<std::uint32_t>(nextCost)});
}

// Looks for diagonal steps and then straight ones to the goal. True if no other route from this node can be cheaper.
bool SurfaceJumpSearch::TryDirect(const AgentMap& map, std::uint32_t from, NodeId node) {
  const Node cell = labels_[from].cell.Unpack();
  const DiagonalFirst way(cell, goalCell_);
  const NodeId origin = node;
  for (int step = 0; step < way.diagonalSteps; ++step) {
    const NodeState& state = map.StateOf(node);
    if (!Has(state.moves, way.diagonal) || (step > 0 && state.Is(NodeState::kFullStop))) return false;
    node = map.After(node, way.diagonal, Step(cell, way.diagonal, step + 1));
  }
  if (way.straightSteps > 0) {
    if (node != origin && map.StateOf(node).Is(NodeState::kFullStop)) return false;
    // The goal lies on this ray if the ray ends at it, or where the goal's own does.
    const int side = way.straight / 2;
    const NodeRays& rays = map.RaysOf(node);
    const NodeRays& own = map.RaysOf(goal_);
    const int length = rays.lengths[side];
    const bool isOnRay = length == way.straightSteps + NodeRays::kAtJumpPoint
                             ? rays.ends[side] == MakeNodeId(TileOf(goal_), map.StateOf(goal_).jumpPoint)
                             : length == way.straightSteps + own.lengths[side] && rays.ends[side] == own.ends[side];
    if (!isOnRay) return false;
  } else if (node != goal_) {
    return false;
  }
  // No node on the way has a neighbour of another cost, so each costs what the goal does.
  const std::uint64_t rest = std::uint64_t{SurfaceOctile(cell, goalCell_)} * map.StateOf(goal_).cost;
  if (labels_[from].cost + rest < best_) {
    best_ = labels_[from].cost + rest;
    nearestHeuristic_ = 0;
    last_ = from;
  }
  return rest == Heuristic(cell);
}

void SurfaceJumpSearch::ExpandStart(const AgentMap& map) {
  if (TryDirect(map, start_, startNode_)) return;
  const Node cell = labels_[start_].cell.Unpack();
  const NodeState& state = map.StateOf(startNode_);
  if (state.Is(NodeState::kFullStop))
    return Relax(start_, base_, {map.JumpPointOf(startNode_) * 4, 0, PackedNode::Of(cell)}, false);
  MakeScanner(
      map, [&](const Jump& jump) { Relax(start_, base_, jump, false); }, [](Node /*end*/) {})
      .StraightFrom(startNode_, cell, state.moves);
  for (int side = 0; side < 4; ++side) {
    cursors_[side] = {startNode_, cell, 0};
    if (Has(state.moves, 2 * side + 1)) Push(base_ + Heuristic(cell), {start_ * 4 + side, 0});
  }
}

void SurfaceJumpSearch::ScanFromStart(const AgentMap& map, int side) {
  auto [node, cell, cost] = cursors_[side];
  const auto scanner =
      MakeScanner(map, [&](const Jump& jump) { Relax(start_, base_, jump, false); }, [](Node /*end*/) {});
  for (int step = 0; step < kStartScanSteps; ++step) {
    if (!scanner.Diagonal(node, cell, cost, 2 * side + 1)) return;
  }
  cursors_[side] = {node, cell, cost};
  Push(base_ + cost + Heuristic(cell), {start_ * 4 + side, 0});
}

inline void SurfaceJumpSearch::Expand(const AgentMap& map, std::uint32_t arrival) {
  const std::uint32_t from = arrival / 4;
  const JumpPoint& point = map.JumpPointOfNumber(from);
  const std::uint64_t cost = labels_[from].cost;
  const bool isFullStop = (point.flags & NodeState::kFullStop) != 0;
  if (isFullStop) arrival = from * 4;
  Successors successors{};
  if (!map.Jumps().Find(arrival, successors)) {
    const unsigned directions = isFullStop ? point.moves : kCanonicalMoves[arrival % 4 * 2][point.moves];
    successors = ScanJumps(map, point.node, labels_[from].cell.Unpack(), directions, scanned_);
    map.Jumps().Add(arrival, successors);
  }
  if (successors.scannedBox.Contains(goalCell_) && TryDirect(map, from, point.node)) return;
  for (const Jump& jump : successors.jumps) Relax(from, cost, jump, false);
  if ((point.flags & NodeState::kLinkEnd) == 0) return;
  for (const LinkEdge& link : map.LinksFrom(point.node)) {
    Relax(from, cost, {map.JumpPointOf(link.to) * 4, link.cost, PackedNode::Of(map.CellOf(link.to))}, true);
  }
}

bool SurfaceJumpSearch::Run(const AgentMap& map, std::int64_t& budget) {
  if (!hasStarted_ && budget > 0) {
    hasStarted_ = true;
    --budget;
    ExpandStart(map);
  }
  for (Entry next{}; budget > 0;) {
    if (!open_.Pop(best_, next)) return true;
    const std::uint32_t number = next.arrival / 4;
    if (number == start_) {
      --budget;
      ScanFromStart(map, static_cast<int>(next.arrival % 4));
      continue;
    }
    const Label& label = labels_[number];
    const std::uint64_t heuristic = Heuristic(label.cell.Unpack());
    if (static_cast<std::uint32_t>(label.cost) != next.costCheck || label.cost + heuristic >= best_) continue;
    if ((label.cost + heuristic) >> kSurfaceBucketShift > open_.Lowest() >> kSurfaceBucketShift) {
      Push(label.cost + heuristic, next);
      continue;
    }
    --budget;
    last_ = heuristic < nearestHeuristic_ ? number : last_;
    nearestHeuristic_ = std::min(heuristic, nearestHeuristic_);
    Expand(map, next.arrival);
  }
  return false;
}

std::uint64_t SurfaceJumpSearch::Reconstruct(const AgentMap& map, std::vector<RouteNode>& route) const {
  route.clear();
  if (best_ != kNoRoute) route.push_back({goal_, goalCell_});
  for (std::uint32_t number = last_; number != start_; number = labels_[number].parent) {
    const Label& label = labels_[number];
    RouteNode& added = route.emplace_back(RouteNode{map.JumpPointOfNumber(number).node, label.cell.Unpack()});
    if (label.isByLink) added.link = map.CheapestLink(map.JumpPointOfNumber(label.parent).node, added.node);
  }
  route.push_back({startNode_, labels_[start_].cell.Unpack()});
  std::ranges::reverse(route);
  return (best_ != kNoRoute ? best_ : labels_[last_].cost) - base_;
}

}  // namespace butai::nav::detail
