// Agents on levels with floors above floors.
#include "support/misuse.hpp"
#include "world.hpp"

namespace butai::test {
namespace {

class Bridge : public testing::Test {
 protected:
  Bridge() { AddBridgeLevel(world); }

  Walker& AddPrey(Vec3 at) {
    Walker& prey = world.Add(at, {});
    prey.hasGoal = false;
    prey.GetComponent<Body>().mass = kInfiniteMass;
    world.walkers.pop_back();
    return prey;
  }

  World world;
};

TEST_F(Bridge, ThoseUnderItGoRoundByTheStairs) {
  world.Bake();
  const Walker& prey = AddPrey({3, 3, 0});
  // Four have paths of their own, and twelve share a field.
  for (const int count : {4, 8}) {
    for (int i = 0; i < count; ++i) world.Add({static_cast<float>(i), 0, 0}, {}).target = prey;
    for (int tick = 0; tick < 1800 && world.Count(NavStatus::Arrived) < std::ssize(world.walkers); ++tick) {
      world.stage.Step();
      for (const Handle<Walker> handle : world.walkers) {
        const Walker& walker = world.stage.Get(handle);
        ASSERT_TRUE(walker.Status() != NavStatus::Arrived || walker.Feet().y > 2.9f) << walker.Report();
      }
    }
    EXPECT_EQ(world.Count(NavStatus::Arrived), std::ssize(world.walkers));
  }
}

TEST_F(Bridge, AgentsOnDifferentFloorsIgnoreEachOther) {
  world.Bake();
  const Walker& above = world.Add({-6, 3, 0}, {6, 3, 0});
  const Walker& below = world.Add({6, 0, 0}, {-6, 0, 0});
  for (int tick = 0; tick < 300; ++tick) {
    world.stage.Step();
    ASSERT_NEAR(above.Position().z, 0, 1e-4f);
    ASSERT_NEAR(below.Position().z, 0, 1e-4f);
  }
  EXPECT_EQ(world.Count(NavStatus::Arrived), 2);
}

TEST_F(Bridge, OneBakeServesTheShortAndTheTall) {
  const NavSurface& surface = world.Bake();
  const auto lengthFor = [&](float height) {
    return surface.FindPath({0, 0, -6}, {0, 0, 6}, {.agent = {0.4f, height}}).Length();
  };
  EXPECT_NEAR(lengthFor(2.7f), 12, 0.01f);
  EXPECT_GT(lengthFor(2.8f), 20);
  world.Add({0, 0, -6}, {0, 0, 6}, {0.4f, 2.8f});
  EXPECT_TRUE(world.RunUntil(NavStatus::Arrived, 10));
}

TEST_F(Bridge, ATargetThatKeepsJumpingIsStillChased) {
  world.Bake();
  for (const Vec3 place : {Vec3(3, 3, 0), Vec3(14, 0, 5)}) {
    Walker& prey = AddPrey(place);
    Walker& hunter = world.Add({3, 0, -6}, {});
    hunter.target = prey;
    for (int tick = 0; tick < 900; ++tick) {
      prey.GetComponent<Body>().Jump(7);
      world.stage.Step();
      ASSERT_TRUE(hunter.Status() != NavStatus::Stuck) << hunter.Report();
      ASSERT_TRUE(hunter.Status() != NavStatus::Unreachable) << hunter.Report();
    }
    EXPECT_LT(Distance(hunter.Feet(), place), 1.2f);
  }
}

TEST_F(Bridge, ATargetOnACrateIsComeUpTo) {
  world.AddSolid({13, 0, 4}, {14, 1, 5});
  world.AddSolid({13, 0, -6}, {15, 2.5f, -4});
  world.Bake();
  Walker& atCrate = world.Add({-15, 0, 5}, {});
  atCrate.target = AddPrey({13.5f, 1, 4.5f});
  Walker& atTower = world.Add({-15, 0, -5}, {});
  atTower.target = AddPrey({14, 2.5f, -5});
  world.Run(12);
  EXPECT_EQ(atCrate.Status(), NavStatus::Arrived) << atCrate.Report();
  EXPECT_LT(Distance(atCrate.Feet(), {13.5f, 0, 4.5f}), 1.3f);
  EXPECT_EQ(atTower.Status(), NavStatus::Unreachable);
  EXPECT_EQ(atTower.GetAgent().GetReason(), "the goal is on something that it can't get onto");
  EXPECT_LT(Distance(atTower.Feet(), {14, 0, -5}), 2);
}

TEST_F(Bridge, APointOnALowPlatformIsNotArrivedAtFromBelow) {
  world.AddSolid({12, 0, 3}, {16, 0.8f, 7});
  world.Bake();
  const Walker& walker = world.Add({5, 0, 5}, {12.5f, 0.8f, 5});
  world.Run(5);
  EXPECT_EQ(walker.Status(), NavStatus::Unreachable) << walker.Report();
  EXPECT_GT(walker.Feet().x, 11);
}

TEST_F(Bridge, ALargeTargetIsMetOnItsNearSide) {
  GameObject& keep = world.AddSolid({12, 0, -2}, {16, 4, 2});
  world.Bake();
  for (const float z : {-9.0f, 9.0f}) world.Add({14, 0, z}, {}).target = keep;
  ASSERT_TRUE(world.RunUntil(NavStatus::Arrived, 4));
  for (const Handle<Walker> handle : world.walkers) {
    const Walker& walker = world.stage.Get(handle);
    EXPECT_NEAR(walker.Feet().x, 14, 0.1f);
    EXPECT_LT(Distance(walker.Feet(), walker.start), 7);
  }
}

TEST(Rampart, ACrowdOnItComesToRestAndStaysSo) {
  for (int seed = 0; seed < 8; ++seed) {
    World world;
    world.AddSolid({-20, 0, -0.75f}, {20, 4, 0.75f});
    world.Bake();
    Random random(seed);
    for (int i = 0; i < 24; ++i)
      world.Add({1.5f * static_cast<float>(i) - 17, 4, random.Float(-0.2f, 0.2f)}, {0, 4, 0});
    world.Run(40);
    for (int tick = 0; tick < 600; ++tick) {
      world.stage.Step();
      ASSERT_EQ(world.Count(NavStatus::Arrived), 24) << seed;
    }
  }
}

TEST_F(Bridge, AChaserTurnsBackWhenItsTargetJumpsDown) {
  world.Bake();
  Walker& prey = AddPrey({3, 3, 0});
  Walker& hunter = world.Add({-6, 3, 0}, {});
  hunter.target = prey;
  ASSERT_TRUE(world.RunUntil(NavStatus::Arrived, 5));
  prey.Teleport(prey.Position() - kUp * 3.0f);
  world.Run(0.2f);
  EXPECT_NE(hunter.Status(), NavStatus::Arrived);
  ASSERT_TRUE(world.RunUntil(NavStatus::Arrived, 15));
  EXPECT_LT(Distance(hunter.Feet(), prey.Feet()), 1.2f);
}

TEST_F(Bridge, RemainingDistanceFollowsTheRoute) {
  const NavSurface& surface = world.Bake();
  Walker& walker = world.Add({3, 0, 0}, {3, 3, 0});
  EXPECT_FALSE(std::isfinite(walker.GetAgent().RemainingDistance()));
  world.Run(0.2f);
  for (int tick = 0; tick < 900 && walker.Status() == NavStatus::Moving; ++tick) {
    ASSERT_NEAR(walker.GetAgent().RemainingDistance(), surface.FindPath(walker.Feet(), walker.goal).cost, 0.6);
    ASSERT_LT(Distance(RouteOf(walker).back(), walker.goal + kUp * 0.9f), 0.1f);
    world.stage.Step();
  }
  EXPECT_TRUE(walker.GetAgent().IsAtGoal());
  EXPECT_LT(walker.GetAgent().RemainingDistance(), 0.06f);
}

TEST_F(Bridge, BakingAPartAgainEqualsBakingAll) {
  NavSurface& surface = world.Bake();
  const Walker& walker = world.Add({14, 0, 0}, {3, 3, 0});
  world.Run(0.5f);
  const float before = world.stage.Get(world.walkers[0]).GetAgent().RemainingDistance();
  const auto addRamp = [](World& to) {
    to.AddSolid(collision::Shape::Box({10.5f, 1.3f, 0}, {6, 0.2f, 3}, AxisAngle({0, 0, 1}, -0.56f)));
  };
  world.stage.Get(world.walkers[0]).Teleport({16, 0.91f, 0});
  addRamp(world);
  surface.Bake();
  world.Run(0.5f);
  EXPECT_LT(walker.GetComponent<Agent>().RemainingDistance(), before / 2);
  EXPECT_TRUE(world.RunUntil(NavStatus::Arrived, 6)) << walker.Report();

  World fresh;
  AddBridgeLevel(fresh);
  addRamp(fresh);
  EXPECT_EQ(fresh.Bake().GetSurface().Hash(), surface.GetSurface().Hash());
}

TEST(Floors, OneThatComesDownSteepStairsDoesNotRideOverOneThatGoesUp) {
  for (const float small : {0.2f, 0.3f, 0.4f}) {
    World world;
    world.AddSolid({-12, -1, -4}, {12, 0, 4});
    for (int step = 1; step <= 10; ++step) {
      const auto at = static_cast<float>(step);
      world.AddSolid({0.4f * at, 0, -1.5f}, {12, 0.45f * at, 1.5f});
    }
    world.Bake({.stepHeight = 0.55f});
    const Handle<Walker> upper = world.Add({7, 4.5f, 0}, {-4, 0, 0}, {0.6f, 1.9f, nav::kAllLinks, 0.55f}, 6);
    world.Add({-0.5f, 0, 0}, {9, 4.5f, 0}, {small, 1.15f, nav::kAllLinks, 0.55f}, 2.5f);
    for (int tick = 0; tick < 900; ++tick) {
      world.stage.Step();
      ASSERT_LE(world.stage.Get(upper).GetComponent<Body>().velocity.y, 0) << small;
    }
    EXPECT_EQ(world.Count(NavStatus::Arrived), 2) << small;
  }
}

TEST(Floors, AnAgentDoesNotHopOntoWhatWasLeftOutOfTheBake) {
  World world;
  world.AddSolid({-8, -1, -4}, {8, 0, 4});
  world.Bake();
  world.stage.Step();
  world.AddSolid({0, 0, -4}, {2, 0.5f, 4});
  const Walker& walker = world.Add({-4, 0, 0}, {6, 0, 0});
  EXPECT_TRUE(world.RunUntil(NavStatus::Stuck, 8)) << walker.Report();
  EXPECT_LT(walker.Feet().x, 0);
}

TEST(NavSurface, ABadBakeSaysWhatToChange) {
  World empty;
  empty.Bake();
  EXPECT_MISUSE(empty.stage.Step(), "nothing is walkable");
  World world;
  world.AddSolid({-2000, -1, -2000}, {2000, 0, 2000});
  EXPECT_MISUSE(world.Bake({.cellSize = 0}), "the cell size is 0");
  EXPECT_MISUSE(world.Bake(), "use a cell size of");
}

}  // namespace
}  // namespace butai::test
