#pragma once

#include <array>
#include <optional>
#include <span>

#include "terrain.hpp"

namespace butai::nav::detail {

/// The nodes from which a point can be approached, the nearest first, and each in a different region.
class ApproachList {
 public:
  void Add(Node node) {
    if (count_ < nodes_.size()) nodes_[count_++] = node;
  }
  [[nodiscard]] std::span<const Node> Nodes() const { return {nodes_.data(), count_}; }
  /// The one that a route joins to `start`.
  [[nodiscard]] std::optional<Node> FindIn(const Layer& layer, Node start) const;

 private:
  std::array<Node, 4> nodes_{};
  std::size_t count_ = 0;
};

/// Joins points to the nodes of one radius's layer.
class Footing {
 public:
  Footing(const Terrain& terrain, float radius)
      : terrain_(terrain), layer_(terrain.GetLayer(SpanFor(radius))), radius_(radius) {}

  [[nodiscard]] const Layer& GetLayer() const { return layer_; }
  /// The node that stands for a point. Empty outside, in a wall, and where the agent fits nowhere close and in sight.
  [[nodiscard]] std::optional<Node> NodeFor(Vec2 point) const;
  /// NodeFor; and for a point too tight for the agent, such as a narrow door, the nodes on its other sides too.
  [[nodiscard]] ApproachList Approaches(Vec2 point) const;
  /// Where a route through `node` ends: at `point` if the circle can get there, else at the node.
  [[nodiscard]] Vec2 EndPoint(Node node, Vec2 point) const;
  /// The nearest free node, in any region or in the one given, however far and whatever lies between.
  [[nodiscard]] std::optional<Node> NearestNode(Vec2 point, std::optional<std::uint32_t> region) const;

 private:
  template <class Accept>
  std::optional<Node> NearestWithin(Vec2 point, float reach, Accept accept) const;
  [[nodiscard]] float Reach() const;
  [[nodiscard]] bool Sees(Vec2 point, Node node) const;

  const Terrain& terrain_;
  const Layer& layer_;
  float radius_;
};

}  // namespace butai::nav::detail
