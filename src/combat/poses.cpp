// Where a fighter's sword is in each stance, and how the fighter looks.
#include <algorithm>

#include "animation/model_tint.hpp"
#include "butai/combat/fight.hpp"
#include "butai/math/scalar.hpp"
#include "butai/stage/particles.hpp"
#include "death.hpp"
#include "hit_shapes.hpp"

namespace butai::combat {
namespace {

float Progress(float time, float duration) { return duration > 0 ? std::clamp(time / duration, 0.0f, 1.0f) : 1; }

// Turns a capsule from upright to level, pointing along `yaw`, and then raises its tip by `lift`.
Quat Pointing(float yaw, float lift = 0) { return Yaw(yaw) * AxisAngle({1, 0, 0}, kPi / 2 - lift); }

}  // namespace

// The pose is the blade's position at the end of the tick.
collision::Shape Fight::Sword(Footing footing) const {
  constexpr float kRight = -kPi / 2;
  const bool drawsBack = table_->isBuiltIn && GetStance() == Stance::WindUp;
  if (move_.index != kNoMove && !drawsBack && !table_->entries[move_.index].needsModel) {
    const detail::HitShapes shapes(*this, move_.index, nullptr);
    const float progress = detail::FightAccess::ActivePartOf(*this).to;
    for (const HitShape& shape : shapes.Shapes()) {
      const bool isBlade = table_->isBuiltIn || shape.base != shape.tip;
      if (isBlade && progress <= shape.during.to) return shapes.At(shape, progress, footing).shape;
    }
  }
  Quat rotation = Lean() * AxisAngle({0, 0, 1}, 0.6f);
  Vec3 center = Lean() * Vec3(0, 0.1f, -0.25f - options.swordRadius);
  if (drawsBack) {
    const float drawnBack = Sin(kPi * Progress(move_.time, options.windUp));
    rotation = Pointing(kRight - 0.5f * drawnBack, drawnBack);
    center = rotation * kUp * options.armLength;
  }
  const Quat facing = Yaw(footing.heading);
  return collision::Shape::Capsule(footing.position + facing * center, options.swordRadius, options.swordLength,
                                   facing * rotation);
}

// From 0, upright, to 1, on the ground.
float Fight::Fallen() const {
  if (GetStance() != Stance::Die) return 0;
  const float time = machine_.TimeInState();
  return std::min(Progress(time, kFallTime), Progress(DeathTime() - time, kRiseTime));
}

Quat Fight::Lean() const { return Fallen() == 0 ? kNoRotation : AxisAngle({1, 0, 0}, -kPi / 2 * Fallen()); }

detail::ModelTint Fight::StanceTint() const {
  // Three flashes a second is the most that is thought safe for photosensitive players.
  constexpr float kFlashesPerSecond = 3;
  constexpr detail::ModelTint kFlash{.color = colors::kWhite, .amount = 0.8f, .minGlow = 0.7f};
  const float time = machine_.TimeInState();
  if (GetStance() == Stance::WindUp && move_.hits)
    return {colors::kYellow, 1, Progress(time, detail::FightAccess::TimesOf(*this).windUp)};
  if (GetStance() == Stance::Stagger && Sin(time * 2 * kPi * kFlashesPerSecond) >= 0) return kFlash;
  return {Color::Hex(0x101010), Fallen()};
}

Material Fight::Tint(Material material) const { return StanceTint().Applied(material); }

void Fight::DrawEffects(DrawList& list, Vec3 center) const {
  if (table_->isBuiltIn) DrawBurst(list, particles::Sparks(), sparkPoint_, sparkAge_);
  if (GetStance() != Stance::Die || !health.IsDead()) return;
  DrawStream(list, particles::Fire(), center, machine_.TimeInState(), kFallTime + 2);
}

}  // namespace butai::combat
