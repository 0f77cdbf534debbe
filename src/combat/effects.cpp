#include "butai/combat/effects.hpp"

#include <algorithm>
#include <cmath>

#include "butai/math/random.hpp"
#include "butai/math/scalar.hpp"

namespace butai::combat {

void DrawHpBar(DrawList& list, Vec3 center, float fraction, const HpBarStyle& style) {
  const Vec3 position = center + kUp * style.height;
  list.AddPanel(position, style.size, Color::Hex(0x202028));
  if (!(fraction > 0)) return;
  const Vec2 inside = style.size - style.size.y / 4;
  const float width = inside.x * std::min(fraction, 1.0f);
  list.AddPanel(position, {width, inside.y}, style.color, {(width - inside.x) / 2, 0});
}

void DrawSparks(DrawList& list, Vec3 position, float age) {
  constexpr float kLifetime = 0.5f;
  if (!(age >= 0 && age < kLifetime)) return;
  const float left = 1 - age / kLifetime;
  const Color color = Lerp(colors::kOrange, colors::kYellow, left).WithAlpha(left);
  Random random;
  for (int i = 0; i < 24; ++i) {
    const Vec3 velocity = random.InSphere() * 5.0f + kUp * 1.5f;
    const auto at = [&](float t) { return position + velocity * t - kUp * (4.9f * t * t); };
    list.AddLine(at(std::max(age - 0.03f, 0.0f)), at(age), color, 2);
    list.AddGlow(at(age), 0.12f, color);
  }
  list.AddGlow(position, 0.9f * left * left, colors::kWhite.WithAlpha(left * left));
  list.AddLight(position, 3, color);
}

void DrawFire(DrawList& list, Vec3 position, float age, float strength) {
  if (!(age >= 0 && strength > 0)) return;
  constexpr int kFlames = 32;
  constexpr float kLifetime = 0.8f;
  for (int i = 0; i < kFlames; ++i) {
    // Each flame is born again and again, a little after the one before it, at a new place each time.
    const float lives = age / kLifetime - static_cast<float>(i) / kFlames;
    if (lives < 0) continue;
    const float life = lives - std::floor(lives);
    const Vec2 spot =
        Random(static_cast<std::uint64_t>(std::min(lives, 1e9f)), i).InCircle() * (0.3f * (1 - life * 0.7f));
    const Color color = Lerp(colors::kOrange, colors::kRed, life).WithAlpha(strength * (1 - life));
    list.AddGlow(position + FromGround(spot, life * strength), 0.5f - 0.3f * life, color);
  }
  list.AddLight(position + kUp * 0.4f, 3.5f, colors::kOrange.WithAlpha(strength * (0.85f + 0.15f * Sin(age * 23))));
}

}  // namespace butai::combat
