// Fighters with moves, on a floor, at any tick rate.
#pragma once

#include <gtest/gtest.h>

#include "butai/combat.hpp"
#include "butai/stage.hpp"
#include "support/misuse.hpp"

namespace butai::test::dojo {

using combat::HitShape;
using combat::Outcome;

inline const combat::MoveSet& Moves() {
  static const combat::MoveSet kMoves({
      {.name = "One",
       .input = "attack",
       .windUp = 0.1f,
       .active = 0.5f,
       .hits = {HitShape::Arc(1.5f)},
       .damage = 1,
       .knockBack = 0,
       .hitStop = 0.2f,
       .next = {"Two", {"Roll", 0, 0.1f}}},
      {.name = "Two",
       .input = "attack",
       .windUp = 0.1f,
       .active = 0.1f,
       .hits = {HitShape::Arc(1.5f, -kPi)},
       .damage = 2,
       .knockBack = 0,
       .hitStop = 0.6f,
       .next = {"Three"}},
      {.name = "Three",
       .input = "attack",
       .windUp = 0.1f,
       .active = 0.1f,
       .hits = {HitShape::Thrust(1.5f)},
       .damage = 4},
      {.name = "Flick", .windUp = 0, .active = 0.01f, .recovery = 0, .hits = {HitShape::Arc(2, 2 * kPi, 0.05f)}},
      {.name = "Dash", .active = 0.1f, .cooldown = 1, .hits = {HitShape::Area(0.5f)}, .lunge = 4},
      {.name = "Heavy",
       .windUp = 0.6f,
       .hits = {HitShape::Area(1.5f, 1)},
       .warns = true,
       .poiseDamage = 3,
       .canBeGuarded = false,
       .poise = 2},
      {.name = "Meteor", .windUp = 0.8f, .hits = {HitShape::AreaAtTarget(1, 8)}, .warns = true},
      {.name = "Arrow", .shot = combat::Shot{.speed = 60, .gravity = 9.8f, .range = 20}},
      {.name = "Plunge", .input = "attack", .starts = combat::StartsWhen::InAir},
      {.name = "Roll", .windUp = 0, .active = 0.3f, .lunge = 3, .invulnerable = {0, 0.2f}},
      {.name = "Guard",
       .windUp = 0,
       .active = 0.2f,
       .isHeld = true,
       .walkShare = 0.5f,
       .guardArc = Radians(120),
       .parry = {0, 0.2f}},
  });
  return kMoves;
}

struct Pupil : GameObject {
  std::vector<Outcome> given;
  std::string moves;

  void OnEvent(const Event& event) override {
    const auto* hit = event.As<combat::Hit>();
    if (hit != nullptr && hit->attacker.Id() == Id()) given.push_back(hit->outcome);
    const auto* began = event.As<combat::PhaseBegan>();
    if (began != nullptr && began->phase == combat::Phase::Active) moves.append(began->move) += ' ';
  }
  Fighter& Fights() { return GetComponent<Fighter>(); }
  [[nodiscard]] int Damage() const { return GetComponent<Fighter>().FullHp() - GetComponent<Fighter>().Hp(); }
};

class Dojo {
 public:
  explicit Dojo(int ticksPerSecond = 60) : stage({.ticksPerSecond = ticksPerSecond}), rate(ticksPerSecond) {
    AddFloor(stage, {60, 60});
  }

  Pupil& Add(Vec3 feet, float heading = 0, FighterOptions options = {.moves = &Moves()}, float radius = 0.3f) {
    Pupil& pupil = stage.AddGameObject<Pupil>();
    pupil.GetComponent<Transform>() = {feet + kUp * 0.8f, Yaw(heading)};
    pupil.AddComponent(Collider::Capsule(radius, 1.6f));
    pupil.AddComponent(Body{.damping = 5});
    pupil.AddComponent(Fighter(options));
    for (int tick = 0; tick < 2; ++tick) stage.Step();
    return pupil;
  }
  void Wait(float seconds, const std::function<void()>& beforeEach = {}) {
    for (int tick = 0; tick < static_cast<int>(std::lround(seconds * static_cast<float>(rate))); ++tick) {
      if (beforeEach) beforeEach();
      stage.Step();
    }
  }

  Stage stage;
  int rate;
};

}  // namespace butai::test::dojo
