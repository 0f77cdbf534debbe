// Searches on random maps under random edits, against Dijkstra's algorithm.
#include <gtest/gtest.h>

#include <array>
#include <cmath>

#include "oracle.hpp"

namespace butai::nav::test {
namespace {

// Around the sizes of a word of bits, and as thin as can be.
constexpr std::array<Cell, 10> kSizes = {
    {{1, 1}, {1, 200}, {200, 1}, {37, 53}, {64, 64}, {65, 65}, {62, 63}, {130, 20}, {20, 130}, {9, 7}}};

Grid SeededGrid(Random& random, int seed, bool weighted) {
  const Cell size = kSizes[seed % kSizes.size()];
  return RandomGrid(random, size.x, size.y, weighted);
}

// `seen` is the grid as an agent of that span sees it.
void ExpectCheapest(PathFinder& finder, const Grid& grid, int span, Random& random) {
  const Grid seen = Erode(grid, span);
  const Vec2 shift(static_cast<float>(span - 1) / 2);
  const float radius = static_cast<float>(span) / 2 - 0.1f;
  const Cell start = RandomCell(random, grid);
  if (seen.Cost(start) == kWall) return;
  const std::vector<double> costs = CheapestCosts(seen, start);
  for (int query = 0; query < 8; ++query) {
    const Cell goal = RandomCell(random, grid);
    if (seen.Cost(goal) == kWall) continue;
    const double expected = costs[goal.y * grid.Width() + goal.x];
    const Vec2 from = CenterOf(start) + shift;
    const Vec2 to = CenterOf(goal) + shift;
    ASSERT_EQ(grid.IsReachable(from, to, radius), expected != kNoRoute);
    for (const PathMethod method : {PathMethod::Auto, PathMethod::AStar}) {
      Path path = finder.FindPath(grid, from, to, {.radius = radius, .method = method});
      ASSERT_EQ(path.status, expected == kNoRoute ? PathStatus::Unreachable : PathStatus::Found);
      if (expected == kNoRoute) continue;
      ASSERT_NEAR(path.cost, expected, 1e-6);
      ASSERT_EQ(path.points.front(), from);
      ASSERT_EQ(path.points.back(), to);
      for (Vec2& point : path.points) point -= shift;
      ASSERT_NEAR(CostOfSteps(seen, path.points), expected, 1e-6);
    }
  }
}

TEST(SearchProperty, EveryMethodMatchesDijkstraUnderEdits) {
  PathFinder finder;
  for (int seed = 0; seed < 240; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const bool weighted = seed / 10 % 2 == 0;
    Grid grid = SeededGrid(random, seed, weighted);
    for (int round = 0; round < 6; ++round) {
      ASSERT_NO_FATAL_FAILURE(ExpectCheapest(finder, grid, round % 2 == 0 ? 1 : 2 + seed % 3, random));
      EditRandomly(random, grid, weighted);
    }
  }
}

void ExpectSame(const Path& a, const Path& b) {
  ASSERT_EQ(a.status, b.status);
  ASSERT_EQ(a.points, b.points);
  ASSERT_EQ(a.cost, b.cost);
  ASSERT_EQ(a.nodes, b.nodes);
}

TEST(SearchProperty, AnyRunOfEditsEqualsARebuildToTheLastNode) {
  PathFinder warm;
  for (int seed = 0; seed < 80; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed, 1);
    const bool weighted = seed / 10 % 2 == 0;
    Grid grid = SeededGrid(random, seed, weighted);
    std::vector<CellRect> obstacles;
    for (int round = 0; round < 10; ++round) {
      EditRandomly(random, grid, weighted);
      const Cell corner = RandomCell(random, grid);
      obstacles.push_back({corner.x, corner.y, 5, 3});
      grid.AddObstacle(obstacles.back());
      if (round % 2 == 1) grid.RemoveObstacle(obstacles[round / 2]);
      const Grid copy = grid;
      for (int query = 0; query < 4; ++query) {
        const Vec2 from = RandomPoint(random, grid);
        const Vec2 to = RandomPoint(random, grid);
        const PathOptions options{.radius = random.Float(0, 1.2f), .smooth = query == 0, .partial = true};
        const Path expected = PathFinder().FindPath(Rebuild(grid), from, to, options);
        ASSERT_NO_FATAL_FAILURE(ExpectSame(warm.FindPath(grid, from, to, options), expected));
        ASSERT_NO_FATAL_FAILURE(ExpectSame(warm.FindPath(grid, from, to, options), expected));
        ASSERT_NO_FATAL_FAILURE(ExpectSame(warm.FindPath(copy, from, to, options), expected));
      }
    }
  }
}

// Walls that cross whole tiles, with gaps that open and shut, so that regions part and join far from the edit.
void EditAcrossTiles(Random& random, Grid& grid) {
  const Cell at = RandomCell(random, grid);
  const int cost = random.Chance(0.6f) ? kWall : 1;
  switch (random.Int(0, 3)) {
    case 0:
      return grid.Fill({at.x, 0, 1, grid.Height()}, cost);
    case 1:
      return grid.Fill({0, at.y, grid.Width(), 1}, cost);
    case 2:
      return grid.Fill({at.x / 64 * 64 - 1, at.y, 2, 30}, cost);
    default:
      return grid.Fill({at.x - 20, at.y - 20, 40, 40}, 1);
  }
}

// As snapshots do: a copy takes over the tables of one that is gone, and updates the tiles that differ.
TEST(SearchProperty, CopiesOfAMapOfManyTilesEqualARebuild) {
  PathFinder warm;
  int unreachable = 0;
  for (int seed = 0; seed < 4; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed, 2);
    Grid grid(200, 140);
    for (int walls = seed * 2200; walls > 0; --walls) grid.SetCost(RandomCell(random, grid), kWall);
    std::vector<Grid> copies{grid};
    for (int round = 0; round < 25; ++round) {
      for (int edits = random.Int(1, 2); edits > 0; --edits) EditAcrossTiles(random, grid);
      if (random.Chance(0.4f)) copies.push_back(grid);
      if (random.Chance(0.3f)) grid = copies[random.Bits() % copies.size()];
      const Grid& asked = random.Chance(0.8f) ? grid : copies[random.Bits() % copies.size()];
      const Grid rebuilt = Rebuild(asked);
      for (int query = 0; query < 4; ++query) {
        const Vec2 from = RandomPoint(random, grid);
        const Vec2 to = RandomPoint(random, grid);
        const PathOptions options{.radius = query == 0 ? 0.9f : 0.3f};
        const Path path = warm.FindPath(asked, from, to, options);
        ASSERT_NO_FATAL_FAILURE(ExpectSame(path, PathFinder().FindPath(rebuilt, from, to, options)));
        unreachable += path.status == PathStatus::Unreachable ? 1 : 0;
      }
      if (round % 5 == 4) ASSERT_NO_FATAL_FAILURE(ExpectCheapest(warm, asked, 1, random));
    }
  }
  EXPECT_GT(unreachable, 30);
}

