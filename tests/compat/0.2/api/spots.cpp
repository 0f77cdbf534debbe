// Searches for a place to stand.
#include <gtest/gtest.h>

#include <cmath>

#include "squad.hpp"

namespace compat::spots {

using namespace squad;
using namespace butai::tactics;

constexpr Vec3 kOrigin{0, 0.5f, 0};

// The answer to a seeker at (0, -4), after a few searches.
std::optional<Vec3> Ask(Squad& squad, SpotQuery query) {
  query.refresh = 0.1f;
  Soldier& seeker = squad.Add({0, -4});
  Spot spot;
  for (int tick = 0; tick < 30; ++tick) {
    spot = FindSpot(seeker, query);
    squad.Wait(1);
  }
  EXPECT_TRUE(spot.isAnswered);
  seeker.Destroy();
  return spot.position;
}

float GapOf(std::optional<Vec3> spot) { return Length(Flatten(spot.value())); }

TEST(Spots, LieInARangeAndWithinARoute) {
  Squad squad;
  const Vec3 spot = Ask(squad, {.around = squad.hero, .range = {7, 9}}).value();
  EXPECT_NEAR(GapOf(spot), 8, 1.2f);
  EXPECT_LT(spot.z, -4);
  EXPECT_LT(Distance(Ask(squad, {.range = {0, 2}}).value(), {0, 0, -4}), 2.2f);
  EXPECT_TRUE(Ask(squad, {.around = Vec3(0, 0.5f, 10), .range = {0, 2}}));
  EXPECT_FALSE(Ask(squad, {.around = Vec3(0, 0.5f, 10), .range = {0, 2}, .maxRoute = 8}));
}

TEST(Spots, AreFarOrNearOrAsTheGameLikes) {
  Squad squad;
  EXPECT_GT(GapOf(Ask(squad, {.around = kOrigin, .preferFar = 5})), 8);
  EXPECT_LT(GapOf(Ask(squad, {.around = kOrigin, .preferFar = -5})), 2.5f);
  EXPECT_LT(Ask(squad, {.awayFrom = Vec3(3, 0.5f, -4), .preferFar = 5}).value().x, -5);
  EXPECT_GT(Ask(squad, {.awayFrom = Vec3(-3, 0.5f, -4), .preferFar = 5}).value().x, 5);
  const auto onlyEast = [](const GameObject& /*seeker*/, Vec3 spot) { return spot.x > 5 ? 0 : INFINITY; };
  EXPECT_GT(Ask(squad, {.cost = onlyEast}).value().x, 5);
}

TEST(Spots, SeeOrHide) {
  Squad squad;
  auto& wall = AddBox(squad.stage, {.size = {6, 1.2f, 0.5f}, .position = {0, 0.6f, -2}}).GetComponent<Collider>();
  wall.layer = 2;
  // All of this area is behind the wall.
  const auto exists = [&](SpotQuery query) {
    query.range = {0, 1};
    return Ask(squad, query).has_value();
  };
  EXPECT_FALSE(exists({.seeing = kOrigin}));
  EXPECT_TRUE(exists({.seeing = kOrigin, .eyeHeight = 4}));
  EXPECT_TRUE(exists({.seeing = kOrigin, .walls = 1}));
  EXPECT_TRUE(exists({.hiddenFrom = kOrigin}));
  EXPECT_FALSE(exists({.hiddenFrom = kOrigin, .coverHeight = 4}));
  EXPECT_FALSE(exists({.hiddenFrom = kOrigin, .walls = 1}));
}

TEST(Spots, AreHigh) {
  Squad squad;
  AddBox(squad.stage, {.size = {8, 1, 8}, .position = {0, 0.5f, 3}});
  squad.stage.AddGameObject<NavSurface>(nav::SurfaceOptions{.cellSize = 0.5f, .jumpDistance = 1, .jumpHeight = 1.5f});
  EXPECT_NEAR(Ask(squad, {}).value().y, 0, 0.2f);
  EXPECT_NEAR(Ask(squad, {.height = {0.5f, 2}}).value().y, 1, 0.2f);
  EXPECT_NEAR(Ask(squad, {.preferHigh = 50}).value().y, 1, 0.2f);
  EXPECT_FALSE(Ask(squad, {.height = {3, 5}}));
}

TEST(Spots, AreInTheOpen) {
  Squad squad;
  for (const float x : {-1.75f, 1.75f}) AddBox(squad.stage, {.size = {0.5f, 2, 8}, .position = {x, 1, -4}});
  squad.stage.AddGameObject<NavSurface>(nav::SurfaceOptions{.cellSize = 0.5f});
  EXPECT_LT(Distance(Ask(squad, {}).value(), {0, 0, -4}), 3);
  EXPECT_GT(Distance(Ask(squad, {.preferOpen = 100}).value(), {0, 0, -4}), 4);
}

TEST(Spots, AreWalkedToAndKeptApart) {
  for (const float spacing : {1.5f, 6.0f}) {
    Squad squad;
    const SpotQuery query{.around = kOrigin, .range = {4, 6}, .spacing = spacing};
    for (const float x : {-1.0f, 1.0f}) squad.Add({x, -9}, [&](Soldier& s) { return GoToSpot(s, query); });
    ASSERT_TRUE(squad.Obey());
    Soldier& first = *squad.soldiers[0];
    EXPECT_LT(Length(Flatten(FindSpot(first, query).position.value() - first.Position())), 1);
    EXPECT_EQ(Distance(first.Position(), squad.soldiers[1]->Position()) > 4.5f, spacing == 6);
  }
}

TEST(Spots, MayNotExist) {
  Squad squad;
  const Soldier& soldier = squad.Add({0, -4}, [](Soldier& s) { return GoToSpot(s, {.hiddenFrom = kOrigin}); });
  squad.Wait(10);
  EXPECT_EQ(soldier.result, Result::Failed);
}

TEST(Spots, AreSoughtAgainAfterATime) {
  for (const float refresh : {0.2f, 10.0f}) {
    Squad squad;
    const SpotQuery query{.range = {0, 1}, .hiddenFrom = kOrigin, .refresh = refresh};
    Soldier& seeker = squad.Add({0, -4});
    for (int tick = 0; tick < 60; ++tick) {
      static_cast<void>(FindSpot(seeker, query));
      if (tick == 10) AddBox(squad.stage, {.size = {6, 2, 0.5f}, .position = {0, 1, -2}});
      squad.Wait(1);
    }
    EXPECT_EQ(FindSpot(seeker, query).position.has_value(), refresh < 1);
  }
}

TEST(Spots, ShareABudget) {
  const auto ticksToAnswerAll = [](std::int64_t budget) {
    Squad squad;
    SetSpotBudget(squad.stage, budget);
    const auto ask = [](Soldier& s) { return FindSpot(s, {}).isAnswered ? Result::Succeeded : Result::Running; };
    for (const float x : {-9.0f, -6.0f, -3.0f, 0.0f, 3.0f, 6.0f, 9.0f}) squad.Add({x, -4}, ask);
    return squad.Obey().value_or(1000);
  };
  EXPECT_GT(ticksToAnswerAll(100), ticksToAnswerAll(1'000'000));
}

}  // namespace compat::spots
