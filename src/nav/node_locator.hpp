#pragma once

#include <array>
#include <optional>
#include <span>

#include "grid_data.hpp"

namespace butai::nav::detail {

/// The nodes from which a point can be approached, the nearest first, and each in a different region.
class ApproachList {
 public:
  void Add(Node node) {
    if (count_ < nodes_.size()) nodes_[count_++] = node;
  }
  [[nodiscard]] std::span<const Node> Nodes() const { return {nodes_.data(), count_}; }
  /// The one that is in the same region as `start`.
  [[nodiscard]] std::optional<Node> FindIn(const ClearanceMap& clearance, Node start) const;

 private:
  std::array<Node, 4> nodes_{};
  std::size_t count_ = 0;
};

/// Finds the nodes for points, in the clearance map of one radius.
class NodeLocator {
 public:
  NodeLocator(const GridData& data, float radius)
      : data_(data), clearance_(data.GetClearanceMap(SpanFor(radius))), radius_(radius) {}

  [[nodiscard]] const ClearanceMap& GetClearanceMap() const { return clearance_; }
  /// The node at which a route from or to a point starts or ends. Empty outside, in a wall, and where the agent fits
  /// nowhere close and in sight.
  [[nodiscard]] std::optional<Node> NodeFor(Vec2 point) const;
  /// NodeFor; and for a point too tight for the agent, such as a narrow door, the nodes on its other sides too.
  [[nodiscard]] ApproachList Approaches(Vec2 point) const;
  /// Where a route through `node` ends: at `point` if the circle can get there, else at the node.
  [[nodiscard]] Vec2 EndPoint(Node node, Vec2 point) const;
  /// The nearest free node, in any region or in the one given, however far and whatever lies between.
  [[nodiscard]] std::optional<Node> NearestNode(Vec2 point, std::optional<std::uint32_t> region) const;

 private:
  template <class Accept>
  std::optional<Node> NearestWithin(Vec2 point, float searchRadius, Accept accept) const;
  [[nodiscard]] float SearchRadius() const;
  [[nodiscard]] bool HasLineOfSight(Vec2 point, Node node) const;

  const GridData& data_;
  const ClearanceMap& clearance_;
  float radius_;
};

}  // namespace butai::nav::detail
