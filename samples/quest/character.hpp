// What the hero and all foes share: a body, a Fighter, and a model that acts out its stance.
#pragma once

#include <butai/combat.hpp>

#include "rules.hpp"

namespace quest {

struct Breed {
  const char* model;
  const char* weapon;  // Null for claws.
  float radius, height, mass;
  int team;
  combat::FightOptions rules;
};

class Character : public Placed {
 public:
  using Placed::Placed;

  [[nodiscard]] combat::Fight& Fight() { return GetComponent<Fighter>().fight; }
  [[nodiscard]] const combat::Fight& Fight() const { return GetComponent<Fighter>().fight; }
  [[nodiscard]] combat::Stance Stance() const { return Fight().GetStance(); }
  [[nodiscard]] bool IsDead() const { return Fight().health.IsDead(); }
  [[nodiscard]] bool IsInMud() const { return Map().Cost(Map().CellAt(Position())) > 1; }
  // How far from its centre the tip of its weapon sweeps.
  [[nodiscard]] float Reach() const { return Fight().options.armLength + Fight().options.swordLength / 2; }

  void OnLateUpdate(float dt) override;
  void OnEvent(const Event& event) override;
  void OnDraw(DrawList& list) const override;

 protected:
  void Embody(const Breed& breed, float heading);
  // Call it last, so that the character's own state machine runs first, and is its state in a trace.
  void Arm(const Breed& breed);
  [[nodiscard]] float Pace() const { return IsInMud() ? kMudPace : 1; }
  // The clip for when it isn't fighting. By default it stands, walks or runs.
  virtual void Act(Animator& animator);
  virtual void OnStance(combat::Stance /*stance*/) {}

  float stanceTime = 0;

 private:
  void Animate();

  combat::Stance shownStance_ = combat::Stance::Default;
  float flash_ = 0;
};

// A character that finds its own way, and wants the hero dead.
class Foe : public Character {
 public:
  using Character::Character;

  void OnLateUpdate(float dt) override;
  [[nodiscard]] virtual bool IsHunting() const { return true; }

 protected:
  void Embody(const Breed& breed, float heading);
  [[nodiscard]] Character& Prey() const { return Get(hero_); }
  [[nodiscard]] NavStatus Status() const { return GetComponent<Agent>().GetStatus(); }
  // False once it is there, or can't get there.
  [[nodiscard]] bool IsOnItsWay() const { return Status() == NavStatus::Moving || Status() == NavStatus::Pending; }
  void WalkTo(Vec3 place, float speed);
  // Runs at the hero, and attacks when in reach.
  void Hunt(float speed);
  void OnStance(combat::Stance stance) override;

  float corpseTime = 1.6f;

 private:
  Handle<Character> hero_;
};

}  // namespace quest
