#include "cell_search.hpp"

namespace butai::nav::detail {
namespace {

// A node's state is, from the top: the search's epoch, the cost so far, a closed flag, and the direction of arrival.
// Epochs count down, so a state from an earlier search looks more expensive than any of this one, and needs no
// clearing.
constexpr int kEpochShift = 57;
constexpr std::uint64_t kOneEpoch = std::uint64_t{1} << kEpochShift;
constexpr int kCostShift = 4;
constexpr std::uint64_t kClosed = 8;
constexpr std::uint64_t kArrivalMask = 7;
constexpr std::uint64_t kUnvisited = ~std::uint64_t{0};
// About a third of a cell, which reopens 1% of nodes on ground of mixed costs; twice that reopens 20%.
constexpr int kCellBucketShift = 16;

std::uint64_t CostOf(std::uint64_t state) { return (state & (kOneEpoch - 1)) >> kCostShift; }

// A ray is cut short so that it costs no more than this many cells of cost 1, which keeps the open list small.
constexpr unsigned kMaxRayCost = 1024;

// Forced neighbours at a change of cost: those that are cheaper through this node than directly from its parent.
// `costs` points at this node's cost.
unsigned MovesForcedByCosts(const std::uint8_t* costs, const std::array<int, 8>& offsets, int arrival) {
  const std::uint64_t here = *costs;
  unsigned moves = 0;
  for (const int side : {-1, 1}) {
    const int perpendicular = Turn(arrival, 2 * side);
    const std::uint64_t beside = costs[offsets[perpendicular]];
    if (IsDiagonal(arrival)) {
      const std::uint64_t behind = costs[offsets[Turn(arrival, 3 * side)]];
      moves |= static_cast<unsigned>(kStraightCost * (behind + beside) > kDiagonalCost * (here + beside))
               << perpendicular;
    } else {
      const int diagonal = Turn(arrival, side);
      const std::uint64_t ahead = costs[offsets[diagonal]];
      moves |= static_cast<unsigned>(kDiagonalCost * beside > kStraightCost * (here + beside)) << perpendicular;
      moves |= static_cast<unsigned>(kDiagonalCost * beside + kStraightCost * ahead >
                                     kStraightCost * here + kDiagonalCost * ahead)
               << diagonal;
    }
  }
  return moves;
}

}  // namespace

void CellSearch::Begin(const ClearanceMap& clearance, Node start, Node goal, int lowestCost, bool jump) {
  if (epoch_ == 0) {
    states_.assign(states_.size(), kUnvisited);
    epoch_ = kUnvisited << kEpochShift;
  }
  epoch_ -= kOneEpoch;
  if (states_.size() < clearance.Layout().Size()) states_.resize(clearance.Layout().Size(), kUnvisited);
  start_ = nearest_ = start;
  goal_ = goal;
  offsets_ = clearance.Layout().Offsets();
  lowestCost_ = lowestCost;
  jump_ = jump;
  best_ = kUnvisited;
  nearestHeuristic_ = OctileCost(start, goal) * lowestCost_;
  states_[clearance.Layout().Index(start)] = epoch_;
  open_.Reset(kCellBucketShift, nearestHeuristic_, 2 * kMaxRayCost * kStraightCost);
  open_.Push(nearestHeuristic_, PackedNode::Of(start));
}

inline void CellSearch::Relax(Node node, unsigned index, std::uint64_t cost, int arrival) {
  const std::uint64_t state = epoch_ | cost << kCostShift;
  if ((state | kClosed | kArrivalMask) >= states_[index]) return;
  states_[index] = state | arrival;
  open_.Push(cost + OctileCost(node, goal_) * lowestCost_, PackedNode::Of(node));
}

inline void CellSearch::Expand(const ClearanceMap& clearance, Node node, std::uint64_t state) {
  const unsigned index = clearance.Layout().Index(node);
  const std::uint8_t* costs = clearance.Costs();
  const std::uint64_t cost = CostOf(state);
  unsigned moves = clearance.Moves()[index];
  if (jump_ && cost != 0) {
    const auto arrival = static_cast<int>(state & kArrivalMask);
    const unsigned forced = IsSet(clearance.Mixed(), index) ? MovesForcedByCosts(&costs[index], offsets_, arrival) : 0;
    moves &= kCanonicalMoves[arrival][moves] | forced;
  }
  for (unsigned diagonals = moves & kDiagonalDirections; diagonals != 0; diagonals &= diagonals - 1) {
    const int direction = std::countr_zero(diagonals);
    const unsigned next = index + offsets_[direction];
    Relax(Step(node, direction), next, cost + kDiagonalCost * costs[next], direction);
  }
  for (unsigned straights = moves & ~kDiagonalDirections; straights != 0; straights &= straights - 1) {
    const int direction = std::countr_zero(straights);
    const unsigned ground = costs[index + offsets_[direction]];
    unsigned steps = 1;
    if (jump_ && !IsSet(clearance.Mixed(), index + offsets_[direction])) {
      steps = clearance.Jumps().RayLength(node, direction);
      const auto toGoal =
          static_cast<unsigned>((goal_.x - node.x) * kStepX[direction] + (goal_.y - node.y) * kStepY[direction]);
      if (toGoal < steps && Step(node, direction, static_cast<int>(toGoal)) == goal_) steps = toGoal;
      if (costs[index + steps * offsets_[direction]] == 0) continue;
      if (steps * ground > kMaxRayCost) steps = kMaxRayCost / ground;
    }
    Relax(Step(node, direction, static_cast<int>(steps)), index + steps * offsets_[direction],
          cost + kStraightCost * ground * steps, direction);
  }
}

bool CellSearch::Run(const ClearanceMap& clearance, std::int64_t& budget) {
  PackedNode next{};
  while (budget > 0) {
    if (!open_.Pop(best_, next)) return true;
    const Node node = next.Unpack();
    std::uint64_t& state = states_[clearance.Layout().Index(node)];
    const std::uint64_t heuristic = OctileCost(node, goal_) * lowestCost_;
    if ((state & kClosed) != 0 || CostOf(state) + heuristic >= best_) continue;
    state |= kClosed;
    --budget;
    if (heuristic <= nearestHeuristic_) {
      nearestHeuristic_ = heuristic;
      nearest_ = node;
    }
    if (heuristic == 0) {
      best_ = CostOf(state);
    } else {
      Expand(clearance, node, state);
    }
  }
  return false;
}

std::uint64_t CellSearch::ReconstructPath(const ClearanceMap& clearance, std::vector<Node>& nodes) const {
  std::uint64_t total = 0;
  int lastArrival = -1;
  for (Node node = nearest_; node != start_;) {
    unsigned index = clearance.Layout().Index(node);
    const std::uint64_t state = states_[index];
    const auto arrival = static_cast<int>(state & kArrivalMask);
    if (arrival != lastArrival) nodes.push_back(node);
    lastArrival = arrival;
    // Parents are not stored. Go back along the ray to the first node whose cost shows that it can be the parent.
    std::uint64_t ray = 0;
    do {
      ray += (IsDiagonal(arrival) ? kDiagonalCost : kStraightCost) * clearance.Costs()[index];
      node = Step(node, arrival, -1);
      index -= offsets_[arrival];
    } while (states_[index] > (state | kClosed | kArrivalMask) - (ray << kCostShift));
    total += ray;
  }
  nodes.push_back(start_);
  return total;
}

}  // namespace butai::nav::detail
