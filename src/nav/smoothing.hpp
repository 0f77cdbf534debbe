#pragma once

#include <vector>

#include "terrain.hpp"

namespace butai::nav::detail {

/// Cuts the corners of a route wherever the cut is clear and no dearer, and returns the cost saved.
double Smooth(const Terrain& terrain, float radius, std::vector<Vec2>& points);

}  // namespace butai::nav::detail
