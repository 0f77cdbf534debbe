// How an agent reads a flow field.
#include <algorithm>
#include <array>
#include <cmath>

#include "butai/nav/flow_field.hpp"
#include "flow_layout.hpp"
#include "flow_node.hpp"
#include "grid_state.hpp"
#include "node_locator.hpp"
#include "sweep.hpp"

namespace butai::nav {
namespace {

using detail::FlowNode;
using detail::Heading;
using detail::kHeadings;

// A node's direction and remaining cost, for an agent at `offset` from its centre.
struct NodeFlow {
  NodeFlow(std::uint64_t state, int groundCost, Vec2 offset)
      : heading(kHeadings[FlowNode::Heading(state)]),
        direction(heading.x, heading.y),
        remainingCost(static_cast<float>(static_cast<std::int64_t>(FlowNode::Cost(state))) *
                          (1.0f / FlowNode::kStraight) -
                      Dot(offset, direction) * heading.inverseLength * static_cast<float>(groundCost)) {}

  const Heading& heading;
  Vec2 direction;
  float remainingCost;
};

// On uniform ground, an agent this many diagonal steps from the goal looks for the straight line to it.
constexpr std::uint64_t kStraightLineCost = 2 * FlowNode::kDiagonal;
// An agent is tested for cutting an expensive corner only while it is this many cells before a node's centre.
constexpr float kCornerTestDistance = 0.15f;
constexpr double kCornerCostTolerance = 0.01;

}  // namespace

// Samples near a wall, a change of cost or the goal, where lines must be tested.
class FlowField::Sampler {
 public:
  Sampler(const FlowField& field, const detail::GridData& data, const detail::ClearanceMap& clearance, Vec2 position)
      : field_(field), data_(data), clearance_(clearance), position_(position) {}

  [[nodiscard]] std::optional<Flow> Sample(detail::Node node) const {
    const bool isOnNode = clearance_.IsFree(node);
    if (!isOnNode) {
      const auto nearby = detail::NodeLocator(data_, field_.radius_).NodeFor(position_);
      if (!nearby) return std::nullopt;
      node = *nearby;
    }
    const unsigned index = clearance_.Layout().Index(node);
    const std::uint64_t state = detail::FlowLayout(field_.width_).Read(field_.nodes_, node);
    const std::uint64_t cost = FlowNode::Cost(state);
    if (FlowNode::BucketOf(cost) > field_.bucket_) return std::nullopt;

    const Vec2 center = clearance_.Center(node);
    const int groundCost = clearance_.Costs()[index];
    if (cost == 0 || (cost <= kStraightLineCost * groundCost && data_.IsUniform())) {
      if (CanReach(field_.end_)) return StraightTo(field_.end_);
      if (cost == 0) return StraightTo(TargetToward(center));
    }
    const NodeFlow flow(state, groundCost, position_ - center);
    if ((clearance_.Moves()[index] & flow.heading.moves) != flow.heading.moves) return std::nullopt;
    // Keeping the offset keeps a crowd spread out. If that is blocked, use the line between nodes, which is clear.
    Vec2 target = position_ + flow.direction;
    const bool isMixed = detail::IsSet(clearance_.Mixed(), index);
    if (!isOnNode || isMixed || !CanReach(target)) {
      target = center + flow.direction;
      if (!CanReach(target) || (isMixed && CutsExpensiveCorner(center, flow.direction))) target = TargetToward(center);
    }
    return Flow{target, std::max(flow.remainingCost, Distance(position_, target))};
  }

 private:
  [[nodiscard]] bool CanReach(Vec2 point) const { return detail::IsClear(data_, position_, point, field_.radius_); }

  // Tested only well before the centre, so that an agent that has passed it is never sent back.
  [[nodiscard]] bool CutsExpensiveCorner(Vec2 center, Vec2 direction) const {
    if (Dot(position_ - center, direction) > -kCornerTestDistance) return false;
    const auto cost = [&](Vec2 from, Vec2 to) { return detail::LineCost(data_, from, to); };
    return cost(position_, center + direction) >
           cost(position_, center) + cost(center, center + direction) + kCornerCostTolerance;
  }

  // A wide circle that touches a corner must move sideways first. One that overlaps a wall goes straight to the centre.
  [[nodiscard]] Vec2 TargetToward(Vec2 center) const {
    for (const Vec2 point : {center, Vec2{center.x, position_.y}, Vec2{position_.x, center.y}}) {
      if (point != position_ && CanReach(point)) return point;
    }
    return center;
  }

  [[nodiscard]] Flow StraightTo(Vec2 point) const {
    return {point, static_cast<float>(detail::LineCost(data_, position_, point))};
  }

  const FlowField& field_;
  const detail::GridData& data_;
  const detail::ClearanceMap& clearance_;
  Vec2 position_;
};

std::optional<Flow> FlowField::Sample(const Grid& grid, Vec2 position) const {
  if (grid.Width() != width_ || grid.Height() != height_) {
    if (width_ == 0) return std::nullopt;
    ReportWrongGrid();
  }
  const detail::GridData& data = detail::TablesOf(grid);
  const detail::ClearanceMap& clearance = data.GetClearanceMap(span_);
  const detail::Node node = clearance.NodeAt(position);
  const unsigned index = clearance.Contains(node) ? clearance.Layout().Index(node) : 0;
  if (clearance.Moves()[index] == detail::kAllDirections && !detail::IsSet(clearance.Mixed(), index)) {
    const std::uint64_t state = detail::FlowLayout(width_).Read(nodes_, node);
    const int groundCost = clearance.Costs()[index];
    if (FlowNode::BucketOf(FlowNode::Cost(state)) > bucket_) return std::nullopt;
    if (FlowNode::Cost(state) > kStraightLineCost * groundCost) {
      // On open ground the circle fits everywhere in the square through the eight neighbours.
      const Vec2 offset = position - clearance.Center(node);
      const NodeFlow flow(state, groundCost, offset);
      const Vec2 step = flow.direction - offset * Vec2{flow.heading.centeringX, flow.heading.centeringY};
      return Flow{position + step * (1 - std::max(std::abs(offset.x), std::abs(offset.y))), flow.remainingCost};
    }
  }
  return Sampler(*this, data, clearance, position).Sample(node);
}

}  // namespace butai::nav
