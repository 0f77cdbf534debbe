#pragma once

#include "rules.hpp"

namespace siege {

// The next thing to do, and where.
struct Objective {
  const char* text;
  const char* japanese;
  Vec3 place;
};

Objective GetObjective(const Stage& stage);

// Keeps the clock, chooses the music, and says what follows a death or a win.
class Director : public GameObject {
 public:
  void OnCreate() override;

 private:
  void Play(float dt);
  void Lose();
  void Win();

  Timer fightMusic_;
};

}  // namespace siege
