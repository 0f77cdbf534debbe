#include <gtest/gtest.h>

#include <set>

#include "butai/combat.hpp"
#include "butai/stage.hpp"
#include "support/misuse.hpp"

namespace butai {
namespace {

struct Knight : GameObject {
  Knight(Vec3 position, float heading, const FighterOptions& fighter = {})
      : place{position + kUp * 0.5f, Yaw(heading)}, options(fighter) {}

  void OnCreate() override {
    GetComponent<Transform>() = place;
    AddComponent(Collider::Capsule(0.25f, 1));
    AddComponent(Model{.color = colors::kBlue});
    AddComponent(Body{});
    AddComponent(Fighter(options));
  }
  void OnEvent(const Event& event) override { kills += event.As<combat::Kill>() != nullptr; }
  [[nodiscard]] Color DrawnColor() const {
    DrawList list;
    GetStage().Draw(list);
    for (const auto& shape : list.Shapes()) {
      if (shape.position == Position()) return shape.material.color;
    }
    throw std::logic_error("the knight is not drawn");
  }
  Fighter& Fights() { return GetComponent<Fighter>(); }

  Transform place;
  FighterOptions options;
  int kills = 0;
};

class Arena : public testing::Test {
 public:
  Arena() { AddFloor(stage, {40, 40}); }
  void Wait(int ticks, const Input& input = {}) {
    for (int i = 0; i < ticks; ++i) stage.Step(input);
  }
  Knight& Add(Vec3 position, float heading, const FighterOptions& options = {}) {
    Knight& knight = stage.AddGameObject<Knight>(position, heading, options);
    Wait(2);
    return knight;
  }

