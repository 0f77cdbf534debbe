// What the host needs of a game. A Session is one, and so is a bare stage in a test.
#pragma once

#include <cstdint>
#include <string>

#include "butai/stage/stage.hpp"
#include "host/replay_format.hpp"

namespace butai::host {

class TuningFile;

class Game {
 public:
  virtual ~Game() = default;

  /// Always the same object, which seeking and reloading change in place.
  virtual Stage& GetStage() = 0;
  /// Runs one tick from the present, and forgets any later ones.
  virtual void Step(const Input& input) = 0;
  [[nodiscard]] virtual bool IsOver() const = 0;
  /// False while something else, such as a replay, gives the input.
  [[nodiscard]] virtual bool TakesPlayerInput() const { return true; }
  [[nodiscard]] virtual bool IsReplaying() const { return false; }
  /// Null if its numbers can't be tuned.
  [[nodiscard]] virtual TuningFile* GetTuningFile() { return nullptr; }
  /// Called once a frame, paused or not.
  virtual void Poll() {}
  /// Why the last reload of a level or of the tuning file failed; empty if it didn't.
  [[nodiscard]] virtual std::string ReloadError() const { return {}; }
  /// Null unless it plays the replay of a playtest's finding.
  [[nodiscard]] virtual const FindingNote* Finding() const { return nullptr; }

  /// The first and last ticks that Seek can go to.
  [[nodiscard]] virtual std::int64_t OldestTick() const = 0;
  [[nodiscard]] virtual std::int64_t NewestTick() const = 0;
  /// Makes one of those ticks the present.
  virtual void Seek(std::int64_t tick) = 0;
};

}  // namespace butai::host
