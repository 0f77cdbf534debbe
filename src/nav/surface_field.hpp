#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "butai/nav/surface_flow_field.hpp"
#include "flow_node.hpp"
#include "surface_lines.hpp"

namespace butai::nav::detail {

/// What a SurfaceFlowField holds: Dijkstra's algorithm outward from the goal, over buckets of cost.
class SurfaceField {
 public:
  // surface_flow_field.cpp
  PathStatus Start(const SurfaceData& data, Vec3 goal, const AgentProfile& agent);
  std::int64_t Advance(std::int64_t maxNodes);
  [[nodiscard]] bool IsComplete() const { return openCount_ == 0 && later_.empty(); }
  [[nodiscard]] Vec3 End() const { return endPoint_; }
  [[nodiscard]] std::size_t HeapBytes() const { return tiles_.HeapBytes(); }

  // surface_flow_sampling.cpp
  [[nodiscard]] std::optional<SurfaceFlow> Sample(const SurfaceData& data, Vec3 position) const;

 private:
  static_assert(FlowNode::kStraight == kSurfaceStraight && FlowNode::kDiagonal == kSurfaceDiagonal);
  // More buckets than the most expensive step can cross.
  static constexpr std::size_t kBuckets = 512;

  [[nodiscard]] std::uint64_t NodeAt(NodeId node) const { return tiles_.Read(TileOf(node), IndexOf(node)); }
  [[nodiscard]] std::uint64_t& WriteNode(NodeId node) {
    return tiles_.Write(TileOf(node), map_->FloorsOf(TileOf(node)).floors.size())[IndexOf(node)];
  }
  [[nodiscard]] std::uint64_t CostAt(NodeId node) const { return FlowNode::Cost(NodeAt(node)); }
  [[nodiscard]] bool IsFinal(NodeId node) const { return FlowNode::BucketOf(CostAt(node)) <= bucket_; }
  // The link that a cheapest route takes from this node, or null.
  [[nodiscard]] const LinkEdge* LinkTakenAt(NodeId node) const;

  void Settle(NodeId node);
  void Relax(NodeId node, std::uint64_t cost, int direction);
  void NextBucket();

  struct Advice {
    Place target;
    const LinkEdge* link = nullptr;
  };
  [[nodiscard]] Advice AdviseAt(Place place) const;
  [[nodiscard]] const LinkEdge* NearbyLink(Place place) const;
  [[nodiscard]] Advice Descend(Place place) const;

  std::shared_ptr<const AgentMap> map_;
  Place end_;
  Vec3 endPoint_{};
  FlowTiles tiles_;
  std::vector<std::vector<NodeId>> buckets_;
  // A heap of the nodes that a link has put past the last bucket, with their buckets.
  std::vector<std::pair<std::uint64_t, NodeId>> later_;
  std::uint64_t bucket_ = 0;
  std::size_t openCount_ = 0;
};

}  // namespace butai::nav::detail
