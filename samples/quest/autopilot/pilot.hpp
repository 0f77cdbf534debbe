// Plays quest from the title to the result. It only reads the stage, and only works a stick and buttons.
#pragma once

#include "../hero.hpp"

namespace quest {

struct Hands {
  Vec2 move{};  // In steps of 1/64 and no longer than 1, so that it comes back exactly from a script's text.
  bool attack = false;
  bool roll = false;  // It also chooses in menus.

  bool zoomIn = false;

  // Makes `input` that of the next tick, as a script of these hands would.
  void ApplyTo(Input& input) const;
};

class Pilot {
 public:
  explicit Pilot(const Stage& stage) : stage_(stage) {}
  // Call it once before each tick.
  Hands Decide();

 private:
  struct Errand {
    Vec3 next;  // The next corner of the route.
    const GameObject* target;
  };

  Hands PlayLevel(const Hero& hero);
  [[nodiscard]] std::optional<Errand> ChooseErrand(const Hero& hero) const;
  [[nodiscard]] std::optional<Errand> Nearest(const Hero& hero, const std::vector<Handle<>>& targets,
                                              double longest = 1e9) const;
  [[nodiscard]] Vec2 StickToward(Vec3 direction) const;

  const Stage& stage_;
  Hands hands_;
  Vec3 lastPlace_{};
  int ticksStill_ = 0;
};

}  // namespace quest
