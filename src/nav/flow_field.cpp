// Builds a flow field. flow_sampling.cpp reads it.
#include "butai/nav/flow_field.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "butai/core/misuse.hpp"
#include "flow_node.hpp"
#include "grid_state.hpp"
#include "node_locator.hpp"

namespace butai::nav {
namespace {

using detail::FlowNode;

// On uniform ground, the frontier fills the bucket that is being settled and the next two.
constexpr int kFrontierBuckets = 3;

}  // namespace

// Dijkstra's algorithm outward from the goal, over buckets of cost.
class FlowField::Builder {
 public:
  Builder(FlowField& field, const detail::ClearanceMap& clearance, bool isUniform)
      : field_(field),
        isUniform_(isUniform),
        nodes_(field.nodes_.data()),
        buckets_(field.buckets_.data()),
        costs_(clearance.Costs()),
        moves_(clearance.Moves()),
        mixed_(clearance.Mixed()),
        offsets_(clearance.Layout().Offsets()) {}

  std::int64_t Run(std::int64_t maxNodes) {
    std::int64_t settled = 0;
    while (field_.openCount_ > 0 && settled < maxNodes) {
      std::vector<std::uint32_t>& bucket = buckets_[field_.bucket_ % kBuckets];
      if (bucket.empty()) {
        // On uniform ground, pass the memory on to a later bucket, so that only a few buckets ever allocate.
        std::vector<std::uint32_t>& ahead = buckets_[(field_.bucket_ + kFrontierBuckets) % kBuckets];
        if (isUniform_ && ahead.empty() && ahead.capacity() < bucket.capacity()) ahead.swap(bucket);
        ++field_.bucket_;
        continue;
      }
      const auto count = static_cast<std::size_t>(std::min<std::int64_t>(std::ssize(bucket), maxNodes - settled));
      settled += SettleAll(std::span(bucket).last(count));
      bucket.resize(bucket.size() - count);
    }
    return settled;
  }

 private:
  std::int64_t SettleAll(std::span<const std::uint32_t> indices) {
    const std::uint64_t lowestCost = field_.bucket_ * FlowNode::kStraight;
    std::size_t lowest = field_.lowestSettled_;
    std::size_t highest = field_.highestSettled_;
    std::size_t added = 0;
    std::int64_t settled = 0;
    for (std::size_t i = indices.size(); i-- > 0;) {
      const std::uint32_t index = indices[i];
      const std::uint64_t node = nodes_[index];
      const std::uint64_t cost = FlowNode::Cost(node);
      // Skip a stale entry: the node was queued again at a lower cost.
      if (cost < lowestCost) continue;
      ++settled;
      lowest = std::min<std::size_t>(lowest, index);
      highest = std::max<std::size_t>(highest, index);
      unsigned moves = moves_[index];
      if (cost != 0) {
        const auto direction = static_cast<int>(FlowNode::Heading(node) / FlowNode::kHeadingsPerDirection);
        const bool isUniformHere = !detail::IsSet(mixed_, index);
        if (isUniformHere && moves == detail::kAllDirections && !detail::IsDiagonal(direction)) {
          // Most nodes are of this kind: all neighbours are free, and the frontier moves straight on.
          nodes_[index] = Blend<true>(index, cost, direction, moves);
          added += Relax(index, cost, detail::Turn(direction, 4));
          continue;
        }
        nodes_[index] = Blend<false>(index, cost, direction, moves);
        if (isUniformHere) moves = detail::kCanonicalMoves[detail::Turn(direction, 4)][moves];
      }
      for (; moves != 0; moves &= moves - 1) added += Relax(index, cost, std::countr_zero(moves));
    }
    field_.lowestSettled_ = lowest;
    field_.highestSettled_ = highest;
    field_.openCount_ += added - indices.size();
    return settled;
  }

  // Relaxes the edge to a neighbour, and returns the number of entries that this adds to the buckets.
  std::size_t Relax(std::uint32_t index, std::uint64_t cost, int direction) {
    const std::uint32_t next = index + offsets_[direction];
    const std::uint64_t oldCost = FlowNode::Cost(nodes_[next]);
    const std::uint64_t nextCost = cost + FlowNode::StepCost(direction) * costs_[index];
    if (nextCost >= oldCost) return 0;
    nodes_[next] = FlowNode::Pack(nextCost, 0, detail::Turn(direction, 4) * FlowNode::kHeadingsPerDirection);
    const std::uint64_t bucket = FlowNode::BucketOf(nextCost);
    if (oldCost < (bucket + 1) * FlowNode::kStraight) return 0;
    buckets_[bucket % kBuckets].push_back(next);
    return 1;
  }

