#include "navigation/walkable_ground.hpp"

#include "nav/surface_query.hpp"

namespace butai::navigation {

bool KeepsToWalkableGround(const MapView& map, const nav::AgentProfile& agent, Vec3 feet, Vec2 to, bool mayLeave) {
  if (map.surface != nullptr) return nav::detail::SurfaceQuery(*map.surface, agent).KeepsToFloor(feet, to);
  const nav::Cell next = nav::CellAt(map.ToCells(to));
  return map.grid->Cost(next) != nav::kWall || (mayLeave && !map.grid->Contains(next)) ||
         map.grid->Cost(nav::CellAt(map.ToCells(ToGround(feet)))) == nav::kWall;
}

std::optional<float> GroundHeightAt(const MapView& map, const nav::AgentProfile& agent, Vec3 feet) {
  return map.surface != nullptr ? nav::detail::SurfaceQuery(*map.surface, agent).FloorHeight(feet) : std::nullopt;
}

float RiseAhead(const MapView& map, const nav::AgentProfile& agent, Vec3 feet, Vec2 direction) {
  if (map.surface == nullptr) return 0;
  const float reach = agent.radius + map.surface->Options().cellSize / 2;
  return nav::detail::SurfaceQuery(*map.surface, agent).RiseToward(feet, ToGround(feet) + direction * reach);
}

}  // namespace butai::navigation
