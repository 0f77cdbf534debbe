#include "butai/combat/hit_points.hpp"

#include <algorithm>

#include "butai/core/misuse.hpp"

namespace butai::combat {

HitPoints::HitPoints(int full) : hp_(full), full_(full) {
  if (full <= 0) ReportMisuse("Health must be given at least 1 hit point.");
}

bool HitPoints::Hurt(int damage) {
  if (damage < 0) ReportMisuse("Damage can't be negative. To give hit points back, use Heal.");
  if (IsDead()) return false;
  hp_ -= std::min(damage, hp_);
  return IsDead();
}

void HitPoints::Heal(int amount) {
  if (amount < 0) ReportMisuse("Healing can't be negative. To take hit points away, use Hurt.");
  if (!IsDead()) hp_ += std::min(amount, full_ - hp_);
}

}  // namespace butai::combat
