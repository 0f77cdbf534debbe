// What the autopilots of quest and siege share: the controls that they work, and the program that prints those.
#pragma once

#include <butai/butai.hpp>
#include <functional>

namespace autopilot {

using namespace butai;

// Sticks go in steps of 1/64 and are no longer than 1, so that they come back exactly from a script's text.
struct Controls {
  Vec2 move{};
  Vec2 look{};
  bool attack = false;
  bool roll = false;  // It also chooses in menus.
  bool guard = false;
  bool lockOn = false;
  bool zoomIn = false;

  // Makes `input` that of the next tick, as a script of these controls would.
  void ApplyTo(Input& input) const;
};

Vec2 StickToward(const Stage& stage, Vec3 direction);
// Chooses the first item of a menu, once a second, until the result is shown.
Controls WorkMenu(const Stage& stage);

struct Game {
  const char* name;
  std::string assets;  // The folder, with a / at its end.
  std::vector<NamedScene> scenes;
  // Makes the function that is called before each tick.
  std::function<Controls()> (*makePilot)(const Stage&);
};

// The whole of a program that wins a game, and prints the input script that did it.
int PrintWin(int argc, char** argv, const Game& game);

}  // namespace autopilot
