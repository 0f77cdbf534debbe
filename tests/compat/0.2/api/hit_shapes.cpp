// Where and when a move hits.
#include <gtest/gtest.h>

#include "arena.hpp"

namespace compat::hit_shapes {

using namespace arena;
using namespace butai::combat;

// The share of the active time at which it hits a ball of radius 0.5 at (x, z), if it does.
std::optional<float> TimeOfHit(const HitShape& shape, Vec2 place, Interval stroke = {0, 1}) {
  Arena arena(Move{.name = "Cut", .clip = "Cut", .stroke = stroke, .windUp = 0, .active = 0.5f, .hits = {shape}});
  Unit& victim = arena.Add(place);
  arena.Attack(0);
  for (int tick = 0; tick < 40; ++tick) {
    arena.Wait(1);
    if (victim.Damage() > 0) return static_cast<float>(tick) / 30;
  }
  return std::nullopt;
}

TEST(HitShapes, AnArcSweepsItsAngle) {
  EXPECT_TRUE(TimeOfHit(HitShape::Arc(3), {2, 1}));
  EXPECT_FALSE(TimeOfHit(HitShape::Arc(1), {2, 1}));
  EXPECT_FALSE(TimeOfHit(HitShape::Arc(3, 0.5f), {2, 1}));
  EXPECT_FALSE(TimeOfHit(HitShape::Arc(3), {0, -2}));
  EXPECT_TRUE(TimeOfHit(HitShape::Arc(3, 2 * kPi), {0, -2}));
}

TEST(HitShapes, AnArcGoesFromRightToLeft) {
  // Facing +Z with Y up, the right hand is toward -X.
  EXPECT_LT(TimeOfHit(HitShape::Arc(3, kPi), {-2, 1}).value(), 0.4f);
  EXPECT_GT(TimeOfHit(HitShape::Arc(3, -kPi), {-2, 1}).value(), 0.6f);
}

TEST(HitShapes, AThrustGoesStraightAhead) {
  EXPECT_TRUE(TimeOfHit(HitShape::Thrust(3), {0, 3}));
  EXPECT_FALSE(TimeOfHit(HitShape::Thrust(1.5f), {0, 3}));
  EXPECT_FALSE(TimeOfHit(HitShape::Thrust(3), {1.1f, 2}));
  EXPECT_TRUE(TimeOfHit(HitShape::Thrust(3, 1), {1.1f, 2}));
}

TEST(HitShapes, AnAreaIsABall) {
  EXPECT_TRUE(TimeOfHit(HitShape::Area(2), {0, -2}));
  EXPECT_FALSE(TimeOfHit(HitShape::Area(1), {0, -2}));
  EXPECT_FALSE(TimeOfHit(HitShape::Area(2), {0, 4}));
  EXPECT_TRUE(TimeOfHit(HitShape::Area(2, 3), {0, 4}));
}

TEST(HitShapes, AnAreaLiesWhereTheTargetStood) {
  const auto hits = [](const HitShape& shape, float sidestep) {
    Arena arena(Move{.name = "Meteor", .hits = {shape}});
    Unit& victim = arena.Add({0, 8});
    arena.hero.GetFighter().target = victim;
    arena.Attack(4);
    victim.Teleport({sidestep, 0.5f, 8});
    arena.Wait(25);
    return victim.Damage() > 0;
  };
  EXPECT_TRUE(hits(HitShape::AreaAtTarget(1, 10), 0));
  EXPECT_FALSE(hits(HitShape::AreaAtTarget(1, 5), 0));
  EXPECT_FALSE(hits(HitShape::AreaAtTarget(1, 10), 3));
  EXPECT_TRUE(hits(HitShape::AreaAtTarget(4, 10), 3));
}

TEST(HitShapes, FollowAJointThroughTheStroke) {
  const HitShape blade = HitShape::OnJoint("Hand", 2);
  EXPECT_TRUE(TimeOfHit(blade, {-2, 1}, {0, 0.4f}));
  EXPECT_FALSE(TimeOfHit(blade, {2, 1}, {0, 0.4f}));
  EXPECT_TRUE(TimeOfHit(blade, {2, 1}, {0.6f, 1}));
  EXPECT_FALSE(TimeOfHit(HitShape::OnJoint("Hand", 0.5f), {2, 1}));
  EXPECT_TRUE(TimeOfHit({.tip = {0, 2, 0}, .joint = "Hand"}, {2, 1}));
  EXPECT_FALSE(TimeOfHit({.tip = {0, 2, 0}}, {2, 1}));
}

TEST(HitShapes, AreCapsulesThatTurnAndShift) {
  constexpr Vec3 kAhead{0, 0, 3};
  EXPECT_TRUE(TimeOfHit({.tip = kAhead}, {0, 1.5f}));
  EXPECT_FALSE(TimeOfHit({.base = kAhead, .tip = kAhead}, {0, 1.5f}));
  EXPECT_TRUE(TimeOfHit({.base = kAhead, .tip = kAhead, .radius = 1.5f}, {0, 1.5f}));
  EXPECT_FALSE(TimeOfHit({.tip = kAhead}, {2, 0}));
  EXPECT_TRUE(TimeOfHit({.tip = kAhead, .toAngle = 2}, {2, 0}));
  EXPECT_FALSE(TimeOfHit({.tip = kAhead, .fromAngle = 1, .toAngle = 2}, {0, 2}));
  EXPECT_FALSE(TimeOfHit({.tip = kAhead, .axis = {1, 0, 0}, .toAngle = 2}, {2, 0}));
  EXPECT_TRUE(TimeOfHit({.tip = kAhead, .shift = {2, 0, 0}}, {2, 1}));
  EXPECT_LT(TimeOfHit({.tip = kAhead}, {0, 2}).value(), 0.2f);
  EXPECT_NEAR(TimeOfHit({.tip = kAhead, .during = {0.6f, 1}}, {0, 2}).value(), 0.6f, 0.2f);
}

}  // namespace compat::hit_shapes
