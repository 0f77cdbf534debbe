#pragma once

#include <algorithm>
#include <vector>

#include "butai/stage/agent.hpp"
#include "route_query.hpp"

namespace butai::detail {

// The maps as they are in this tick.
struct MapTable {
  // Both are parallel to the state's maps. The second has the map on which an agent that names each one walks.
  std::vector<navigation::MapView> views;
  std::vector<std::uint16_t> walkedOn;
  std::uint16_t firstSurface = AgentSteerTarget::kNoMap;
  bool hasLinks = false;
};

inline std::uint32_t KeyOfGoal(const AgentGoal& goal, bool isOnSurface) {
  if (goal.target.id != 0) return goal.target.id;
  std::uint64_t hash = navigation::HashOfPoint(ToGround(goal.point));
  if (isOnSurface) hash += navigation::HashOfPoint({goal.point.y, 0});
  return static_cast<std::uint32_t>(hash) | 0x80000000U;
}

struct MapLookup {
  const std::vector<ObjectKey>& keys;  // The state's maps.
  const MapTable& table;

  [[nodiscard]] std::uint32_t KeyOfGoal(const AgentGoal& goal, std::uint16_t map) const {
    if (goal.target.id != 0) return goal.target.id;
    return detail::KeyOfGoal(goal, map != AgentSteerTarget::kNoMap && table.views[map].surface != nullptr);
  }

  // As MapOf.
  [[nodiscard]] std::uint16_t MapIndexOf(const Agent& agent) const {
    const std::uint32_t id = agent.surface.IsNull() ? agent.map.Id() : agent.surface.Id();
    if (id == 0) return table.firstSurface;
    const auto at = std::partition_point(keys.begin(), keys.end(), [id](ObjectKey map) { return map.id < id; });
    return at != keys.end() && at->id == id ? table.walkedOn[at - keys.begin()] : AgentSteerTarget::kNoMap;
  }
};

}  // namespace butai::detail
