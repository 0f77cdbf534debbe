#pragma once

#include "character.hpp"

namespace siege {

class Soldier : public Enemy {
 public:
  using Enemy::Enemy;

  void OnCreate() override;

  [[nodiscard]] bool IsNear() const;
  [[nodiscard]] bool IsFar() const;
  [[nodiscard]] bool CanStrike() const { return GetFighter().WouldReach(move_, player); }
  void Approach() { tactics::GoTo(*this, player); }
  void Surround() { tactics::Surround(*this, player, {.radius = 3.2f}); }
  bool GetsTurn() { return tactics::TakeTurn(*this, player, {.atOnce = 2, .rest = 0.8f}); }
  void ChooseMove();
  void Strike() { GetFighter().Request(move_); }

 private:
  std::string_view move_ = "Cut";
};

// Adds a soldier, who knows of the player, at each object with this tag.
void SummonSoldiers(Stage& stage, std::string_view tag);

}  // namespace siege
