// Agents that cross drops, jumps, ladders, lifts and teleports.
#include "support/misuse.hpp"
#include "world.hpp"

namespace butai::test {
namespace {

using nav::LinkKind;

// It waits at each end, 0 and 4 m up.
struct Elevator : GameObject {
  float seconds = 0;
  bool isBroken = false;

  void OnCreate() override {
    AddComponent(Collider::Box({2, 0.2f, 2}));
    SetPosition({-1, -0.08f, 0});
  }
  void OnUpdate(float dt) override {
    if (!isBroken) seconds = std::fmod(seconds + dt, 8.0f);
    const float height = 2 * (std::clamp(seconds - 2, 0.0f, 2.0f) - std::clamp(seconds - 6, 0.0f, 2.0f));
    SetPosition({-1, height - 0.08f, 0});
  }
};

// Ground to the west of x = 0, and a cliff of 4 m to the east.
class Cliff : public testing::Test {
 protected:
  Cliff() {
    world.AddSolid({-15, -1, -8}, {0, 0, 8});
    world.AddSolid({0, -1, -8}, {15, 4, 8});
  }

  void ExpectEventsBalance() {
    world.Run(0.1f);
    for (const Handle<Walker> handle : world.walkers)
      EXPECT_EQ(world.stage.Get(handle).linksLeft, std::ssize(world.stage.Get(handle).entered));
  }

