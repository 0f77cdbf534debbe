// Tells the crowd where an agent may be pushed or swerve to.
#pragma once

#include <optional>

#include "navigation/map_view.hpp"

namespace butai::navigation {

/// Most steps stay within one cell, and need no more tests. Points are in metres.
inline bool IsInOneCell(const MapView& map, Vec2 from, Vec2 to) {
  if (map.surface == nullptr) return nav::CellAt(map.ToCells(from)) == nav::CellAt(map.ToCells(to));
  // A surface rounds points to a 64th of a cell, and its cells have their centres at whole numbers.
  constexpr float kRounding = 0.5f + 1.0f / 128;
  const float scale = map.cellsPerMetre * kSurfaceCellsPerUnit;
  return nav::CellAt(from * scale + kRounding) == nav::CellAt(to * scale + kRounding);
}

/// False if a step takes an agent's centre from walkable ground to where it could fall, or into what is blocked.
/// `mayLeave` lets it go over the edge of a cell map.
bool KeepsToWalkableGround(const MapView& map, const nav::AgentProfile& agent, Vec3 feet, Vec2 to, bool mayLeave);

/// The height of the surface under the feet. Empty on a cell map, which says nothing of heights.
std::optional<float> GroundHeightAt(const MapView& map, const nav::AgentProfile& agent, Vec3 feet);

/// How much higher than the feet the surface is walkable within the agent's reach in a direction. 0 on a cell map.
float RiseAhead(const MapView& map, const nav::AgentProfile& agent, Vec3 feet, Vec2 direction);

}  // namespace butai::navigation
