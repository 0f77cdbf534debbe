#include "jump_search.hpp"

namespace butai::nav::detail {
namespace {

constexpr std::uint64_t kNoCost = ~std::uint64_t{0};
// More than any route on the largest grid.
constexpr std::uint64_t kBaseStep = std::uint64_t{1} << 46;
// About a cell and a third. Wider buckets reopen many nodes on cluttered maps; narrower ones are mostly empty.
constexpr int kJumpBucketShift = 18;

int Sign(int value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

// Adds a node to a route, in place of the last one if that is no turn.
void AddTurn(std::vector<Node>& nodes, Node node) {
  const std::size_t size = nodes.size();
  if (size > 0 && nodes.back() == node) return;
  if (size > 1) {
    const Node a = nodes[size - 2];
    const Node b = nodes[size - 1];
    if (Sign(b.x - a.x) == Sign(node.x - b.x) && Sign(b.y - a.y) == Sign(node.y - b.y)) nodes.pop_back();
  }
  nodes.push_back(node);
}

}  // namespace

void JumpSearch::Begin(const ClearanceMap& clearance, Node start, Node goal) {
  if (base_ == 0) {
    corners_.clear();
    base_ = 0 - kBaseStep;
  }
  base_ -= kBaseStep;
  start_ = last_ = clearance.Jumps().CornerCount();
  // With some to spare, since edits add corners a few at a time.
  if (corners_.size() <= start_) corners_.resize(start_ + start_ / 64 + 64, {kNoCost, 0, {}});
  corners_[start_] = {base_, start_, PackedNode::Of(start)};
  goal_ = goal;
  best_ = nearestHeuristic_ = kNoCost;
  hasStarted_ = false;
  const GridLayout& layout = clearance.Layout();
  // Where a tenth of the cells are corners, a bucket holds hundreds, and the table is too large for the caches.
  takesBatches_ = std::size_t{start_} * 10 > layout.Size();
  batchNext_ = batchSize_ = 0;
  open_.Reset(kJumpBucketShift, base_ + OctileCost(start, goal), 2 * OctileCost({}, {layout.width, layout.height}));
}

BUTAI_ALWAYS_INLINE void JumpSearch::Expand(const ClearanceMap& clearance, std::uint32_t corner,
                                            const Successors& successors) {
  const std::uint64_t cost = corners_[corner].cost;
  const Node node = corners_[corner].node.Unpack();
  const Node goal = goal_;
  if (successors.scannedBox.Contains(goal) && clearance.Jumps().IsDirect(clearance.Moves(), node, goal)) {
    best_ = cost + OctileCost(node, goal);
    nearestHeuristic_ = 0;
    last_ = corner;
    return;
  }
  for (const Jump& jump : successors.jumps) {
    Corner& next = corners_[jump.arrival / 4];
    const std::uint64_t nextCost = cost + jump.cost;
    if (nextCost >= next.cost) continue;
    clearance.Jumps().Table().PrefetchOffset(jump.arrival);
    next = {nextCost, corner, jump.to};
    open_.Push(nextCost + OctileCost(jump.to.Unpack(), goal), {jump.arrival, static_cast<std::uint32_t>(nextCost)});
  }
}

// Their successors are prefetched together, so the search doesn't wait for memory at each corner.
BUTAI_ALWAYS_INLINE bool JumpSearch::PopFromBatch(const JumpMap& map, Arrival& next) {
  if (batchNext_ == batchSize_) {
    batchNext_ = batchSize_ = 0;
    while (batchSize_ < batch_.size() && (batchSize_ == 0 || open_.HasMoreInBucket()) &&
           open_.Pop(best_, batch_[batchSize_])) {
      const std::uint32_t arrival = batch_[batchSize_++].arrival;
      butai::detail::Prefetch(&corners_[arrival / 4]);
      map.Table().PrefetchJumps(arrival);
    }
    if (batchSize_ == 0) return false;
  }
  next = batch_[batchNext_++];
  if (Successors later{}; batchNext_ + 1 < batchSize_ && map.Table().Find(batch_[batchNext_ + 1].arrival, later)) {
    // Without a loop, whose end would be mispredicted.
    const std::size_t count = later.jumps.size();
    if (count > 0) {
      for (const std::size_t at : {std::size_t{0}, count / 2, count - 1})
        butai::detail::Prefetch(&corners_[later.jumps[at].arrival / 4]);
    }
  }
  return true;
}

bool JumpSearch::Run(const ClearanceMap& clearance, std::int64_t& budget) {
  const JumpMap& map = clearance.Jumps();
  if (!hasStarted_ && budget > 0) {
    hasStarted_ = true;
    --budget;
    const Node start = corners_[start_].node.Unpack();
    if (map.IsDirect(clearance.Moves(), start, goal_)) {
      best_ = base_ + OctileCost(start, goal_);
      return true;
    }
    Expand(clearance, start_, map.FromStart(clearance.Moves(), start, scanned_));
  }
  Arrival next{};
  for (; budget > 0;) {
    if (!(takesBatches_ ? PopFromBatch(map, next) : open_.Pop(best_, next))) return true;
    const std::uint32_t corner = next.arrival / 4;
    const std::uint64_t cost = corners_[corner].cost;
    const Node node = corners_[corner].node.Unpack();
    const std::uint64_t heuristic = OctileCost(node, goal_);
    if (static_cast<std::uint32_t>(cost) != next.costCheck || cost + heuristic >= best_) continue;
    --budget;
    last_ = heuristic < nearestHeuristic_ ? corner : last_;
    nearestHeuristic_ = std::min(heuristic, nearestHeuristic_);
    Expand(clearance, corner, map.After(clearance.Moves(), next.arrival, node, scanned_));
  }
  return false;
}

std::uint64_t JumpSearch::ReconstructPath(std::vector<Node>& nodes) const {
  std::uint64_t cost = 0;
  nodes.push_back(best_ != kNoCost ? goal_ : corners_[last_].node.Unpack());
  for (std::uint32_t corner = last_;; corner = corners_[corner].parent) {
    const Node from = corners_[corner].node.Unpack();
    const Node to = nodes.back();
    const int diagonals = std::min(std::abs(to.x - from.x), std::abs(to.y - from.y));
    AddTurn(nodes, {from.x + Sign(to.x - from.x) * diagonals, from.y + Sign(to.y - from.y) * diagonals});
    AddTurn(nodes, from);
    cost += OctileCost(from, to);
    if (corner == start_) return cost;
  }
}

}  // namespace butai::nav::detail
