#pragma once

#include "rules.hpp"

namespace quest {

// Runs a level: the clock, the music, and what follows a death or a win.
class Director : public GameObject {
 public:
  explicit Director(int level) : level_(level) {}
  void OnCreate() override;

 private:
  enum class Act { Play, Fall, Offer, Cleared, Leave };

  void Play(float dt);
  [[nodiscard]] bool IsBattle() const;
  void Fall();
  void Clear();
  void Leave();

  int level_;
  Timer battleMusic_;
};

}  // namespace quest