  static constexpr Vec3 kBelow{-8, 0, 2};
  static constexpr Vec3 kAbove{8, 4, -2};
  static constexpr nav::Link kLadder{{-0.6f, 0, 0}, {0.6f, 4, 0}, LinkKind::Ladder};
  World world;
};

TEST_F(Cliff, ADropGoesOneWayAndOnlyForThoseWhoMay) {
  world.Bake({.dropHeight = 4.5f});
  const Walker& down = world.Add(kAbove, kBelow);
  const Walker& up = world.Add({-8, 0, -4}, kAbove);
  const Walker& timid = world.Add({8, 4, 4}, kBelow, {.links = {LinkKind::Ladder}});
  world.Run(8);
  EXPECT_EQ(down.Status(), NavStatus::Arrived) << down.Report();
  ASSERT_EQ(down.entered.size(), 1U);
  EXPECT_EQ(down.entered[0].kind, LinkKind::Drop);
  EXPECT_EQ(up.Status(), NavStatus::Unreachable);
  EXPECT_EQ(timid.Status(), NavStatus::Unreachable);
  ExpectEventsBalance();
}

TEST_F(Cliff, ADropThatIsTooHighIsNotMade) {
  EXPECT_TRUE(world.Bake({.dropHeight = 3.5f}).GetSurface().Links().empty());
}

TEST_F(Cliff, AGapIsJumpedBothWays) {
  world.AddSolid({17, 3, -8}, {25, 4, 8});
  world.Bake({.jumpDistance = 2.2f});
  const Walker& out = world.Add(kAbove, {22, 4, -2});
  const Walker& back = world.Add({22, 4, 4}, {8, 4, 4}, {}, 1.5f);
  EXPECT_TRUE(world.RunUntil(NavStatus::Arrived, 15));
  for (const Walker* walker : {&out, &back}) {
    ASSERT_EQ(walker->entered.size(), 1U);
    EXPECT_EQ(walker->entered[0].kind, LinkKind::Jump);
  }
}

TEST_F(Cliff, AHordePoursOverTheWholeLedge) {
  world.Bake({.dropHeight = 4.5f});
  for (int i = 0; i < 100; ++i)
    world.Add(Vec3(3 + i % 10, 4, i / 10 - 5), {-10, 0, 0});  // NOLINT(bugprone-integer-division)
  EXPECT_TRUE(world.RunUntil(NavStatus::Arrived, 30));
  for (const Handle<Walker> walker : world.walkers) EXPECT_LT(world.stage.Get(walker).Feet().y, 0.05f);
  ExpectEventsBalance();
}

TEST_F(Cliff, TheyTakeTurnsAtALadderFromBothEnds) {
  world.Bake().AddLink(kLadder);
  for (int i = 0; i < 10; ++i) world.Add(Vec3(-4, 0, i - 5), {10, 4, 0});
  for (int i = 0; i < 4; ++i) world.Add(Vec3(4, 4, i - 2), {-10, 0, 0});
  for (int tick = 0; tick < 90 * 60 && world.Count(NavStatus::Arrived) < 14; ++tick) {
    world.stage.Step();
    ASSERT_LE(std::ranges::count_if(world.walkers,
                                    [&](auto w) { return world.stage.Get(w).GetAgent().CurrentLink().has_value(); }),
              1);
  }
  for (const Handle<Walker> handle : world.walkers) {
    const Walker& walker = world.stage.Get(handle);
    EXPECT_EQ(walker.Status(), NavStatus::Arrived) << walker.Report();
    EXPECT_NEAR(walker.Feet().y, walker.goal.y, 0.05f) << walker.Report();
    EXPECT_EQ(walker.entered.size(), 1U) << walker.Report();
  }
  ExpectEventsBalance();
}

TEST_F(Cliff, ThoseWhoQueueForALadderAreNotStuck) {
  world.Bake().AddLink(kLadder);
  for (int i = 0; i < 12; ++i) world.Add(Vec3(-4, 0, i - 6), {10, 4, 0});
  for (int tick = 0; tick < 60 * 60 && world.Count(NavStatus::Arrived) < 12; ++tick) {
    world.stage.Step();
    ASSERT_EQ(world.Count(NavStatus::Stuck), 0) << tick;
  }
  EXPECT_EQ(world.Count(NavStatus::Arrived), 12);
}

TEST_F(Cliff, OneThatKeepsMissingAJumpSaysStuckAndGoesOnTrying) {
  world.Bake().AddLink({kLadder.from - Vec3(1, 0, 0), kLadder.to, LinkKind::Jump});
  GameObject& roof = world.AddSolid({-4, 2.5f, -10}, {0, 2.7f, 10});
  Walker& walker = world.Add(kBelow, kAbove);
  ASSERT_TRUE(world.RunUntil(NavStatus::Stuck, 30)) << walker.Report();
  EXPECT_EQ(walker.GetAgent().GetReason(), "it keeps missing the end of a link");
  roof.Destroy();
  EXPECT_TRUE(world.RunUntil(NavStatus::Arrived, 15)) << walker.Report();
}

TEST(Links, ADeckWithRoomUnderItIsJumpedOnto) {
  for (const float edge : {4.0f, 4.05f, 4.1f, 4.15f, 4.2f}) {
    World world;
    world.AddSolid({-10, -1, -10}, {10, 0, 10});
    world.AddSolid({edge, 0.9f, -2}, {8, 1, 2});
    world.Bake({.jumpHeight = 1.2f});
    const Walker& walker = world.Add({0, 0, 0}, {6, 1, 0});
    EXPECT_TRUE(world.RunUntil(NavStatus::Arrived, 5)) << walker.Report();
  }
}

TEST_F(Cliff, LinksAreOneWaySwitchedAndPriced) {
  NavSurface& surface = world.Bake();
  const nav::LinkId dear = surface.AddLink({kLadder.from, kLadder.to, LinkKind::Ladder, false, 40});
  const nav::LinkId far = surface.AddLink({{-0.6f, 0, 7}, {0.6f, 4, 7}, LinkKind::Ladder, false});
  EXPECT_EQ(surface.FindPath(kAbove, kBelow).status, nav::PathStatus::Unreachable);
  EXPECT_EQ(surface.FindPath(kBelow, kAbove).links.at(0).step.id, far);
  const Walker& walker = world.Add(kBelow, kAbove);
  world.Run(0.5f);
  surface.SetLinkEnabled(far, false);
  surface.SetLinkEnabled(dear, false);
  EXPECT_TRUE(world.RunUntil(NavStatus::Unreachable, 0.6f));
  surface.SetLinkEnabled(dear, true);
  EXPECT_TRUE(world.RunUntil(NavStatus::Arrived, 12));
  ASSERT_EQ(walker.entered.size(), 1U);
  EXPECT_EQ(walker.entered[0].id, dear);
}

TEST_F(Cliff, ATeleportIsTakenWhenItIsCheaperThoughItLiesBehind) {
  world.Bake().AddLink({{-14, 0, -7}, {-2, 0, 7}, LinkKind::Teleport});
  const Walker& walker = world.Add({-12, 0, -6}, {-3, 0, 5});
  EXPECT_TRUE(world.RunUntil(NavStatus::Arrived, 3));
  EXPECT_EQ(walker.entered.size(), 1U);
}

TEST_F(Cliff, ALiftIsAwaitedAndRiddenUpAndDown) {
  NavSurface& surface = world.Bake();
  auto& lift = world.stage.AddGameObject<Elevator>();
  surface.AddLink({{-2.8f, 0, 0}, {0.7f, 4, 0}, LinkKind::Lift}, {.platform = lift});
  for (int i = 0; i < 3; ++i) world.Add(Vec3(-8, 0, 2 * i), kAbove);
  ASSERT_TRUE(world.RunUntil(NavStatus::Arrived, 50));
  for (const Handle<Walker> handle : world.walkers) {
    EXPECT_NEAR(world.stage.Get(handle).Feet().y, 4, 0.05f);
    world.stage.Get(handle).goal = kBelow;
  }
  world.Run(1);
  ASSERT_TRUE(world.RunUntil(NavStatus::Arrived, 50));
  for (const Handle<Walker> handle : world.walkers) {
    EXPECT_NEAR(world.stage.Get(handle).Feet().y, 0, 0.05f);
    EXPECT_EQ(world.stage.Get(handle).entered.size(), 2U);
  }
  ExpectEventsBalance();
}

TEST_F(Cliff, ALiftThatNeverComesIsReported) {
  auto& lift = world.stage.AddGameObject<Elevator>();
  lift.isBroken = true;
  world.Bake().AddLink({{-2.8f, 0, 0}, {0.7f, 4, 0}, LinkKind::Lift}, {.platform = lift});
  Walker& walker = world.Add(kAbove, kBelow);
  ASSERT_TRUE(world.RunUntil(NavStatus::Stuck, 30));
  EXPECT_EQ(walker.GetAgent().GetReason(), "the lift doesn't come or go");
  EXPECT_NEAR(walker.Feet().y, 4, 0.05f);
  EXPECT_MISUSE(world.Surface().AddLink({kBelow, kAbove, LinkKind::Lift}), "a lift needs a platform");
}

TEST_F(Cliff, ALiftWhosePlatformIsGoneIsShutUntilItIsBack) {
  auto& lift = world.stage.AddGameObject<Elevator>();
  world.Bake().AddLink({{-2.8f, 0, 0}, {0.7f, 4, 0}, LinkKind::Lift}, {.platform = lift});
  lift.SetEnabled(false);
  const Walker& walker = world.Add(kBelow, kAbove);
  world.Run(3);
  EXPECT_EQ(walker.Status(), NavStatus::Unreachable);
  EXPECT_TRUE(walker.entered.empty());
  lift.SetEnabled(true);
  EXPECT_TRUE(world.RunUntil(NavStatus::Arrived, 20));
}

struct RestlessElevator : GameObject {
  void OnCreate() override { AddComponent(Collider::Box({2, 0.2f, 2})); }
  void OnUpdate(float /*dt*/) override {
    SetPosition({-1, 1.92f + 2 * Sin(static_cast<float>(GetStage().Time()) / 2), 0});
  }
};

TEST_F(Cliff, ALiftThatNeverStopsIsReported) {
  auto& lift = world.stage.AddGameObject<RestlessElevator>();
  world.Bake().AddLink({{-2.8f, 0, 0}, {0.7f, 4, 0}, LinkKind::Lift}, {.platform = lift});
  world.Add(kBelow, kAbove);
  EXPECT_TRUE(world.RunUntil(NavStatus::Stuck, 30));
}

TEST_F(Cliff, ALadderLeadsOverAParapet) {
  world.AddSolid({0, 4, -10}, {0.3f, 5, 10});
  world.Bake().AddLink({kLadder.from, kLadder.to + Vec3(0.5f, 0, 0)});
  Walker& walker = world.Add(kBelow, kAbove);
  for (const Vec3 goal : {kAbove, kBelow}) {
    walker.goal = goal;
    world.Run(0.5f);
    ASSERT_TRUE(world.RunUntil(NavStatus::Arrived, 10)) << walker.Report();
  }
  EXPECT_EQ(walker.entered.size(), 2U);
}

TEST_F(Cliff, ALadderUnderAnOverhangIsClimbedFromFurtherOut) {
  world.AddSolid({-0.8f, 3.8f, -10}, {0, 4, 10});
  world.Bake().AddLink(kLadder);
  const Walker& walker = world.Add(kBelow, kAbove);
  EXPECT_TRUE(world.RunUntil(NavStatus::Arrived, 10)) << walker.Report();
  EXPECT_EQ(walker.entered.size(), 1U);
}

TEST_F(Cliff, ALadderNeverLeadsThroughATrapdoor) {
  NavSurface& surface = world.Bake();
  surface.AddLink(kLadder);
  GameObject& trapdoor = world.AddSolid({-2, 3.8f, -1}, {0, 4, 1});
  const Walker& walker = world.Add(kBelow, kAbove);
  world.stage.Step();
  surface.AddObstacle(trapdoor);
  EXPECT_TRUE(world.RunUntil(NavStatus::Unreachable, 3));
  surface.RemoveObstacle(trapdoor);
  EXPECT_TRUE(world.RunUntil(NavStatus::Stuck, 40));
  EXPECT_LT(walker.Feet().y, 2.1f);
  trapdoor.Destroy();
  EXPECT_TRUE(world.RunUntil(NavStatus::Arrived, 20));
}

TEST_F(Cliff, ATargetAtEitherEndOfALadderIsReachedByAll) {
  for (const Vec3 place : {Vec3(0.6f, 4, 0), Vec3(1.4f, 4, 0), Vec3(-0.6f, 0, 0), Vec3(-1.4f, 0, 0)}) {
    World cliff;
    cliff.AddSolid({-15, -1, -10}, {0, 0, 10});
    cliff.AddSolid({0, -1, -10}, {15, 4, 10});
    cliff.Bake().AddLink(kLadder);
    Walker& player = cliff.Add(place, {});
    player.hasGoal = false;
    for (int i = 0; i < 8; ++i) cliff.Add((place.y > 0 ? kBelow : kAbove) + Vec3(0, 0, i - 4), {}).target = player;
    cliff.Run(70);
    EXPECT_EQ(cliff.Count(NavStatus::Arrived), 8) << TextOf(place);
    for (const Handle<Walker> walker : cliff.walkers)
      EXPECT_NEAR(cliff.stage.Get(walker).Feet().y, place.y, 0.1f) << cliff.stage.Get(walker).Report();
  }
}

TEST(Links, TwoStreamsPassEachOtherOnSteppingStones) {
  for (const int count : {4, 8, 13}) {
    World world;
    world.AddSolid({-8, -1, -4}, {0, 0, 4});
    for (const float x : {1.5f, 4.5f}) world.AddSolid({x, -1, -0.75f}, {x + 1.5f, 0, 0.75f});
    world.AddSolid({7.5f, -1, -4}, {16, 0, 4});
    world.Bake({.jumpDistance = 2});
    for (int i = 0; i < count; ++i) {
      const Vec3 offset(i % 3, 0, (i - i % 3) / 3.0 - 2);
      i % 2 == 0 ? world.Add(Vec3(-5, 0, 0) + offset, {14, 0, 0}) : world.Add(Vec3(11, 0, 0) + offset, {-6, 0, 0});
    }
    EXPECT_TRUE(world.RunUntil(NavStatus::Arrived, 120)) << count;
  }
}

TEST_F(Cliff, AnAddedDropGoesOneWay) {
  world.Bake().AddLink({kLadder.to, kLadder.from, LinkKind::Drop});
  EXPECT_EQ(world.Surface().FindPath(kAbove, kBelow).status, nav::PathStatus::Found);
  EXPECT_EQ(world.Surface().FindPath(kBelow, kAbove).status, nav::PathStatus::Unreachable);
}

TEST_F(Cliff, AManualLinkWaitsForTheGame) {
  world.Bake().AddLink(kLadder, {.manual = true});
  Walker& walker = world.Add(kBelow, kAbove);
  world.Run(10);
  ASSERT_EQ(walker.GetAgent().CurrentLink(), LinkKind::Ladder);
  EXPECT_LT(Distance(walker.Feet(), kLadder.from), 0.4f);
  walker.Teleport(walker.entered.at(0).to + kUp * 0.91f);
  walker.GetAgent().FinishLink();
  EXPECT_TRUE(world.RunUntil(NavStatus::Arrived, 4));
  ExpectEventsBalance();
}

TEST_F(Cliff, ALadderIsFreedWhateverBecomesOfItsClimber) {
  NavSurface& surface = world.Bake();
  surface.AddLink(kLadder);
  const std::array<void (*)(Walker&), 3> mishaps{
      [](Walker& walker) { walker.GetAgent().enabled = false; },
      [](Walker& walker) { walker.Teleport({12, 4.91f, 5}); },
      [](Walker& walker) { walker.Destroy(); },
  };
  for (const auto mishap : mishaps) {
    const Handle<Walker> first = world.Add({-2, 0, 0}, kAbove);
    world.walkers.pop_back();
    const Walker& second = world.Add(kBelow, kAbove);
    while (world.stage.Get(first).Feet().y < 2) world.stage.Step();
    mishap(world.stage.Get(first));
    EXPECT_TRUE(world.RunUntil(NavStatus::Arrived, 15)) << second.Report();
    if (Walker* left = world.stage.Find(first)) {
      EXPECT_EQ(left->linksLeft, 1);
      left->Destroy();
    }
    world.stage.Get(world.walkers.back()).Destroy();
    world.walkers.clear();
  }
}

}  // namespace
}  // namespace butai::test
