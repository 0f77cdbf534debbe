#include "game_links.hpp"

#include <algorithm>

#include "ledge_links.hpp"
#include "surface_locator.hpp"

namespace butai::nav::detail {
namespace {

// A link's end goes to the nearest free place within this distance and the agent's radius.
constexpr float kLinkSnapDistance = 1;

// Whether an obstacle, such as a trapdoor, lies over a node and below the height `head`.
bool IsUnderObstacle(const AgentMap& map, NodeId node, Height head) {
  const TileEdits* edits = map.EditsOf(TileOf(node));
  if (edits == nullptr) return false;
  const auto isOver = [&](const SolidSpan& span) {
    return span.bottom > map.FloorOf(node).height && span.bottom < head;
  };
  const std::uint32_t column = map.FloorOf(node).column;
  return std::ranges::any_of(std::ranges::equal_range(edits->obstacles, column, {}, &ObstacleSpan::column), isOver,
                             &ObstacleSpan::span);
}

// Whether the agent can rise from a node until its head is at that height.
bool HasRoomToClimb(const AgentMap& map, NodeId node, Height head) {
  const Node middle = map.CellOf(node);
  const Height standing = map.FloorOf(node).height + map.Key().height;
  const int cells = map.Key().Cells();
  const auto gap = [](int offset) { return std::max(std::abs(offset) * kCellUnits - kCellUnits / 2, 0); };
  for (int y = -cells; y <= cells; ++y) {
    for (int x = -cells; x <= cells; ++x) {
      if (gap(x) * gap(x) + gap(y) * gap(y) >= map.Key().radius * map.Key().radius) continue;
      for (auto [other, last] = map.NodesAt({middle.x + x, middle.y + y}); other != last; ++other) {
        const Height ceiling = map.FloorOf(other).ceiling;
        if (ceiling < head && ceiling + map.Layout().step >= standing) return false;
      }
    }
  }
  return true;
}

// Moves the foot of a ladder out from under an overhang. It becomes kNoNode if there is no way up.
void ClearLadderFoot(const AgentMap& map, NodeId& foot, NodeId top, float range) {
  const Height head = map.FloorOf(top).height + map.Key().height;
  const auto hasRoom = [&](NodeId node) { return HasRoomToClimb(map, node, head); };
  if (IsUnderObstacle(map, foot, head)) {
    foot = kNoNode;
  } else {
    foot = SurfaceLocator(map).NearestJoined(foot, map.PositionOf(foot), range, hasRoom);
  }
}

}  // namespace

void AddGameLink(const AgentMap& map, const GameLink& added, std::vector<LinkEdge>& edges) {
  const Link& link = added.link;
  if (!added.isEnabled || !map.Key().links.Has(link.kind)) return;
  const SurfaceLocator locator(map);
  const float range = kLinkSnapDistance + static_cast<float>(map.Key().radius) / kCellUnits * map.CellSize();
  // A link whose end is under an obstacle is shut, and must not move to either side of it.
  const auto endAt = [&](Vec3 point) {
    const NodeId floor = locator.FloorUnder(point);
    return floor != kNoNode && map.StateOf(floor).Is(NodeState::kCovered) ? kNoNode : locator.Snap(point, range).node;
  };
  NodeId from = endAt(link.from);
  NodeId to = endAt(link.to);
  if (from == kNoNode || to == kNoNode) return;
  if (link.kind == LinkKind::Ladder) {
    map.FloorOf(from).height < map.FloorOf(to).height ? ClearLadderFoot(map, from, to, range)
                                                      : ClearLadderFoot(map, to, from, range);
  }
  if (from == kNoNode || to == kNoNode || from == to) return;
  const float length = link.kind == LinkKind::Teleport ? 0 : Distance(map.PositionOf(from), map.PositionOf(to));
  const std::uint32_t cost = LinkCostOf(link.cost > 0 ? link.cost : length, map.Layout());
  edges.push_back({from, to, cost, added.id, link.kind});
  if (link.twoWay && link.kind != LinkKind::Drop) edges.push_back({to, from, cost, added.id, link.kind});
}

}  // namespace butai::nav::detail
