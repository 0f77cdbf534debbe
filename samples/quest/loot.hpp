#pragma once

#include "rules.hpp"

namespace quest {

// So that a foe's stray swing opens and pulls nothing.
bool IsHerosBlow(const GameObject& object, const Event& event);

// Gives back two hearts. It waits for a hero who needs it.
class Potion : public Placed {
 public:
  using Placed::Placed;
  void OnCreate() override;
  void OnUpdate(float dt) override;
  void OnDraw(DrawList& list) const override;

 private:
  float age_ = 0;
};

// Breaks loudly, which lures guards, and now and then holds a potion.
class Pot : public Placed {
 public:
  using Placed::Placed;
  void OnCreate() override;
  void OnEvent(const Event& event) override;
};

// Always holds a potion.
class Chest : public Placed {
 public:
  using Placed::Placed;
  void OnCreate() override;
  void OnEvent(const Event& event) override;
};

}  // namespace quest
