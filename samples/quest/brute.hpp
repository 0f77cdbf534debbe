#pragma once

#include "character.hpp"

namespace quest {

// Slow, strong, and too wide for a door of one cell. Its club hurts its own side too.
class Brute : public Foe {
 public:
  using Foe::Foe;
  void OnCreate() override;
  void OnDraw(DrawList& list) const override;
  [[nodiscard]] bool IsHunting() const override;

 private:
  enum class Mind { Watch, Roused, Roar, Chase, Fume, Dead };
  using Minds = StateMachine<Brute, Mind>;

  void Act(Animator& animator) override;
  void OnStance(combat::Stance stance) override;
  void Roar();
  void FindDoorstep();
  void Fume();

  Vec3 doorstep_{};  // The nearest that it can come to a hero who is out of its way.
};

}  // namespace quest
