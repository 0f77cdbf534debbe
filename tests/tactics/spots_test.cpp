#include <algorithm>

#include "support/random_level.hpp"
#include "tactics/arena.hpp"

namespace butai::test::arena {
namespace {

using Spots = OnBothMaps;

auto Seeking(const tactics::SpotQuery& query) {
  return [=](Unit& unit) { return tactics::GoToSpot(unit, query); };
}

TEST_P(Spots, AmongRandomWallsAreReachedAndHaveWhatWasAsked) {
  for (int seed = 0; seed < CountOfLevels(10) && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Arena arena(GetParam(), 40);
    for (int i = 0; i < 14; ++i) {
      const Quat turn = Yaw(random.Float(-kPi, kPi));
      const Vec3 at = turn * Vec3(0, 1.25f, random.Float(4, 12));
      AddBox(arena.stage,
             {.size = {random.Float(1, 4), 2.5f, 0.6f}, .position = at, .rotation = turn * Yaw(random.Float(-1, 1))});
    }
    const Unit& target = arena.Add({0, 0, 0});
    std::vector<const Unit*> units;
    for (int i = 0; i < 6; ++i) {
      tactics::SpotQuery query{.around = target, .range = {6, 10}, .spacing = 2};
      (i % 2 == 0 ? query.seeing : query.hiddenFrom) = target;
      units.push_back(&arena.Add({static_cast<float>(i) * 2 - 5, 0, 17}, Seeking(query)));
    }
    arena.Until(
        [&] { return std::ranges::all_of(units, [](const Unit* unit) { return unit->result == Result::Succeeded; }); });
    const Vec3 first = units[0]->Position();
    arena.Play(200);
    EXPECT_LT(Distance(first, units[0]->Position()), 0.2f) << "it stays on a spot that is still good";
    for (std::size_t i = 0; i < units.size(); ++i) {
      EXPECT_NEAR(Distance(units[i]->Position(), target.Position()), 8, 2.4f);
      EXPECT_EQ(arena.HasLine(*units[i], target), i % 2 == 0);
      for (std::size_t other = 0; other < i; ++other)
        EXPECT_GT(Distance(units[i]->Position(), units[other]->Position()), 1.7f);
    }
  }
}

TEST_P(Spots, CountTheRouteAndNotTheStraightLine) {
  Wall({-14, 1}, {14, 2});
  tactics::SpotQuery query{.around = Vec3(0, 0, 6), .range = {0, 3}, .maxRoute = 20};
  Unit& unit = Add({0, 0, 0}, Seeking(query));
  Play(5);
  EXPECT_EQ(unit.result, Result::Failed);
  query.maxRoute = 40;
  unit.order = Seeking(query);
  Until([&] { return unit.result == Result::Succeeded; });
  EXPECT_GT(unit.Position().z, 2);
}

TEST_P(Spots, FollowATargetThatMovesAndFailWhenItIsGone) {
  Wall({-3, 4}, {3, 5});
  Unit& target = Add({0, 0, 0});
  const Unit& unit = Add({0, 0, 8}, Seeking({.hiddenFrom = target}));
  Until([&] { return unit.result == Result::Succeeded; }, 5);
  target.Teleport({0, 0.9f, 14});
  Play(1);
  EXPECT_EQ(unit.result, Result::Running);
  Until([&] { return unit.result == Result::Succeeded; });
  EXPECT_FALSE(HasLine(unit, target));
  target.Destroy();
  Play(1);
  EXPECT_EQ(unit.result, Result::Failed);
}

TEST_P(Spots, TwoQueriesOfOneSeekerAndAGamesOwnCostAreEachAnswered) {
  Unit& unit = Add({0, 0, 0});
  const auto westward = [](const GameObject& /*seeker*/, Vec3 spot) { return spot.z > 0 ? 3 * spot.x : INFINITY; };
  tactics::Spot distant;
  tactics::Spot west;
  for (int tick = 0; tick < 3; ++tick) {
    distant = tactics::FindSpot(unit, {.range = {15, 20}});
    west = tactics::FindSpot(unit, {.cost = westward});
    stage.Step();
  }
  EXPECT_NEAR(Length(distant.position.value()), 15.5f, 0.7f);
  EXPECT_TRUE(west.position.value().x < -7 && west.position->z > 0);
  EXPECT_MISUSE(tactics::FindSpot(unit, {.range = {5}}), "range needs a high end");
  EXPECT_MISUSE(tactics::FindSpot(stage.AddGameObject(), {}), "has no Agent");
}

TEST_P(Spots, ABurstIsSpreadOverLessThanASecondUnlessTheBudgetIsTooSmall) {
  for (const bool isLimited : {false, true}) {
    Arena arena(GetParam());
    if (isLimited) tactics::SetSpotBudget(arena.stage, 1);
    std::vector<const Unit*> units;
    units.reserve(400);
    for (int i = 0; i < 400; ++i) {
      units.push_back(&arena.Add(FromGround(Vec2(i % 20, i / 20) * 2.5f - 25.0f), [](Unit& u) {
        return tactics::FindSpot(u, {.range = {2, 5}}).isAnswered ? Result::Succeeded : Result::Running;
      }));
    }
    std::ptrdiff_t answered = 0;
    arena.Play(60, [&] {
      const auto now = std::ranges::count(units, Result::Succeeded, &Unit::result);
      ASSERT_LE(now - std::exchange(answered, now), isLimited ? 1 : 16);
    });
    EXPECT_EQ(answered, isLimited ? 59 : 400);
  }
}

INSTANTIATE_TEST_SUITE_P(, Spots, testing::Bool(), NameOfMap);

TEST(SpotsOnFloors, AnArcherClimbsToTheHighGroundThatHasAWayUp) {
  Arena arena(true);
  arena.Wall({-10, 6}, {-2, 9}, 3);
  arena.Wall({2, 6}, {10, 9}, 2);
  AddBox(arena.stage, {.size = {6.4f, 0.2f, 3}, .position = {13, 0.9f, 7.5f}, .rotation = Euler({0, 0, -Atan2(2, 6)})});
  const Unit& target = arena.Add({0, 0, -4});
  const tactics::SpotQuery query{.around = target, .range = {6, 14}, .seeing = target, .preferHigh = 20};
  const Unit& archer = arena.Add({-3, 0, 3}, Seeking(query));
  const Unit& low =
      arena.Add({3, 0, 3}, Seeking({.around = target, .range = {6, 14}, .height = {-1, 1}, .preferHigh = 20}));
  arena.Play(900);
  EXPECT_EQ(archer.result, Result::Succeeded);
  EXPECT_NEAR(archer.Feet().y, 2, 0.1f);
  EXPECT_LT(low.Feet().y, 1.1f);
}

TEST(SpotsOnFloors, OnRandomLevelsEachThatIsFoundIsReached) {
  int found = 0;
  for (const int seed : SeedsOfLevels(16)) {
    if (HasFailure()) return;
    SCOPED_TRACE(seed);
    const RandomLevel level(seed);
    Arena arena(true, 0);
    if (!level.geometry.triangles.empty())
      arena.stage.AddGameObject().AddComponent(
          MeshCollider{std::make_shared<collision::TriangleMesh>(level.geometry.triangles)});
    for (const collision::Shape& box : level.geometry.shapes)
      AddBox(arena.stage, {2.0f * box.halfSize, box.center, box.rotation});
    arena.surface = arena.stage.AddGameObject<NavSurface>(level.options);
    const std::vector<Vec3> free = FreeSpots(arena.stage.Get(arena.surface).GetSurface(), {});
    Random random(seed);
    const Vec3 eye = free[random.Bits() % free.size()] + kUp;
    const Unit& unit = arena.Add(free[random.Bits() % free.size()] + kUp * 0.1f,
                                 Seeking({.around = eye, .range = {4, 9}, .seeing = eye, .preferHigh = 5}));
    arena.Play(20);
    if (unit.result == Result::Failed) continue;
    ++found;
    arena.Until([&] { return unit.result == Result::Succeeded; }, 2400);
    EXPECT_FALSE(arena.stage.Raycast(unit.Position(), eye, {.bodies = false}));
  }
  EXPECT_GT(found, 8);
}

}  // namespace
}  // namespace butai::test::arena
