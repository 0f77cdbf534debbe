// What a blow does to its victim, and what protects from it.
#include <gtest/gtest.h>

#include <algorithm>

#include "arena.hpp"

namespace compat::blows {

using namespace arena;
using namespace butai::combat;

struct Effect {
  float pushed = 0;
  float lifted = 0;
  int stoppedTicks = 0;
  int heroStoppedTicks = 0;
  bool staggered = false;
};

Effect Watch(Arena& arena, Unit& victim) {
  const Vec3 start = victim.Position();
  Effect effect;
  for (int tick = 0; tick < 70; ++tick) {
    arena.Wait(1);
    effect.pushed = victim.Position().z - start.z;
    effect.lifted = std::max(effect.lifted, victim.Position().y - start.y);
    effect.stoppedTicks += static_cast<int>(arena.stage.TimeScale(victim) == 0);
    effect.heroStoppedTicks += static_cast<int>(arena.stage.TimeScale(arena.hero) == 0);
    effect.staggered = effect.staggered || victim.IsStaggering();
  }
  return effect;
}

Effect EffectOfMove(Move move, const FightOptions& victimRules = {}) {
  move.name = "Stab";
  move.hits = {HitShape::Thrust(1.5f)};
  Arena arena(move);
  Unit& victim = arena.Add({0, 1.3f}, victimRules);
  arena.Attack(0);
  return Watch(arena, victim);
}

Effect EffectOfBlow(const Blow& blow, const FightOptions& rules = {}) {
  Arena arena(Move{.name = "Stab"}, rules);
  arena.stage.Send(arena.hero, blow);
  return Watch(arena, arena.hero);
}

TEST(Blows, KnockBackAndLaunch) {
  const Effect plain = EffectOfMove({.knockBack = 0});
  EXPECT_LT(plain.pushed, 0.1f);
  EXPECT_LT(plain.lifted, 0.1f);
  EXPECT_GT(EffectOfMove({.knockBack = 9}).pushed, EffectOfMove({.knockBack = 3}).pushed + 0.3f);
  EXPECT_NEAR(EffectOfMove({.launch = 5}).lifted, 1.3f, 0.5f);
  EXPECT_NEAR(EffectOfBlow({.damage = 1, .launch = 5}).lifted, 1.3f, 0.5f);
  EXPECT_LT(EffectOfBlow({.damage = 1}).lifted, 0.1f);
}

TEST(Blows, StopTime) {
  const Effect heavy = EffectOfMove({.hitStop = 0.5f});
  EXPECT_NEAR(heavy.stoppedTicks, 30, 3);
  EXPECT_NEAR(heavy.heroStoppedTicks, 30, 3);
  EXPECT_EQ(EffectOfMove({.hitStop = 0}).stoppedTicks, 0);
  EXPECT_NEAR(EffectOfBlow({.damage = 1, .hitStop = 0.5f}).stoppedTicks, 30, 3);
  EXPECT_EQ(EffectOfBlow({.damage = 1}).stoppedTicks, 0);
}

TEST(Blows, StaggerWhenTheyPassThePoise) {
  EXPECT_TRUE(EffectOfMove({}).staggered);
  EXPECT_FALSE(EffectOfMove({}, {.poise = 2}).staggered);
  EXPECT_TRUE(EffectOfMove({.poiseDamage = 3}, {.poise = 2}).staggered);
  EXPECT_FALSE(EffectOfBlow({.damage = 1}, {.poise = 2}).staggered);
  EXPECT_TRUE(EffectOfBlow({.damage = 1, .poiseDamage = 3}, {.poise = 2}).staggered);
}

TEST(Blows, AddUpUnlessTheyAreFarApart) {
  for (const int pause : {10, 150}) {
    Arena arena(Move{.name = "Stab"}, {.poise = 1});
    for (const int ticks : {pause, 5}) {
      arena.stage.Send(arena.hero, Blow{.damage = 1});
      arena.Wait(ticks);
    }
    EXPECT_EQ(arena.hero.IsStaggering(), pause == 10);
  }
}

struct Defence {
  int damage = 0;
  bool staggers = false;
  std::optional<Outcome> outcome{};
};

// The blow comes that many ticks into a move with 0.5 s of active time and then as much of recovery.
Defence Defend(Move move, int ticks, const Blow& blow = {.damage = 7, .direction = {0, 0, -1}}) {
  move.name = "Defend";
  move.windUp = 0;
  move.active = move.recovery = 0.5f;
  Arena arena(move);
  arena.Attack(ticks);
  arena.stage.Send(arena.hero, blow);
  arena.Wait(3);
  Defence defence{arena.hero.Damage(), arena.hero.IsStaggering()};
  if (!arena.hero.hits.empty()) defence.outcome = arena.hero.hits[0].outcome;
  return defence;
}

TEST(Defences, GivePoiseUntilTheRecovery) {
  EXPECT_TRUE(Defend({}, 15).staggers);
  EXPECT_FALSE(Defend({.poise = 2}, 15).staggers);
  EXPECT_TRUE(Defend({.poise = 2}, 45).staggers);
}

TEST(Defences, LetBlowsPassInAWindow) {
  const Move roll{.invulnerable = Interval{.from = 0.2f, .to = 0.5f}};
  EXPECT_EQ(Defend(roll, 5).damage, 7);
  EXPECT_EQ(Defend(roll, 20).damage, 0);
  EXPECT_EQ(Defend(roll, 40).damage, 7);
}

TEST(Defences, GuardAndParryWithinAnArc) {
  const Move guard{.guardArc = kPi / 2, .parry = {0, 0.2f}};
  EXPECT_EQ(Defend(guard, 5).outcome, Outcome::Parried);
  EXPECT_EQ(Defend(guard, 20).outcome, Outcome::Guarded);
  EXPECT_EQ(Defend(guard, 20).damage, 0);
  EXPECT_EQ(Defend(guard, 45).outcome, Outcome::Landed);
  EXPECT_EQ(Defend(guard, 20, {.damage = 7, .direction = {1, 0, 0}}).damage, 7);
  EXPECT_EQ(Defend(guard, 20, {.damage = 7, .direction = {0, 0, -1}, .canBeGuarded = false}).damage, 7);
}

TEST(Defences, StaggerAParriedAttackerAndFailAgainstSomeMoves) {
  for (const bool canBeGuarded : {true, false}) {
    Arena arena({{.name = "Stab", .hits = {HitShape::Thrust(1.5f)}, .canBeGuarded = canBeGuarded},
                 {.name = "Guard", .windUp = 0, .active = 1, .guardArc = kPi, .parry = {0, 1}}});
    Unit& other = arena.Add({0, 1.3f});
    other.GetFighter().Request("Guard");
    arena.Attack(40);
    EXPECT_EQ(other.Damage(), canBeGuarded ? 0 : 10);
    EXPECT_EQ(arena.hero.IsStaggering(), canBeGuarded);
  }
}

}  // namespace compat::blows
