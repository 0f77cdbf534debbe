// What `butai check` prints.
#pragma once

#include "butai/level/level.hpp"
#include "walkable_surface.hpp"

namespace butai::tool {

/// `walkable` is null unless the level has a mesh.
void PrintLevelAsJson(const level::Level& level, const WalkableSurface* walkable);
void PrintLevelForPeople(const level::Level& level, const WalkableSurface* walkable);

}  // namespace butai::tool
