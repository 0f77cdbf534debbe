#pragma once

#include <concepts>

#include "butai/draw/draw_list.hpp"

namespace butai::combat {

/// Any type with Hp() and FullHp(), such as Health.
template <class T>
concept HasHealth = requires(const T& thing) {
  { thing.Hp() } -> std::convertible_to<float>;
  { thing.FullHp() } -> std::convertible_to<float>;
};

struct HpBarStyle {
  Color color = colors::kGreen;
  Vec2 size{0.5f, 0.125f};
  float height = 0.75f;  ///< Above the owner's centre.
};

/// A bar over `center` that faces the camera and empties toward the left. `fraction` is from 0 to 1.
void DrawHpBar(DrawList& list, Vec3 center, float fraction, const HpBarStyle& style = {});

template <HasHealth T>
void DrawHpBar(DrawList& list, Vec3 center, const T& thing, const HpBarStyle& style = {}) {
  DrawHpBar(list, center, static_cast<float>(thing.Hp()) / static_cast<float>(thing.FullHp()), style);
}

}  // namespace butai::combat
