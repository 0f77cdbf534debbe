// Plays quest from the title to the result. It only reads the stage, and only works a stick and buttons.
#pragma once

#include "../hero.hpp"
#include "script.hpp"

namespace quest {

using autopilot::Controls;

class Pilot {
 public:
  explicit Pilot(const Stage& stage) : stage_(stage) {}
  // Call it once before each tick.
  Controls Decide();

 private:
  struct Errand {
    Vec3 next;  // The next corner of the route.
    const GameObject* target;
  };

  Controls PlayLevel(const Hero& hero);
  [[nodiscard]] std::optional<Errand> ChooseErrand(const Hero& hero) const;
  [[nodiscard]] std::optional<Errand> Nearest(const Hero& hero, const std::vector<Handle<>>& targets,
                                              double longest = 1e9) const;

  const Stage& stage_;
  Controls controls_;
  Vec3 lastPlace_{};
  int ticksStill_ = 0;
};

}  // namespace quest
