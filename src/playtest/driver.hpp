// Turns steps into the input of each tick.
#pragma once

#include <vector>

#include "butai/stage/stage.hpp"
#include "step.hpp"

namespace butai::playtest {

// The object that the game has named, or else one with a PlayerControl, or else one that fits the model, or else the
// one that is shared as "Player".
const GameObject* FindPlayer(const Stage& stage, const PlayerModel& model);

// What lasts from step to step.
struct DriverState {
  Input input{};
  ControlSet held{};
  ControlSet heldToWalk{};
  int inputChanges = 0;
};

// Plays one step.
class Driver {
 public:
  Driver(const Stage& stage, const Step& step, DriverState& state);

  // Sets the state's input for the next tick. False if the step is over.
  bool Next();
  [[nodiscard]] int TicksPlayed() const { return tick_; }
  [[nodiscard]] const GameObject* Player() const { return stage_.Find(player_); }

 private:
  // Nothing once it has arrived or is held up.
  std::optional<Vec2> Steer();
  void PushStick(Vec2 stick);

  const Stage& stage_;
  const Step& step_;
  DriverState& state_;
  Handle<> player_;
  std::vector<Vec3> route_;
  std::size_t corner_ = 0;
  Vec3 lastProgressAt_{};
  int lastProgressTick_ = 0;
  Vec2 stick_{};
  int tick_ = 0;
};

}  // namespace butai::playtest
