#include "butai/steering.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "butai/math.hpp"
#include "support/misuse.hpp"

namespace butai::steering {
namespace {

constexpr float kTick = 1.0f / 60;

testing::AssertionResult IsAbout(Vec3 actual, Vec3 expected) {
  if (Distance(actual, expected) < 1e-4f) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "it is " << actual.x << ", " << actual.y << ", " << actual.z;
}

template <class Force>
void StepAll(std::vector<Mover>& group, Force force) {
  const std::vector<Mover> before = group;
  for (std::size_t i = 0; i < group.size(); ++i) group[i] = Advance(before[i], force(before, i), kTick);
}

TEST(Goals, GiveTheWantedVelocityLessThePresentOne) {
  const Mover mover{.position = {1, 0, 1}, .velocity = {0, 0, 2}};
  EXPECT_TRUE(IsAbout(Seek(mover, {4, 0, 5}), {6, 0, 6}));
  EXPECT_TRUE(IsAbout(Flee(mover, {4, 0, 5}), {-6, 0, -10}));
  EXPECT_TRUE(IsAbout(Flee(mover, {4, 0, 5}, 4.9f), {0, 0, 0}));
  EXPECT_TRUE(IsAbout(Arrive(mover, {2.8f, 0, 1}), {2, 0, -2}));
  EXPECT_TRUE(IsAbout(Arrive(mover, {101, 0, 1}), {10, 0, -2}));
  EXPECT_MISUSE(Arrive(mover, {}, 0), "use Seek");
}

TEST(Goals, ArriveComesToRestOnTheTarget) {
  Mover mover{.velocity = {-10, 0, 0}};
  for (int i = 0; i < 1500; ++i) mover = Advance(mover, Arrive(mover, {20, 0, 5}), kTick);
  EXPECT_LT(Distance(mover.position, {20, 0, 5}), 0.01f);
  EXPECT_LT(Length(mover.velocity), 0.01f);
}

TEST(Goals, PursueAimsAtTheMeetingPoint) {
  // After 1 s the quarry is at (6, 8), which is 10 m away.
  EXPECT_TRUE(IsAbout(Pursue({}, {.position = {0, 0, 8}, .velocity = {6, 0, 0}}), {6, 0, 8}));
  // One that can't be caught is led by the look-ahead.
  EXPECT_TRUE(IsAbout(Pursue({}, {.position = {0, 0, 30}, .velocity = {20, 0, 0}}), {8, 0, 6}));
  EXPECT_TRUE(IsAbout(Pursue({}, {.position = {0, 0, 4}, .velocity = {0, 0, -10}}), {0, 0, 10}));
}

TEST(Goals, EvadeLeavesTheHuntersLineAndNeverRunsAtIt) {
  EXPECT_TRUE(IsAbout(Evade({}, {.position = {0, 0, 2}, .velocity = {0, 0, -50}}), {0, 0, -10}));
  const Mover hunter{.position = {1, 0, 5}, .velocity = {0, 0, -10}};
  EXPECT_LT(Evade({}, hunter).x, Flee({}, hunter.position).x - 1);
}

TEST(Goals, WanderRoamsSmoothlyOnTheGround) {
  Random random(1);
  Mover mover{.maxSpeed = 3};
  float angle = 0;
  float left = 0;
  float right = 0;
  for (int i = 0; i < 3600; ++i) {
    const Mover next = Advance(mover, Wander(mover, angle, random, kTick), kTick);
    const float turn = WrapAngle(HeadingOf(next.velocity) - HeadingOf(mover.velocity));
    if (i > 120) {
      ASSERT_LT(std::abs(turn), 0.02f);
      ASSERT_GT(Length(next.velocity), 2);
      (turn > 0 ? left : right) += std::abs(turn);
    }
    mover = next;
  }
  EXPECT_GT(std::min(left, right), kPi);
  EXPECT_EQ(mover.position.y, 0);
}

TEST(Goals, APathIsFollowedInOrderAtAnySpeedWithoutOrbiting) {
  const Vec3 square[] = {{10, 0, 0}, {10, 0, 10}, {0, 0, 10}, {0, 0, 0}};
  for (const float speed : {1.0f, 10.0f, 50.0f}) {
    for (const bool loop : {false, true}) {
      Mover mover{.maxSpeed = speed};
      std::size_t next = 0;
      int passed = 0;
      for (int i = 0; i < 4000; ++i) {
        const std::size_t before = next;
        mover = Advance(mover, FollowPath(mover, square, next, {.loop = loop}), kTick);
        passed += static_cast<int>((next + 4 - before) % 4);
      }
      EXPECT_TRUE(loop ? passed >= 5 : passed == 3 && Length(mover.position) < 0.05f) << speed << ": " << passed;
    }
  }
}

TEST(Goals, OddPathsAreSafe) {
  std::size_t next = 9;
  EXPECT_TRUE(IsAbout(FollowPath({.velocity = {1, 0, 0}}, {}, next), {-1, 0, 0}));
  const Vec3 here[] = {{0, 0, 0}, {0, 0, 0}};
  EXPECT_TRUE(IsAbout(FollowPath({}, here, next, {.loop = true}), {0, 0, 0}));
}

TEST(Avoidance, GoesRoundAnObstacleEvenWhenAimedAtItsCentre) {
  for (const float offset : {0.0f, 0.3f, -0.3f, 2.2f}) {
    const Obstacle rock[] = {{{offset, 0, 15}, 2}};
    Mover mover;
    for (int i = 0; i < 900; ++i) {
      ForceSum sum(mover.maxForce, Combine::ByPriority);
      mover = Advance(mover, sum.Add(AvoidObstacles(mover, rock)).Add(Arrive(mover, {0, 0, 30})).Total(), kTick);
      ASSERT_GT(Distance(mover.position, rock[0].position), 2.49f) << offset;
    }
    EXPECT_LT(Distance(mover.position, {0, 0, 30}), 0.5f) << offset;
  }
}

TEST(Avoidance, IgnoresWhatItWouldMiss) {
  const Mover mover{.velocity = {0, 0, 5}};
  const Obstacle rocks[] = {{{0, 0, -2}, 1}, {{1.6f, 0, 3}, 1}, {{0, 0, 7}, 1}};
  const Wall walls[] = {{{1, 0, -9}, {1, 0, 9}}, {{-0.6f, 0, 2}, {-9, 0, 2}}, {{-9, 0, -1}, {9, 0, -1}}};
  EXPECT_TRUE(IsAbout(AvoidObstacles(mover, rocks), {0, 0, 0}));
  EXPECT_TRUE(IsAbout(AvoidWalls(mover, walls), {0, 0, 0}));
}

TEST(Avoidance, KeepsAWandererInARoomAndMoving) {
  const Wall room[] = {
      {{-6, 0, -6}, {6, 0, -6}}, {{6, 0, 6}, {6, 0, -6}}, {{6, 0, 6}, {-6, 0, 6}}, {{-6, 0, -6}, {-6, 0, 6}}};
  for (int seed = 0; seed < 10; ++seed) {
    Random random(seed);
    Mover mover{.maxSpeed = 6};
    float angle = 0;
    float travelled = 0;
    for (int i = 0; i < 1800; ++i) {
      mover = Advance(mover, AvoidWalls(mover, room) + Wander(mover, angle, random, kTick), kTick);
      travelled += Length(mover.velocity) * kTick;
      ASSERT_LT(std::max(std::abs(mover.position.x), std::abs(mover.position.z)), 5.55f) << seed;
    }
    EXPECT_GT(travelled, 60) << seed;
  }
}

TEST(Groups, CountOnlyOthersWithinRange) {
  const Mover group[] = {{.velocity = {1, 0, 0}},
                         {.position = {2, 0, 0}, .velocity = {0, 0, 4}},
                         {.position = {0, 0, -4}, .velocity = {0, 0, 2}},
                         {.position = {0, 0, 5.1f}, .velocity = {9, 9, 9}}};
  EXPECT_TRUE(IsAbout(Separation(group, 0), {-0.5f, 0, 0.25f}));
  EXPECT_TRUE(IsAbout(Alignment(group, 0), {-1, 0, 3}));
  EXPECT_TRUE(IsAbout(Cohesion(group, 0), {1, 0, -2}));
  EXPECT_TRUE(IsAbout(Separation(group, 3) + Alignment(group, 3) + Cohesion(group, 3), {0, 0, 0}));
  EXPECT_MISUSE(Cohesion(group, 4), "member 4 of a group of 4");
}

TEST(Degenerate, FiftyOnOnePointSeparate) {
  for (const Vec3 point : {Vec3(0), Vec3(5000, 1, -5000)}) {
    std::vector<Mover> group(50, {.position = point});
    for (int i = 0; i < 120; ++i)
      StepAll(group, [](const auto& all, std::size_t self) { return Separation(all, self); });
    for (std::size_t i = 0; i < group.size(); ++i) {
      ASSERT_TRUE(IsFinite(group[i].position));
      EXPECT_EQ(group[i].position.y, point.y);
      for (std::size_t j = 0; j < i; ++j) EXPECT_GT(Distance(group[i].position, group[j].position), 0.8f);
    }
  }
}

TEST(Degenerate, OwnPositionAndZeroSpeedGiveFiniteForces) {
  for (const Mover& mover : {Mover{}, Mover{.maxSpeed = 0}, Mover{.velocity = {0, -3, 0}}}) {
    const Obstacle rock[] = {{}};
    const Wall wall[] = {{}, {{-1, 0, 0}, {1, 0, 0}}};
    Random random;
    float angle = 0;
    EXPECT_TRUE(IsFinite(Seek(mover, {}) + Flee(mover, {}) + Arrive(mover, {}) + Pursue(mover, mover) +
                         Evade(mover, mover) + Wander(mover, angle, random, 0) + AvoidObstacles(mover, rock) +
                         AvoidWalls(mover, wall) + AvoidWalls(mover, wall, 0) + AvoidSurface(mover, kUp, 0, 0)));
  }
  EXPECT_FLOAT_EQ(Length(Flee({}, {})), 10) << "it gets away";
  EXPECT_EQ(TurnToward(1, {0, 0, 0}, kTick), 1);
  EXPECT_EQ(TurnToward(1, {0, -5, 0}, kTick), 1);
}

TEST(Motion, WeightsShareTheLimitAndPrioritiesSpendIt) {
  EXPECT_TRUE(IsAbout(ForceSum(5).Add({3, 0, 0}, 2).Add({0, 0, 8}).Total(), {3, 0, 4}));
  EXPECT_TRUE(
      IsAbout(ForceSum(5, Combine::ByPriority).Add({2, 0, 0}, 2).Add({0, 0, 8}).Add({0, 9, 0}).Total(), {4, 0, 1}));
}

TEST(Motion, AdvanceRespectsMassForceAndSpeed) {
  EXPECT_TRUE(IsAbout(Advance({.mass = 2}, {100, 0, 0}, 0.1f).velocity, {1.5f, 0, 0}));
  EXPECT_TRUE(IsAbout(Advance({}, {100, 0, 0}, 2).position, {20, 0, 0}));
  EXPECT_MISUSE(Advance({.mass = 0}, {}, kTick), "mass must be more than 0");
}

TEST(Motion, TurningGoesTheShortWayAtAnyTickRate) {
  const Vec3 direction = Yaw(-3) * Vec3(0, 0, 1);
  float heading = 3;
  for (int i = 0; i < 6; ++i) heading = TurnToward(heading, direction, kTick);
  EXPECT_NEAR(heading, TurnToward(3, direction, 0.1f), 1e-4f);
  EXPECT_NEAR(heading, -3 - (2 * kPi - 6) * Exp(-1.2f), 1e-4f);
}

}  // namespace
}  // namespace butai::steering
