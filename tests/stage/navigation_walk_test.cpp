#include <limits>

#include "navigation_rig.hpp"

namespace butai::navigation::test {
namespace {

// Each test runs at three cell sizes, alone on a path and in a crowd on a flow field.
class Walking : public testing::TestWithParam<std::tuple<float, int>> {
 protected:
  static Rig MakeRig(int width, int height) { return {width, height, std::get<0>(GetParam())}; }
  static void Add(Rig& rig, Vec2 from, Vec2 to, float radius = 0.4f, float stopDistance = 0) {
    for (int i = 0; i < std::get<1>(GetParam()); ++i) rig.Add(from, to, radius, stopDistance);
  }
  // A wall down column 10, with a door from row 8.
  static Rig WithDoor(int door) {
    Rig rig = MakeRig(21, 20);
    rig.AddWall({10, 0, 1, 8});
    rig.AddWall({10, 8 + door, 1, 12 - door});
    return rig;
  }
};

INSTANTIATE_TEST_SUITE_P(Navigation, Walking,
                         testing::Combine(testing::Values(1.0f, 0.5f, 2.0f), testing::Values(1, 8)));

TEST_P(Walking, EveryStartAndGoalGetsAStatus) {
  const Vec2 nowhere{std::numeric_limits<float>::quiet_NaN(), 1};
  const Vec2 buried{10.5f, 10.5f};
  const Vec2 places[] = {{3.5f, 10.5f}, {17.2f, 9}, buried, {-0.5f, 2}, {24, 3}, nowhere};
  for (const Vec2 from : places) {
    for (const Vec2 to : places) {
      Rig rig = MakeRig(20, 20);
      rig.AddWall({7, 7, 7, 7});
      Add(rig, from, to);
      const bool isPossible = IsFinite(from) && IsFinite(to) && to != buried;
      ASSERT_TRUE(rig.RunUntil(isPossible ? NavStatus::Arrived : NavStatus::Unreachable, 900))
          << from.x << " to " << to.x << ": " << ReasonFor(rig.StatusOf(), rig.walkers[0].course.way);
      EXPECT_TRUE(!isPossible || Distance(rig.At(), to) < 0.11f);
      EXPECT_TRUE(IsFinite(rig.walkers[0].course.steerAt) || !IsFinite(from));
    }
  }
}

TEST_P(Walking, ABuriedAgentStepsOutOnTheNearSide) {
  Rig rig = MakeRig(20, 20);
  Add(rig, {8.2f, 10.5f}, {18, 10.5f});
  rig.AddWall({7, 7, 7, 7});
  rig.Run(1);
  EXPECT_EQ(rig.walkers[0].course.way, Way::OutOfWall);
  EXPECT_LT(rig.ToCells(rig.walkers[0].course.steerAt).x, 7);
  EXPECT_TRUE(rig.RunUntil(NavStatus::Arrived, 600));
}

TEST_P(Walking, GoesRoundMudThatLiesOnTheStraightLine) {
  Rig rig = MakeRig(30, 20);
  rig.area.Fill({10, 5, 10, 10}, 9);
  Add(rig, {2.5f, 10.5f}, {27.5f, 10.5f});
  ASSERT_TRUE(rig.RunUntil(NavStatus::Arrived, 900));
  EXPECT_LT(rig.walkers[0].walked, 29.5f);
}

TEST_P(Walking, NeverSlipsBetweenWallsThatTouchAtACorner) {
  Rig rig = MakeRig(10, 10);
  rig.AddWall({0, 4, 5, 1});
  rig.AddWall({5, 5, 5, 1});
  Add(rig, {5.5f, 4.5f}, {4.5f, 5.5f}, 0.05f, 2);
  rig.Run(40);
  EXPECT_EQ(rig.StatusOf(), NavStatus::Unreachable);
  EXPECT_EQ(rig.walkers[0].course.way, Way::WalledOff);
}

TEST_P(Walking, RoundsBendsWithoutTouchingThem) {
  Rig rig = MakeRig(26, 16);
  for (const int x : {2, 10, 18}) {
    rig.AddWall({x, 9, 4, 1});
    rig.AddWall({x + 2, 4, 4, 1});
  }
  for (int x = 1; x < 25; ++x) {
    rig.walkers.clear();
    Add(rig, {12, 14}, {x, 1}, 0.25f, 0.475f);
    ASSERT_TRUE(rig.RunUntil(NavStatus::Arrived, 600));
    EXPECT_EQ(rig.walkers[0].bumps, 0) << "to column " << x;
  }
}

TEST_P(Walking, PassesEachDoorThatItFits) {
  for (const int door : {1, 2, 3}) {
    for (const float radius : {0.3f, 0.49f, 0.51f, 0.9f, 1.4f}) {
      Rig rig = WithDoor(door);
      Add(rig, {7, 2}, {14, 3}, radius);
      const bool fits = 2 * radius <= static_cast<float>(door);
      EXPECT_TRUE(rig.RunUntil(fits ? NavStatus::Arrived : NavStatus::Unreachable, 600)) << door << " " << radius;
      EXPECT_EQ(rig.walkers[0].course.way, fits ? Way::Straight : Way::TooWide);
    }
  }
}

TEST_P(Walking, AWideAgentComesUpToATargetAgainstAWall) {
  for (const float stopDistance : {0.0f, 1.65f}) {
    Rig rig = WithDoor(3);
    Add(rig, {3, 3}, {11.15f, 3}, 1.4f, stopDistance);
    ASSERT_TRUE(rig.RunUntil(NavStatus::Arrived, 600));
    EXPECT_GT(rig.At().x, 12);
    EXPECT_LT(Distance(rig.At(), {11.15f, 3}), 1.8f);
  }
}

TEST_P(Walking, TurnsFromADoorThatClosesAndBackWhenItOpens) {
  Rig rig = MakeRig(41, 30);
  rig.AddWall({20, 0, 1, 4});
  rig.AddWall({20, 6, 1, 20});
  Add(rig, {14, 12}, {30, 5}, 0.3f);
  const auto farthestRow = [&] {
    float row = 0;
    for (const Vec2 point : rig.RouteOf()) row = std::max(row, point.y);
    return row;
  };
  rig.Run(100);
  rig.AddWall({20, 4, 1, 2});
  rig.Run(60);
  EXPECT_GT(farthestRow(), 26);
  rig.RemoveLastWall();
  rig.Run(60);
  EXPECT_LT(farthestRow(), 15);
  EXPECT_TRUE(rig.RunUntil(NavStatus::Arrived, 600));
  EXPECT_EQ(rig.walkers[0].bumps, 0);
}

TEST_P(Walking, DoesNotDitherWhenTheGoalJigglesBehindAPillar) {
  Rig rig = MakeRig(20, 30);
  rig.AddWall({8, 14, 4, 2});
  Add(rig, {10, 2}, {10, 20});
  int turns = 0;
  float side = 0;
  for (int tick = 0; rig.At().y < 13; ++tick) {
    ASSERT_LT(tick, 220);
    rig.SendAll({tick % 6 < 3 ? 9.6f : 10.4f, 20});
    rig.Run(1);
    const float now = rig.walkers[0].velocity.x / rig.area.CellSize();
    if (std::abs(now) < 0.2f) continue;
    turns += now * side < 0 ? 1 : 0;
    side = now;
  }
  EXPECT_EQ(turns, 0);
}

TEST_P(Walking, StopsAndStaysStoppedAtAnySpeed) {
  for (const float speed : {1.0f, 50.0f}) {
    Rig rig = WithDoor(2);
    Add(rig, {4, 2}, {16, 3});
    for (Walker& walker : rig.walkers) walker.topSpeed = speed * rig.area.CellSize();
    ASSERT_TRUE(rig.RunUntil(NavStatus::Arrived, 1500));
    EXPECT_LT(rig.walkers[0].walked, speed == 1 ? 19.5f : 30);
    rig.Run(10);
    const Vec2 rest = rig.At();
    rig.Run(100);
    EXPECT_EQ(rig.At(), rest);
    EXPECT_EQ(rig.StatusOf(), NavStatus::Arrived);
  }
}

TEST_P(Walking, FindsItsWayAfterTheMapMoves) {
  Rig rig = WithDoor(2);
  Add(rig, {7, 5}, {14, 5});
  rig.Run(20);
  const collision::Shape walls[] = {rig.BoxOver({10, 0, 1, 8}), rig.BoxOver({10, 10, 1, 10})};
  rig.area.Place(rig.area.Origin() + Vec3{3.3f, 0, 2} * rig.area.CellSize(), walls);
  EXPECT_TRUE(rig.RunUntil(NavStatus::Arrived, 600));
}

TEST_P(Walking, FoundMeansItArrives) {
  int walks = 0;
  for (int seed = 0; seed < 40; ++seed) {
    Random random(seed, static_cast<std::uint64_t>(std::get<0>(GetParam()) * 100) + std::get<1>(GetParam()));
    const nav::Cell size{random.Int(6, 30), random.Int(6, 30)};
    const float radius = random.Float(0.1f, seed % 2 == 0 ? 0.5f : 1.5f);
    Rig rig = MakeRig(size.x, size.y);
    for (int k = random.Int(0, size.x * size.y / (radius > 0.5f ? 40 : 10)); k > 0; --k) {
      const nav::CellRect block{random.Int(0, size.x), random.Int(0, size.y), random.Int(1, 3), random.Int(1, 3)};
      seed % 3 == 0 && k % 2 == 0 ? rig.area.Fill(block, 2 + k % 7) : rig.AddWall(block);
    }
    const auto anywhere = [&] { return Vec2{random.Float(), random.Float()} * Vec2{size.x, size.y}; };
    const Vec2 to = rig.area.GetGrid().FindNearestFree(anywhere(), 0.05f).value_or(Vec2{});
    for (int tries = 0; tries < 50 && std::ssize(rig.walkers) < std::get<1>(GetParam()); ++tries) {
      const Vec2 from = anywhere();
      const nav::PathOptions options{.radius = radius * rig.area.CellSize()};
      if (rig.area.GetGrid().IsClear(from, from, radius) &&
          rig.area.FindPath(FromGround(rig.ToWorld(from)), FromGround(rig.ToWorld(to)), options).status ==
              nav::PathStatus::Found) {
        rig.Add(from, to, radius);
      }
    }
    ASSERT_TRUE(rig.RunUntil(NavStatus::Arrived, 2500)) << "seed " << seed;
    for (std::size_t i = 0; i < rig.walkers.size(); ++i) EXPECT_LT(Distance(rig.At(i), to), Leeway(radius));
    walks += rig.walkers.empty() ? 0 : 1;
  }
  EXPECT_GT(walks, 25);
}

}  // namespace
}  // namespace butai::navigation::test
