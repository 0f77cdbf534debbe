#pragma once

#include "butai/nav/grid.hpp"

namespace butai::nav::detail {

/// Whether Cost is not kWall. It reads a bit and not a byte, and in open ground one for many cells, so it is quicker
/// for a pass that asks about cells all over a large grid.
bool IsFreeCell(const Grid& grid, Cell cell);

}  // namespace butai::nav::detail
