// What the window and the inspector need of a running game. They know nothing of replays or the command line.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "butai/stage/stage.hpp"

namespace butai::window {

class Game {
 public:
  virtual ~Game() = default;

  /// The stage at the present tick. The reference lasts until the next Step, Seek or TakeNotices.
  virtual Stage& GetStage() = 0;
  /// Runs one tick from the present, and forgets any later ones.
  virtual void Step(const Input& input) = 0;
  /// Closes the window when true.
  [[nodiscard]] virtual bool IsOver() const = 0;
  /// False while something else, such as a replay, gives the input.
  [[nodiscard]] virtual bool ObeysPlayer() const { return true; }
  /// Called once a frame, paused or not. Returns new messages to show for a few seconds.
  virtual std::vector<std::string> TakeNotices() { return {}; }
  /// A message to show for as long as it is not empty.
  [[nodiscard]] virtual std::string Problem() const { return {}; }

  /// The first and last ticks that can be sought.
  [[nodiscard]] virtual std::int64_t OldestTick() const = 0;
  [[nodiscard]] virtual std::int64_t NewestTick() const = 0;
  /// Makes one of those ticks the present.
  virtual void Seek(std::int64_t tick) = 0;
};

}  // namespace butai::window
