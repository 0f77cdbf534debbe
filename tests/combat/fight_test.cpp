#include <gtest/gtest.h>

#include <limits>

#include "butai/combat.hpp"
#include "butai/math.hpp"
#include "support/misuse.hpp"

namespace butai::combat {
namespace {

using collision::Shape;

constexpr float kTick = 1.0f / 60;

Shape BodyAt(Vec3 position) { return Shape::Capsule(position, 0.25f, 1); }

// Updates until the stance changes, and returns how many ticks that took.
int TicksInStance(Fight& fight, bool keepAttacking = false, bool grounded = true) {
  const Stance stance = fight.GetStance();
  int ticks = 0;
  for (; fight.GetStance() == stance && ticks < 1000; ++ticks) {
    if (keepAttacking) fight.Attack();
    fight.Update(kTick, grounded);
  }
  return ticks;
}

int HitsInOneAttack(Fight& fight, const Shape& target, float dt = kTick, bool grounded = true) {
  int hits = 0;
  fight.Attack();
  do {
    fight.Update(dt, grounded);
    hits += fight.Strike({}, 1, target).has_value();
  } while (fight.GetStance() != Stance::Default);
  return hits;
}

TEST(Health, StaysWithinItsRangeAndIsKilledOnce) {
  HitPoints health(10);
  EXPECT_FALSE(health.Hurt(4));
  health.Heal(std::numeric_limits<int>::max());
  EXPECT_EQ(health.Hp(), 10);
  EXPECT_TRUE(health.Hurt(std::numeric_limits<int>::max()));
  EXPECT_FALSE(health.Hurt(1));
  health.Heal(5);
  EXPECT_EQ(health.Hp(), 0);
  EXPECT_MISUSE(health.Hurt(-1), "use Heal");
  EXPECT_MISUSE(HitPoints(0), "at least 1");
}

TEST(Fight, AnEnemyWarnsSwingsAndWaits) {
  Fight fight({.windUp = 0.3f, .cooldown = 0.5f});
  EXPECT_EQ(TicksInStance(fight, true), 1);
  for (const auto& [stance, ticks] : {std::pair{Stance::WindUp, 18}, {Stance::Swing, 19}, {Stance::Default, 30}}) {
    EXPECT_EQ(fight.GetStance(), stance);
    EXPECT_EQ(fight.IsBladeLive(), stance == Stance::Swing);
    EXPECT_EQ(TicksInStance(fight, true), ticks);
  }
}

TEST(Fight, AJumpLastsUntilLandingAndAnAttackInItPokes) {
  Fight fight;
  fight.Jump();
  EXPECT_FALSE(fight.Update(kTick, false).jump) << "not from the air";
  fight.Jump();
  EXPECT_TRUE(fight.Update(kTick, true).jump);
  EXPECT_EQ(TicksInStance(fight, false, false), 1000);
  Fight landing = fight;
  EXPECT_EQ(TicksInStance(landing), 1);

  fight.Attack();
  fight.Update(kTick, false);
  EXPECT_EQ(fight.GetMachine().Path(), "Poke");
  EXPECT_FLOAT_EQ(fight.Sword({}).center.z, 1);
  EXPECT_NEAR((fight.Sword({}).rotation * kUp).y, -1, 1e-5f);
  EXPECT_EQ(TicksInStance(fight), 30);
  EXPECT_EQ(HitsInOneAttack(fight, BodyAt({0, -0.8f, 1}), kTick, false), 1);
}

TEST(Fight, TheBladeSweepsLevelFromRightToLeftThroughTheFront) {
  Fight fight;
  fight.Attack();
  float before = -kPi / 2;
  for (int tick = 0; tick < 19; ++tick) {
    fight.Update(kTick, true);
    const Shape sword = fight.Sword({});
    EXPECT_NEAR(Distance(sword.center, sword.rotation * kUp * 0.5f), 0, 1e-5f);
    EXPECT_NEAR(sword.center.y, 0, 1e-5f);
    EXPECT_NEAR(HeadingOf(sword.center) - before, 10 * kTick, 0.03f);
    before = HeadingOf(sword.center);
  }
  EXPECT_NEAR(before, kPi / 2, 1e-4f);
}

TEST(Fight, ASwingHitsOnceOverTheWholeArcAtAnyTickRate) {
  for (const float dt : {kTick, 0.1f, 0.25f, 1.0f / 240}) {
    Fight fight;
    for (int degrees = -180; degrees < 180; degrees += 15) {
      const Vec3 direction = Yaw(Radians(static_cast<float>(degrees))) * Vec3(0, 0, 1);
      EXPECT_EQ(HitsInOneAttack(fight, Shape::Sphere(direction * 0.8f, 0.01f), dt), std::abs(degrees) <= 90) << degrees;
      EXPECT_EQ(HitsInOneAttack(fight, Shape::Sphere(direction * 0.87f, 0.01f), dt), 0);
    }
  }
}

TEST(Fight, EachAttackHitsEachTargetAgainEvenOneThatItStartsInside) {
  Fight fight;
  EXPECT_EQ(HitsInOneAttack(fight, BodyAt({0, 0, 0})), 1);
  EXPECT_EQ(HitsInOneAttack(fight, BodyAt({0, 0, 5})), 0);
  EXPECT_EQ(HitsInOneAttack(fight, BodyAt({-0.5f, 0, 0})), 1);
  EXPECT_FALSE(fight.Strike({}, 2, Shape::Sphere({}, 9))) << "a resting sword can't hit";

  fight.Attack();
  fight.Update(kTick, true);
  const Footing footing{{5, 0, 5}, kPi / 2};
  for (const std::uint64_t id : {1U, 2U}) {
    const auto blow = fight.Strike(footing, id, BodyAt({5, 0, 5.7f}));
    ASSERT_TRUE(blow);
    EXPECT_EQ(blow->damage, 5);
    EXPECT_EQ(blow->knockBack, Vec3(0, 0, 6));
  }
}

TEST(Fight, AHitInMidSwingLeavesNoBladeLive) {
  Fight fight;
  fight.Attack();
  fight.Update(kTick, true);
  EXPECT_FALSE(fight.Receive({5, {}, {6, 0, 0}}));
  EXPECT_EQ(fight.Update(kTick, true).knockBack, Vec3(6, 0, 0));
  EXPECT_EQ(fight.health.Hp(), 95);
  EXPECT_FALSE(fight.HasControl());
  EXPECT_FALSE(fight.Strike({}, 1, Shape::Sphere({}, 9)));
  EXPECT_EQ(TicksInStance(fight, true), 42);
}

TEST(Fight, BothFallInATradeWhicheverStrikesFirst) {
  for (const int first : {0, 1}) {
    Fight fights[] = {Fight({.hp = 5}), Fight({.hp = 5})};
    const Footing footings[] = {{{0, 0, 0}, 0}, {{0, 0, 0.9f}, kPi}};
    int kills = 0;
    for (Fight& fight : fights) fight.Attack();
    for (int tick = 0; tick < 30; ++tick) {
      for (Fight& fight : fights) fight.Update(kTick, true);
      for (const int i : {first, 1 - first}) {
        if (const auto blow = fights[i].Strike(footings[i], 0, BodyAt(footings[1 - i].position))) {
          kills += fights[1 - i].Receive(*blow);
        }
      }
    }
    EXPECT_EQ(kills, 2);
    for (const Fight& fight : fights) EXPECT_EQ(fight.GetStance(), Stance::Die);
  }
}

TEST(Fight, TheDeadFallCharLieAndRiseAtTheirStart) {
  Fight fight;
  EXPECT_TRUE(fight.Receive({100}));
  EXPECT_FALSE(fight.Receive({5}));
  fight.Update(kTick, true);
  for (int tick = 1; tick <= 441; ++tick) {
    ASSERT_EQ(fight.GetStance(), Stance::Die) << tick;
    fight.Receive({5});
    EXPECT_EQ(fight.Update(kTick, true).returnToStart, tick == 394) << tick;
    EXPECT_EQ(fight.health.Hp(), tick < 394 ? 0 : 100);
    const bool lying = tick >= 95 && tick <= 394;
    EXPECT_EQ((fight.Lean() * kUp).y < 1e-4f, lying) << tick;
    EXPECT_TRUE(!lying || fight.Tint({}).color.r < 0.1f);
  }
  EXPECT_EQ(fight.GetStance(), Stance::Default);
}

TEST(Fight, DeathMayBeFinal) {
  Fight fight({.lieTime = std::numeric_limits<float>::infinity()});
  fight.health.Hurt(100);
  fight.Update(kTick, true);
  EXPECT_EQ(TicksInStance(fight), 1000);
  EXPECT_NEAR((fight.Lean() * kUp).z, -1, 1e-5f);
}

TEST(Effects, TheBarOfAnyTypeWithHealthEmptiesTowardTheLeft) {
  struct Gate {
    float strength;
    [[nodiscard]] float Hp() const { return strength; }
    [[nodiscard]] static float FullHp() { return 2; }
  };
  DrawList list;
  DrawHpBar(list, {1, 2, 3}, HitPoints());
  DrawHpBar(list, {1, 2, 3}, Gate{0.5f});
  DrawHpBar(list, {1, 2, 3}, Gate{0});
  ASSERT_EQ(list.Panels().size(), 5U);
  EXPECT_EQ(list.Panels()[0].position, Vec3(1, 2.75f, 3));
  EXPECT_EQ(list.Panels()[0].size, Vec2(0.5f, 0.125f));
  const DrawList::Panel full = list.Panels()[1];
  const DrawList::Panel quarter = list.Panels()[3];
  EXPECT_FLOAT_EQ(quarter.size.x, full.size.x / 4);
  EXPECT_FLOAT_EQ(quarter.offset.x - quarter.size.x / 2, -full.size.x / 2);
}

TEST(Effects, SparksFollowABlowAndFireADeath) {
  Fight fight({.hp = 6});
  const auto glowsAfter = [&](int ticks) {
    for (int i = 0; i < ticks; ++i) fight.Update(kTick, true);
    DrawList list;
    fight.DrawEffects(list, {});
    return list.Glows().size();
  };
  EXPECT_EQ(glowsAfter(0), 0U);
  fight.Receive({5});
  EXPECT_GT(glowsAfter(5), 10U);
  EXPECT_EQ(glowsAfter(30), 0U);
  fight.Receive({5});
  EXPECT_GT(glowsAfter(90), 10U);
  EXPECT_EQ(glowsAfter(300), 0U);
}

}  // namespace
}  // namespace butai::combat
