// Slow, plain answers to check the library against, and maps to ask about. It uses nothing of Grid but Cost.
#pragma once

#include <initializer_list>
#include <limits>
#include <string_view>
#include <vector>

#include "butai/math/random.hpp"
#include "butai/nav_surface.hpp"

namespace butai::nav::test {

inline constexpr double kNoRoute = std::numeric_limits<double>::infinity();

/// '#' is a wall, a digit is a cost, and anything else costs 1.
Grid Draw(std::initializer_list<std::string_view> rows);
/// Scattered cells, blocks and long walls; with `weighted`, of many costs too.
Grid RandomGrid(Random& random, int width, int height, bool weighted);
void EditRandomly(Random& random, Grid& grid, bool weighted);
Cell RandomCell(Random& random, const Grid& grid);
Vec2 RandomPoint(Random& random, const Grid& grid);
/// A new grid with the same costs and no history.
Grid Rebuild(const Grid& grid);
/// A grid with a cell for each square of `span` cells: how an agent that wide sees the map.
Grid Erode(const Grid& grid, int span);

/// Dijkstra's algorithm: the cost from `origin` to every cell, row by row, or with `toward` the other way.
std::vector<double> CheapestCosts(const Grid& grid, Cell origin, bool toward = false);
/// The cost of cell centres joined by straight or diagonal runs; kNoRoute if a step breaks the rules.
double CostOfSteps(const Grid& grid, const std::vector<Vec2>& points);
/// The least distance from a segment to any wall or to the outside, if it is under `limit`; else `limit`.
double Clearance(const Grid& grid, Vec2 from, Vec2 to, double limit);
/// Length times cost along the points, by many small steps.
double SampledCost(const Grid& grid, const std::vector<Vec2>& points);

}  // namespace butai::nav::test
