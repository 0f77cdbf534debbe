// Tells the crowd where an agent may be pushed or swerve to.
#pragma once

#include <optional>

#include "nav/free_cell.hpp"
#include "navigation/map_view.hpp"

namespace butai::navigation {

/// A step needs no test if (point - origin) * scale + offset rounds down to the same at both its ends, along each axis.
/// Most steps do.
struct CellRounding {
  Vec2 origin;
  float scale;
  float offset;
};
inline CellRounding CellRoundingOf(const MapView& map) {
  if (map.surface == nullptr) return {map.origin, map.cellsPerMetre, 0};
  // A surface rounds points to a 64th of a cell, and its cells have their centres at whole numbers.
  return {Vec2(0), map.cellsPerMetre * kSurfaceCellsPerUnit, 0.5f + 1.0f / 128};
}

/// Nor does a step that ends in a free cell of a cell map. Points are in metres.
inline bool IsFreeCell(const MapView& map, Vec2 point) {
  return map.surface == nullptr && nav::detail::IsFreeCell(*map.grid, nav::CellAt(map.ToCells(point)));
}

/// False if a step takes an agent's centre from walkable ground to where it could fall, or into what is blocked.
/// `mayLeave` lets it go over the edge of a cell map.
bool KeepsToWalkableGround(const MapView& map, const nav::AgentProfile& agent, Vec3 feet, Vec2 to, bool mayLeave);

/// The height of the surface under the feet. Empty on a cell map, which says nothing of heights.
std::optional<float> GroundHeightAt(const MapView& map, const nav::AgentProfile& agent, Vec3 feet);

/// How much higher than the feet the surface is walkable within the agent's reach in a direction. 0 on a cell map.
float RiseAhead(const MapView& map, const nav::AgentProfile& agent, Vec3 feet, Vec2 direction);

}  // namespace butai::navigation
