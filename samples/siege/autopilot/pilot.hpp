// Plays siege from the title to the result. It only reads the stage, and only works sticks and buttons.
#pragma once

#include <map>

#include "../../quest/autopilot/script.hpp"
#include "../player.hpp"

namespace siege {

using autopilot::Controls;

class Pilot {
 public:
  explicit Pilot(const Stage& stage) : stage_(stage) {}
  // Call it once before each tick.
  Controls Decide();

 private:
  [[nodiscard]] Controls Fight(const Player& player, const Enemy& enemy) const;
  [[nodiscard]] Controls Travel(const Player& player) const;
  [[nodiscard]] const Enemy* ChooseEnemy(const Player& player) const;
  [[nodiscard]] nav::SurfacePath RouteTo(const Player& player, Vec3 goal) const;
  [[nodiscard]] Vec3 WayTo(const Player& player, Vec3 goal) const;
  void Defend(const Player& player, Controls& controls);

  const Stage& stage_;
  Controls controls_;
  // For how many ticks each enemy has been winding up, by its id.
  std::map<std::uint64_t, int> windUps_;
};

}  // namespace siege
