#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "butai/core/input_error.hpp"
#include "butai/nav/grid.hpp"

namespace butai::level {

using nav::kWall;

/// One of the things that a grid's cells can hold.
struct GridValue {
  /// As the file has it: a cell's text, a map's character, Tiled's global tile ID or LDtk's number.
  std::string text{};
  /// The tile's class in Tiled, or the value's identifier in LDtk. Often empty.
  std::string name{};
  int cost = 1;
  /// The first cell that holds it.
  SourcePosition where{};
};

/// Cells of one metre. Column x runs along world X, and row y along world Z.
struct Grid {
  int width = 0;
  int height = 0;
  /// The (x, z) of the first cell's outer corner: zero, except for infinite maps and layers with an offset.
  Vec2 origin{};
  /// Each value that some cell holds.
  std::vector<GridValue> values{};
  /// For each cell, row by row, an index into `values`.
  std::vector<std::uint16_t> cells{};

  /// The cell must be in the grid.
  [[nodiscard]] const GridValue& At(int x, int y) const;
  /// kWall outside the grid.
  [[nodiscard]] int Cost(int x, int y) const {
    const bool inside = x >= 0 && y >= 0 && x < width && y < height;
    return inside ? values[cells[static_cast<std::size_t>(y) * width + x]].cost : kWall;
  }
  /// Every cell's cost, row by row, as nav::Grid takes them.
  [[nodiscard]] std::vector<int> Costs() const;
  /// The middle of a cell, on the floor.
  [[nodiscard]] Vec3 CenterOf(int x, int y) const {
    return FromGround(origin + Vec2{static_cast<float>(x) + 0.5f, static_cast<float>(y) + 0.5f});
  }
};

}  // namespace butai::level
