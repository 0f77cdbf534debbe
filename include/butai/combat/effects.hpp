// Each effect is a function of its age alone, so it has no particles to keep and it rewinds with the game.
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

/// A burst that began `age` seconds ago. It is over in half a second.
void DrawSparks(DrawList& list, Vec3 position, float age);

/// Flames about a metre high that were lit `age` seconds ago. Lower `strength` from 1 to 0 to put them out.
void DrawFire(DrawList& list, Vec3 position, float age, float strength = 1);

}  // namespace butai::combat
