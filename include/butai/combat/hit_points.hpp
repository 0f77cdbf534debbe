#pragma once

namespace butai::combat {

/// Hit points, always from 0 to full.
class HitPoints {
 public:
  explicit HitPoints(int full = 100);

  [[nodiscard]] int Hp() const { return hp_; }
  [[nodiscard]] int FullHp() const { return full_; }
  [[nodiscard]] bool IsDead() const { return hp_ == 0; }

  /// Returns whether this damage was the one that killed.
  bool Hurt(int damage);
  /// Does nothing for the dead.
  void Heal(int amount);
  /// Back to full, dead or alive.
  void Restore() { hp_ = full_; }

 private:
  int hp_;
  int full_;
};

}  // namespace butai::combat
