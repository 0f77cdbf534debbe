#include <gtest/gtest.h>

#include <cmath>

#include "oracle.hpp"
#include "support/misuse.hpp"

namespace butai::nav::test {
namespace {

// Follows the field in short steps, and returns the places passed. It stops at the end, or where the field does.
std::vector<Vec2> Follow(const Grid& grid, const FlowField& field, Vec2 position, float step) {
  std::vector<Vec2> trail{position};
  while (trail.size() < 20000) {
    const auto flow = field.Sample(grid, position);
    if (!flow || flow->target == position) break;
    const Vec2 way = flow->target - position;
    position = Length(way) <= step ? flow->target : position + ClampLength(way, step);
    trail.push_back(position);
  }
  return trail;
}

TEST(FlowField, CostsMatchDijkstraUnderEdits) {
  FlowField field;
  for (int seed = 0; seed < 90; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Grid grid = RandomGrid(random, 30 + seed % 40, 70 - seed % 50, seed % 2 == 0);
    const int span = 1 + seed % 3;
    const Vec2 shift(static_cast<float>(span - 1) / 2);
    for (int round = 0; round < 3; ++round) {
      EditRandomly(random, grid, seed % 2 == 0);
      const Grid seen = Erode(grid, span);
      const Cell goal = RandomCell(random, grid);
      if (seen.Cost(goal) == kWall) continue;
      ASSERT_EQ(field.Build(grid, CenterOf(goal) + shift, static_cast<float>(span) / 2), PathStatus::Found);
      const std::vector<double> costs = CheapestCosts(seen, goal, true);
      for (int i = 0; i < grid.Width() * grid.Height(); ++i) {
        const Cell cell{i % grid.Width(), i / grid.Width()};
        if (seen.Cost(cell) == kWall) continue;
        const auto flow = field.Sample(grid, CenterOf(cell) + shift);
        ASSERT_EQ(flow.has_value(), costs[i] != kNoRoute);
        if (flow && flow->target != field.End()) {
          ASSERT_NEAR(flow->cost, costs[i], costs[i] * 2e-5);
        }
      }
    }
  }
}

TEST(FlowField, LeadsACircleToTheEndWithoutTouchingAWall) {
  FlowField field;
  int walks = 0;
  for (int seed = 0; seed < 400; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed, 1);
    const Grid grid = RandomGrid(random, 36, 28, seed % 2 == 0);
    const float radius = seed % 10 == 0 ? 0.5f : random.Float(0.05f, 1.6f);
    const Vec2 goal = RandomPoint(random, grid);
    field.Build(grid, goal, radius);
    for (int walk = 0; walk < 4; ++walk) {
      const auto start = grid.FindNearestFree(RandomPoint(random, grid), radius);
      if (!start) continue;
      ASSERT_EQ(field.Sample(grid, *start).has_value(), grid.IsReachable(*start, goal, radius));
      if (!grid.IsReachable(*start, goal, radius)) continue;
      ++walks;
      const std::vector<Vec2> trail = Follow(grid, field, *start, random.Float(0.05f, 0.6f));
      ASSERT_EQ(trail.back(), grid.FindNearestReachable(*start, goal, radius));
      for (std::size_t i = 1; i < trail.size(); ++i) {
        ASSERT_GT(Clearance(grid, trail[i - 1], trail[i], radius), radius - 0.0011);
      }
    }
  }
  EXPECT_GT(walks, 400);
}

TEST(FlowField, PointsStraightAtTheGoalOnOpenGround) {
  const Grid grid(300, 300);
  const Vec2 goal = CenterOf({140, 160});
  FlowField field;
  field.Build(grid, goal, 0.4f);
  Random random(1);
  for (int i = 0; i < 3000; ++i) {
    const Vec2 position = CenterOf(RandomCell(random, grid));
    if (position == goal) continue;
    const Vec2 heading = Normalize(field.Sample(grid, position)->target - position);
    ASSERT_GT(Dot(heading, Normalize(goal - position)), 0.999f) << position.x << "," << position.y;  // 2.6 degrees.
  }
}

TEST(FlowField, ExpandsInSlicesToTheSameResultAndServesTheNearestFirst) {
  Random random(7);
  Grid grid = RandomGrid(random, 60, 60, true);
  grid.Fill({20, 20, 20, 20}, 1);
  const Vec2 goal{30.2f, 30.7f};
  FlowField whole;
  whole.Build(grid, goal);
  FlowField sliced;
  sliced.Build(grid, {25, 25});
  sliced.Start(grid, {35, 35});
  sliced.Advance(grid, 50);
  sliced.Start(grid, goal);
  EXPECT_EQ(sliced.Advance(grid, 100), 100);
  EXPECT_FALSE(sliced.IsComplete());
  EXPECT_EQ(Follow(grid, sliced, {33.5f, 31.5f}, 0.2f).back(), goal);
  EXPECT_FALSE(sliced.Sample(grid, {39.5f, 39.5f}));

  FlowField copy = sliced;
  while (!copy.IsComplete()) ASSERT_LE(copy.Advance(grid, 37), 37);
  for (int i = 0; i < 2000; ++i) {
    const Vec2 position = RandomPoint(random, grid);
    const Flow expected = whole.Sample(grid, position).value_or(Flow{});
    const Flow actual = copy.Sample(grid, position).value_or(Flow{});
    ASSERT_EQ(actual.target, expected.target);
    ASSERT_EQ(actual.cost, expected.cost);
  }
}

TEST(FlowField, ACopyIsNotChangedByTheOriginalAndGoesOnAlike) {
  Random random(5);
  const Grid grid = RandomGrid(random, 150, 110, true);
  const Vec2 goal = grid.FindNearestFree({70, 50}).value();
  const auto costsOf = [&](const FlowField& field) {
    constexpr int kCells = 150 * 110;
    std::vector<float> costs(kCells);
    for (int i = 0; i < kCells; ++i)
      costs[i] = field.Sample(grid, CenterOf({i % 150, i / 150})).value_or(Flow{.cost = -1}).cost;
    return costs;
  };
  FlowField field;
  field.Start(grid, goal);
  field.Advance(grid, 3000);
  const std::vector<float> partial = costsOf(field);
  FlowField copy = field;
  field.Advance(grid);
  const std::vector<float> whole = costsOf(field);
  EXPECT_NE(whole, partial);
  field.Build(grid, grid.FindNearestFree({10, 10}).value());
  EXPECT_EQ(costsOf(copy), partial);
  copy.Advance(grid);
  EXPECT_EQ(costsOf(copy), whole);
}

TEST(FlowField, GoesRoundMudWhenThatIsCheaper) {
  Grid grid(30, 21);
  grid.Fill({10, 4, 10, 13}, 9);
  FlowField field;
  field.Build(grid, {28.5f, 10.5f}, 0.4f);
  const std::vector<Vec2> trail = Follow(grid, field, {1.5f, 10.5f}, 0.1f);
  EXPECT_EQ(trail.back(), field.Goal());
  EXPECT_LT(SampledCost(grid, trail), 34);
}

TEST(FlowField, LeavesMudByTheShortestWayEvenWithTheGoalInSight) {
  Grid grid(30, 10);
  grid.Fill({0, 0, 18, 6}, 30);
  FlowField field;
  field.Build(grid, {19.5f, 0.5f}, 0.4f);
  const std::vector<Vec2> trail = Follow(grid, field, {3.5f, 4.5f}, 0.1f);
  EXPECT_EQ(trail.back(), field.Goal());
  // The straight line costs 450. A walker may graze the mud where the route of cell middles just touches a corner.
  const double route = SampledCost(grid, PathFinder().FindPath(grid, trail.front(), field.Goal()).points);
  EXPECT_LT(SampledCost(grid, trail), route + 0.5 * 30);
}

TEST(FlowField, AStaleFieldStopsAtANewWallAndANewOneGoesRound) {
  Grid grid = Draw({"....#....",  //
                    ".........",  //
                    "....#....",  //
                    "....#....",  //
                    "........."});
  FlowField field;
  field.Build(grid, {8.5f, 1.5f}, 0.4f);
  EXPECT_TRUE(field.IsCurrent(Grid(grid)));
  grid.AddObstacle({4, 1, 1, 1});
  EXPECT_FALSE(field.IsCurrent(grid));
  const Vec2 stop = Follow(grid, field, {0.5f, 1.5f}, 0.1f).back();
  EXPECT_GT(stop.x, 2.5f);
  EXPECT_LE(stop.x, 3.6f);
  field.Build(grid, field.Goal(), 0.4f);
  EXPECT_EQ(Follow(grid, field, stop, 0.1f).back(), field.Goal());
}

TEST(FlowField, BadGoalsAndPositionsGiveNoFlow) {
  const Grid grid = Draw({"..#"});
  FlowField field;
  EXPECT_FALSE(field.Sample(grid, {0.5f, 0.5f}));
  EXPECT_EQ(field.Build(grid, {0.5f, 0.5f}), PathStatus::Found);
  for (const float x : {2.5f, -0.5f, 1e30f, NAN}) EXPECT_FALSE(field.Sample(grid, {x, 0.5f}));
  EXPECT_MISUSE(field.Sample(Grid(5, 5), {0.5f, 0.5f}), "not the grid");
  EXPECT_MISUSE(field.Advance(Grid(5, 5)), "not the grid");
  EXPECT_EQ(field.Build(grid, {2.5f, 0.5f}), PathStatus::GoalBlocked);
  EXPECT_FALSE(field.Sample(grid, {0.5f, 0.5f}));
  EXPECT_EQ(field.Build(grid, {NAN, 0.5f}), PathStatus::OutOfBounds);
  EXPECT_TRUE(field.IsComplete());
}

}  // namespace
}  // namespace butai::nav::test
