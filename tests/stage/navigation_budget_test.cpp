#include "navigation_rig.hpp"

namespace butai::navigation::test {
namespace {

// Blocks of 6 by 6 cells with streets between, and if asked, rough ground in the streets.
Rig Town(int side, bool isRough) {
  Rig rig(side, side);
  Random random(side);
  for (int y = 3; y < side - 8; y += 10) {
    for (int x = 3; x < side - 8; x += 10) {
      if (isRough) rig.area.Fill({x - 3, y, 3, 6}, random.Int(1, 4));
      rig.area.Fill({x + random.Int(0, 1), y + random.Int(0, 1), 6, 6}, nav::kWall);
    }
  }
  return rig;
}

Vec2 InStreet(const Rig& rig, Random& random) {
  const Vec2 point = Vec2{random.Float(), random.Float()} * static_cast<float>(rig.area.Width());
  return *rig.area.GetGrid().FindNearestFree(point, 0.5f);
}

std::size_t CountWay(const Rig& rig, MoveMode mode) {
  return std::count_if(rig.walkers.begin(), rig.walkers.end(),
                       [&](const Walker& w) { return w.navAgent.mode == mode; });
}

TEST(NavigationBudget, ASealedGoalCostsNoSearchAndTheChaseResumes) {
  for (const float cellSize : {1.0f, 0.5f, 2.0f}) {
    Rig rig(512, 512, cellSize);
    rig.area.Fill({250, 250, 9, 9}, nav::kWall);
    rig.area.Fill({251, 251, 7, 7}, 1);
    Random random(1);
    for (int i = 0; i < 100; ++i) rig.Add({random.Float(1, 240), random.Float(1, 511)}, {254, 254});
    for (int tick = 0; tick < 40; ++tick) {
      rig.Run(1);
      ASSERT_EQ(rig.router.Work(), 0);
      ASSERT_EQ(rig.Count(NavStatus::Unreachable), 100u);
    }
    rig.area.Fill({258, 253, 1, 2}, 1);
    EXPECT_TRUE(rig.RunUntil(NavStatus::Moving, 100));
  }
}

TEST(NavigationBudget, TenThousandGoalsAreAllUnderWayInTwoSeconds) {
  for (const bool isRough : {false, true}) {
    Rig rig = Town(200, isRough);
    Random random(2);
    for (int i = 0; i < 10000; ++i) {
      const Vec2 from = InStreet(rig, random);
      rig.Add(from, InStreet(rig, random));
    }
    for (int tick = 0; tick < 120 && (tick == 0 || rig.Count(NavStatus::Pending) > 0); ++tick) {
      rig.Serve();
      ASSERT_LT(rig.router.Work(), 34000);
    }
    EXPECT_EQ(rig.Count(NavStatus::Moving) + rig.Count(NavStatus::Arrived), 10000u) << "rough: " << isRough;
  }
}

TEST(NavigationBudget, ACrowdSharesOneFieldToARunningObjectOrPoint) {
  for (const std::uint64_t target : {7, 0}) {
    Rig rig = Town(120, false);
    Random random(3);
    for (int i = 0; i < 60; ++i)
      rig.Add(InStreet(rig, random), {}, random.Float(0.2f, 0.5f), 0.75f).goal.target = target;
    for (int tick = 0; tick < 300; ++tick) {
      rig.SendAll({5 + 0.1f * static_cast<float>(tick), 61.5f});
      rig.Run(1);
      ASSERT_LE(rig.router.Work(), 5500);
      ASSERT_EQ(CountWay(rig, MoveMode::Path), 0u);
      ASSERT_TRUE(tick < 25 || rig.Count(NavStatus::Pending) == 0) << "tick " << tick;
    }
    EXPECT_GT(CountWay(rig, MoveMode::Field), 30u);
    rig.Run(100);
    EXPECT_EQ(rig.router.Work(), 0);
  }
}

TEST(NavigationBudget, ALongSearchEndsThoughTheMapKeepsChanging) {
  Rig rig(250, 250);
  rig.area.Fill({0, 0, 250, 250}, 2);
  rig.area.Fill({200, 0, 1, 245}, nav::kWall);
  for (int i = 0; i < 250 * 250; i += 7) {
    if (i % 250 != 200) rig.area.SetCost({i % 250, i / 250}, 1);
  }
  rig.Add({190, 10}, {210, 10});
  for (int tick = 0; tick < 40; ++tick) {
    rig.area.SetCost({249, 249}, 1 + tick % 2);
    // No snapshot holds the memory of the search, so this one must repeat it.
    Rig restored = rig;
    restored.scratch = {};
    restored.Run(1);
    rig.Run(1);
    ASSERT_LT(rig.router.Work(), 16000);
    ASSERT_EQ(restored.router.Hash(), rig.router.Hash());
    ASSERT_EQ(restored.RouteOf(), rig.RouteOf());
  }
  ASSERT_FALSE(rig.RouteOf().empty());
  EXPECT_EQ(rig.RouteOf().back(), Vec2(210, 10));
}

TEST(NavigationBudget, ASnapshotGoesOnAlikeWithFreshScratchAndMoreThreads) {
  Rig rig = Town(150, true);
  Random random(4);
  for (int i = 0; i < 120; ++i) {
    const Vec2 from = InStreet(rig, random);
    rig.Add(from, InStreet(rig, random), i % 5 == 0 ? 0.9f : 0.4f);
  }
  const auto play = [](Rig& played, int tick, int threads) {
    for (int i = 0; i < 80; ++i) played.walkers[i].goal.point = {5 + 0.2f * static_cast<float>(tick), 61.5f};
    played.area.PutObstacle(1, played.BoxOver({tick / 5, 31, 2, 2}));
    played.Run(1, threads);
  };
  for (int start = 0; start < 120; start += 5) {
    Rig restored = rig;
    restored.scratch = {};
    for (int tick = start; tick < start + 5; ++tick) play(rig, tick, 1);
    for (int tick = start; tick < start + 5; ++tick) play(restored, tick, 3);
    ASSERT_EQ(restored.router.Hash(), rig.router.Hash());
    ASSERT_EQ(restored.area.CellHash(), rig.area.CellHash());
    for (std::size_t i = 0; i < rig.walkers.size(); ++i) ASSERT_EQ(restored.At(i), rig.At(i));
  }
  EXPECT_GT(CountWay(rig, MoveMode::Field), 40u);
  EXPECT_GT(CountWay(rig, MoveMode::Path), 20u);
}

}  // namespace
}  // namespace butai::navigation::test
