// Builds a flow field on a surface. surface_flow_sampling.cpp reads it.
#include "butai/nav/surface_flow_field.hpp"

#include <algorithm>
#include <bit>
#include <functional>

#include "surface_field.hpp"
#include "surface_locator.hpp"

namespace butai::nav {
namespace detail {

PathStatus SurfaceField::Start(const SurfaceData& data, Vec3 goal, const AgentProfile& agent) {
  constexpr float kGoalSnapDistance = 1;
  map_ = data.GetAgentMap(agent);
  tiles_.Reset(map_->Layout().TileCount());
  buckets_.resize(kBuckets);
  for (std::vector<NodeId>& bucket : buckets_) bucket.clear();
  later_.clear();
  bucket_ = openCount_ = 0;
  endPoint_ = goal;
  end_ = SurfaceLocator(*map_).Snap(goal, kGoalSnapDistance);
  if (!end_.IsValid()) {
    const bool isInside = collision::Overlaps(collision::Expand(data.Bounds(), kGoalSnapDistance), {goal, goal});
    return isInside ? PathStatus::GoalBlocked : PathStatus::OutOfBounds;
  }
  endPoint_ = ToWorld(*map_, end_);
  Relax(end_.node, 0, 0);
  return PathStatus::Found;
}

// `direction` leads from the node toward the goal.
inline void SurfaceField::Relax(NodeId node, std::uint64_t cost, int direction) {
  const std::uint64_t oldCost = CostAt(node);
  if (cost >= oldCost) return;
  WriteNode(node) = FlowNode::Pack(cost, 0, direction * FlowNode::kHeadingsPerDirection);
  const std::uint64_t bucket = FlowNode::BucketOf(cost);
  if (FlowNode::BucketOf(oldCost) == bucket) return;
  if (bucket - bucket_ < kBuckets) {
    buckets_[bucket % kBuckets].push_back(node);
    ++openCount_;
  } else {
    later_.emplace_back(bucket, node);
    std::ranges::push_heap(later_, std::greater());
  }
}

const LinkEdge* SurfaceField::LinkTakenAt(NodeId node) const {
  if (!map_->StateOf(node).Is(NodeState::kLinkEnd)) return nullptr;
  for (const LinkEdge& link : map_->LinksFrom(node)) {
    if (CostAt(link.to) + link.cost == CostAt(node)) return &link;
  }
  return nullptr;
}

inline void SurfaceField::Settle(NodeId node) {
  const AgentMap& map = *map_;
  const NodeState& state = map.StateOf(node);
  std::uint64_t& flow = WriteNode(node);
  const std::uint64_t cost = FlowNode::Cost(flow);
  unsigned moves = state.moves;
  if (cost != 0 && LinkTakenAt(node) == nullptr) {
    const auto direction = static_cast<int>(FlowNode::Heading(flow) / FlowNode::kHeadingsPerDirection);
    const unsigned count = FlowNode::Count(NodeAt(map.After(node, direction)));
    flow = FlowNode::Pack(cost, count, FlowNode::Heading(flow));
    for (const int side : {-1, 1}) {
      if (!Has(moves, Turn(direction, side))) continue;
      const NodeId other = map.After(node, Turn(direction, side));
      const std::uint64_t ground = state.Is(NodeState::kMixed) ? map.StateOf(other).cost : state.cost;
      if (CostAt(other) + FlowNode::StepCost(direction + 1) * ground != cost) continue;
      flow = BlendHeadings(cost, direction, count, side, FlowNode::Count(NodeAt(other)));
      break;
    }
    if (!state.Is(NodeState::kFullStop)) moves = kCanonicalMoves[Turn(direction, 4)][moves];
  }
  for (; moves != 0; moves &= moves - 1) {
    const int direction = std::countr_zero(moves);
    Relax(map.After(node, direction), cost + FlowNode::StepCost(direction) * state.cost, Turn(direction, 4));
  }
  if (!state.Is(NodeState::kLinkEnd)) return;
  for (const LinkEdge& link : map.LinksTo(node)) Relax(link.from, cost + link.cost, 0);
}

void SurfaceField::NextBucket() {
  bucket_ = openCount_ == 0 ? later_.front().first : bucket_ + 1;
  while (!later_.empty() && later_.front().first - bucket_ < kBuckets) {
    buckets_[later_.front().first % kBuckets].push_back(later_.front().second);
    ++openCount_;
    std::ranges::pop_heap(later_, std::greater());
    later_.pop_back();
  }
}

std::int64_t SurfaceField::Advance(std::int64_t maxNodes) {
  std::int64_t settled = 0;
  while (!IsComplete() && settled < maxNodes) {
    std::vector<NodeId>& bucket = buckets_[bucket_ % kBuckets];
    if (bucket.empty()) {
      NextBucket();
      continue;
    }
    const NodeId node = bucket.back();
    bucket.pop_back();
    --openCount_;
    // Skip a stale entry: the node was queued again at a lower cost.
    if (FlowNode::BucketOf(CostAt(node)) < bucket_) continue;
    Settle(node);
    ++settled;
  }
  return settled;
}

}  // namespace detail

SurfaceFlowField::SurfaceFlowField() : field_(std::make_unique<detail::SurfaceField>()) {}

SurfaceFlowField::SurfaceFlowField(const SurfaceFlowField& other)
    : field_(std::make_unique<detail::SurfaceField>(*other.field_)) {}

SurfaceFlowField& SurfaceFlowField::operator=(const SurfaceFlowField& other) {
  if (this != &other) *this = SurfaceFlowField(other);
  return *this;
}

SurfaceFlowField::SurfaceFlowField(SurfaceFlowField&& other) noexcept = default;
SurfaceFlowField& SurfaceFlowField::operator=(SurfaceFlowField&& other) noexcept = default;
SurfaceFlowField::~SurfaceFlowField() = default;

PathStatus SurfaceFlowField::Start(const Surface& surface, Vec3 goal, const AgentProfile& agent) {
  return field_->Start(detail::SurfaceData::Of(surface), goal, agent);
}

std::int64_t SurfaceFlowField::Advance(std::int64_t maxNodes) { return field_->Advance(maxNodes); }

PathStatus SurfaceFlowField::Build(const Surface& surface, Vec3 goal, const AgentProfile& agent) {
  const PathStatus status = Start(surface, goal, agent);
  Advance();
  return status;
}

bool SurfaceFlowField::IsComplete() const { return field_->IsComplete(); }
std::size_t SurfaceFlowField::HeapBytes() const { return field_->HeapBytes(); }
Vec3 SurfaceFlowField::End() const { return field_->End(); }

std::optional<SurfaceFlow> SurfaceFlowField::Sample(const Surface& surface, Vec3 position) const {
  return field_->Sample(detail::SurfaceData::Of(surface), position);
}

}  // namespace butai::nav
