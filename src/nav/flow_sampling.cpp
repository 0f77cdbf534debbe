// How an agent reads a flow field.
#include <algorithm>
#include <array>
#include <cmath>

#include "butai/nav/flow_field.hpp"
#include "nav/flow_node.hpp"
#include "nav/footing.hpp"
#include "nav/sweep.hpp"

namespace butai::nav {
namespace {

struct Heading {
  float x;  // On the square through the eight neighbours.
  float y;
  float inverseLength;
  unsigned moves;  // The one or two directions that it mixes.
};

constexpr auto kHeadings = [] {
  constexpr int kSteps = detail::FlowNode::kHeadingsPerDirection;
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
    headings[i] = {x, y, 1 / length, 1u << first | 1u << second};
  }
  return headings;
}();

}  // namespace

class FlowField::Sampler {
 public:
  Sampler(const FlowField& field, const detail::Terrain& terrain, Vec2 position)
      : field_(field), terrain_(terrain), layer_(terrain.GetLayer(field.span_)), position_(position) {}

  [[nodiscard]] std::optional<Flow> Sample() const {
    using detail::FlowNode;
    detail::Node node = layer_.NodeAt(position_);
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
    const bool isMixed = detail::IsSet(layer_.Mixed(), index);
    if (cost == 0 || (cost <= 2 * FlowNode::kDiagonal * groundCost && !isMixed)) {
      if (CanReach(field_.end_)) return StraightTo(field_.end_);
      if (cost == 0) return StraightTo(WayTo(center));
    }

    const Heading& heading = kHeadings[FlowNode::Heading(state)];
    const Vec2 onward{heading.x, heading.y};
    const Vec2 offset = position_ - center;
    const float rest = static_cast<float>(static_cast<std::int64_t>(cost)) * (1.0f / FlowNode::kStraight) -
                       Dot(offset, onward) * heading.inverseLength * static_cast<float>(groundCost);
    const unsigned moves = layer_.Moves()[index];
    if (isOnNode && moves == detail::kAllDirections && !isMixed) {
      // The circle fits everywhere in the square through the eight neighbours.
      return Flow{position_ + onward * (1 - std::max(std::abs(offset.x), std::abs(offset.y))), rest};
    }
    if ((moves & heading.moves) != heading.moves) return std::nullopt;
    // Keeping the offset keeps a crowd spread out. Failing that, join the line between nodes, which is always clear.
    const bool keepsOffset = isOnNode && !isMixed && CanReach(position_ + onward);
    const Vec2 target = keepsOffset ? position_ + onward : CanReach(center + onward) ? center + onward : WayTo(center);
    return Flow{target, std::max(rest, Distance(position_, target))};
  }

 private:
  [[nodiscard]] bool CanReach(Vec2 point) const { return detail::IsClear(terrain_, position_, point, field_.radius_); }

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
  return Sampler(*this, detail::Terrain::Of(grid), position).Sample();
}

}  // namespace butai::nav
