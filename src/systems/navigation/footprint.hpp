#pragma once

#include <span>
#include <vector>

#include "butai/collision/shape.hpp"
#include "butai/nav/grid.hpp"
#include "butai/stage/cell_area.hpp"

namespace butai::navigation {

/// An overlap thinner than this, in cells, is only a touch with a rounding error.
inline constexpr float kOverlapTolerance = 0.002f;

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
/// The same for the cells that a mesh's triangles cross. One on the line between two cells blocks that behind it.
void AddFootprint(const CellSpace& space, const detail::BlockingMesh& mesh, std::vector<nav::CellRect>& blocks);
/// The same for the cells that are not wholly over something to stand on, within a step of the map's height.
void AddCellsWithoutFloor(const CellSpace& space, std::span<const detail::OwnedBlocker> blockers,
                          std::vector<nav::CellRect>& blocks);

}  // namespace butai::navigation
