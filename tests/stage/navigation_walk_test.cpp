#include <limits>

#include "navigation_yard.hpp"

namespace butai::navigation::walk_test {
namespace {

// Each test runs at three cell sizes, alone on a path and in a crowd on a flow field.
class Walking : public testing::TestWithParam<std::tuple<float, int>> {
 protected:
  static Yard MakeYard(int width, int height, std::initializer_list<nav::CellRect> walls = {}) {
    return {width, height, std::get<0>(GetParam()), walls};
  }
  static void Add(Yard& yard, Vec2 from, Vec2 to, float radius = 0.4f, float stopDistance = 0) {
    for (int i = 0; i < std::get<1>(GetParam()); ++i) yard.Add(from, to, radius, stopDistance);
  }
  // A wall down column 10, with a door from row 8.
  static Yard WithDoor(int door) { return MakeYard(21, 20, {{10, 0, 1, 8}, {10, 8 + door, 1, 12 - door}}); }
};

INSTANTIATE_TEST_SUITE_P(Navigation, Walking,
                         testing::Combine(testing::Values(1.0f, 0.5f, 2.0f), testing::Values(1, 8)));

TEST_P(Walking, EveryStartAndGoalGetsAStatus) {
  const Vec2 nowhere{std::numeric_limits<float>::quiet_NaN(), 1};
  const Vec2 buried{10.5f, 10.5f};
  const Vec2 places[] = {{3.5f, 10.5f}, {17.2f, 9}, buried, {-0.5f, 2}, {24, 3}, nowhere};
  for (const Vec2 from : places) {
    for (const Vec2 to : places) {
      if (!IsFinite(from)) continue;  // The stage itself refuses such a position.
      Yard yard = MakeYard(20, 20, {{7, 7, 7, 7}});
      Add(yard, from, to);
      const bool isPossible = IsFinite(to) && to != buried;
      ASSERT_TRUE(yard.RunUntil(isPossible ? NavStatus::Arrived : NavStatus::Unreachable, 900))
          << from.x << " to " << to.x << ": " << yard.AgentOf().GetReason();
      EXPECT_TRUE(!isPossible || Distance(yard.At(), to) < 0.11f);
      EXPECT_TRUE(IsFinite(yard.AgentOf().internal.steerTarget.point));
    }
  }
}

TEST_P(Walking, ABuriedAgentStepsOutOnTheNearSide) {
  Yard yard = MakeYard(20, 20);
  Add(yard, {8.2f, 10.5f}, {18, 10.5f});
  yard.AddWall({7, 7, 7, 7});
  yard.Run(1);
  EXPECT_EQ(yard.ModeOf(), MoveMode::LeavingWall);
  EXPECT_LT(yard.ToCells(yard.AgentOf().internal.steerTarget.point).x, 7);
  EXPECT_TRUE(yard.RunUntil(NavStatus::Arrived, 600));
}

TEST_P(Walking, GoesRoundMudThatLiesOnTheStraightLine) {
  Yard yard = MakeYard(30, 20);
  yard.Map().Fill({10, 5, 10, 10}, 9);
  Add(yard, {2.5f, 10.5f}, {27.5f, 10.5f});
  ASSERT_TRUE(yard.RunUntil(NavStatus::Arrived, 900));
  EXPECT_LT(yard.Get().walked, 29.5f);
}

TEST_P(Walking, NeverSlipsBetweenWallsThatTouchAtACorner) {
  Yard yard = MakeYard(10, 10);
  yard.AddWall({0, 4, 5, 1});
  yard.AddWall({5, 5, 5, 1});
  Add(yard, {5.5f, 4.5f}, {4.5f, 5.5f}, 0.05f, 2);
  yard.Run(40);
  EXPECT_EQ(yard.StatusOf(), NavStatus::Unreachable);
  EXPECT_EQ(yard.ModeOf(), MoveMode::Disconnected);
}

TEST_P(Walking, RoundsBendsWithoutTouchingThem) {
  Yard yard = MakeYard(26, 16);
  for (const int x : {2, 10, 18}) {
    yard.AddWall({x, 9, 4, 1});
    yard.AddWall({x + 2, 4, 4, 1});
  }
  for (int x = 1; x < 25; ++x) {
    yard.Clear();
    Add(yard, {12, 14}, {x, 1}, 0.25f, 0.475f);
    ASSERT_TRUE(yard.RunUntil(NavStatus::Arrived, 600));
    EXPECT_EQ(yard.Get().bumps, 0) << "to column " << x;
  }
}

TEST_P(Walking, PassesEachDoorThatItFits) {
  for (const int door : {1, 2, 3}) {
    for (const float radius : {0.3f, 0.49f, 0.51f, 0.9f, 1.4f}) {
      Yard yard = WithDoor(door);
      Add(yard, {7, 2}, {14, 3}, radius);
      const bool fits = 2 * radius <= static_cast<float>(door);
      EXPECT_TRUE(yard.RunUntil(fits ? NavStatus::Arrived : NavStatus::Unreachable, 360)) << door << " " << radius;
      EXPECT_EQ(yard.ModeOf(), fits ? MoveMode::Straight : MoveMode::TooWide);
    }
  }
}

TEST_P(Walking, AWideAgentComesUpToATargetAgainstAWall) {
  for (const float stopDistance : {0.0f, 1.65f}) {
    Yard yard = WithDoor(3);
    Add(yard, {3, 3}, {11.15f, 3}, 1.4f, stopDistance);
    ASSERT_TRUE(yard.RunUntil(NavStatus::Arrived, 600));
    EXPECT_GT(yard.At().x, 12);
    EXPECT_LT(Distance(yard.At(), {11.15f, 3}), 1.8f);
  }
}

TEST_P(Walking, TurnsFromADoorThatClosesAndBackWhenItOpens) {
  Yard yard = MakeYard(41, 30);
  yard.AddWall({20, 0, 1, 4});
  yard.AddWall({20, 6, 1, 20});
  Add(yard, {14, 12}, {30, 5}, 0.3f);
  const auto farthestRow = [&] {
    float row = 0;
    for (const Vec2 point : yard.RouteOf()) row = std::max(row, point.y);
    return row;
  };
  yard.Run(100);
  yard.AddWall({20, 4, 1, 2});
  yard.Run(60);
  EXPECT_GT(farthestRow(), 26);
  yard.RemoveLastWall();
  yard.Run(60);
  EXPECT_LT(farthestRow(), 15);
  EXPECT_TRUE(yard.RunUntil(NavStatus::Arrived, 600));
  EXPECT_EQ(yard.Get().bumps, 0);
}

TEST_P(Walking, DoesNotDitherWhenTheGoalJigglesBehindAPillar) {
  Yard yard = MakeYard(20, 30);
  yard.AddWall({8, 14, 4, 2});
  Add(yard, {10, 2}, {10, 20});
  int corners = 0;
  float side = 0;
  for (int tick = 0; yard.At().y < 13; ++tick) {
    ASSERT_LT(tick, 220);
    yard.SendAll({tick % 6 < 3 ? 9.6f : 10.4f, 20});
    yard.Run(1);
    const float now = yard.Get().GetComponent<Body>().velocity.x / yard.Map().CellSize();
    if (std::abs(now) < 0.2f) continue;
    corners += now * side < 0 ? 1 : 0;
    side = now;
  }
  EXPECT_EQ(corners, 0);
}

TEST_P(Walking, StopsAndStaysStoppedAtAnySpeed) {
  for (const float speed : {1.0f, 50.0f}) {
    Yard yard = WithDoor(2);
    Add(yard, {4, 2}, {16, 3});
    for (std::size_t i = 0; i < yard.walkers.size(); ++i) {
      yard.AgentOf(i).maxSpeed = speed * yard.Map().CellSize();
      yard.AgentOf(i).acceleration = 7.5f * yard.AgentOf(i).maxSpeed;
    }
    ASSERT_TRUE(yard.RunUntil(NavStatus::Arrived, 1500));
    EXPECT_LT(yard.Get().walked, speed == 1 ? 19.5f : 30);
    yard.Run(10);
    const Vec2 rest = yard.At();
    yard.Run(100);
    EXPECT_EQ(yard.At(), rest);
    EXPECT_EQ(yard.StatusOf(), NavStatus::Arrived);
  }
}

TEST_P(Walking, AFastAgentSlowsForASharpTurnAndDoesNotOvershootIt) {
  for (int y = 1; y < 12; y += 2) {
    Yard yard = MakeYard(21, 30, {{5, 0, 8, 15}, {5, 16, 8, 14}});
    Add(yard, {4.5f, static_cast<float>(y) + 0.5f}, {15.5f, 15.5f}, 0.25f);
    for (std::size_t i = 0; i < yard.walkers.size(); ++i) yard.AgentOf(i).maxSpeed *= 4;
    ASSERT_TRUE(yard.RunUntil(NavStatus::Arrived, 400)) << "from row " << y;
    EXPECT_LT(yard.Get().walked, static_cast<float>(15 - y + 11) + 0.5f) << "from row " << y;
  }
}

TEST_P(Walking, FindsItsWayAfterTheMapMoves) {
  Yard yard = WithDoor(2);
  Add(yard, {7, 5}, {14, 5});
  yard.Run(20);
  yard.Map().MoveTo(yard.Map().Origin() + Vec3{3.3f, 0, 2} * yard.Map().CellSize());
  EXPECT_TRUE(yard.RunUntil(NavStatus::Arrived, 600));
}

TEST_P(Walking, FoundMeansItArrives) {
  int walks = 0;
  for (int seed = 0; seed < 40; ++seed) {
    Random random(seed, static_cast<std::uint64_t>(std::get<0>(GetParam()) * 100) + std::get<1>(GetParam()));
    const nav::Cell size{random.Int(6, 30), random.Int(6, 30)};
    const float radius = random.Float(0.1f, seed % 2 == 0 ? 0.5f : 1.5f);
    Yard yard = MakeYard(size.x, size.y);
    for (int k = random.Int(0, size.x * size.y / (radius > 0.5f ? 40 : 10)); k > 0; --k) {
      const nav::CellRect block{random.Int(0, size.x), random.Int(0, size.y), random.Int(1, 3), random.Int(1, 3)};
      seed % 3 == 0 && k % 2 == 0 ? yard.Map().Fill(block, 2 + k % 7) : yard.AddWall(block);
    }
    const auto anywhere = [&] { return Vec2{random.Float(), random.Float()} * Vec2{size.x, size.y}; };
    const Vec2 to = yard.Map().GetGrid().FindNearestFree(anywhere(), 0.05f).value_or(Vec2{});
    for (int tries = 0; tries < 50 && std::ssize(yard.walkers) < std::get<1>(GetParam()); ++tries) {
      const Vec2 from = anywhere();
      const nav::PathOptions options{.radius = radius * yard.Map().CellSize()};
      if (yard.Map().GetGrid().IsClear(from, from, radius) &&
          yard.Map().FindPath(FromGround(yard.ToWorld(from)), FromGround(yard.ToWorld(to)), options).status ==
              nav::PathStatus::Found) {
        yard.Add(from, to, radius);
      }
    }
    ASSERT_TRUE(yard.RunUntil(NavStatus::Arrived, 2500)) << "seed " << seed;
    for (std::size_t i = 0; i < yard.walkers.size(); ++i) EXPECT_LT(Distance(yard.At(i), to), GoalTolerance(radius));
    walks += yard.walkers.empty() ? 0 : 1;
  }
  EXPECT_GT(walks, 25);
}

}  // namespace
}  // namespace butai::navigation::walk_test
