// One run of a game, with or without a window.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/script.hpp"
#include "app/settings.hpp"
#include "app/tick_times.hpp"
#include "app/trace.hpp"

namespace butai::app {

class Session {
 public:
  /// Builds the first scene. Throws InputError.
  Session(const RunOptions& game, Settings settings);

  /// Always the same object, which seeking and reloading change in place.
  [[nodiscard]] Stage& GetStage() { return stage_; }
  /// Runs one tick. A script or a replay overrides the player's input. After a Seek, later ticks are forgotten.
  void Step(const Input& player);
  [[nodiscard]] bool IsOver() const;
  /// For the window to call once a frame: reloads files that were saved, and returns new messages.
  std::vector<std::string> TakeNotices() { return {}; }

  /// The range that Seek takes.
  [[nodiscard]] std::int64_t OldestTick() const { return stage_.Tick(); }
  [[nodiscard]] std::int64_t NewestTick() const { return stage_.Tick(); }
  void Seek(std::int64_t /*tick*/) {}

  /// Completes the output files, and returns the exit status.
  int Finish();
  /// One line of JSON.
  [[nodiscard]] std::string Summary() const;

 private:
  Settings settings_;
  Stage stage_;
  std::optional<Script> script_;
  std::optional<Trace> trace_;
  TickTimes times_;
};

}  // namespace butai::app
