// Where a fighter's sword is in each stance, and how the fighter looks.
#include <algorithm>

#include "butai/combat/fight.hpp"
#include "butai/math/scalar.hpp"
#include "butai/stage/particles.hpp"
#include "death.hpp"

namespace butai::combat {
namespace {

float Progress(float time, float duration) { return duration > 0 ? std::clamp(time / duration, 0.0f, 1.0f) : 1; }

// Turns a capsule from upright to level, pointing along `yaw`, and then raises its tip by `lift`.
Quat Pointing(float yaw, float lift = 0) { return Yaw(yaw) * AxisAngle({1, 0, 0}, kPi / 2 - lift); }

}  // namespace

// A tick's pose is the end of the way that the blade covers in it.
collision::Shape Fight::Sword(Footing footing) const { return SwordAt(footing, machine_.TimeInState() + dt_); }

collision::Shape Fight::SwordAt(Footing footing, float time) const {
  constexpr float kRight = -kPi / 2;
  Quat rotation = Lean() * AxisAngle({0, 0, 1}, 0.6f);
  Vec3 center = Lean() * Vec3(0, 0.1f, -0.25f - options.swordRadius);
  if (GetStance() == Stance::WindUp) {
    const float drawnBack = Sin(kPi * Progress(time, options.windUp));
    rotation = Pointing(kRight - 0.5f * drawnBack, drawnBack);
    center = rotation * kUp * options.armLength;
  } else if (GetStance() == Stance::Swing) {
    rotation = Pointing(kRight + kPi * Progress(time, options.swingTime));
    center = rotation * kUp * options.armLength;
  } else if (GetStance() == Stance::Poke) {
    rotation = Pointing(0, -kPi / 2);
    center = {0, 0.3f - 0.6f * Progress(time, options.pokeTime / 2), 1};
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

Quat Fight::Lean() const { return AxisAngle({1, 0, 0}, -kPi / 2 * Fallen()); }

Material Fight::Tint(Material material) const {
  const float time = machine_.TimeInState();
  if (GetStance() == Stance::WindUp) {
    material.color = colors::kYellow.WithAlpha(material.color.a);
    material.glow = std::max(material.glow, Progress(time, options.windUp));
  } else if (GetStance() == Stance::Stagger && Sin(time * 2 * kPi * 3) >= 0) {
    // Three flashes a second is the most that is thought safe for photosensitive players.
    material.color = Lerp(material.color, colors::kWhite, 0.8f);
    material.glow = std::max(material.glow, 0.7f);
  }
  material.color = Lerp(material.color, Color::Hex(0x101010).WithAlpha(material.color.a), Fallen());
  return material;
}

void Fight::DrawEffects(DrawList& list, Vec3 center) const {
  DrawBurst(list, particles::Sparks(), sparkPoint_, sparkAge_);
  if (GetStance() != Stance::Die || !health.IsDead()) return;
  DrawStream(list, particles::Fire(), center, machine_.TimeInState(), kFallTime + 2);
}

}  // namespace butai::combat
