// Straight lines across the cells.
#pragma once

#include "grid_data.hpp"

namespace butai::nav::detail {

/// How far a circle may overlap a wall and still count as clear, so that touching one is never a matter of rounding.
inline constexpr float kClearanceTolerance = 1e-3f;

/// As Grid::IsClear.
bool IsClear(const GridData& data, Vec2 from, Vec2 to, float radius);
/// As Grid::LineCost, for a line that is known to be clear.
double LineCost(const GridData& data, Vec2 from, Vec2 to);
double LineLength(Vec2 from, Vec2 to);

}  // namespace butai::nav::detail
