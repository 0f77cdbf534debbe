// A run of the bot is a list of steps. A step says what to do, and not what to press in each tick, so a run still makes
// sense when steps are taken out of it.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "controls.hpp"

namespace butai::playtest {

// Which object the player steers, and how.
struct PlayerModel {
  enum class Scheme : std::uint8_t { Unknown, Stick, Wasd, Arrows };

  std::uint64_t name = 0;  // The hash of the object's.
  Scheme scheme = Scheme::Unknown;
  bool isCameraRelative = false;
  // Otherwise, the directions along the ground in which it goes. One may be zero.
  Vec2 right{};
  Vec2 up{};
};

struct Step {
  enum class Kind : std::uint8_t {
    Push,   // Holds the stick, which may be in the middle.
    Walk,   // Heads straight for the goal. It ends early on arriving, or at a wall.
    Route,  // The same, round the walls.
  };

  Kind kind = Kind::Push;
  int ticks = 1;
  Vec2 stick{};
  Vec3 goal{};
  // Pressed as it begins, and again in each period if that is not 0.
  ControlSet controls{};
  int holdTicks = 1;
  int period = 0;
  Vec2 pointer{};
  PlayerModel player{};
};

using Path = std::vector<Step>;

// How a step ended.
struct StepEnd {
  std::int64_t tick = 0;
  std::uint64_t sceneSerial = 0;
  Vec3 place{};
  bool hasPlayer = false;
  int inputChanges = 0;  // Since the game began.
};

// Names a path, from the name of all but its last step. The empty path is 0.
std::uint64_t ExtendPathKey(std::uint64_t key, const Step& step);
std::uint64_t HashOfText(std::string_view text);

}  // namespace butai::playtest
