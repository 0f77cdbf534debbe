#include "butai/combat/effects.hpp"

#include <algorithm>

namespace butai::combat {

void DrawHpBar(DrawList& list, Vec3 center, float fraction, const HpBarStyle& style) {
  const Vec3 position = center + kUp * style.height;
  list.AddPanel(position, style.size, Color::Hex(0x202028));
  if (!(fraction > 0)) return;
  const Vec2 inside = style.size - style.size.y / 4;
  const float width = inside.x * std::min(fraction, 1.0f);
  list.AddPanel(position, {width, inside.y}, style.color, {(width - inside.x) / 2, 0});
}

}  // namespace butai::combat