  Stage stage;
};

TEST_F(Arena, SwingWalkOffSwingHitsOnceEachTime) {
  Knight& attacker = Add({0, 0, 0}, 0);
  Knight& target = Add({0, 0, 0.9f}, kPi);
  for (const auto& [gap, hp] : {std::pair{0.9f, 95}, {3.0f, 95}, {0.5f, 90}}) {
    attacker.Teleport(target.Position() - Vec3(0, 0, gap));
    Wait(2);
    attacker.Fights().Attack();
    Wait(70);
    EXPECT_EQ(target.Fights().Hp(), hp);
  }
  EXPECT_EQ(attacker.Fights().Hp(), 100);
}

TEST_F(Arena, ALongArmReachesFar) {
  Knight& giant = Add({0, 0, 0}, 0, {.rules = {.armLength = 3}});
  Knight &reached = Add({0, 0, 3.5f}, kPi), &beyond = Add({2.7f, 0, 2.7f}, kPi);
  giant.Fights().Attack();
  Wait(30);
  EXPECT_EQ(reached.Fights().Hp(), 95);
  EXPECT_EQ(beyond.Fights().Hp(), 100);
}

TEST_F(Arena, WithNoStaggerTimeAFighterSwingsOnThroughABlowButStillDies) {
  Knight& giant = Add({0, 0, 0}, 0, {.rules = {.hp = 10, .windUp = 0.5f, .staggerTime = 0}});
  Knight& knight = Add({0, 0, 0.9f}, kPi);
  giant.Fights().Attack();
  knight.Fights().Attack();
  Wait(60);
  EXPECT_EQ(giant.Fights().Hp(), 5);
  EXPECT_EQ(knight.Fights().Hp(), 95);
  EXPECT_LT(Length(Flatten(giant.Position())), 1e-3f);
  stage.Send(giant, combat::Blow{.damage = 5});
  Wait(1);
  EXPECT_EQ(giant.Fights().fight.GetStance(), combat::Stance::Die);
}

TEST_F(Arena, BlowsPassThroughInTheGraceTimeAndInADodge) {
  Knight& knight = Add({0, 0, 0}, 0, {.rules = {.graceTime = 1}});
  const auto hurtAfter = [&](int ticks) {
    Wait(ticks);
    const int before = knight.Fights().Hp();
    stage.Send(knight, combat::Blow{.damage = 1});
    return knight.Fights().Hp() < before;
  };
  EXPECT_TRUE(hurtAfter(0));
  EXPECT_TRUE(hurtAfter(0)) << "in the same tick";
  EXPECT_FALSE(hurtAfter(60));
  EXPECT_TRUE(hurtAfter(1));
  Wait(70);
  knight.Fights().fight.Protect(0.5f);
  EXPECT_FALSE(hurtAfter(29));
  EXPECT_TRUE(hurtAfter(1));
}

TEST_F(Arena, WithoutBuiltInLooksAFighterDiesUprightAndUntinted) {
  Knight& knight = Add({0, 0, 0}, 0, {.builtInLooks = false});
  stage.Send(knight, combat::Blow{.damage = 100});
  Wait(100);
  EXPECT_TRUE(knight.Fights().IsDead());
  EXPECT_TRUE(knight.Children().empty());
  EXPECT_EQ(knight.Rotation() * kUp, kUp);
  EXPECT_EQ(knight.DrawnColor(), colors::kBlue);
  DrawList list;
  stage.Draw(list);
  EXPECT_TRUE(list.Glows().empty());
}

TEST_F(Arena, AWallBlocksABlow) {
  Knight& attacker = Add({0, 0, 0}, 0);
  Knight& target = Add({0, 0, 0.8f}, kPi);
  GameObject& wall = AddBox(stage, {.size = {4, 2, 0.1f}, .position = {0, 1, 0.4f}});
  attacker.Fights().Attack();
  Wait(30);
  EXPECT_EQ(target.Fights().Hp(), 100);
  wall.Destroy();
  attacker.Fights().Attack();
  Wait(30);
  EXPECT_EQ(target.Fights().Hp(), 95);
}

TEST_F(Arena, BothFallWhenBothStrikeAtOnce) {
  Knight& first = Add({0, 0, 0}, 0, {.rules = {.hp = 5}});
  Knight& second = Add({0, 0, 0.9f}, kPi, {.rules = {.hp = 5}});
  first.Fights().Attack();
  second.Fights().Attack();
  Wait(30);
  for (const Knight* knight : {&first, &second}) {
    EXPECT_EQ(knight->StatePath(), "Die");
    EXPECT_EQ(knight->kills, 1);
  }
}

TEST_F(Arena, AStunEndsASwingBeforeItLands) {
  Knight& attacker = Add({0, 0, 0}, 0);
  Knight& target = Add({0.9f, 0, 0}, 0);
  attacker.Fights().Attack();
  Wait(3);
  stage.Send(attacker, combat::Blow{1});
  Wait(30);
  EXPECT_EQ(attacker.StatePath(), "Stagger");
  EXPECT_EQ(target.Fights().Hp(), 100);
}

TEST_F(Arena, ABlowThatIsSentHurtsAHealthOnce) {
  Knight& archer = Add({0, 0, 0}, 0);
  GameObject& crate = AddBox(stage, {.position = {0, 0.5f, 9}});
  crate.AddComponent(Health(12));
  for (const int left : {7, 2, 0, 0}) {
    archer.Send(crate, combat::Blow{.damage = 5});
    EXPECT_EQ(crate.GetComponent<Health>().Hp(), left);
  }
  EXPECT_EQ(archer.kills, 1);
}

TEST_F(Arena, ASwingSparesTheTeamAndHurtsAnythingWithHealth) {
  Knight& attacker = Add({0, 0, 0}, 0, {.team = 1});
  Knight& ally = Add({-0.8f, 0, 0}, 0, {.team = 1});
  GameObject& crate = AddBox(stage, {.position = {0, 0.5f, 1.1f}});
  crate.AddComponent(Health(5));
  crate.AddComponent(HpBar<Health>());
  attacker.Fights().Attack();
  Wait(30);
  EXPECT_EQ(ally.Fights().Hp(), 100);
  EXPECT_TRUE(crate.GetComponent<Health>().IsDead());
  EXPECT_EQ(attacker.kills, 1);
  DrawList list;
  stage.Draw(list);
  ASSERT_EQ(list.Panels().size(), 1U);
  EXPECT_EQ(list.Panels()[0].position, Vec3(0, 1.25f, 1.1f));
}

TEST_F(Arena, AStaggerTakesControlAwayAndGivesItBack) {
  Knight& knight = Add({0, 0, 0}, 0);
  knight.AddComponent(PlayerControl());
  stage.Send(knight, combat::Blow{5, {}, {6, 0, 0}});
  Wait(1, {.move = {0, 1}});
  EXPECT_NEAR(Distance(knight.GetComponent<Body>().velocity, {6, 0, 0}), 0, 1e-3f);
  EXPECT_NE(knight.DrawnColor(), colors::kBlue);
  Wait(41, {.move = {0, 1}});
  EXPECT_NEAR(knight.Position().z, 0, 1e-3f);
  Wait(10, {.move = {0, 1}});
  EXPECT_GT(knight.Position().z, 0.5f);
  EXPECT_EQ(knight.DrawnColor(), colors::kBlue);
}

TEST_F(Arena, WhatTheGameChangesDuringAStaggerStaysChanged) {
  Knight& knight = Add({0, 0, 0}, 0);
  Agent& agent = knight.AddComponent(Agent{});
  PlayerControl& control = knight.AddComponent(PlayerControl());
  Steering& steering = knight.AddComponent(Steering());
  steering.enabled = false;
  stage.Send(knight, combat::Blow{5});
  Wait(2);
  ASSERT_EQ(knight.StatePath(), "Stagger");
  knight.GetComponent<Model>().color = colors::kGreen;
  knight.GetComponent<Model>().glow = 0.1f;
  knight.GetComponent<Body>().turnSpeed = 3;
  knight.SetRotation(Yaw(1));
  agent.enabled = control.enabled = false;
  steering.enabled = true;
  EXPECT_NE(knight.DrawnColor(), colors::kGreen) << "it still flashes";
  Wait(60);
  ASSERT_EQ(knight.StatePath(), "Default");
  EXPECT_EQ(knight.DrawnColor(), colors::kGreen);
  EXPECT_EQ(knight.GetComponent<Model>().glow, 0.1f);
  EXPECT_EQ(knight.GetComponent<Body>().turnSpeed, 3);
  EXPECT_NEAR(HeadingOf(knight.Forward()), 1, 1e-4f);
  EXPECT_EQ((std::array{agent.enabled, control.enabled, steering.enabled}), (std::array{false, false, true}));
}

TEST_F(Arena, AStaggerStopsAnAgentEvenAcrossATeleport) {
  Knight& knight = Add({0, 0, 0}, 0);
  Agent& agent = knight.AddComponent(Agent{});
  stage.Send(knight, combat::Blow{5});
  for (int tick = 0; tick < 60; ++tick) {
    agent.Navigate(Vec3(9, 0, 0));
    if (tick == 10) knight.Teleport(knight.Position());
    Wait(1);
    if (tick == 41) {
      EXPECT_EQ(agent.GetReason(), "its fighter staggers or is dead");
      EXPECT_EQ(knight.Position().x, 0);
    }
  }
  EXPECT_GT(knight.Position().x, 0.2f);
}

TEST_F(Arena, AClassDerivedFromFighterFlashesToo) {
  struct Brawler : Fighter {
    Brawler() : Fighter(FighterOptions{}) {}
  };
  Knight& knight = Add({0, 0, 0}, 0);
  knight.RemoveComponent<Fighter>();
  Wait(1);
  knight.AddComponent(Brawler{});
  EXPECT_EQ(knight.DrawnColor(), colors::kBlue);
  stage.Send(knight, combat::Blow{5});
  Wait(1);
  EXPECT_NE(knight.DrawnColor(), colors::kBlue);
}

TEST_F(Arena, TheDeadCanBeTurnedWhileTheyLie) {
  Knight& knight = Add({0, 0, 0}, 1);
  stage.Send(knight, combat::Blow{100});
  Wait(150);
  const auto heading = [&] { return HeadingOf(knight.Rotation() * Vec3(1, 0, 0)) - kPi / 2; };
  knight.SetRotation(Yaw(0.1f) * knight.Rotation());
  Wait(2);
  EXPECT_NEAR(heading(), 1.1f, 1e-3f);
  knight.SetRotation(Yaw(-0.5f));
  Wait(2);
  EXPECT_NEAR(heading(), -0.5f, 1e-3f);
  EXPECT_NEAR(knight.Forward().y, 1, 1e-3f) << "it still lies";
}

TEST_F(Arena, AStaggerStopsSteeringToo) {
  Knight& knight = Add({0, 0, 0}, 0);
  Steering& steering = knight.AddComponent(Steering());
  stage.Send(knight, combat::Blow{5});
  for (int tick = 0; tick < 60; ++tick) {
    Wait(1);
    if (tick == 42) {
      EXPECT_EQ(knight.Position().x, 0);
    }
    steering.Seek({9, 0, 0});
  }
  EXPECT_GT(knight.Position().x, 0.2f);
}

TEST_F(Arena, TheDeadLieOnTheGroundAndRiseAtTheirStart) {
  Knight& knight = Add({3, 0, 4}, 1);
  stage.Send(knight, combat::Blow{100, {}, {6, 0, 0}});
  Wait(200);
  EXPECT_NEAR(knight.Position().y, 0.25f, 0.02f);
  EXPECT_GT(knight.Position().x, 4);
  Wait(245);
  EXPECT_EQ(knight.StatePath(), "Default");
  EXPECT_NEAR(Distance(knight.Position(), {3, 0.5f, 4}), 0, 0.02f);
  EXPECT_NEAR(HeadingOf(knight.Forward()), 1, 1e-3f);
  EXPECT_EQ(knight.Fights().Hp(), 100);
  EXPECT_EQ(knight.DrawnColor(), colors::kBlue);
}

TEST_F(Arena, RemovingTheFighterTakesItsSwordAndItsTint) {
  Knight& knight = Add({0, 0, 0}, 0);
  EXPECT_EQ(knight.Children().size(), 1U);
  stage.Send(knight, combat::Blow{5});
  Wait(1);
  knight.RemoveComponent<Fighter>();
  Wait(2);
  EXPECT_TRUE(knight.Children().empty());
  EXPECT_EQ(knight.DrawnColor(), colors::kBlue);
  EXPECT_MISUSE(stage.AddGameObject().AddComponent(Fighter()), "Add them before it");
}

TEST(FighterHash, CoversItsTeamItsRulesAndItsTimers) {
  using Edit = void (*)(Fighter&);
  const Edit edits[] = {[](Fighter&) {},
                        [](Fighter& f) { f.team = 1; },
                        [](Fighter& f) { f.fight.options.swordLength = 2; },
                        [](Fighter& f) { f.fight.options.staggerTime = 2; },
                        [](Fighter& f) { f.fight.Protect(1); },
                        [](Fighter& f) { f.Attack(); },
                        [](Fighter& f) { f.start.position.x = 1; }};
  std::set<std::uint64_t> hashes;
  for (const Edit edit : edits) {
    Stage stage;
    edit(stage.AddGameObject<Knight>(Vec3(0), 0.0f).Fights());
    hashes.insert(stage.Hash());
  }
  EXPECT_EQ(hashes.size(), std::size(edits));
}

}  // namespace
}  // namespace butai
