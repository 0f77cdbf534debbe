#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <thread>

#include "oracle.hpp"
#include "support/misuse.hpp"

namespace butai::nav::test {
namespace {

// Two rooms, divided at x = 10 by a wall with a door that starts at y = 4.
Grid TwoRooms(int door) {
  Grid grid(21, 12);
  grid.Fill({10, 0, 1, 12}, kWall);
  grid.Fill({10, 4, 1, door}, 1);
  return grid;
}

void ExpectSweptClear(const Grid& grid, const Path& path, float radius) {
  for (std::size_t i = 1; i < path.points.size(); ++i) {
    EXPECT_GT(Clearance(grid, path.points[i - 1], path.points[i], radius), radius - 0.0011);
  }
}

TEST(PathFinder, EveryPairOfEndsGetsAStatus) {
  const Grid grid = Draw({"..#."});
  const Vec2 free{0.5f, 0.5f};
  const Vec2 wall{2.5f, 0.5f};
  PathFinder finder;
  for (const Vec2 outside : {Vec2{-0.5f, 0.5f}, Vec2{4, 0.5f}, Vec2{0.5f, 1}, Vec2{NAN, 0.5f}, Vec2{0, INFINITY}}) {
    for (const Vec2 other : {free, wall, outside}) {
      EXPECT_EQ(finder.FindPath(grid, outside, other).status, PathStatus::OutOfBounds);
      EXPECT_EQ(finder.FindPath(grid, other, outside).status, PathStatus::OutOfBounds);
      EXPECT_FALSE(grid.IsReachable(other, outside));
    }
  }
  EXPECT_EQ(finder.FindPath(grid, wall, free).status, PathStatus::StartBlocked);
  EXPECT_EQ(finder.FindPath(grid, wall, wall).status, PathStatus::StartBlocked);
  EXPECT_EQ(finder.FindPath(grid, free, wall).status, PathStatus::GoalBlocked);
  EXPECT_EQ(finder.FindPath(grid, free, {3.5f, 0.5f}).status, PathStatus::Unreachable);
  EXPECT_EQ(finder.FindPath(grid, free, free, {.radius = 1e9f}).status, PathStatus::StartBlocked);
  EXPECT_EQ(finder.FindPath(grid, free, free).points, std::vector{free});
  EXPECT_EQ(finder.FindPath(grid, {0.2f, 0.2f}, {0.8f, 0.2f}).points, (std::vector<Vec2>{{0.2f, 0.2f}, {0.8f, 0.2f}}));
  const Path& partial = finder.FindPath(grid, free, wall, {.partial = true});
  EXPECT_EQ(partial.status, PathStatus::Partial);
  EXPECT_EQ(partial.points, (std::vector<Vec2>{free, {1.5f, 0.5f}}));
}

TEST(PathFinder, ASealedGoalCostsNoSearchUntilItOpens) {
  Grid grid(512, 512);
  grid.Fill({250, 250, 12, 12}, kWall);
  grid.Fill({251, 251, 10, 10}, 1);
  const Vec2 player{255.5f, 255.5f};
  PathFinder finder;
  Random random(1);
  std::array<Vec2, 100> chasers{};
  for (Vec2& chaser : chasers) {
    chaser = {random.Float(1, 240), random.Float(1, 511)};
    const Path& path = finder.FindPath(grid, chaser, player, {.radius = 0.4f});
    EXPECT_EQ(path.status, PathStatus::Unreachable);
    EXPECT_EQ(path.nodes, 0);
    EXPECT_LT(finder.FindPath(grid, chaser, player, {.radius = 0.4f, .partial = true}).nodes, 10);
  }
  grid.SetCost({261, 255}, 1);
  for (const Vec2 chaser : chasers) {
    EXPECT_EQ(finder.FindPath(grid, chaser, player, {.radius = 0.4f}).status, PathStatus::Found);
    EXPECT_EQ(finder.FindPath(grid, chaser, player, {.radius = 0.6f}).nodes, 0);
  }
}

TEST(PathFinder, NoShortcutIgnoresMud) {
  Grid grid(30, 21);
  grid.Fill({10, 4, 10, 13}, 9);
  const Vec2 from{1.5f, 10.5f};
  const Vec2 to{28.5f, 10.5f};
  ASSERT_TRUE(grid.IsClear(from, to, 0.4f));
  PathFinder finder;
  const Path plain = finder.FindPath(grid, from, to, {.radius = 0.4f});
  EXPECT_NEAR(plain.cost, 13 + 14 * std::sqrt(2.0), 1e-6);
  const Path& smooth = finder.FindPath(grid, from, to, {.radius = 0.4f, .smooth = true});
  EXPECT_LT(smooth.cost, plain.cost);
  EXPECT_NEAR(SampledCost(grid, smooth.points), smooth.cost, 0.05);
}

TEST(PathFinder, SmoothingComesCloseToTheShortestAnyAngleRoute) {
  Grid grid(100, 60);
  grid.Fill({50, 0, 1, 20}, kWall);
  PathFinder finder;
  const Path& path = finder.FindPath(grid, {2.5f, 2.5f}, {97.5f, 6.5f}, {.radius = 0.4f, .smooth = true});
  const double taut = Distance(Vec2{2.5f, 2.5f}, {50, 20.4f}) + 1 + Distance(Vec2{51, 20.4f}, {97.5f, 6.5f});
  EXPECT_NEAR(path.cost, taut, 0.3);
  EXPECT_LE(path.points.size(), 4u);
}

TEST(PathFinder, ACircleRoundsAnLBend) {
  const Grid grid = Draw({"......",  //
                          "......",  //
                          "####..",  //
                          "####..",  //
                          "####.."});
  PathFinder finder;
  for (const float radius : {0.1f, 0.4f, 0.5f, 0.9f, 1.0f}) {
    const Path& path = finder.FindPath(grid, {1, 1}, {5, 4}, {.radius = radius, .smooth = true});
    ASSERT_EQ(path.status, PathStatus::Found);
    EXPECT_EQ(path.points.back(), (Vec2{5, 4}));
    ExpectSweptClear(grid, path, radius);
  }
}

TEST(PathFinder, ACirclePassesJustTheDoorsThatAreWideEnough) {
  PathFinder finder;
  FlowField field;
  for (int door = 1; door <= 3; ++door) {
    const Grid grid = TwoRooms(door);
    for (const float radius : {0.3f, 0.49f, 0.5f, 0.15f / 0.3f, 0.51f, 0.9f, 1.0f, 1.01f, 1.4f, 1.51f}) {
      SCOPED_TRACE(testing::Message() << "door " << door << ", radius " << radius);
      const bool fits = 2 * radius < static_cast<float>(door) + 0.001f;
      const Path& path = finder.FindPath(grid, {3.5f, 9.5f}, {17.5f, 2.5f}, {.radius = radius, .smooth = true});
      EXPECT_EQ(path.status, fits ? PathStatus::Found : PathStatus::Unreachable);
      ExpectSweptClear(grid, path, radius);
      field.Build(grid, {17.5f, 2.5f}, radius);
      EXPECT_EQ(field.Sample(grid, {3.5f, 9.5f}).has_value(), fits);
      // Just behind the door is no nearer.
      EXPECT_EQ(grid.IsReachable({3.5f, 9.5f}, {11.5f, 4.5f}, radius), fits);
    }
  }
}

TEST(PathFinder, AWideAgentComesUpToATargetAgainstAWall) {
  const Grid grid = TwoRooms(0);
  PathFinder finder;
  for (const float radius : {0.6f, 0.9f, 1.4f, 2.4f}) {
    for (const Vec2 target : {Vec2{9.75f, 6}, Vec2{9.99f, 0.01f}, Vec2{0, 0}}) {
      const Path& path = finder.FindPath(grid, {5, 6}, target, {.radius = radius});
      ASSERT_EQ(path.status, PathStatus::Found);
      EXPECT_LE(Distance(path.points.back(), target), std::ceil(2 * radius) * 0.71f);
      ExpectSweptClear(grid, path, radius);
      EXPECT_FALSE(grid.IsReachable({15.5f, 6}, target, radius));
    }
  }
}

TEST(PathFinder, ATargetInANarrowDoorIsApproachedFromEitherSide) {
  const Grid grid = TwoRooms(1);
  const Vec2 target{10.5f, 4.5f};
  PathFinder finder;
  FlowField field;
  field.Build(grid, target, 0.9f);
  EXPECT_EQ(finder.FindPath(grid, {3, 9}, target, {.radius = 0.9f}).points.back().x, 9);
  EXPECT_EQ(finder.FindPath(grid, {18, 9}, target, {.radius = 0.9f}).points.back().x, 12);
  EXPECT_TRUE(field.Sample(grid, {3, 9}));
  EXPECT_TRUE(field.Sample(grid, {18, 9}));
}

TEST(PathFinder, ResumingSeesANewWall) {
  Grid grid = TwoRooms(1);
  PathFinder finder;
  const PathOptions options{.maxNodes = 3, .method = PathMethod::AStar};
  const Path& unfinished = finder.FindPath(grid, {3.5f, 9.5f}, {17.5f, 2.5f}, options);
  EXPECT_EQ(unfinished.status, PathStatus::OutOfBudget);
  EXPECT_TRUE(unfinished.points.empty());
  PathFinder copy = finder;
  const std::int64_t whole = PathFinder().FindPath(grid, {3.5f, 9.5f}, {17.5f, 2.5f}, {.method = options.method}).nodes;
  EXPECT_EQ(copy.Resume(Grid(grid)).nodes, whole - 3);
  grid.AddObstacle({10, 4, 1, 1});
  EXPECT_EQ(finder.Resume(grid).status, PathStatus::Unreachable);
  EXPECT_MISUSE(finder.Resume(grid), "no search to resume");
}

TEST(PathFinder, TheMostExpensiveGroundOnTheLongestSideIsExact) {
  // A winding corridor, whose cost in fixed point is far past 32 bits.
  constexpr int kRows = 41;
  Grid grid(kMaxSide, kRows, kMaxCost);
  for (int y = 1; y < kRows; y += 2) grid.Fill({y % 4 == 1 ? -1 : 1, y, kMaxSide, 1}, kWall);
  const Vec2 from{0.5f, 0.5f};
  const Vec2 to = CenterOf({kMaxSide - 1, kRows - 1});
  const double expected = (21.0 * (kMaxSide - 1) + 40) * kMaxCost;
  PathFinder finder;
  EXPECT_EQ(finder.FindPath(grid, from, to).cost, expected);
  EXPECT_EQ(finder.FindPath(grid, from, to, {.method = PathMethod::AStar}).cost, expected);
  FlowField field;
  field.Build(grid, to);
  EXPECT_NEAR(field.Sample(grid, from)->cost, expected, expected * 1e-6);
}

TEST(PathFinder, ManyThreadsShareOneGridThatHasJustChanged) {
  Random random(5);
  Grid grid(150, 150);
  for (int i = 0; i < 300; ++i) grid.Fill({random.Int(0, 149), random.Int(0, 149), 4, 3}, kWall);
  const auto searchAll = [](const Grid& map, std::vector<double>& results) {
    Random queries(6);
    PathFinder finder;
    for (int i = 0; i < 60; ++i) {
      const Vec2 from = RandomPoint(queries, map);
      const Vec2 to = RandomPoint(queries, map);
      const Path& path = finder.FindPath(map, from, to, {.radius = queries.Float(0, 1.5f), .smooth = true});
      results.insert(results.end(), {path.cost, static_cast<double>(path.nodes)});
      if (i == 1) results.push_back(Grid(map).LineCost(from, from));
    }
  };
  for (int round = 0; round < 5; ++round) {
    EditRandomly(random, grid, false);
    std::array<std::vector<double>, 4> results;
    std::array<std::thread, 4> threads;
    for (std::size_t i = 0; i < threads.size(); ++i) threads[i] = std::thread([&, i] { searchAll(grid, results[i]); });
    for (std::thread& thread : threads) thread.join();
    std::vector<double> expected;
    searchAll(Rebuild(grid), expected);
    for (const std::vector<double>& result : results) EXPECT_EQ(result, expected);
  }
}

}  // namespace
}  // namespace butai::nav::test
