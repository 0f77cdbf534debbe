// How a flow field spreads. flow_sampling.cpp reads it.
#include "butai/nav/flow_field.hpp"

#include <algorithm>
#include <array>

#include "butai/core/misuse.hpp"
#include "nav/flow_node.hpp"
#include "nav/footing.hpp"

namespace butai::nav {
namespace {

using detail::FlowNode;

// How two counts of routes combine, by the difference of their logarithms.
struct Merge {
  std::uint8_t gain;         // Added to the greater logarithm.
  std::uint8_t lesserShare;  // In headings.
};

constexpr auto kMerges = [] {
  constexpr double kOneStep = 1.0054299011128027;  // 2^(1/128)
  constexpr double kHalfStep = 1.0027112750502025;
  static_assert(FlowNode::kStepsPerDoubling == 128);
  std::array<Merge, 9 * FlowNode::kStepsPerDoubling> merges{};
  double ratio = 1;
  int gain = FlowNode::kStepsPerDoubling;
  double leastSum = 2 / kHalfStep;
  for (Merge& merge : merges) {
    for (; 1 + ratio < leastSum; leastSum /= kOneStep) --gain;
    const auto halves = static_cast<int>(2 * FlowNode::kHeadingsPerDirection * ratio / (1 + ratio));
    merge = {static_cast<std::uint8_t>(gain), static_cast<std::uint8_t>((halves + 1) / 2)};
    ratio /= kOneStep;
  }
  return merges;
}();

}  // namespace

// Dijkstra's algorithm outward from the goal, over buckets of cost.
class FlowField::Spreader {
 public:
  Spreader(FlowField& field, const detail::Layer& layer)
      : field_(field),
        nodes_(field.nodes_.data()),
        costs_(layer.Costs()),
        moves_(layer.Moves()),
        mixed_(layer.Mixed()),
        offsets_(layer.GetShape().Offsets()) {}

  std::int64_t Run(std::int64_t maxNodes) {
    std::int64_t settled = 0;
    while (field_.waiting_ > 0 && settled < maxNodes) {
      std::vector<std::uint32_t>& bucket = field_.buckets_[field_.bucket_ % kBuckets];
      if (bucket.empty()) {
        ++field_.bucket_;
        continue;
      }
      const std::uint32_t index = bucket.back();
      bucket.pop_back();
      --field_.waiting_;
      // A node that found a cheaper way has left an entry behind.
      if (FlowNode::Bucket(nodes_[index]) != field_.bucket_) continue;
      Settle(index);
      ++settled;
    }
    return settled;
  }

 private:
  void Settle(std::uint32_t index) {
    field_.lowestSettled_ = std::min<std::size_t>(field_.lowestSettled_, index);
    field_.highestSettled_ = std::max<std::size_t>(field_.highestSettled_, index);
    const std::uint64_t cost = FlowNode::Cost(nodes_[index]);
    unsigned moves = moves_[index];
    if (cost != 0) {
      const auto onward = static_cast<int>(FlowNode::Heading(nodes_[index]) / FlowNode::kHeadingsPerDirection);
      nodes_[index] = Blend(index, cost, onward, moves);
      if (!detail::IsSet(mixed_, index)) moves = detail::kCanonicalMoves[detail::Turn(onward, 4)][moves];
    }
    for (; moves != 0; moves &= moves - 1) {
      const int direction = std::countr_zero(moves);
      const std::uint32_t next = index + offsets_[direction];
      const std::uint64_t old = nodes_[next];
      const std::uint64_t nextCost = cost + FlowNode::StepCost(direction) * costs_[index];
      if (nextCost >= FlowNode::Cost(old)) continue;
      nodes_[next] = FlowNode::Pack(nextCost, 0, detail::Turn(direction, 4) * FlowNode::kHeadingsPerDirection);
      const std::uint64_t bucket = nextCost >> FlowNode::kBucketShift;
      if (bucket == FlowNode::Bucket(old)) continue;
      field_.buckets_[bucket % kBuckets].push_back(next);
      ++field_.waiting_;
    }
  }

