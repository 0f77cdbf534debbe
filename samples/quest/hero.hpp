#pragma once

#include "character.hpp"

namespace quest {

class Hero : public Character {
 public:
  static constexpr int kFullHp = 12;  // Two to a heart.

  using Character::Character;
  void OnCreate() override;
  void OnUpdate(float dt) override;
  void OnDraw(DrawList& list) const override;
  // Takes away the controls at the end of a level, and makes the hero safe.
  void Celebrate();

 private:
  enum class Move { Walk, Roll, Cheer };
  using Moves = StateMachine<Hero, Move>;

  void Act(Animator& animator) override;
  void OnStance(combat::Stance stance) override;
  [[nodiscard]] Vec3 Stick() const { return GetStage().CameraRelative(Actions(*this).Stick(actions::kMove)); }
  [[nodiscard]] bool StartsToRoll() const;
  void SetGroundVelocity(Vec3 velocity);
  void Walk(float dt);
  void Tread(float metres, bool isQuiet);
  void BeginRoll();
  void EndRoll();
  void FaceNearestTarget();

  // A press is kept for a moment, so that one made just too early isn't lost.
  Timer attackPress_, rollPress_;
  Timer rollRest_;
  float sinceFootstep_ = 0;  // In metres.
};

}  // namespace quest
