#pragma once

#include <vector>

#include "butai/level/grid.hpp"

namespace butai::level {

/// A rectangle of cells of one cost.
struct Block {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
  int cost = 0;
};

/// Covers each cell that doesn't cost 1 exactly once, with few blocks, in time that is linear in the cells.
std::vector<Block> MergeCells(const Grid& grid);

}  // namespace butai::level
