#include <gtest/gtest.h>

#include <array>
#include <climits>
#include <cmath>

#include "oracle.hpp"
#include "support/misuse.hpp"

namespace butai::nav::test {
namespace {

TEST(Grid, PointsRoundDownToCells) {
  EXPECT_EQ(CellAt({-0.5f, 0.999f}), (Cell{-1, 0}));
  EXPECT_EQ(CellAt({-2, 3}), (Cell{-2, 3}));
  const Grid grid(3, 3);
  for (const float bad : {NAN, INFINITY, -INFINITY, 1e30f}) EXPECT_EQ(grid.Cost(CellAt({bad, 1})), kWall);
}

TEST(Grid, BadEditsAreRefusedAndChangeNothing) {
  Grid grid = Draw({"123", "4#6"});
  grid.AddObstacle({0, 0, 1, 1});
  const std::uint64_t revision = grid.Revision();
  for (const int cost : {0, -2, 256, INT_MAX}) {
    EXPECT_MISUSE(grid.SetCost({1, 0}, cost), "is not a cost");
    EXPECT_MISUSE(grid.Fill({0, 0, 3, 2}, cost), "is not a cost");
    EXPECT_MISUSE(grid.SetCosts({1, 0, 2, 1}, std::array{7, cost}), "is not a cost");
    EXPECT_MISUSE(Grid(2, 2, cost), "is not a cost");
  }
  EXPECT_MISUSE(grid.SetCost({3, 0}, 1), "outside the grid");
  EXPECT_MISUSE(grid.SetCosts({0, 0, 2, 2}, std::array{1, 1}), "one for each cell");
  EXPECT_MISUSE(grid.Fill({2, 1, -1, 1}, 1), "sides of 0 or more");
  EXPECT_MISUSE(grid.RemoveObstacle({0, 0, 2, 1}), "no obstacle to remove");
  EXPECT_EQ(grid.Revision(), revision);
  EXPECT_EQ(grid.Cost({0, 0}), kWall);
  EXPECT_EQ(grid.Cost({1, 0}), 2);
  grid.RemoveObstacle({0, 0, 1, 1});
  EXPECT_EQ(grid.Cost({0, 0}), 1);
}

TEST(Grid, BadSizesAndRadiiAreRefused) {
  EXPECT_MISUSE(Grid(0, 5), "from 1 to 8192");
  EXPECT_MISUSE(Grid(5, 8193), "from 1 to 8192");
  const Grid grid(4, 4);
  for (const float radius : {-0.1f, NAN, INFINITY}) {
    EXPECT_MISUSE(grid.IsClear({1, 1}, {2, 2}, radius), "radius");
    EXPECT_MISUSE(PathFinder().FindPath(grid, {1, 1}, {2, 2}, {.radius = radius}), "radius");
    EXPECT_MISUSE(FlowField().Build(grid, {1, 1}, radius), "radius");
  }
}

TEST(Grid, ObstaclesAreCountedAndKeepTheGround) {
  Grid grid(6, 1, 3);
  const std::array cells{Cell{2, 0}, Cell{3, 0}, Cell{9, 9}};
  grid.AddObstacle({-5, -5, 8, 100});
  grid.AddObstacle(cells);
  grid.SetCost({2, 0}, 7);
  grid.RemoveObstacle({-5, -5, 8, 100});
  EXPECT_EQ(grid.Cost({1, 0}), 3);
  EXPECT_EQ(grid.Cost({2, 0}), kWall);
  EXPECT_FALSE(grid.IsReachable({0.5f, 0.5f}, {5.5f, 0.5f}));
  grid.RemoveObstacle(cells);
  EXPECT_EQ(grid.Cost({2, 0}), 7);
  EXPECT_TRUE(grid.IsReachable({0.5f, 0.5f}, {5.5f, 0.5f}));
}

TEST(Grid, AreasAreClipped) {
  Grid grid(2, 2);
  grid.SetCosts({-1, 1, 2, 2}, std::array{2, 3, 4, 5});
  grid.Fill({1, INT_MIN, INT_MAX, INT_MAX}, 9);
  grid.Fill({1, 1, INT_MAX, INT_MAX}, 8);
  EXPECT_EQ(grid.Cost({0, 1}), 3);
  EXPECT_EQ(grid.Cost({1, 0}), 1);
  EXPECT_EQ(grid.Cost({1, 1}), 8);
}

TEST(Grid, RevisionAndUniformityFollowTheCosts) {
  Grid grid(3, 3, 2);
  const std::uint64_t first = grid.Revision();
  grid.Fill({0, 0, 3, 3}, 2);
  EXPECT_EQ(grid.Revision(), first);
  grid.SetCost({1, 1}, 5);
  EXPECT_GT(grid.Revision(), first);
  EXPECT_FALSE(grid.IsUniform());
  grid.AddObstacle({1, 1, 1, 1});
  EXPECT_TRUE(grid.IsUniform());
  EXPECT_EQ(PathFinder().FindPath(grid, {0.5f, 0.5f}, {2.5f, 2.5f}).cost, 8);
}

TEST(Grid, ACopyIsEditedApart) {
  Grid grid(5, 3);
  grid.Prepare(0.9f);
  Grid copy(1, 1);
  copy = grid;
  copy.Fill({2, 0, 1, 2}, kWall);
  EXPECT_TRUE(grid.IsReachable({1, 1}, {4, 1}, 0.9f));
  EXPECT_FALSE(copy.IsReachable({1, 1}, {4, 1}, 0.9f));
}

TEST(Grid, ABuriedAgentStepsOutOnTheNearSide) {
  Grid grid(12, 9);
  grid.AddObstacle({4, 1, 3, 7});
  EXPECT_EQ(grid.FindNearestFree({4.9f, 4.5f}, 0.4f), (Vec2{3.5f, 4.5f}));
  EXPECT_EQ(grid.FindNearestFree({6.1f, 4.5f}, 0.4f), (Vec2{7.5f, 4.5f}));
  EXPECT_EQ(grid.FindNearestFree({4.9f, 4.1f}, 0.9f), (Vec2{3, 4}));
  EXPECT_EQ(grid.FindNearestFree({-30, 4.5f}, 0.4f), (Vec2{0.5f, 4.5f}));
  EXPECT_EQ(grid.FindNearestFree({2.2f, 4.3f}, 0.9f), (Vec2{2.2f, 4.3f}));
  EXPECT_FALSE(grid.FindNearestFree({2, 4}, 3));
  EXPECT_FALSE(grid.FindNearestFree({2, 4}, 1e30f));
  EXPECT_FALSE(grid.FindNearestFree({NAN, 4}));
}

TEST(Lines, NothingSeesThroughACrack) {
  const Grid grid = Draw({"..##",  //
                          "..##",  //
                          "##..",  //
                          "##.."});
  EXPECT_FALSE(grid.IsClear({1.5f, 1.5f}, {2.5f, 2.5f}));
  EXPECT_FALSE(grid.IsClear({0.5f, 1.25f}, {3.5f, 2.75f}));
  EXPECT_FALSE(grid.IsClear({0.5f, 2}, {3.5f, 2}));
  EXPECT_FALSE(grid.IsReachable({1.5f, 1.5f}, {2.5f, 2.5f}));
  EXPECT_TRUE(std::isinf(grid.LineCost({1.5f, 1.5f}, {2.5f, 2.5f})));
  EXPECT_FALSE(grid.IsClear({NAN, 1}, {1, 1}));
}

TEST(Lines, AgreeWithBruteForceAndAreSymmetric) {
  int clear = 0;
  for (int seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Grid grid(140, 70);
    for (int i = 0; i < 4 * seed; ++i) EditRandomly(random, grid, true);
    for (int line = 0; line < 150; ++line) {
      const Vec2 from = line % 3 == 0 ? CenterOf(RandomCell(random, grid)) : RandomPoint(random, grid);
      Vec2 to = Lerp(from, CenterOf(RandomCell(random, grid)), line % 2 == 0 ? 1 : random.Float(0, 0.1f));
      if (line % 7 < 2) to[line % 7] = from[line % 7];
      const float radius = line % 5 == 0 ? 0 : random.Float(0, 2.5f);
      const bool isClear = grid.IsClear(from, to, radius);
      ASSERT_EQ(isClear, grid.IsClear(to, from, radius));
      const double clearance = Clearance(grid, from, to, radius + 0.01);
      ASSERT_TRUE(isClear ? clearance > std::max(radius - 0.0011, 1e-6) : clearance < std::max(radius - 0.0009, 1e-4));
      if (!isClear) continue;
      ++clear;
      ASSERT_EQ(grid.LineCost(from, to), grid.LineCost(to, from));
      if (line % 10 == 1) {
        ASSERT_NEAR(grid.LineCost(from, to), SampledCost(grid, {from, to}), 0.01 * grid.LineCost(from, to) + 0.3);
      }
    }
  }
  EXPECT_GT(clear, 2000);
}

TEST(Lines, CostIsLengthTimesGround) {
  const Grid grid = Draw({"1391", "1111"});
  EXPECT_FLOAT_EQ(grid.LineCost({0.5f, 0.5f}, {3.25f, 0.5f}), 0.5f + 3 + 9 + 0.25f);
  EXPECT_FLOAT_EQ(grid.LineCost({1.5f, 1.5f}, {2.5f, 0.5f}), 5 * std::sqrt(2.0f));
  EXPECT_EQ(grid.LineCost({2.5f, 0.5f}, {2.5f, 0.5f}), 0);
}

}  // namespace
}  // namespace butai::nav::test
