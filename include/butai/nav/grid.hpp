// Everything here is in cell units: cell (x, y) covers [x, x + 1) by [y, y + 1), and all outside the grid is wall.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "butai/math/vector.hpp"

namespace butai::nav {

/// The cost of a cell that cannot be entered. Other costs run from 1 to kMaxCost.
inline constexpr int kWall = -1;
inline constexpr int kMaxCost = 255;
/// The most cells that a grid may have on a side.
inline constexpr int kMaxSide = 8192;

/// A column and a row.
struct Cell {
  int x = 0;
  int y = 0;
  friend bool operator==(Cell, Cell) = default;
};

/// A block of cells, from its lowest column and row.
struct CellRect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

/// The cell that holds a point. Rounds down; NaN and huge values give a cell that is outside every grid.
inline Cell CellAt(Vec2 point) {
  const auto roundDown = [](float value) {
    constexpr float kLimit = 1 << 30;
    const float bounded = value > -kLimit ? (value < kLimit ? value : kLimit) : -kLimit;
    const int whole = static_cast<int>(bounded);
    return whole - static_cast<int>(static_cast<float>(whole) > bounded);
  };
  return {roundDown(point.x), roundDown(point.y)};
}

/// The middle of a cell.
inline Vec2 CenterOf(Cell cell) { return {static_cast<float>(cell.x) + 0.5f, static_cast<float>(cell.y) + 0.5f}; }

namespace detail {
class GridState;
}

/// A map of costs, for agents of any radius. Answers depend only on what the cells hold now.
/// Any number of threads may use a grid that none is editing. Edits are cheap: the next query updates the tables.
/// So is a copy, which shares the cells; it gets tables of its own when it is first used.
class Grid {
 public:
  /// A grid of one free cell.
  Grid() : Grid(1, 1) {}
  /// Every cell starts with `cost`.
  Grid(int width, int height, int cost = 1);
  /// Takes a cost for each cell, row by row.
  Grid(int width, int height, std::span<const int> costs);
  Grid(const Grid& other);
  Grid(Grid&& other) noexcept;
  Grid& operator=(const Grid& other);
  Grid& operator=(Grid&& other) noexcept;
  ~Grid();

  [[nodiscard]] int Width() const { return width_; }
  [[nodiscard]] int Height() const { return height_; }
  [[nodiscard]] bool Contains(Cell cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.x < width_ && cell.y < height_;
  }
  /// What it costs to enter the cell: kWall for a wall, under an obstacle, and outside.
  [[nodiscard]] int Cost(Cell cell) const;
  /// True if all free cells cost the same, so that a clear straight line is always the cheapest route.
  [[nodiscard]] bool IsUniform() const;
  /// Rises with each edit that changes the Cost of some cell.
  [[nodiscard]] std::uint64_t Revision() const;

  /// Sets the ground's cost, which an obstacle hides but does not erase. The cell must be in the grid.
  void SetCost(Cell cell, int cost);
  /// Sets one cost for the part of `area` that is in the grid.
  void Fill(CellRect area, int cost);
  /// Sets a cost for each cell of `area`, row by row. What lies outside the grid is dropped.
  void SetCosts(CellRect area, std::span<const int> costs);

  /// Obstacles are counted: a cell is a wall until each one added has been removed. Cells outside are ignored.
  void AddObstacle(CellRect area);
  void AddObstacle(std::span<const Cell> cells);
  void RemoveObstacle(CellRect area);
  void RemoveObstacle(std::span<const Cell> cells);

  /// True if a circle can slide from one point to the other, with a tolerance of 0.001 cells. Symmetric.
  /// Radius 0 is line of sight, which no wall's corner may touch.
  [[nodiscard]] bool IsClear(Vec2 from, Vec2 to, float radius = 0) const;
  /// The length of the line within each cell times that cell's cost, summed. Infinite with no line of sight.
  [[nodiscard]] float LineCost(Vec2 from, Vec2 to) const;
  /// True if FindPath would answer Found. Does no search.
  [[nodiscard]] bool IsReachable(Vec2 from, Vec2 to, float radius = 0) const;
  /// `point` if the circle fits there; else the nearest place that routes use, in sight of `point` if one is close.
  /// It takes an agent out of a wall. Empty if the circle fits nowhere or the point is not finite.
  [[nodiscard]] std::optional<Vec2> FindNearestFree(Vec2 point, float radius = 0) const;
  /// `to` if it is reachable and the circle fits there; else the nearest place that is. Does no search.
  /// Empty if `from` is blocked or `to` is not finite.
  [[nodiscard]] std::optional<Vec2> FindNearestReachable(Vec2 from, Vec2 to, float radius = 0) const;

  /// Builds or updates the tables for a radius now, which its next query would otherwise do.
  void Prepare(float radius = 0) const;

 private:
  friend class detail::GridState;

  int width_;
  int height_;
  std::unique_ptr<detail::GridState> state_;
};

}  // namespace butai::nav
