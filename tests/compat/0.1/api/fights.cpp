// butai::combat.
#include <gtest/gtest.h>

#include <butai/combat.hpp>
#include <butai/stage.hpp>

namespace compat::fights {

using namespace butai;

constexpr combat::FightOptions kRules{.hp = 20,
                                      .damage = 5,
                                      .swordLength = 0.7f,
                                      .swordRadius = 0.1f,
                                      .windUp = 0,
                                      .cooldown = 0,
                                      .swingTime = 0.3f,
                                      .pokeTime = 0.5f,
                                      .staggerTime = 0.7f,
                                      .knockBackSpeed = 6,
                                      .lieTime = 5,
                                      .armLength = 0.5f,
                                      .graceTime = 0};

TEST(Fights, TheRulesWorkAlone) {
  combat::Fight fight(kRules);
  fight.Jump();
  const combat::BodyOrders orders = fight.Update(0.01f, true, nullptr);
  EXPECT_TRUE(orders.jump && !orders.returnToStart && !orders.knockBack && fight.GetStance() == combat::Stance::Jump);

  fight = combat::Fight(fight.options);
  fight.Attack();
  const combat::Footing footing{.position = {}, .heading = 0};
  combat::Fight target(kRules);
  for (int tick = 0; tick < 15; ++tick) {
    fight.Update(1.0f / 60, true);
    if (const auto blow = fight.Strike(footing, 1, collision::Shape::Sphere({0, 0, 0.7f}, 0.2f))) target.Receive(*blow);
  }
  EXPECT_TRUE(fight.IsBladeLive() && fight.HasControl() && fight.GetMachine().IsRunning());
  EXPECT_EQ(fight.Sword(footing).kind, collision::ShapeKind::Capsule);
  target.Protect(1);
  EXPECT_TRUE(target.IsProtected());

  combat::HitPoints& points = target.health;
  EXPECT_EQ(points.FullHp() - points.Hp(), 5);
  points.Heal(1);
  EXPECT_TRUE(points.Hurt(16) && points.IsDead());
  points.Restore();
  EXPECT_EQ(points.Hp(), 20);
}

struct Knight : GameObject {
  Handle<> victim;
  void OnEvent(const Event& event) override {
    if (const auto* kill = event.As<combat::Kill>()) victim = kill->victim;
  }
};

TEST(Fights, AFighterBreaksACrate) {
  static_assert(combat::HasHealth<Fighter> && combat::HasHealth<Health>);
  Stage stage;
  AddFloor(stage, {9, 9});
  auto& knight = stage.AddGameObject<Knight>();
  knight.SetPosition(0.5f * kUp);
  knight.AddComponent(Collider::Capsule(0.25f, 1));
  knight.AddComponent(Body{});
  Fighter& fighter = knight.AddComponent(
      Fighter(FighterOptions{.rules = kRules, .swordColor = {}, .jumpSpeed = 4, .team = 1, .builtInLooks = true}));
  const auto& bar = knight.AddComponent(HpBar<Fighter>(combat::HpBarStyle{.color = {}, .size = Vec2(1), .height = 1}));
  GameObject& crate = AddBox(stage, {.position = {0, 0.5f, 1.1f}});
  const Health& health = crate.AddComponent(Health(6));
  knight.Send(crate, combat::Blow{.damage = 1, .point = {}, .knockBack = {}});
  for (int tick = 0; tick < 60; ++tick) {
    if (tick == 10) fighter.Attack();
    if (tick == 50) fighter.Jump();
    stage.Step();
  }
  EXPECT_TRUE(health.IsDead() && knight.victim == Handle<>(crate));
  EXPECT_TRUE(fighter.Hp() == fighter.FullHp() && !fighter.IsDead() && fighter.team == 1 && fighter.fight.HasControl());
  EXPECT_GT(knight.Position().y, fighter.start.position.y);
  DrawList list;
  combat::DrawHpBar(list, {}, 0.5f, bar.style);
  combat::DrawHpBar(list, {}, health, bar.style);
}

}  // namespace compat::fights
