// A cell map or a surface, as it is in this tick.
#pragma once

#include <cstdint>

#include "butai/nav/grid.hpp"
#include "butai/nav/surface.hpp"

namespace butai {
class CellArea;
}

namespace butai::navigation {

/// Navigation counts lengths in a map's own units, which it calls cells. On a surface, one is this many of its cells.
inline constexpr float kSurfaceCellsPerUnit = 4;
/// A node of a search on a surface takes about as long as this many on a grid, in which the budgets are counted.
inline constexpr std::int64_t kWorkPerSurfaceNode = 4;

struct MapView {
  /// Names the map and its place. It is never 0, and changes when the map moves.
  std::uint64_t key = 0;
  /// One of these two is set.
  const nav::Grid* grid = nullptr;
  const nav::Surface* surface = nullptr;
  /// The rest of a cell map.
  const CellArea* area = nullptr;
  std::uint32_t revision = 0;
  /// Of a cell map. A surface has no edge.
  Vec2 size{};
  /// In metres.
  Vec2 origin{};
  float cellSize = 1;
  float cellsPerMetre = 1;
  /// The corners of what has changed since the last tick; `changedLow` is above `changedHigh` if nothing has.
  Vec2 changedLow{1e9f, 1e9f};
  Vec2 changedHigh{-1e9f, -1e9f};

  [[nodiscard]] Vec2 ToCells(Vec2 metres) const { return (metres - origin) * cellsPerMetre; }
  [[nodiscard]] Vec2 ToMetres(Vec2 cells) const { return origin + cells * cellSize; }
  [[nodiscard]] bool Contains(Vec2 point) const {
    return (point.x >= 0 && point.y >= 0 && point.x < size.x && point.y < size.y) || surface != nullptr;
  }
  [[nodiscard]] bool HasChangedNear(Vec2 point, float range) const {
    return point.x + range >= changedLow.x && point.x - range <= changedHigh.x && point.y + range >= changedLow.y &&
           point.y - range <= changedHigh.y;
  }
};

}  // namespace butai::navigation
