// What all parts of the game agree on.
#pragma once

#include <butai/combat.hpp>
#include <butai/level.hpp>
#include <butai/stage.hpp>
#include <butai/tactics.hpp>

namespace siege {

using namespace butai;

inline constexpr InputAction kAttack{"Attack", {Button::X, Key::J, MouseButton::Left}};
inline constexpr InputAction kRoll{"Roll", {Button::A, Key::Space}};
inline constexpr InputAction kGuard{"Guard", {Button::B, Button::LeftShoulder, Key::K, Key::LeftShift}};
inline constexpr InputAction kLockOn{"Lock on", {Button::Y, Key::L, MouseButton::Middle}};

// Only walls block the camera. A fence keeps characters in the castle, and can't be seen.
inline constexpr Layers kWallLayer = kDefaultLayer;
inline constexpr Layers kFenceLayer = 1 << 1;
inline constexpr Layers kPropLayer = 1 << 2;
inline constexpr Layers kCharacterLayer = 1 << 3;

// One attempt at the whole game. The stage keeps it from scene to scene.
struct Progress {
  float seconds = 0;
  bool hasPassedGate = false;  // After a death, the player starts again there.
  int enemiesBeaten = 0;
  int parries = 0;
  int deaths = 0;

  void Describe(Fields& fields) const {
    fields.Add("seconds", seconds);
    fields.Add("hasPassedGate", hasPassedGate);
    fields.Add("enemiesBeaten", enemiesBeaten);
    fields.Add("parries", parries);
    fields.Add("deaths", deaths);
  }
};

}  // namespace siege
