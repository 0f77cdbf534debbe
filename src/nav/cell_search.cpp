#include "cell_search.hpp"

namespace butai::nav::detail {
namespace {

// A node's state is, from the top: the search's epoch, the cost so far, a closed flag, and the direction of arrival.
// Epochs count down, so whatever an earlier search left is dearer than any cost of this one.
constexpr int kEpochShift = 57;
constexpr std::uint64_t kOneEpoch = std::uint64_t{1} << kEpochShift;
constexpr int kCostShift = 4;
constexpr std::uint64_t kClosed = 8;
constexpr std::uint64_t kArrivalMask = 7;
constexpr std::uint64_t kUnseen = ~std::uint64_t{0};
// About a third of a cell, which reopens 1% of nodes on rough ground; twice that reopens 20%.
constexpr int kCellBucketShift = 16;

std::uint64_t CostOf(std::uint64_t state) { return (state & (kOneEpoch - 1)) >> kCostShift; }

// A ray is cut short so that it costs no more than this many cells of cost 1, which keeps the open list small.
constexpr unsigned kDearestRay = 1024;

// Beside other costs, the further moves that no shortcut from the last node matches. `costs` points at this node's.
unsigned MovesForcedByCosts(const std::uint8_t* costs, const std::array<int, 8>& offsets, int arrival) {
  const std::uint64_t here = *costs;
  unsigned moves = 0;
  for (const int side : {-1, 1}) {
    const int square = Turn(arrival, 2 * side);
    const std::uint64_t beside = costs[offsets[square]];
    if (IsDiagonal(arrival)) {
      const std::uint64_t behind = costs[offsets[Turn(arrival, 3 * side)]];
      moves |= static_cast<unsigned>(kStraightCost * (behind + beside) > kDiagonalCost * (here + beside)) << square;
    } else {
      const int slant = Turn(arrival, side);
      const std::uint64_t ahead = costs[offsets[slant]];
      moves |= static_cast<unsigned>(kDiagonalCost * beside > kStraightCost * (here + beside)) << square;
      moves |= static_cast<unsigned>(kDiagonalCost * beside + kStraightCost * ahead >
                                     kStraightCost * here + kDiagonalCost * ahead)
               << slant;
    }
  }
  return moves;
}

}  // namespace

void CellSearch::Begin(const Layer& layer, Node start, Node goal, int lowestCost, bool jump) {
  if (epoch_ == 0) {
    states_.assign(states_.size(), kUnseen);
    epoch_ = kUnseen << kEpochShift;
  }
  epoch_ -= kOneEpoch;
  if (states_.size() < layer.GetShape().Size()) states_.resize(layer.GetShape().Size(), kUnseen);
  start_ = nearest_ = start;
  goal_ = goal;
  offsets_ = layer.GetShape().Offsets();
  lowestCost_ = lowestCost;
  jump_ = jump;
  best_ = kUnseen;
  nearestRest_ = OctileCost(start, goal) * lowestCost_;
  states_[layer.GetShape().Index(start)] = epoch_;
  open_.Reset(kCellBucketShift, nearestRest_, 2 * kDearestRay * kStraightCost);
  open_.Push(nearestRest_, PackedNode::Of(start));
}

inline void CellSearch::Offer(Node node, unsigned index, std::uint64_t cost, int arrival) {
  const std::uint64_t state = epoch_ | cost << kCostShift;
  if ((state | kClosed | kArrivalMask) >= states_[index]) return;
  states_[index] = state | arrival;
  open_.Push(cost + OctileCost(node, goal_) * lowestCost_, PackedNode::Of(node));
}

inline void CellSearch::Expand(const Layer& layer, Node node, std::uint64_t state) {
  const unsigned index = layer.GetShape().Index(node);
  const std::uint8_t* costs = layer.Costs();
  const std::uint64_t cost = CostOf(state);
  unsigned moves = layer.Moves()[index];
  if (jump_ && cost != 0) {
    const auto arrival = static_cast<int>(state & kArrivalMask);
    const unsigned forced = IsSet(layer.Mixed(), index) ? MovesForcedByCosts(&costs[index], offsets_, arrival) : 0;
    moves &= kCanonicalMoves[arrival][moves] | forced;
  }
  for (unsigned diagonals = moves & kDiagonalDirections; diagonals != 0; diagonals &= diagonals - 1) {
    const int direction = std::countr_zero(diagonals);
    const unsigned next = index + offsets_[direction];
    Offer(Step(node, direction), next, cost + kDiagonalCost * costs[next], direction);
  }
  for (unsigned straights = moves & ~kDiagonalDirections; straights != 0; straights &= straights - 1) {
    const int direction = std::countr_zero(straights);
    const unsigned ground = costs[index + offsets_[direction]];
    unsigned steps = 1;
    if (jump_ && !IsSet(layer.Mixed(), index + offsets_[direction])) {
      steps = layer.Jumps().Ray(node, direction);
      const auto toGoal =
          static_cast<unsigned>((goal_.x - node.x) * kStepX[direction] + (goal_.y - node.y) * kStepY[direction]);
      if (toGoal < steps && Step(node, direction, static_cast<int>(toGoal)) == goal_) steps = toGoal;
      if (costs[index + steps * offsets_[direction]] == 0) continue;
      if (steps * ground > kDearestRay) steps = kDearestRay / ground;
    }
    Offer(Step(node, direction, static_cast<int>(steps)), index + steps * offsets_[direction],
          cost + kStraightCost * ground * steps, direction);
  }
}

bool CellSearch::Run(const Layer& layer, std::int64_t& budget) {
  PackedNode next{};
  while (budget > 0) {
    if (!open_.Pop(best_, next)) return true;
    const Node node = next.Unpack();
    std::uint64_t& state = states_[layer.GetShape().Index(node)];
    const std::uint64_t rest = OctileCost(node, goal_) * lowestCost_;
    if ((state & kClosed) != 0 || CostOf(state) + rest >= best_) continue;
    state |= kClosed;
    --budget;
    if (rest <= nearestRest_) {
      nearestRest_ = rest;
      nearest_ = node;
    }
    if (rest == 0) {
      best_ = CostOf(state);
    } else {
      Expand(layer, node, state);
    }
  }
  return false;
}

std::uint64_t CellSearch::Trace(const Layer& layer, std::vector<Node>& nodes) const {
  std::uint64_t total = 0;
  int lastArrival = -1;
  for (Node node = nearest_; node != start_;) {
    unsigned index = layer.GetShape().Index(node);
    const std::uint64_t state = states_[index];
    const auto arrival = static_cast<int>(state & kArrivalMask);
    if (arrival != lastArrival) nodes.push_back(node);
    lastArrival = arrival;
    // Back along the ray, to a node that this search has reached cheaply enough to have sent it.
    std::uint64_t ray = 0;
    do {
      ray += (IsDiagonal(arrival) ? kDiagonalCost : kStraightCost) * layer.Costs()[index];
      node = Step(node, arrival, -1);
      index -= offsets_[arrival];
    } while (states_[index] > (state | kClosed | kArrivalMask) - (ray << kCostShift));
    total += ray;
  }
  nodes.push_back(start_);
  return total;
}

}  // namespace butai::nav::detail
