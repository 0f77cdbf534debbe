#pragma once

#include "character.hpp"

namespace siege {

class Player : public Character {
 public:
  using Character::Character;

  void OnCreate() override;
  void OnUpdate(float dt) override;
  void OnEvent(const Event& event) override;
  void OnDraw(DrawList& list) const override;

 private:
  void AimAtNearestEnemy();

  float sinceStep_ = 0;  // In metres.
};

}  // namespace siege
