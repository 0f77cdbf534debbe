// How an agent reads a flow field on a surface.
#include <algorithm>

#include "surface_field.hpp"
#include "surface_locator.hpp"

namespace butai::nav::detail {
namespace {

// A sample leads this many cells on.
constexpr int kSampleCells = 4;
// A line along the heading must save at least this part of what it costs.
constexpr float kMinSampleGain = 0.85f;
// An agent takes a link that starts within the first number of cells, if that costs at most the second number more than
// the cheapest route. So a crowd spreads along a ledge, and doesn't queue for its best link.
constexpr int kNearbyLinkCells = 4;
constexpr std::uint64_t kNearbyLinkSlack = 8;

}  // namespace

const LinkEdge* SurfaceField::NearbyLink(Place place) const {
  const AgentMap& map = *map_;
  const Node cell = CellOfPoint(place.at);
  const std::uint64_t cost = CostAt(place.node);
  const LinkEdge* nearest = nullptr;
  float best = kNearbyLinkCells * kPointUnits;
  map.Layout().ForEachTileIn(Block{cell, cell}.Grown(kNearbyLinkCells), [&](std::size_t tile) {
    for (const LinkEdge& link : map.LedgeLinksOf(tile)) {
      const Place start = PlaceOf(map, link.from);
      const float distance = PointDistance(start.at, place.at);
      if (distance >= best || !IsFinal(link.to)) continue;
      // It must gain much of what it costs, so that nobody jumps where a few steps would do.
      const bool isWorthIt = CostAt(link.to) + link.cost / 2 < cost &&
                             CostAt(link.to) + link.cost <= cost + kNearbyLinkSlack * kSurfaceStraight;
      if (!isWorthIt || !IsClearTo(map, place, start)) continue;
      best = distance;
      nearest = &link;
    }
  });
  return nearest;
}

// Follows the field node by node, and heads for the furthest that is in sight.
SurfaceField::Advice SurfaceField::Descend(Place place) const {
  const AgentMap& map = *map_;
  Advice advice{PlaceOf(map, place.node), LinkTakenAt(place.node)};
  NodeId node = place.node;
  for (int step = 0; step < kSampleCells && advice.link == nullptr && CostAt(node) != 0; ++step) {
    // The nearer of the two directions that the heading mixes.
    const unsigned heading = FlowNode::Heading(NodeAt(node)) + FlowNode::kHeadingsPerDirection / 2;
    node = map.After(node, static_cast<int>(heading / FlowNode::kHeadingsPerDirection % 8));
    const Place next = PlaceOf(map, node);
    if (!IsClearTo(map, place, next)) break;
    advice = {next, LinkTakenAt(node)};
    if (map.StateOf(node).cost != map.StateOf(place.node).cost) break;
  }
  return advice;
}

SurfaceField::Advice SurfaceField::AdviseAt(Place place) const {
  const AgentMap& map = *map_;
  const std::uint64_t cost = CostAt(place.node);
  const std::uint64_t ground = map.StateOf(place.node).cost;
  const auto isNoDearer = [&](Node to, float limit) {
    return map.IsUniform() || SurfaceLineCost(map, place, to) <= limit * map.CellSize() / kSurfaceStraight;
  };
  if (cost == 0 || (cost <= kSampleCells * kSurfaceDiagonal * ground && IsClearTo(map, place, end_) &&
                    isNoDearer(end_.at, static_cast<float>(cost + kSurfaceDiagonal * ground)))) {
    return {end_};
  }
  if (const LinkEdge* link = LinkTakenAt(place.node)) return {PlaceOf(map, place.node), link};
  if (const LinkEdge* link = map.Links().empty() ? nullptr : NearbyLink(place)) return {PlaceOf(map, link->from), link};

  // Keeping its offset from the node keeps a crowd spread out.
  const Heading& heading = kHeadings[FlowNode::Heading(NodeAt(place.node))];
  constexpr float kReach = kSampleCells * kPointUnits;
  const Node ahead{place.at.x + static_cast<int>(heading.x * kReach),
                   place.at.y + static_cast<int>(heading.y * kReach)};
  if (const NodeId node = WalkClear(map, place, ahead); node != kNoNode && CostAt(node) < cost) {
    const auto gain = static_cast<float>(cost - CostAt(node));
    const auto steps = static_cast<float>(SurfaceOctile(CellOfPoint(place.at), CellOfPoint(ahead)) * ground);
    if (gain >= kMinSampleGain * steps && isNoDearer(ahead, gain / kMinSampleGain)) return {{node, ahead}};
  }
  return Descend(place);
}

std::optional<SurfaceFlow> SurfaceField::Sample(const SurfaceData& data, Vec3 position) const {
  if (!end_.IsValid()) return std::nullopt;
  const AgentMap& map = *map_;
  const SurfaceLocator locator(map);
  const NodeId floor = locator.FloorUnder(position);
  if (floor == kNoNode) return std::nullopt;
  const float range = static_cast<float>(map.Key().Cells() + 2) * map.CellSize();
  const NodeId node = locator.NearestJoined(floor, position, range, kAnyNode);
  if (node == kNoNode || !IsFinal(node)) return std::nullopt;
  const Place place = locator.PlaceNear(position, node);
  const Advice advice = AdviseAt(place);
  SurfaceFlow flow{ToWorld(map, advice.target), static_cast<float>(CostAt(node)) * (map.CellSize() / kSurfaceStraight)};
  if (advice.link != nullptr) flow.link = map.StepOf(*advice.link);

  const AgentMap& now = *data.GetAgentMap(map.Key());
  if (&now == &map) return flow;
  const SurfaceLocator current(now);
  const Place from = current.ExactPlace(ToWorld(map, place));
  const Place to = current.ExactPlace(flow.target);
  if (!from.IsValid() || !to.IsValid() || !now.IsFree(to.node) || WalkNearlyClear(now, from, to.at) != to.node)
    return std::nullopt;
  return !flow.link || current.FindLink(flow.link->from, flow.link->to) != nullptr ? std::optional(flow) : std::nullopt;
}

}  // namespace butai::nav::detail
