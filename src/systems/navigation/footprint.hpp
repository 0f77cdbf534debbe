#pragma once

#include <vector>

#include "butai/collision/shape.hpp"
#include "butai/nav/grid.hpp"

namespace butai::navigation {

/// The space above a map's cells in which a collider blocks them.
struct CellSpace {
  Vec3 origin{};
  float cellSize = 1;
  int width = 0;
  int height = 0;
  /// Heights above the origin.
  float bottom = 0;
  float top = 0;
};

/// Appends blocks that hold, once each, the cells that the shape overlaps. Touching an edge does not count.
void AddFootprint(const CellSpace& space, collision::Shape shape, std::vector<nav::CellRect>& blocks);

}  // namespace butai::navigation