  // Blends the heading with a neighbouring direction, if that is just as cheap.
  template <bool IsOpen>
  [[nodiscard]] std::uint64_t Blend(std::uint32_t index, std::uint64_t cost, int direction, unsigned moves) const {
    const unsigned count = FlowNode::Count(nodes_[index + offsets_[direction]]);
    const int heading = direction * FlowNode::kHeadingsPerDirection;
    const std::uint64_t step = FlowNode::StepCost(direction + 1);
    const auto ties = [&](int neighbour) {
      const std::uint32_t other = index + offsets_[neighbour];
      if (IsOpen) return FlowNode::Cost(nodes_[other]) == cost - FlowNode::kDiagonal * costs_[index];
      return FlowNode::Cost(nodes_[other]) + step * costs_[other] == cost && detail::Has(moves, neighbour);
    };
    const int side = ties(detail::Turn(direction, -1)) ? -1 : 1;
    if (side > 0 && !ties(detail::Turn(direction, 1))) return FlowNode::Pack(cost, count, heading);

    const unsigned otherCount = FlowNode::Count(nodes_[index + offsets_[detail::Turn(direction, side)]]);
    return detail::BlendHeadings(cost, direction, count, side, otherCount);
  }

  FlowField& field_;
  bool isUniform_;
  std::uint64_t* nodes_;
  std::vector<std::uint32_t>* buckets_;
  const std::uint8_t* costs_;
  const std::uint8_t* moves_;
  const detail::Word* mixed_;
  std::array<int, 8> offsets_;
};

PathStatus FlowField::Start(const Grid& grid, Vec2 goal, float radius) {
  const detail::GridData& data = detail::TablesOf(grid);
  const detail::NodeLocator locator(data, radius);
  Clear(grid);
  contentId_ = detail::GridState::Of(grid).ContentId();
  span_ = locator.GetClearanceMap().Span();
  radius_ = radius;
  goal_ = end_ = goal;
  if (!data.Contains(goal)) return PathStatus::OutOfBounds;
  const detail::ApproachList approaches = locator.Approaches(goal);
  if (approaches.Nodes().empty()) return PathStatus::GoalBlocked;
  end_ = locator.EndPoint(approaches.Nodes().front(), goal);
  for (const detail::Node node : approaches.Nodes()) {
    const unsigned index = data.Layout().Index(node);
    nodes_[index] = FlowNode::Pack(0, 0, 0);
    buckets_[0].push_back(index);
    ++openCount_;
  }
  return PathStatus::Found;
}

// Clears only what the last goal touched, so that a small field on a large grid stays cheap.
void FlowField::Clear(const Grid& grid) {
  if (lowestSettled_ < nodes_.size()) {
    std::fill(&nodes_[lowestSettled_], &nodes_[highestSettled_] + 1, FlowNode::kUnreached);
  }
  buckets_.resize(kBuckets);
  for (std::vector<std::uint32_t>& bucket : buckets_) {
    for (const std::uint32_t index : bucket) nodes_[index] = FlowNode::kUnreached;
    bucket.clear();
  }
  if (grid.IsUniform()) {
    std::partial_sort(buckets_.begin(), buckets_.begin() + kFrontierBuckets, buckets_.end(),
                      [](const auto& a, const auto& b) { return a.capacity() > b.capacity(); });
    for (int i = 0; i < kFrontierBuckets; ++i)
      buckets_[i].reserve(4 * static_cast<std::size_t>(grid.Width() + grid.Height()));
  }
  nodes_.resize(detail::TablesOf(grid).Layout().Size(), FlowNode::kUnreached);
  width_ = grid.Width();
  height_ = grid.Height();
  lowestSettled_ = nodes_.size();
  highestSettled_ = 0;
  bucket_ = 0;
  openCount_ = 0;
}

void FlowField::ReportWrongGrid() {
  ReportMisuse("nav::FlowField: this is not the grid that it was started on. Call Start or Build with it first.");
}

std::int64_t FlowField::Advance(const Grid& grid, std::int64_t maxNodes) {
  if (grid.Width() != width_ || grid.Height() != height_) ReportWrongGrid();
  return Builder(*this, detail::TablesOf(grid).GetClearanceMap(span_), grid.IsUniform()).Run(maxNodes);
}

PathStatus FlowField::Build(const Grid& grid, Vec2 goal, float radius) {
  const PathStatus status = Start(grid, goal, radius);
  Advance(grid);
  return status;
}

bool FlowField::IsCurrent(const Grid& grid) const { return detail::GridState::Of(grid).ContentId() == contentId_; }

}  // namespace butai::nav
