#pragma once

#include "character.hpp"

namespace siege {

class Archer : public Enemy {
 public:
  using Enemy::Enemy;

  void OnCreate() override;

  [[nodiscard]] bool IsHurt() const { return HpShare() < 0.7f; }
  [[nodiscard]] bool IsCrowded() const { return Gap() < 3.5f; }
  [[nodiscard]] bool HasShot() const { return GetFighter().WouldReach("Shoot", player); }
  bt::Result BackOff() { return tactics::Flee(*this, player, 6); }
  bt::Result TakeCover() {
    return tactics::GoToSpot(*this, {.range = {0, 7}, .hiddenFrom = player, .awayFrom = player, .maxRoute = 16});
  }
  bt::Result Shoot() { return tactics::Perform(*this, "Shoot"); }
  void SeekHighSpot();
  void Heal() { GetFighter().fight.health.Heal(10); }
};

}  // namespace siege
