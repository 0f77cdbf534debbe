// The tactics that move an agent.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "squad.hpp"

namespace compat::movement {

using namespace squad;
using namespace butai::tactics;

float GapOf(const Soldier& soldier) { return Length(Flatten(soldier.Position())); }

TEST(Movement, KeepsADistanceFromATarget) {
  Squad squad;
  const Handle<> hero = squad.hero;
  Soldier& soldier = squad.Add({0, -8});
  const auto gapAfter = [&](std::function<Result(Soldier&)> order) {
    soldier.order = std::move(order);
    EXPECT_TRUE(squad.Obey());
    return GapOf(soldier);
  };
  EXPECT_NEAR(gapAfter([&](Soldier& s) { return GoTo(s, Target(hero), 4); }), 4, 0.5f);
  EXPECT_NEAR(gapAfter([&](Soldier& s) { return Flee(s, hero, 7); }), 7.5f, 1);
  EXPECT_NEAR(gapAfter([&](Soldier& s) { return KeepDistance(s, hero, Range{.low = 2, .high = 5}); }), 3.5f, 1.5f);
  EXPECT_NEAR(gapAfter([&](Soldier& s) { return KeepDistance(s, hero, {6, 9}); }), 7.5f, 1.5f);
  EXPECT_NEAR(gapAfter([&](Soldier& s) { return GoTo(s, {2, 0.5f, 0}); }), 2, 0.5f);
  squad.hero.Destroy();
  EXPECT_EQ(GoTo(soldier, hero), Result::Failed);
}

TEST(Movement, SurroundsOnAsManyRingsAsTheSpacingNeeds) {
  for (const float spacing : {1.5f, 4.0f}) {
    Squad squad;
    const SurroundOptions options{.radius = 2, .spacing = spacing};
    for (const Vec2 place : {Vec2(5, 0), Vec2(0, 5), Vec2(-5, 0), Vec2(0, -5)})
      squad.Add(place, [&](Soldier& s) { return Surround(s, squad.hero, options); });
    ASSERT_TRUE(squad.Obey());
    const auto [inner, outer] = std::ranges::minmax(squad.soldiers, {}, [](const Soldier* s) { return GapOf(*s); });
    EXPECT_NEAR(GapOf(*inner), 2, 0.8f);
    EXPECT_NEAR(GapOf(*outer), spacing == 4 ? 6 : 2, 0.8f);
  }
}

// The corners of the box round four members, as (x, z) in spacings from the leader.
std::pair<Vec2, Vec2> ExtentOf(Formation shape, float spacing = 3) {
  Squad squad;
  const FormationOptions options{.shape = shape, .spacing = spacing};
  for (const float x : {-3.0f, -1.0f, 1.0f, 3.0f})
    squad.Add({x, -3}, [&](Soldier& s) { return KeepFormation(s, squad.hero, options); });
  EXPECT_TRUE(squad.Obey());
  squad.Wait(30);
  Vec2 low(99, 99), high(-99, -99);
  for (const Soldier* soldier : squad.soldiers) {
    const Vec2 at = ToGround(soldier->Position()) / spacing;
    low = {std::min(low.x, at.x), std::min(low.y, at.y)};
    high = {std::max(high.x, at.x), std::max(high.y, at.y)};
  }
  return {low, high};
}

TEST(Formations, AColumnIsBehindTheLeader) {
  for (const float spacing : {2.0f, 3.0f}) {
    const auto [low, high] = ExtentOf(Formation::Column, spacing);
    EXPECT_LT(high.x - low.x, 0.5f);
    EXPECT_NEAR(low.y, -4, 0.6f);
  }
}

TEST(Formations, ALineIsBesideTheLeader) {
  const auto [low, high] = ExtentOf(Formation::Line);
  EXPECT_GT(high.x - low.x, 3);
  EXPECT_TRUE(low.y > -0.4f && high.y < 0.4f);
}

TEST(Formations, AWedgeWidensBehindTheLeader) {
  const auto [low, high] = ExtentOf(Formation::Wedge);
  EXPECT_GT(high.x - low.x, 1.8f);
  EXPECT_GT(high.y - low.y, 0.4f);
  EXPECT_LT(high.y, -0.3f);
}

TEST(Formations, ABlockIsASquareBehindTheLeader) {
  const auto [low, high] = ExtentOf(Formation::Block);
  EXPECT_NEAR(high.x - low.x, 1, 0.5f);
  EXPECT_NEAR(high.y - low.y, 1, 0.5f);
  EXPECT_LT(high.y, -0.3f);
}

TEST(Formations, ARingIsRoundTheLeader) {
  const auto [low, high] = ExtentOf(Formation::Ring);
  EXPECT_TRUE(low.x < -0.4f && low.y < -0.4f && high.x > 0.4f && high.y > 0.4f);
}

constexpr std::array kCorners{Vec3(0, 0.5f, 3), Vec3(3, 0.5f, 3), Vec3(3, 0.5f, 0)};

// The first five corners that it comes to.
std::string VisitsOf(PatrolOrder order) {
  Squad squad;
  const Soldier& soldier = squad.Add({0, 0}, [=](Soldier& s) { return Patrol(s, kCorners, {.order = order}); });
  std::string visits;
  for (int tick = 0; tick < 900 && visits.size() < 5 && soldier.result == Result::Running; ++tick) {
    squad.Wait(1);
    for (std::size_t corner = 0; corner < kCorners.size(); ++corner) {
      const char name = "ABC"[corner];
      if (Distance(soldier.Position(), kCorners[corner]) < 1 && !visits.ends_with(name)) visits += name;
    }
  }
  return visits;
}

TEST(Patrols, HaveAnOrder) {
  EXPECT_EQ(VisitsOf(PatrolOrder::Loop), "ABCAB");
  EXPECT_EQ(VisitsOf(PatrolOrder::BackAndForth), "ABCBA");
  EXPECT_EQ(VisitsOf(PatrolOrder::Once), "ABC");
}

TEST(Patrols, PauseAtEachPoint) {
  const auto ticksWith = [](float pause) {
    Squad squad;
    const PatrolOptions options{.order = PatrolOrder::Once, .pause = pause};
    squad.Add({0, 0}, [=](Soldier& s) { return Patrol(s, kCorners, options); });
    return squad.Obey().value();
  };
  EXPECT_NEAR(ticksWith(2) - ticksWith(1), 150, 45);  // The last point may have a pause or not.
}

}  // namespace compat::movement
