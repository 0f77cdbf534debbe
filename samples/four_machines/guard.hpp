// What the four machines have in common: a guard that walks along a line, and the player that it watches.
#pragma once

#include <algorithm>
#include <cmath>

namespace four_machines {

inline constexpr float kTick = 1.0f / 60;

struct Guard {
  float x = 0;
  float post = -3;
  float player = 100;
  int strikes = 0;

  bool SeesPlayer() const { return std::abs(player - x) < 10; }
  bool LostPlayer() const { return std::abs(player - x) > 12; }
  bool InReach() const { return std::abs(player - x) < 1.5f; }
  bool AtPost() const { return std::abs(post - x) < 0.01f; }

  void Walk() { StepToward(post); }
  void CloseIn() { StepToward(player); }
  void SwapPost() { post = -post; }
  void Strike() { ++strikes; }
  void StepToward(float goal) { x += std::clamp(goal - x, -3 * kTick, 3 * kTick); }
};

}  // namespace four_machines
