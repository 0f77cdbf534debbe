// How a fighter moves and turns in a move.
#include <gtest/gtest.h>

#include "arena.hpp"

namespace compat::footwork {

using namespace arena;
using namespace butai::combat;

float AdvanceOf(const Move& move) {
  Arena arena(move);
  arena.Attack(60);
  return arena.hero.Position().z;
}

TEST(Footwork, LungesOrFollowsTheClip) {
  EXPECT_NEAR(AdvanceOf({.name = "Dash", .clip = "Step"}), 0, 0.1f);
  EXPECT_NEAR(AdvanceOf({.name = "Dash", .lunge = 1}), 1, 0.3f);
  EXPECT_NEAR(AdvanceOf({.name = "Dash", .clip = "Step", .rootMotion = true}), 2, 0.4f);
}

TEST(Footwork, WalksAtAShareOfItsSpeed) {
  for (const float share : {0.0f, 0.5f, 1.0f}) {
    Arena arena(Move{.name = "Guard", .active = 2, .walkShare = share});
    arena.hero.AddComponent(Agent{.maxSpeed = 4});
    arena.Attack(2);
    for (int tick = 0; tick < 60; ++tick) {
      arena.hero.GetComponent<Agent>().Navigate(Vec3(0, 0.5f, 20));
      arena.Wait(1);
    }
    EXPECT_NEAR(arena.hero.Position().z, 4 * share, 0.8f);
  }
}

// Toward a target that is a quarter turn away, in a wind-up of 1 s.
float TurnOf(float turnSpeed, bool warns) {
  Arena arena(Move{.name = "Cut", .windUp = 1, .hits = {HitShape::Thrust(1)}, .warns = warns, .turnSpeed = turnSpeed});
  arena.hero.GetFighter().target = arena.Add({5, 0});
  arena.Attack(65);
  return HeadingOf(arena.hero.Forward());
}

TEST(Footwork, TurnsToTheTargetAndLessAfterAWarning) {
  EXPECT_NEAR(TurnOf(12, false), kPi / 2, 0.2f);
  EXPECT_NEAR(TurnOf(1, false), 1, 0.2f);
  EXPECT_NEAR(TurnOf(1, true), 0.5f, 0.2f);
}

}  // namespace compat::footwork
