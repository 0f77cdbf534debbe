// Builds a flow field. flow_sampling.cpp reads it.
#include "butai/nav/flow_field.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "butai/core/misuse.hpp"
#include "flow_layout.hpp"
#include "flow_node.hpp"
#include "grid_state.hpp"
#include "node_locator.hpp"

namespace butai::nav {
namespace {

using detail::FlowLayout;
using detail::FlowNode;

constexpr std::uint32_t Pack(detail::Node node) { return static_cast<std::uint32_t>(node.y * 0x10000 + node.x); }
detail::Node Unpack(std::uint32_t packed) {
  return {static_cast<int>(packed & 0xFFFF), static_cast<int>(packed >> 16)};
}

// What each move adds to a packed node.
constexpr std::array<std::uint32_t, 8> kPackedOffsets = [] {
  std::array<std::uint32_t, 8> offsets{};
  for (int direction = 0; direction < 8; ++direction) offsets[direction] = Pack(detail::Step({}, direction));
  return offsets;
}();

// On uniform ground, the frontier fills the bucket that is being settled and the next two.
constexpr int kFrontierBuckets = 3;

}  // namespace

// Dijkstra's algorithm outward from the goal, over buckets of cost.
class FlowField::Builder {
 public:
  Builder(FlowField& field, const detail::ClearanceMap& clearance, bool isUniform)
      : field_(field),
        isUniform_(isUniform),
        layout_(field.width_),
        stride_(clearance.Layout().stride),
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
  // The node that is being settled. Most have all their neighbours in their own tile, where offsets lead to them.
  template <bool IsInterior>
  struct Place {
    std::uint32_t packed;
    std::uint32_t index;  // In the clearance map.
    std::uint64_t* state;
  };

  template <bool IsInterior>
  [[nodiscard]] std::uint64_t Read(Place<IsInterior> place, int direction) const {
    if constexpr (IsInterior) return place.state[FlowLayout::kOffsets[direction]];
    return layout_.Read(field_.nodes_, Unpack(place.packed + kPackedOffsets[direction]));
  }
  template <bool IsInterior>
  std::uint64_t& Write(Place<IsInterior> place, int direction) {
    if constexpr (IsInterior) return place.state[FlowLayout::kOffsets[direction]];
    return layout_.Write(field_.nodes_, Unpack(place.packed + kPackedOffsets[direction]));
  }

  std::int64_t SettleAll(std::span<const std::uint32_t> nodes) {
    const std::uint64_t lowestCost = field_.bucket_ * FlowNode::kStraight;
    std::size_t added = 0;
    std::int64_t settled = 0;
    for (std::size_t i = nodes.size(); i-- > 0;) {
      const detail::Node node = Unpack(nodes[i]);
      std::uint64_t* const state = &layout_.Write(field_.nodes_, node);
      // Skip a stale entry: the node was queued again at a lower cost.
      if (FlowNode::Cost(*state) < lowestCost) continue;
      ++settled;
      const auto index = static_cast<std::uint32_t>(node.y * stride_ + node.x);
      added += FlowLayout::IsInterior(node) ? Settle(Place<true>{nodes[i], index, state})
                                            : Settle(Place<false>{nodes[i], index, state});
    }
    field_.openCount_ += added - nodes.size();
    return settled;
  }

  // This and Relax return the number of entries that they add to the buckets.
  template <bool IsInterior>
  std::size_t Settle(Place<IsInterior> place) {
    const std::uint64_t cost = FlowNode::Cost(*place.state);
    unsigned moves = moves_[place.index];
    if (cost != 0) {
      const auto direction = static_cast<int>(FlowNode::Heading(*place.state) / FlowNode::kHeadingsPerDirection);
      const bool isUniformHere = !detail::IsSet(mixed_, place.index);
      if (isUniformHere && moves == detail::kAllDirections && !detail::IsDiagonal(direction)) {
        // Most nodes are of this kind: all neighbours are free, and the frontier moves straight on.
        *place.state = Blend<true>(place, cost, direction, moves);
        return Relax(place, cost, detail::Turn(direction, 4));
      }
      *place.state = Blend<false>(place, cost, direction, moves);
      if (isUniformHere) moves = detail::kCanonicalMoves[detail::Turn(direction, 4)][moves];
    }
    std::size_t added = 0;
    for (; moves != 0; moves &= moves - 1) added += Relax(place, cost, std::countr_zero(moves));
    return added;
  }

  template <bool IsInterior>
  std::size_t Relax(Place<IsInterior> place, std::uint64_t cost, int direction) {
    const std::uint64_t oldCost = FlowNode::Cost(Read(place, direction));
    const std::uint64_t nextCost = cost + FlowNode::StepCost(direction) * costs_[place.index];
    if (nextCost >= oldCost) return 0;
    Write(place, direction) = FlowNode::Pack(nextCost, 0, detail::Turn(direction, 4) * FlowNode::kHeadingsPerDirection);
    const std::uint64_t bucket = FlowNode::BucketOf(nextCost);
    if (oldCost < (bucket + 1) * FlowNode::kStraight) return 0;
    buckets_[bucket % kBuckets].push_back(place.packed + kPackedOffsets[direction]);
    return 1;
  }

  // Blends the heading with a neighbouring direction, if that is just as cheap.
  template <bool IsOpen, bool IsInterior>
  [[nodiscard]] std::uint64_t Blend(Place<IsInterior> place, std::uint64_t cost, int direction, unsigned moves) const {
    const unsigned count = FlowNode::Count(Read(place, direction));
    const int heading = direction * FlowNode::kHeadingsPerDirection;
    const std::uint64_t step = FlowNode::StepCost(direction + 1);
    const auto ties = [&](int neighbour) {
      const std::uint64_t otherCost = FlowNode::Cost(Read(place, neighbour));
      if (IsOpen) return otherCost == cost - FlowNode::kDiagonal * costs_[place.index];
      return otherCost + step * costs_[place.index + offsets_[neighbour]] == cost && detail::Has(moves, neighbour);
    };
    const int side = ties(detail::Turn(direction, -1)) ? -1 : 1;
    if (side > 0 && !ties(detail::Turn(direction, 1))) return FlowNode::Pack(cost, count, heading);

    const unsigned otherCount = FlowNode::Count(Read(place, detail::Turn(direction, side)));
    return detail::BlendHeadings(cost, direction, count, side, otherCount);
  }

  FlowField& field_;
  bool isUniform_;
  FlowLayout layout_;
  int stride_;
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
    FlowLayout(width_).Write(nodes_, node) = FlowNode::Pack(0, 0, 0);
    buckets_[0].push_back(Pack(node));
    ++openCount_;
  }
  return PathStatus::Found;
}

void FlowField::Clear(const Grid& grid) {
  nodes_.Reset(std::size_t{FlowLayout::TilesFor(grid.Width())} * FlowLayout::TilesFor(grid.Height()));
  buckets_.resize(kBuckets);
  for (std::vector<std::uint32_t>& bucket : buckets_) bucket.clear();
  if (grid.IsUniform()) {
    std::partial_sort(buckets_.begin(), buckets_.begin() + kFrontierBuckets, buckets_.end(),
                      [](const auto& a, const auto& b) { return a.capacity() > b.capacity(); });
    for (int i = 0; i < kFrontierBuckets; ++i)
      buckets_[i].reserve(4 * static_cast<std::size_t>(grid.Width() + grid.Height()));
  }
  width_ = grid.Width();
  height_ = grid.Height();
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
