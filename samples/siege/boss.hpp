#pragma once

#include "character.hpp"

namespace siege {

class Boss : public Enemy {
 public:
  using Enemy::Enemy;

  void OnCreate() override;
  void OnEvent(const Event& event) override;
  void OnDraw(DrawList& list) const override;
  void Describe(Fields& fields) const override { fields.Add("isEnraged", isEnraged); }

  // From 0, straight ahead, to 1, straight behind.
  [[nodiscard]] float PlayerAngle() const;
  [[nodiscard]] bool IsFighting() const { return StatePath().starts_with("Alive/Fight"); }
  [[nodiscard]] bool IsHalfBeaten() const { return HpShare() <= 0.5f; }
  [[nodiscard]] float RestTime() const { return isEnraged ? 0.35f : 0.9f; }
  void Approach() { tactics::GoTo(*this, player); }
  void Roar();
  void Enrage();

  bool isEnraged = false;
  TreeRunner<Boss> moves;

 private:
  Vec3 aimedAt_{};
};

}  // namespace siege
