// How a flow field spreads. flow_sampling.cpp reads it.
#include "butai/nav/flow_field.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "butai/core/misuse.hpp"
#include "flow_node.hpp"
#include "footing.hpp"

namespace butai::nav {
namespace {

using detail::FlowNode;

// On plain ground, a front fills the bucket that is being settled and the next two.
constexpr int kBusyBuckets = 3;

// How a second count of routes joins a first, by how far its logarithm leads.
struct Merge {
  std::uint8_t gain;   // Added to the greater logarithm.
  std::uint8_t share;  // Of the second, in headings.
};

// Past this, the lesser count makes no difference.
constexpr int kLongestLead = 9 * FlowNode::kStepsPerDoubling;

constexpr auto kMerges = [] {
  static_assert(FlowNode::kStepsPerDoubling == 128);
  constexpr double kOneStep = 1.0054299011128027;  // 2^(1/128)
  constexpr double kHalfStep = 1.0027112750502025;
  std::array<Merge, 2 * kLongestLead + 1> merges{};
  double ratio = 1;
  std::uint8_t gain = FlowNode::kStepsPerDoubling;
  double leastSum = 2 / kHalfStep;
  for (int lead = 0; lead <= kLongestLead; ++lead) {
    for (; 1 + ratio < leastSum; leastSum /= kOneStep) --gain;
    const int lesserShare = (static_cast<int>(2 * FlowNode::kHeadingsPerDirection * ratio / (1 + ratio)) + 1) / 2;
    merges[kLongestLead - lead] = {gain, static_cast<std::uint8_t>(lesserShare)};
    merges[kLongestLead + lead] = {gain, static_cast<std::uint8_t>(FlowNode::kHeadingsPerDirection - lesserShare)};
    ratio /= kOneStep;
  }
  return merges;
}();

}  // namespace

// Dijkstra's algorithm outward from the goal, over buckets of cost.
class FlowField::Spreader {
 public:
  Spreader(FlowField& field, const detail::Layer& layer, bool isUniform)
      : field_(field),
        isUniform_(isUniform),
        nodes_(field.nodes_.data()),
        buckets_(field.buckets_.data()),
        costs_(layer.Costs()),
        moves_(layer.Moves()),
        mixed_(layer.Mixed()),
        offsets_(layer.GetShape().Offsets()) {}

  std::int64_t Run(std::int64_t maxNodes) {
    std::int64_t settled = 0;
    while (field_.waiting_ > 0 && settled < maxNodes) {
      std::vector<std::uint32_t>& bucket = buckets_[field_.bucket_ % kBuckets];
      if (bucket.empty()) {
        // On plain ground its memory goes with the front, so that only a few buckets ever need any.
        std::vector<std::uint32_t>& ahead = buckets_[(field_.bucket_ + kBusyBuckets) % kBuckets];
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
      // A node that found a cheaper way has left an entry behind.
      if (cost < lowestCost) continue;
      ++settled;
      lowest = std::min<std::size_t>(lowest, index);
      highest = std::max<std::size_t>(highest, index);
      unsigned moves = moves_[index];
      if (cost != 0) {
        const auto onward = static_cast<int>(FlowNode::Heading(node) / FlowNode::kHeadingsPerDirection);
        const bool isPlain = !detail::IsSet(mixed_, index);
        if (isPlain && moves == detail::kAllDirections && !detail::IsDiagonal(onward)) {
          // Most nodes are of this kind: all around is open, and the front goes straight on.
          nodes_[index] = Blend<true>(index, cost, onward, moves);
          added += Offer(index, cost, detail::Turn(onward, 4));
          continue;
        }
        nodes_[index] = Blend<false>(index, cost, onward, moves);
        if (isPlain) moves = detail::kCanonicalMoves[detail::Turn(onward, 4)][moves];
      }
      for (; moves != 0; moves &= moves - 1) added += Offer(index, cost, std::countr_zero(moves));
    }
    field_.lowestSettled_ = lowest;
    field_.highestSettled_ = highest;
    field_.waiting_ += added - indices.size();
    return settled;
  }

  // Offers a neighbour the way through this node, and returns the number of entries that this adds.
  std::size_t Offer(std::uint32_t index, std::uint64_t cost, int direction) {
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

  // Mixes in a neighbouring direction, if that is just as cheap.
  template <bool IsOpen>
  [[nodiscard]] std::uint64_t Blend(std::uint32_t index, std::uint64_t cost, int onward, unsigned moves) const {
    const unsigned count = FlowNode::Count(nodes_[index + offsets_[onward]]);
    const int heading = onward * FlowNode::kHeadingsPerDirection;
    const std::uint64_t step = FlowNode::StepCost(onward + 1);
    const auto ties = [&](int direction) {
      const std::uint32_t other = index + offsets_[direction];
      if (IsOpen) return FlowNode::Cost(nodes_[other]) == cost - FlowNode::kDiagonal * costs_[index];
      return FlowNode::Cost(nodes_[other]) + step * costs_[other] == cost && detail::Has(moves, direction);
    };
    const int side = ties(detail::Turn(onward, -1)) ? -1 : 1;
    if (side > 0 && !ties(detail::Turn(onward, 1))) return FlowNode::Pack(cost, count, heading);

    constexpr int kHalfRange = 1 << (FlowNode::kCountBits - 1);
    const unsigned otherCount = FlowNode::Count(nodes_[index + offsets_[detail::Turn(onward, side)]]);
    const int lead = static_cast<int>((otherCount - count + kHalfRange) & FlowNode::kCountMask) - kHalfRange;
    const Merge merge = kMerges[std::clamp(lead, -kLongestLead, kLongestLead) + kLongestLead];
    return FlowNode::Pack(cost, count + std::max(lead, 0) + merge.gain, heading + side * merge.share);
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
  if (grid.IsUniform()) {
    std::partial_sort(buckets_.begin(), buckets_.begin() + kBusyBuckets, buckets_.end(),
                      [](const auto& a, const auto& b) { return a.capacity() > b.capacity(); });
    for (int i = 0; i < kBusyBuckets; ++i)
      buckets_[i].reserve(4 * static_cast<std::size_t>(grid.Width() + grid.Height()));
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
  return Spreader(*this, detail::Terrain::Of(grid).GetLayer(span_), grid.IsUniform()).Run(maxNodes);
}

PathStatus FlowField::Build(const Grid& grid, Vec2 goal, float radius) {
  const PathStatus status = Start(grid, goal, radius);
  Advance(grid);
  return status;
}

bool FlowField::IsCurrent(const Grid& grid) const { return detail::Terrain::Of(grid).Stamp() == stamp_; }

}  // namespace butai::nav
