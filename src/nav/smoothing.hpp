#pragma once

#include <vector>

#include "grid_data.hpp"

namespace butai::nav::detail {

/// Cuts the corners of a route wherever the cut is clear and costs no more, and returns the cost saved.
double Smooth(const GridData& data, float radius, std::vector<Vec2>& points);

}  // namespace butai::nav::detail
