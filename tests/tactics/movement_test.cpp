#include <algorithm>

#include "support/random_level.hpp"
#include "tactics/arena.hpp"

namespace butai::test::arena {
namespace {

using Movement = OnBothMaps;
using Units = std::vector<const Unit*>;

bool AllSucceed(const Units& units) {
  return std::ranges::all_of(units, [](const Unit* unit) { return unit->result == Result::Succeeded; });
}

auto GoingTo(Vec3 point) {
  return [=](Unit& unit) { return tactics::GoTo(unit, point); };
}

TEST_P(Movement, GoToNeverTakesTheLastGoalsStatusForTheNewOnes) {
  Wall({10, -2}, {14, 2});
  Unit& unit = Add({0, 0, 0}, GoingTo({2, 0, 0}));
  Until([&] { return unit.result == Result::Succeeded; });
  unit.order = GoingTo({-4, 0, 0});
  EXPECT_GT(Until([&] { return Play(1), unit.result == Result::Succeeded; }), 30);
  EXPECT_NEAR(unit.Position().x, -4, 0.1f);
  unit.order = GoingTo({12, GetParam() ? 2.5f : 0, 0});
  Until([&] { return unit.result == Result::Failed; });
}

TEST_P(Movement, WithNoSlowingDistanceAFasterAgentCatchesOneThatRuns) {
  Unit& prey = Add({-12, 0, 0}, GoingTo({18, 0, 0}));
  Unit& hunter = Add({-15, 0, 0}, [h = Handle<>(prey)](Unit& u) { return tactics::GoTo(u, h, 1.3f); });
  prey.GetComponent<Agent>().maxSpeed = 3.4f;
  hunter.GetComponent<Agent>().maxSpeed = 4;
  hunter.GetComponent<Agent>().slowingDistance = 0;
  Until([&] { return hunter.result == Result::Succeeded; });
  EXPECT_LT(prey.Position().x, 5);
}

TEST_P(Movement, SurroundersSpreadEvenlyFromOneSideWithoutWalkingThroughTheTarget) {
  const Unit& target = Add({0, 0, 0});
  Units units;
  for (int i = 0; i < 6; ++i)
    units.push_back(
        &Add({static_cast<float>(i) - 3, 0, 12}, [h = Handle<>(target)](Unit& u) { return tactics::Surround(u, h); }));
  Until(
      [&] {
        for (const Unit* unit : units) EXPECT_GT(Distance(unit->Position(), target.Position()), 1.8f);
        return AllSucceed(units);
      },
      600);
  Play(60);
  std::vector<Vec3> places;
  for (const Unit* unit : units) places.push_back(unit->Position());
  for (const Unit* a : units) {
    EXPECT_NEAR(Distance(a->Position(), target.Position()), 3, 0.3f);
    EXPECT_GT(Dot(a->Forward(), Normalize(target.Position() - a->Position())), 0.95f);
    for (const Unit* b : units) EXPECT_TRUE(a == b || Distance(a->Position(), b->Position()) > 2.6f);
  }
  Play(300);
  for (std::size_t i = 0; i < units.size(); ++i)
    EXPECT_LT(Distance(units[i]->Position(), places[i]), 0.1f) << "they stay";
}

TEST_P(Movement, OneThatIsCutOffComesNearAndFailsAndTheRestStillSurround) {
  Wall({5, -30}, {6, 30});
  const Unit& target = Add({0, 0, 0});
  const auto surround = [h = Handle<>(target)](Unit& u) { return tactics::Surround(u, h); };
  const Unit& outsider = Add({20, 0, 0}, surround);
  const Units units{&Add({-4, 0, 0}, surround), &Add({-5, 0, 0}, surround), &Add({-6, 0, 0}, surround)};
  Play(420);
  Play(180, [&] {
    EXPECT_TRUE(AllSucceed(units));
    EXPECT_EQ(outsider.result, Result::Failed);
  });
  for (const Unit* unit : units) EXPECT_NEAR(Distance(unit->Position(), target.Position()), 3, 0.4f);
  EXPECT_LT(outsider.Position().x, 8);
}

TEST(MovementOnARoof, NobodyJumpsOffForOneThatCannotComeUp) {
  Arena arena(true);
  arena.Wall({-5, -5}, {5, 5}, 3);
  arena.surface = arena.stage.AddGameObject<NavSurface>(nav::SurfaceOptions{.dropHeight = 4});
  const Unit& target = arena.Add({3, 3, 0});
  const auto surround = [h = Handle<>(target)](Unit& u) { return tactics::Surround(u, h); };
  const Unit& below = arena.Add({12, 0, 0}, surround);
  const Units above{&arena.Add({-3, 3, 0}, surround), &arena.Add({-3, 3, 1}, surround),
                    &arena.Add({-3, 3, 2}, surround)};
  arena.Play(600);
  EXPECT_TRUE(AllSucceed(above));
  for (const Unit* unit : above) EXPECT_NEAR(unit->Feet().y, 3, 0.05f);
  EXPECT_LT(below.Position().x, 7);
}

TEST_P(Movement, WideMembersGetRoomInRingsAndFormations) {
  const Unit& target = Add({0, 0, 0});
  const Unit& leader = Add({20, 0, 20});
  Units units;
  const auto addWide = [&](Vec3 feet, const std::function<Result(Unit&)>& order) {
    units.push_back(&Add(feet + kUp * 0.1f, order, 1));
  };
  for (int i = 0; i < 8; ++i)
    addWide({static_cast<float>(i) * 3 - 12, 0, 12},
            [h = Handle<>(target)](Unit& u) { return tactics::Surround(u, h); });
  for (int i = 0; i < 4; ++i)
    addWide({static_cast<float>(i) * 3 + 16, 0, 8}, [h = Handle<>(leader)](Unit& u) {
      return tactics::KeepFormation(u, h, {.shape = tactics::Formation::Column});
    });
  Play(900);
  Play(120, [&] { EXPECT_TRUE(AllSucceed(units)); });
}

TEST_P(Movement, InASmallRoomOneThatIsNotChasedFleesToACornerAndStays) {
  for (const float half : {3.0f, 4.0f, 5.0f, 6.0f, 7.0f, 8.0f}) {
    SCOPED_TRACE(half);
    Arena room(GetParam(), 20);
    for (const float side : {-half - 1, half}) {
      room.Wall({side, -half}, {side + 1, half});
      room.Wall({-half, side}, {half, side + 1});
    }
    const Unit& threat = room.Add({0, 0, 0});
    const Unit& unit = room.Add({1.5f, 0, 1.5f}, [h = Handle<>(threat)](Unit& u) { return tactics::Flee(u, h); });
    const auto gap = [&] { return Distance(unit.Position(), threat.Position()); };
    float walked = 0;
    Vec3 last = unit.Position();
    room.Play(900, [&] {
      EXPECT_GT(gap(), 2);
      walked += Distance(std::exchange(last, unit.Position()), unit.Position());
    });
    EXPECT_NE(unit.result, Result::Running);
    EXPECT_GT(gap(), 1.25f * (half - 1)) << "near a corner";
    EXPECT_LT(walked, 3 * half);
  }
}

TEST_P(Movement, OneBlockedPointDoesNotFailAPatrol) {
  Unit& blocker = Add({5, 0, 0}, {}, 0.7f);
  blocker.RemoveComponent<Agent>();
  blocker.GetComponent<Body>().mass = 1e5f;
  const Unit& unit =
      Add({0, 0, 0}, [](Unit& u) { return tactics::Patrol(u, std::array{Vec3(-5, 0, 0), Vec3(5, 0, 0)}); });
  int laps = 0;
  bool wasAtStart = false;
  Play(1500, [&] {
    EXPECT_EQ(unit.result, Result::Running);
    laps += !std::exchange(wasAtStart, unit.Position().x < -4) && unit.Position().x < -4 ? 1 : 0;
  });
  EXPECT_GE(laps, 3);
}

TEST_P(Movement, ATargetThatIsSwitchedOffCountsAsGone) {
  Unit& target = Add({0, 0, 0});
  const Handle<> h = target;
  const Units units{
      &Add({5, 0, 0}, [h](Unit& u) { return tactics::Surround(u, h); }),
      &Add({-9, 0, 0}, [h](Unit& u) { return tactics::GoTo(u, h); }),
      &Add({0, 0, 2}, [h](Unit& u) { return tactics::Flee(u, h); }),
      &Add({0, 0, -9}, [h](Unit& u) { return tactics::KeepFormation(u, h); }),
      &Add({9, 0, 9}, [h](Unit& u) { return tactics::TakeTurn(u, h) ? Result::Running : Result::Failed; })};
  Play(10);
  for (const Unit* unit : units) EXPECT_EQ(unit->result, Result::Running);
  target.SetEnabled(false);
  Play(1);
  for (const Unit* unit : units) EXPECT_EQ(unit->result, Result::Failed);
}

TEST_P(Movement, KeepDistanceComesIntoRangeOfATargetThatItCannotReach) {
  Wall({-1, -1}, {1, 1}, 5);
  Unit& unit = Add({15, 0, 0});
  GameObject& target = stage.AddGameObject();
  target.SetPosition({0, 5.9f, 0});
  unit.order = [h = Handle<>(target)](Unit& u) { return tactics::KeepDistance(u, h, {5, 8}); };
  Until([&] { return unit.result == Result::Succeeded; });
  EXPECT_LE(Distance(unit.Position(), target.Position()), 8);
}

TEST_P(Movement, SlotsAmongRandomWallsCanBeReachedAndSeeTheTarget) {
  for (int seed = 0; seed < CountOfLevels(12) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Arena arena(GetParam(), 30);
    for (int i = 0; i < 4; ++i) {
      const Vec2 at = ToGround(Yaw(random.Float(-kPi, kPi)) * Vec3(0, 0, 3));
      const Vec2 half = random.Chance(0.5f) ? Vec2(1.2f, 0.2f) : Vec2(0.2f, 1.2f);
      arena.Wall(at - half, at + half);
    }
    const Unit& target = arena.Add({0, 0, 0});
    Units units;
    for (int i = 0; i < 2 + seed % 12 / 2; ++i)
      units.push_back(&arena.Add({static_cast<float>(i) - 4, 0, 10},
                                 [h = Handle<>(target)](Unit& u) { return tactics::Surround(u, h); }));
    arena.Until([&] { return AllSucceed(units); });
    arena.Play(30);
    for (const Unit* unit : units) EXPECT_TRUE(arena.HasLine(*unit, target));
  }
}

TEST_P(Movement, ManySurroundersFillOuterRingsAndCloseUpWhenSomeGo) {
  Unit& target = Add({0, 0, 0});
  Units units;
  for (int i = 0; i < 24; ++i) {
    const Vec3 start = Yaw(static_cast<float>(i) * 0.2f) * Vec3(0, 0, 14);
    units.push_back(&Add(start, [h = Handle<>(target)](Unit& u) { return tactics::Surround(u, h); }));
  }
  const auto isInner = [&](const Unit* unit) { return Distance(unit->Position(), target.Position()) < 3.6f; };
  Until([&] { return AllSucceed(units); });
  EXPECT_EQ(std::ranges::count_if(units, isInner), 12);
  std::erase_if(units, [&](const Unit* unit) { return isInner(unit) && (stage.Get(Handle<>(*unit)).Destroy(), true); });
  target.order = GoingTo({6, 0, 0});
  Play(120);
  Until([&] { return AllSucceed(units) && std::ranges::all_of(units, isInner); });
}

// The dead end lies straight away from the threat, so a plain flight would run into it.
TEST_P(Movement, FleeingKeepsOutOfADeadEnd) {
  for (const float width : {2.0f, 5.0f, 9.0f}) {
    for (const float depth : {6.0f, 12.0f, 18.0f}) {
      if (HasFailure()) return;
      SCOPED_TRACE(testing::Message() << width << " by " << depth);
      Arena arena(GetParam(), 70);
      arena.Wall({-width / 2 - 1, 2}, {-width / 2, 2 + depth});
      arena.Wall({width / 2, 2}, {width / 2 + 1, 2 + depth});
      arena.Wall({-width / 2 - 1, 2 + depth}, {width / 2 + 1, 3 + depth});
      Unit& threat = arena.Add({0, 0, -5});
      const Unit& prey = arena.Add({0, 0, 0}, [h = Handle<>(threat)](Unit& u) { return tactics::Flee(u, h, 12); });
      threat.order = [h = Handle<>(prey)](Unit& u) { return tactics::GoTo(u, h); };
      threat.GetComponent<Agent>().maxSpeed = 2;
      arena.Play(420, [&] {
        const Vec3 at = prey.Position();
        ASSERT_FALSE(std::abs(at.x) < width / 2 && at.z > 3 && at.z < 2 + depth);
        ASSERT_GT(Distance(at, threat.Position()), 3);
      });
      EXPECT_GT(Distance(prey.Position(), threat.Position()), 10);
    }
  }
}

TEST_P(Movement, OneThatKeepsItsDistanceIsNotCaughtInAClosedRoom) {
  for (const float side : {-1.0f, 1.0f}) {
    Wall({-12, side * 12 - 0.5f}, {12, side * 12 + 0.5f});
    Wall({side * 12 - 0.5f, -12}, {side * 12 + 0.5f, 12});
  }
  Unit& threat = Add({-10, 0, -10});
  const Unit& archer =
      Add({10, 0, 10}, [h = Handle<>(threat)](Unit& u) { return tactics::KeepDistance(u, h, {5, 9}); });
  Until([&] { return archer.result == Result::Succeeded; });
  EXPECT_NEAR(Distance(archer.Position(), threat.Position()), 7.6f, 0.5f);
  threat.order = [h = Handle<>(archer)](Unit& u) { return tactics::GoTo(u, h); };
  threat.GetComponent<Agent>().maxSpeed = 2;
  Play(2400, [&] { ASSERT_GT(Distance(archer.Position(), threat.Position()), 2); });
}

TEST_P(Movement, AFormationPassesADoorAndFormsAgainInEachShape) {
  using tactics::Formation;
  for (const Formation shape :
       {Formation::Wedge, Formation::Column, Formation::Line, Formation::Block, Formation::Ring}) {
    if (HasFailure()) return;
    SCOPED_TRACE(static_cast<int>(shape));
    Arena arena(GetParam());
    arena.Wall({-30, 0}, {-1, 1});
    arena.Wall({1, 0}, {30, 1});
    Unit& leader = arena.Add({0, 0, -18}, GoingTo({0, 0, 24}));
    leader.GetComponent<Agent>().maxSpeed = 2;
    Units units;
    for (int i = 0; i < 5; ++i)
      units.push_back(&arena.Add({static_cast<float>(i) - 2, 0, -21},
                                 [=, h = Handle<>(leader)](Unit& u) { return tactics::KeepFormation(u, h, {shape}); }));
    arena.Until([&] { return AllSucceed(units); }, 400);
    arena.Until([&] { return leader.Position().z > 20; });
    EXPECT_TRUE(AllSucceed(units)) << "on the march";
    arena.Play(300);
    for (const Unit* unit : units) {
      const Vec3 offset = unit->Position() - leader.Position();
      EXPECT_TRUE(unit->result == Result::Succeeded && Length(offset) > 1.2f && Length(offset) < 8);
      EXPECT_TRUE(shape != Formation::Line || std::abs(offset.z) < 0.3f);
      EXPECT_TRUE(shape != Formation::Column || std::abs(offset.x) < 0.3f);
    }
  }
}

TEST_P(Movement, APatrolKeepsItsOrderSkipsWhatItCannotReachAndResumes) {
  using tactics::PatrolOrder;
  static constexpr std::array kPoints{Vec3(0, 0, 0), Vec3(4, 0, 0), Vec3(20, 0, 20), Vec3(4, 0, 4)};
  for (const auto& [order, wanted] :
       {std::pair(PatrolOrder::Loop, "013013"), {PatrolOrder::BackAndForth, "013101"}, {PatrolOrder::Once, "013"}}) {
    Arena arena(GetParam());
    arena.Wall({14, 14}, {26, 26}, 6);
    const auto patrol = [order = order](Unit& u) { return tactics::Patrol(u, kPoints, {order, 0.2f}); };
    Unit& unit = arena.Add({-3, 0, 0}, patrol);
    std::string visits;
    arena.Until(
        [&] {
          for (int at = 0; at < 4; ++at) {
            if (Distance(unit.Feet(), kPoints[at]) < 0.3f && !visits.ends_with(static_cast<char>('0' + at)))
              visits += static_cast<char>('0' + at);
          }
          unit.order = arena.stage.TickCount() / 40 % 4 == 3 ? nullptr : std::function(patrol);
          return visits.size() == 6 || unit.result != Result::Running;
        },
        3000);
    EXPECT_EQ(visits, wanted);
    EXPECT_EQ(unit.result, order == PatrolOrder::Once ? Result::Succeeded : Result::Running);
  }
}

INSTANTIATE_TEST_SUITE_P(, Movement, testing::Bool(), NameOfMap);

TEST(Aim, AShotMeetsItsTargetOrThereIsNone) {
  Random random(1);
  int misses = 0;
  for (int round = 0; round < 2000; ++round) {
    const Vec3 place = random.InSphere() * 30.0f;
    const Vec3 velocity = random.InSphere() * 10.0f;
    const float speed = random.Float(4, 30);
    const float gravity = round % 2 == 0 ? 0 : 9.8f;
    // The first time at which the shot is fast enough, by small steps.
    float time = 0.001f;
    const auto needed = [&] { return place / time + velocity + kUp * (gravity * time / 2); };
    while (time < 30 && Length(needed()) > speed) time += 0.001f;
    const std::optional<Vec3> shot = tactics::LeadShot({}, speed, place, velocity, gravity);
    misses += shot ? 0 : 1;
    if (time >= 30) {
      ASSERT_TRUE(!shot || gravity == 0) << round;
      continue;
    }
    ASSERT_TRUE(shot) << round;
    EXPECT_NEAR(Length(*shot), speed, 0.01f);
    EXPECT_LT(Distance(*shot * time - kUp * (gravity * time * time / 2), place + velocity * time), 0.06f) << round;
  }
  EXPECT_GT(misses, 100);
  EXPECT_FALSE(tactics::LeadShot({}, 5, {0, 0, 1}, {0, 0, 5}));
}

}  // namespace
}  // namespace butai::test::arena
