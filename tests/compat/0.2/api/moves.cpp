// When a move starts and ends.
#include <gtest/gtest.h>

#include <butai/core.hpp>
#include <butai/tactics.hpp>

#include "arena.hpp"

namespace compat::moves {

using namespace arena;
using namespace butai::combat;

TEST(Moves, GoThroughTheirPhases) {
  Arena arena(Move{.name = "Cut", .windUp = 0.5f, .active = 0.5f, .recovery = 0.5f});
  Fighter& fighter = arena.hero.GetFighter();
  fighter.Request("Cut");
  for (const Phase phase : {Phase::WindUp, Phase::Active, Phase::Recovery}) {
    arena.Wait(phase == Phase::WindUp ? 15 : 30);
    const PhaseBegan began = arena.hero.phases.back();
    EXPECT_TRUE(began.move == "Cut" && began.phase == phase);
    EXPECT_TRUE(fighter.IsBusy() && fighter.MoveName() == "Cut");
  }
  arena.Wait(30);
  EXPECT_TRUE(!fighter.IsBusy() && fighter.MoveName().empty());
}

TEST(Moves, MakeACombo) {
  const HitShape blade = HitShape::Thrust(1.5f);
  Arena arena({{.name = "Cut", .input = "attack", .hits = {blade}, .damage = 3, .knockBack = 0, .next = {"Stab"}},
               {.name = "Stab", .input = "attack", .hits = {blade}, .damage = 5},
               {.name = "Bolt", .shot = Shot{}},
               {.name = "Roll"}},
              {.damageScale = 2});
  Unit& other = arena.Add({0, 1.3f});
  Fighter& fighter = arena.hero.GetFighter();
  EXPECT_TRUE(fighter.WouldReach("Cut", other));
  EXPECT_FALSE(fighter.WouldReach("Cut", arena.Add({5, 5})));
  EXPECT_EQ(fighter.MovesInReach(other), (std::vector<std::string_view>{"Cut", "Bolt"}));
  fighter.Request("attack");
  arena.Wait(16);
  EXPECT_EQ(fighter.MoveName(), "Cut");
  arena.Attack(90);
  EXPECT_EQ(other.Damage(), 2 * (3 + 5));
  for (const Unit* unit : {&arena.hero, &other}) {
    ASSERT_EQ(unit->hits.size(), 2U);
    const Hit& hit = unit->hits[1];
    EXPECT_TRUE(hit.attacker == Handle<>(arena.hero) && hit.victim == Handle<>(other));
    EXPECT_EQ(hit.blow.move, "Stab");
  }
}

TEST(Moves, AreFollowedOnlyInAWindow) {
  Arena arena({{.name = "Cut",
                .windUp = 0.5f,
                .active = 0.5f,
                .recovery = 0.5f,
                .next = {FollowUp("Stab"), FollowUp("Roll", 0, 0.5f)}},
               {.name = "Stab"},
               {.name = "Roll"}});
  const auto canStart = [&] {
    return std::pair(arena.hero.GetFighter().CanStart("Roll"), arena.hero.GetFighter().CanStart("Stab"));
  };
  arena.Attack(15);
  EXPECT_EQ(canStart(), std::pair(true, false));
  arena.Wait(30);
  EXPECT_EQ(canStart(), std::pair(false, false));
  arena.Wait(30);
  EXPECT_EQ(canStart(), std::pair(false, true));
  EXPECT_EQ(FollowUp("Roll", 0, 0.5f).window.value().to, 0.5f);
  EXPECT_FALSE(FollowUp("Stab").window);
}

TEST(Moves, AreCheckedAsTheirSetIsMade) {
  EXPECT_NO_THROW(MoveSet({{.name = "Cut", .next = {"Stab"}}, {.name = "Stab"}}));
  EXPECT_THROW(MoveSet({{.name = "Cut", .next = {"Stab"}}, {.name = "Roll"}}), MisuseError);
}

TEST(Moves, StartOnTheGroundOrInTheAir) {
  for (const StartsWhen starts : {StartsWhen::OnGround, StartsWhen::InAir, StartsWhen::Anywhere}) {
    Arena arena(Move{.name = "Cut", .starts = starts});
    EXPECT_EQ(arena.hero.GetFighter().CanStart("Cut"), starts != StartsWhen::InAir);
    arena.hero.Teleport({0, 9, 0});
    arena.Wait(20);
    EXPECT_EQ(arena.hero.GetFighter().CanStart("Cut"), starts != StartsWhen::OnGround);
  }
}

TEST(Moves, WaitForTheirCooldown) {
  for (const float cooldown : {0.0f, 1.0f}) {
    Arena arena(Move{.name = "Cut", .cooldown = cooldown});
    arena.Attack(80);
    EXPECT_EQ(arena.hero.GetFighter().CanStart("Cut"), cooldown == 0);
    arena.Wait(40);
    EXPECT_TRUE(arena.hero.GetFighter().CanStart("Cut"));
  }
}

TEST(Moves, StayActiveWhileTheyAreHeld) {
  Arena arena(Move{.name = "Guard", .isHeld = true});
  for (int tick = 0; tick < 90; ++tick) {
    arena.hero.GetFighter().Hold("Guard");
    arena.Wait(1);
  }
  EXPECT_EQ(arena.hero.phases.size(), 2U);
  EXPECT_EQ(arena.hero.phases.back().phase, Phase::Active);
  arena.Wait(40);
  EXPECT_FALSE(arena.hero.GetFighter().IsBusy());
}

TEST(Moves, AreCancelledWithTheirRequest) {
  Arena arena(Move{.name = "Cut", .hits = {HitShape::Thrust(1.5f)}});
  Unit& other = arena.Add({0, 1.3f});
  Fighter& fighter = arena.hero.GetFighter();
  arena.Attack(5);
  fighter.Request("Cut");
  fighter.CancelMove();
  EXPECT_TRUE(fighter.MoveName().empty());
  arena.Wait(40);
  EXPECT_EQ(other.Damage(), 0);
}

TEST(Fighters, AreRevivedWhereTheyLie) {
  Arena arena(Move{.name = "Cut"});
  Fighter& fighter = arena.hero.GetFighter();
  arena.hero.Teleport({5, 0.5f, 0});
  arena.stage.Send(arena.hero, Blow{.damage = 1000});
  arena.Wait(30);
  ASSERT_TRUE(fighter.IsDead());
  fighter.Revive();
  EXPECT_TRUE(!fighter.IsDead() && fighter.Hp() == fighter.FullHp());
  arena.Wait(5);
  EXPECT_TRUE(fighter.CanStart("Cut"));
  EXPECT_NEAR(arena.hero.Position().x, 5, 1);
}

TEST(Perform, SucceedsUnlessTheMoveIsCutShortOrCannotStart) {
  const auto perform = [](Arena& arena, int ticks) {
    bt::Result result = bt::Result::Running;
    for (; ticks > 0 && result == bt::Result::Running; --ticks) {
      result = tactics::Perform(arena.hero, "Cut");
      arena.Wait(1);
    }
    return result;
  };
  const Move cut{.name = "Cut", .cooldown = 5};
  Arena calm(cut);
  EXPECT_EQ(perform(calm, 25), bt::Result::Running);
  EXPECT_EQ(calm.hero.GetFighter().MoveName(), "Cut");
  EXPECT_EQ(perform(calm, 40), bt::Result::Succeeded);
  EXPECT_EQ(perform(calm, 5), bt::Result::Failed);

  Arena rough(cut);
  EXPECT_EQ(perform(rough, 5), bt::Result::Running);
  rough.stage.Send(rough.hero, Blow{.damage = 1});
  EXPECT_EQ(perform(rough, 5), bt::Result::Failed);
}

}  // namespace compat::moves
