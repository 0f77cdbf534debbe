// How an agent reads a flow field.
#include <algorithm>
#include <array>
#include <cmath>

#include "butai/nav/flow_field.hpp"
#include "flow_node.hpp"
#include "footing.hpp"
#include "sweep.hpp"

namespace butai::nav {
namespace {

using detail::FlowNode;

struct Heading {
  float x;  // On the square through the eight neighbours.
  float y;
  float inverseLength;
  float pullX;  // The share of an agent's offset to take away.
  float pullY;
  unsigned moves;  // The one or two directions that it mixes.
};

constexpr auto kHeadings = [] {
  constexpr int kSteps = FlowNode::kHeadingsPerDirection;
  std::array<Heading, 8 * kSteps> headings{};
  for (int i = 0; i < 8 * kSteps; ++i) {
    const int first = i / kSteps;
    const int second = i % kSteps == 0 ? first : detail::Turn(first, 1);
    const auto mix = [&](const std::array<int, 8>& step) {
      return static_cast<float>(step[first] * kSteps + (step[second] - step[first]) * (i % kSteps)) / kSteps;
    };
    const float x = mix(detail::kStepX);
    const float y = mix(detail::kStepY);
    float length = 1;  // By Newton's method, as std::sqrt is not constexpr.
    for (int round = 0; round < 4; ++round) length = (length + (x * x + y * y) / length) / 2;
    // A straight run often ends by passing a wall. Easing toward its middle line spares a sidestep there.
    constexpr float kPull = 0.15f;
    headings[i] = {x, y, 1 / length, x == 0 ? kPull : 0, y == 0 ? kPull : 0, 1u << first | 1u << second};
  }
  return headings;
}();

// A node's advice, for an agent near its middle.
struct Advice {
  Advice(std::uint64_t state, int groundCost, Vec2 offset)
      : heading(kHeadings[FlowNode::Heading(state)]),
        onward(heading.x, heading.y),
        rest(static_cast<float>(static_cast<std::int64_t>(FlowNode::Cost(state))) * (1.0f / FlowNode::kStraight) -
             Dot(offset, onward) * heading.inverseLength * static_cast<float>(groundCost)) {}

  const Heading& heading;
  Vec2 onward;
  float rest;
};

// On uniform ground, an agent this many diagonal steps from the goal looks for the straight line to it.
constexpr std::uint64_t kHomingCost = 2 * FlowNode::kDiagonal;

}  // namespace

// Samples near a wall, a change of cost or the goal, where lines must be tested.
class FlowField::Sampler {
 public:
  Sampler(const FlowField& field, const detail::Terrain& terrain, const detail::Layer& layer, Vec2 position)
      : field_(field), terrain_(terrain), layer_(layer), position_(position) {}

  [[nodiscard]] std::optional<Flow> Sample(detail::Node node) const {
    const bool isOnNode = layer_.IsFree(node);
    if (!isOnNode) {
      const auto nearby = detail::Footing(terrain_, field_.radius_).NodeFor(position_);
      if (!nearby) return std::nullopt;
      node = *nearby;
    }
    const unsigned index = layer_.GetShape().Index(node);
    const std::uint64_t state = field_.nodes_[index];
    const std::uint64_t cost = FlowNode::Cost(state);
    if (FlowNode::BucketOf(cost) > field_.bucket_) return std::nullopt;

    const Vec2 center = layer_.Center(node);
    const int groundCost = layer_.Costs()[index];
    if (cost == 0 || (cost <= kHomingCost * groundCost && terrain_.IsUniform())) {
      if (CanReach(field_.end_)) return StraightTo(field_.end_);
      if (cost == 0) return StraightTo(WayTo(center));
    }
    const Advice advice(state, groundCost, position_ - center);
    if ((layer_.Moves()[index] & advice.heading.moves) != advice.heading.moves) return std::nullopt;
    // Keeping the offset keeps a crowd spread out. Failing that, join the line between nodes, which is always clear.
    Vec2 target = position_ + advice.onward;
    const bool isMixed = detail::IsSet(layer_.Mixed(), index);
    if (!isOnNode || isMixed || !CanReach(target)) {
      target = center + advice.onward;
      if (!CanReach(target) || (isMixed && CutsDearCorner(center, advice.onward))) target = WayTo(center);
    }
    return Flow{target, std::max(advice.rest, Distance(position_, target))};
  }

 private:
  [[nodiscard]] bool CanReach(Vec2 point) const { return detail::IsClear(terrain_, position_, point, field_.radius_); }

  // Only well short of the middle, so that an agent which overshoots it is never called back.
  [[nodiscard]] bool CutsDearCorner(Vec2 center, Vec2 onward) const {
    if (Dot(position_ - center, onward) > -0.15f) return false;
    const auto cost = [&](Vec2 from, Vec2 to) { return detail::LineCost(terrain_, from, to); };
    return cost(position_, center + onward) > cost(position_, center) + cost(center, center + onward) + 0.01;
  }

  // A wide circle that rests on a corner must move off it sideways first. One that overlaps a wall just heads out.
  [[nodiscard]] Vec2 WayTo(Vec2 center) const {
    for (const Vec2 point : {center, Vec2{center.x, position_.y}, Vec2{position_.x, center.y}}) {
      if (point != position_ && CanReach(point)) return point;
    }
    return center;
  }

  [[nodiscard]] Flow StraightTo(Vec2 point) const {
    return {point, static_cast<float>(detail::LineCost(terrain_, position_, point))};
  }

  const FlowField& field_;
  const detail::Terrain& terrain_;
  const detail::Layer& layer_;
  Vec2 position_;
};

std::optional<Flow> FlowField::Sample(const Grid& grid, Vec2 position) const {
  if (grid.Width() != width_ || grid.Height() != height_) {
    if (nodes_.empty()) return std::nullopt;
    ReportWrongGrid();
  }
  const detail::Terrain& terrain = detail::Terrain::Of(grid);
  const detail::Layer& layer = terrain.GetLayer(span_);
  const detail::Node node = layer.NodeAt(position);
  const unsigned index = layer.Contains(node) ? layer.GetShape().Index(node) : 0;
  if (layer.Moves()[index] == detail::kAllDirections && !detail::IsSet(layer.Mixed(), index)) {
    const std::uint64_t state = nodes_[index];
    const int groundCost = layer.Costs()[index];
    if (FlowNode::BucketOf(FlowNode::Cost(state)) > bucket_) return std::nullopt;
    if (FlowNode::Cost(state) > kHomingCost * groundCost) {
      // On open ground the circle fits everywhere in the square through the eight neighbours.
      const Vec2 offset = position - layer.Center(node);
      const Advice advice(state, groundCost, offset);
      const Vec2 way = advice.onward - offset * Vec2{advice.heading.pullX, advice.heading.pullY};
      return Flow{position + way * (1 - std::max(std::abs(offset.x), std::abs(offset.y))), advice.rest};
    }
  }
  return Sampler(*this, terrain, layer, position).Sample(node);
}

}  // namespace butai::nav
