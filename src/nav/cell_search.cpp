#include "nav/cell_search.hpp"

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
constexpr int kCellBucketShift = 16;

std::uint64_t CostOf(std::uint64_t state) { return (state & (kOneEpoch - 1)) >> kCostShift; }

}  // namespace

void CellSearch::Begin(const Layer& layer, Node start, Node goal, int lowestCost, bool prune) {
  if (epoch_ == 0) {
    states_.assign(states_.size(), kUnseen);
    epoch_ = kUnseen << kEpochShift;
  }
  epoch_ -= kOneEpoch;
  if (states_.size() < layer.GetShape().Size()) states_.resize(layer.GetShape().Size(), kUnseen);
  start_ = nearest_ = start;
  goal_ = goal;
  lowestCost_ = lowestCost;
  prune_ = prune;
  best_ = kUnseen;
  nearestRest_ = OctileCost(start, goal) * lowestCost_;
  states_[layer.GetShape().Index(start)] = epoch_;
  open_.Reset(kCellBucketShift, nearestRest_, 2 * kMaxCost * kDiagonalCost);
  open_.Push(nearestRest_, {static_cast<std::uint16_t>(start.x), static_cast<std::uint16_t>(start.y)});
}

bool CellSearch::Run(const Layer& layer, std::int64_t& budget) {
  const Shape shape = layer.GetShape();
  const std::array<int, 8> offsets = shape.Offsets();
  Place place{};
  while (budget > 0) {
    if (!open_.Pop(best_, place)) return true;
    const Node node{place.x, place.y};
    const unsigned index = shape.Index(node);
    const std::uint64_t state = states_[index];
    const std::uint64_t cost = CostOf(state);
    const std::uint64_t rest = OctileCost(node, goal_) * lowestCost_;
    if ((state & kClosed) != 0 || cost + rest >= best_) continue;
    states_[index] = state | kClosed;
    --budget;
    if (rest <= nearestRest_) {
      nearestRest_ = rest;
      nearest_ = node;
      if (rest == 0) {
        best_ = cost;
        continue;
      }
    }
    unsigned moves = layer.Moves()[index];
    if (prune_ && cost != 0 && !IsSet(layer.Mixed(), index)) moves = kCanonicalMoves[state & kArrivalMask][moves];
    for (; moves != 0; moves &= moves - 1) {
      const int direction = std::countr_zero(moves);
      const unsigned nextIndex = index + offsets[direction];
      const std::uint64_t nextCost =
          cost + (IsDiagonal(direction) ? kDiagonalCost : kStraightCost) * layer.Costs()[nextIndex];
      const std::uint64_t nextState = epoch_ | nextCost << kCostShift;
      if ((nextState | kClosed | kArrivalMask) >= states_[nextIndex]) continue;
      states_[nextIndex] = nextState | direction;
      const Node next = Step(node, direction);
      open_.Push(nextCost + OctileCost(next, goal_) * lowestCost_,
                 {static_cast<std::uint16_t>(next.x), static_cast<std::uint16_t>(next.y)});
    }
  }
  return false;
}

std::uint64_t CellSearch::Trace(const Layer& layer, std::vector<Node>& nodes) const {
  std::uint64_t cost = 0;
  int lastArrival = -1;
  for (Node node = nearest_; node != start_;) {
    const unsigned index = layer.GetShape().Index(node);
    const auto arrival = static_cast<int>(states_[index] & kArrivalMask);
    if (arrival != lastArrival) nodes.push_back(node);
    lastArrival = arrival;
    cost += (IsDiagonal(arrival) ? kDiagonalCost : kStraightCost) * layer.Costs()[index];
    node = Step(node, arrival, -1);
  }
  nodes.push_back(start_);
  return cost;
}

}  // namespace butai::nav::detail