TEST(SearchProperty, ASearchInSlicesEqualsOneInOneGo) {
  PathFinder finder;
  for (int seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed, 2);
    const Grid grid = RandomGrid(random, 50, 40, seed % 2 == 0);
    const Vec2 from = RandomPoint(random, grid);
    const Vec2 to = RandomPoint(random, grid);
    const int budget = random.Int(1, 30);
    const Path whole = finder.FindPath(grid, from, to, {.partial = true});
    Path sliced = finder.FindPath(grid, from, to, {.partial = true, .maxNodes = budget});
    std::int64_t nodes = sliced.nodes;
    while (sliced.status == PathStatus::OutOfBudget) {
      ASSERT_EQ(sliced.nodes, budget);
      ASSERT_EQ(sliced.points.front(), whole.points.front());
      for (std::size_t i = 1; i < sliced.points.size(); ++i) {
        ASSERT_TRUE(grid.IsClear(sliced.points[i - 1], sliced.points[i]));
      }
      sliced = finder.Resume(grid, budget);
      nodes += sliced.nodes;
    }
    sliced.nodes = nodes;
    ASSERT_NO_FATAL_FAILURE(ExpectSame(sliced, whole));
  }
}

TEST(SearchProperty, APartialRouteEndsAtTheNearestReachableCell) {
  PathFinder finder;
  int partials = 0;
  for (int seed = 0; seed < 900; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed, 3);
    const Grid grid = RandomGrid(random, 70, 24, seed % 2 == 0);
    const Cell start = RandomCell(random, grid);
    const Vec2 to = RandomPoint(random, grid);
    const Path& path = finder.FindPath(grid, CenterOf(start), to, {.partial = true});
    if (path.status != PathStatus::Partial) continue;
    ++partials;
    const std::vector<double> costs = CheapestCosts(grid, start);
    float nearest = 1e9f;
    for (int i = 0; i < 70 * 24; ++i) {
      if (costs[i] != kNoRoute) nearest = std::min(nearest, Distance(CenterOf({i % 70, i / 70}), to));
    }
    const Cell end = CellAt(path.points.back());
    ASSERT_NEAR(Distance(path.points.back(), to), nearest, 1e-4);
    ASSERT_NEAR(path.cost, costs[end.y * 70 + end.x], 1e-6);
    ASSERT_EQ(grid.FindNearestReachable(CenterOf(start), to), path.points.back());
  }
  EXPECT_GT(partials, 40);
}

double TotalLineCost(const Grid& grid, const std::vector<Vec2>& points) {
  double cost = 0;
  for (std::size_t i = 1; i < points.size(); ++i) cost += grid.LineCost(points[i - 1], points[i]);
  return cost;
}

TEST(SearchProperty, TheCircleHitsNothingAndSmoothingNeverCostsMore) {
  PathFinder finder;
  int found = 0;
  for (int seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed, 4);
    const Grid grid = RandomGrid(random, 40, 30, seed % 2 == 0);
    for (int query = 0; query < 6; ++query) {
      const Vec2 from = RandomPoint(random, grid);
      const Vec2 to = RandomPoint(random, grid);
      const float radius = query == 0 ? 0.5f : random.Float(0.01f, 1.6f);
      const Path plain = finder.FindPath(grid, from, to, {.radius = radius});
      const Path smooth = finder.FindPath(grid, from, to, {.radius = radius, .smooth = true});
      ASSERT_EQ(grid.IsReachable(from, to, radius), plain.status == PathStatus::Found);
      if (plain.status != PathStatus::Found) continue;
      ++found;
      for (const std::vector<Vec2>& points : {plain.points, smooth.points}) {
        for (std::size_t i = 1; i < points.size(); ++i) {
          ASSERT_GT(Clearance(grid, points[i - 1], points[i], radius), radius - 0.0011);
        }
      }
      ASSERT_EQ(smooth.points.front(), plain.points.front());
      ASSERT_EQ(smooth.points.back(), plain.points.back());
      ASSERT_LE(smooth.cost, plain.cost);
      ASSERT_LE(TotalLineCost(grid, smooth.points), TotalLineCost(grid, plain.points) + 0.01);
      if (grid.IsUniform()) {
        ASSERT_NEAR(smooth.cost, TotalLineCost(grid, smooth.points), 1e-3);
      }
    }
  }
  EXPECT_GT(found, 400);
}

}  // namespace
}  // namespace butai::nav::test
