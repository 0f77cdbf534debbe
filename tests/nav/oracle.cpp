#include "oracle.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <queue>
#include <utility>

namespace butai::nav::test {
namespace {

int RandomCost(Random& random, bool weighted) {
  if (random.Chance(0.5f)) return kWall;
  if (!weighted) return 1;
  return random.Chance(0.1f) ? random.Int(1, kMaxCost) : random.Int(1, 4);
}

CellRect RandomArea(Random& random, const Grid& grid) {
  const Cell corner = RandomCell(random, grid);
  CellRect area{corner.x - 1, corner.y - 1, 1, 1};
  const int kind = random.Int(0, 3);
  if (kind != 0) area.width = random.Int(1, kind == 1 ? grid.Width() : 8);
  if (kind != 1) area.height = random.Int(1, kind == 0 ? grid.Height() : 8);
  return area;
}

double StepCost(const Grid& grid, Cell from, Cell to) {
  for (const Cell cell : {from, to, Cell{from.x, to.y}, Cell{to.x, from.y}}) {
    if (grid.Cost(cell) == kWall) return kNoRoute;
  }
  return grid.Cost(to) * (from.x != to.x && from.y != to.y ? std::sqrt(2.0) : 1.0);
}

// The distance to a square is convex along a segment, so a ternary search finds its least.
double DistanceToCell(Vec2 from, Vec2 to, Cell cell) {
  const auto at = [&](double t) {
    const double x = std::max(std::abs(from.x + (double{to.x} - from.x) * t - cell.x - 0.5) - 0.5, 0.0);
    const double y = std::max(std::abs(from.y + (double{to.y} - from.y) * t - cell.y - 0.5) - 0.5, 0.0);
    return x * x + y * y;
  };
  double low = 0;
  double high = 1;
  for (int round = 0; round < 40; ++round) {
    const double third = (high - low) / 3;
    if (at(low + third) < at(high - third)) {
      high -= third;
    } else {
      low += third;
    }
  }
  return std::sqrt(at(low));
}

}  // namespace

Grid Draw(std::initializer_list<std::string_view> rows) {
  std::vector<int> costs;
  for (const std::string_view row : rows) {
    for (const char c : row) costs.push_back(c == '#' ? kWall : c >= '1' && c <= '9' ? c - '0' : 1);
  }
  return {static_cast<int>(rows.begin()->size()), static_cast<int>(rows.size()), costs};
}

Grid RandomGrid(Random& random, int width, int height, bool weighted) {
  Grid grid(width, height);
  for (int count = random.Int(0, width * height / 60); count > 0; --count) EditRandomly(random, grid, weighted);
  const int scattered = random.Chance(0.5f) ? 0 : random.Int(0, width * height / 2);
  for (int i = 0; i < scattered; ++i) {
    const Cell cell = RandomCell(random, grid);
    grid.SetCost(cell, RandomCost(random, weighted));
  }
  return grid;
}

void EditRandomly(Random& random, Grid& grid, bool weighted) {
  const CellRect area = RandomArea(random, grid);
  grid.Fill(area, RandomCost(random, weighted));
}

Cell RandomCell(Random& random, const Grid& grid) {
  return {random.Int(0, grid.Width() - 1), random.Int(0, grid.Height() - 1)};
}

Vec2 RandomPoint(Random& random, const Grid& grid) {
  const Vec2 center = CenterOf(RandomCell(random, grid));
  return center + Vec2{random.Float(-0.499f, 0.499f), random.Float(-0.499f, 0.499f)};
}

Grid Rebuild(const Grid& grid) { return Erode(grid, 1); }

Grid Erode(const Grid& grid, int span) {
  std::vector<int> costs;
  for (int y = 0; y < grid.Height(); ++y) {
    for (int x = 0; x < grid.Width(); ++x) {
      int cost = 1;
      for (int i = 0; i < span * span && cost != kWall; ++i) {
        const int here = grid.Cost({x + i % span, y + i / span});
        const bool touchesMiddle = std::abs(i % span * 2 + 1 - span) <= 1 && std::abs(i / span * 2 + 1 - span) <= 1;
        if (here == kWall || (touchesMiddle && here > cost)) cost = here;
      }
      costs.push_back(cost);
    }
  }
  return {grid.Width(), grid.Height(), costs};
}

std::vector<double> CheapestCosts(const Grid& grid, Cell origin, bool toward) {
  const int width = grid.Width();
  std::vector<double> costs(static_cast<std::size_t>(width) * grid.Height(), kNoRoute);
  if (grid.Cost(origin) == kWall) return costs;
  using Entry = std::pair<double, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  open.emplace(0, origin.y * width + origin.x);
  while (!open.empty()) {
    const auto [cost, index] = open.top();
    open.pop();
    if (costs[index] != kNoRoute) continue;
    costs[index] = cost;
    const Cell cell{index % width, index / width};
    for (int i = 0; i < 9; ++i) {
      const Cell next{cell.x + i % 3 - 1, cell.y + i / 3 - 1};
      if (!grid.Contains(next) || costs[next.y * width + next.x] != kNoRoute) continue;
      const double step = toward ? StepCost(grid, next, cell) : StepCost(grid, cell, next);
      if (step != kNoRoute) open.emplace(cost + step, next.y * width + next.x);
    }
  }
  return costs;
}

double CostOfSteps(const Grid& grid, const std::vector<Vec2>& points) {
  double cost = 0;
  for (std::size_t i = 1; i < points.size(); ++i) {
    Cell cell = CellAt(points[i - 1]);
    const Cell end = CellAt(points[i]);
    const int across = end.x - cell.x;
    const int down = end.y - cell.y;
    if (cell == end || (across != 0 && down != 0 && std::abs(across) != std::abs(down))) return kNoRoute;
    while (cell != end) {
      const Cell next{cell.x + std::clamp(across, -1, 1), cell.y + std::clamp(down, -1, 1)};
      cost += StepCost(grid, cell, next);
      cell = next;
    }
  }
  return cost;
}

double Clearance(const Grid& grid, Vec2 from, Vec2 to, double limit) {
  const auto margin = static_cast<float>(limit);
  const Cell first = CellAt(Vec2{std::min(from.x, to.x), std::min(from.y, to.y)} - margin);
  const Cell last = CellAt(Vec2{std::max(from.x, to.x), std::max(from.y, to.y)} + margin);
  const Vec2 along = Normalize(to - from);
  double least = limit;
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      const bool isClose = std::abs(Cross(along, CenterOf({x, y}) - from)) < least + 0.75;
      if (isClose && grid.Cost({x, y}) == kWall) least = std::min(least, DistanceToCell(from, to, {x, y}));
    }
  }
  return least;
}

double SampledCost(const Grid& grid, const std::vector<Vec2>& points) {
  double cost = 0;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const Vec2 from = points[i - 1];
    const Vec2 line = points[i] - from;
    const int steps = 1 + static_cast<int>(Length(line) * 500);
    for (int step = 0; step < steps; ++step) {
      const double t = (step + 0.5) / steps;
      const Cell cell{static_cast<int>(from.x + line.x * t), static_cast<int>(from.y + line.y * t)};
      cost += double{Length(line)} / steps * grid.Cost(cell);
    }
  }
  return cost;
}

}  // namespace butai::nav::test
