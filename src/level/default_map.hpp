// The cell map of a level whose game doesn't describe one.
#pragma once

#include <span>

#include "butai/level/level.hpp"
#include "butai/nav/surface.hpp"
#include "butai/stage/cell_area.hpp"
#include "pieces.hpp"

namespace butai::level {

/// As a Body's. A modelled floor is seldom flat, or exactly at the map's height.
inline constexpr float kMeshStepHeight = 0.3f;

/// Cells of 1 m at y = 0, under all the objects. Throws InputError if that takes too many.
CellMapOptions MapAroundObjects(const Level& level);

/// Finer cells under the pieces too. With `ground`, they are at the height where most of the objects stand on it.
CellMapOptions MapAroundPieces(const Level& level, std::span<const collision::Aabb> pieces,
                               const collision::TriangleMesh* ground);

/// The default options, with larger cells if the pieces are too wide to bake quickly.
nav::SurfaceOptions SurfaceAroundPieces(std::span<const collision::Aabb> pieces);

}  // namespace butai::level
