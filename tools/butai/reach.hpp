// The part of a walkable surface that an agent can get to.
#pragma once

#include <cstdint>
#include <set>

#include "walkable_surface.hpp"

namespace butai::tool {

/// The regions, as in nav::SurfaceCell, that can be reached from a point by walking and by links.
std::set<std::uint32_t> RegionsReachedFrom(const WalkableSurface& walkable, Vec3 start);

}  // namespace butai::tool