  // Mixes in a neighbouring direction, if that is just as cheap.
  [[nodiscard]] std::uint64_t Blend(std::uint32_t index, std::uint64_t cost, int onward, unsigned moves) const {
    const unsigned count = FlowNode::Count(nodes_[index + offsets_[onward]]);
    const int heading = onward * FlowNode::kHeadingsPerDirection;
    for (const int side : {-1, 1}) {
      const int direction = detail::Turn(onward, side);
      const std::uint32_t other = index + offsets_[direction];
      if (FlowNode::Cost(nodes_[other]) + FlowNode::StepCost(direction) * costs_[other] != cost) continue;
      if (!detail::Has(moves, direction)) continue;
      constexpr int kHalfRange = 1 << (FlowNode::kCountBits - 1);
      const int lead =
          static_cast<int>((FlowNode::Count(nodes_[other]) - count + kHalfRange) & FlowNode::kCountMask) - kHalfRange;
      const Merge merge = kMerges[std::min<std::size_t>(std::abs(lead), kMerges.size() - 1)];
      const int share = lead > 0 ? FlowNode::kHeadingsPerDirection - merge.lesserShare : merge.lesserShare;
      return FlowNode::Pack(cost, count + std::max(lead, 0) + merge.gain, heading + side * share);
    }
    return FlowNode::Pack(cost, count, heading);
  }

  FlowField& field_;
  std::uint64_t* nodes_;
  const std::uint8_t* costs_;
  const std::uint8_t* moves_;
  const detail::Word* mixed_;
  std::array<int, 8> offsets_;
};

PathStatus FlowField::Start(const Grid& grid, Vec2 goal, float radius) {
  const detail::Terrain& terrain = detail::Terrain::Of(grid);
  const detail::Footing footing(terrain, radius);
  Clear(grid);
  stamp_ = terrain.Stamp();
  span_ = footing.GetLayer().Span();
  radius_ = radius;
  goal_ = end_ = goal;
  if (!terrain.Contains(goal)) return PathStatus::OutOfBounds;
  const detail::ApproachList approaches = footing.Approaches(goal);
  if (approaches.Nodes().empty()) return PathStatus::GoalBlocked;
  end_ = footing.EndPoint(approaches.Nodes().front(), goal);
  for (const detail::Node node : approaches.Nodes()) {
    const unsigned index = terrain.GetShape().Index(node);
    nodes_[index] = FlowNode::Pack(0, 0, 0);
    buckets_[0].push_back(index);
    ++waiting_;
  }
  return PathStatus::Found;
}

// Wipes only what the last goal touched, so that a small field on a large grid stays cheap.
void FlowField::Clear(const Grid& grid) {
  if (lowestSettled_ < nodes_.size()) {
    std::fill(&nodes_[lowestSettled_], &nodes_[highestSettled_] + 1, FlowNode::kUnreached);
  }
  buckets_.resize(kBuckets);
  for (std::vector<std::uint32_t>& bucket : buckets_) {
    for (const std::uint32_t index : bucket) nodes_[index] = FlowNode::kUnreached;
    bucket.clear();
  }
  nodes_.resize(detail::Terrain::Of(grid).GetShape().Size(), FlowNode::kUnreached);
  width_ = grid.Width();
  height_ = grid.Height();
  lowestSettled_ = nodes_.size();
  highestSettled_ = 0;
  bucket_ = 0;
  waiting_ = 0;
}

void FlowField::ReportWrongGrid() {
  ReportMisuse("nav::FlowField: this is not the grid that it was started on. Call Start or Build with it first.");
}

std::int64_t FlowField::Advance(const Grid& grid, std::int64_t maxNodes) {
  if (grid.Width() != width_ || grid.Height() != height_) ReportWrongGrid();
  return Spreader(*this, detail::Terrain::Of(grid).GetLayer(span_)).Run(maxNodes);
}

PathStatus FlowField::Build(const Grid& grid, Vec2 goal, float radius) {
  const PathStatus status = Start(grid, goal, radius);
  Advance(grid);
  return status;
}

bool FlowField::IsCurrent(const Grid& grid) const { return detail::Terrain::Of(grid).Stamp() == stamp_; }

}  // namespace butai::nav
