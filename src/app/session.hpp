// One run of a game, with or without a window.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "app/file_watcher.hpp"
#include "app/history.hpp"
#include "app/recorder.hpp"
#include "app/replay.hpp"
#include "app/save_file.hpp"
#include "app/script.hpp"
#include "app/tick_times.hpp"
#include "app/trace.hpp"

namespace butai::app {

inline constexpr int kExitMismatch = 1;
inline constexpr int kExitBadInput = 2;

class Session {
 public:
  /// Builds the first scene. Throws InputError.
  Session(const RunOptions& game, Settings settings);

  /// Always the same object, which seeking and reloading change in place.
  [[nodiscard]] Stage& GetStage() { return simulation_.GetStage(); }
  /// Runs one tick. A script or a replay overrides the player's input. After a Seek, later ticks are forgotten.
  void Step(const Input& player);
  [[nodiscard]] bool IsOver() const;
  /// False while a script or a replay has the controls.
  [[nodiscard]] bool ObeysPlayer() const { return !script_ && !IsReplaying(); }
  /// For the window to call once a frame: now and then reloads files that were saved, and returns new messages.
  std::vector<std::string> TakeNotices();
  /// Builds the scene again if one of its files was saved before the last call.
  void ReloadSavedFiles();
  /// Why the last reload failed; empty if it didn't.
  [[nodiscard]] const std::string& ReloadError() const { return reloadError_; }

  /// The range that Seek takes. Only a game in a window has a history.
  [[nodiscard]] std::int64_t OldestTick() const;
  [[nodiscard]] std::int64_t NewestTick() const;
  void Seek(std::int64_t tick);

  /// Completes the output files, and returns the exit status.
  int Finish();
  /// One line of JSON.
  [[nodiscard]] std::string Summary() const;

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] bool IsReplaying() const { return replay_ && played_ < replay_->turns.size(); }
  [[nodiscard]] std::int64_t TickCount() const { return simulation_.GetStage().TickCount(); }
  [[nodiscard]] const SaveContents& FirstSave() const { return replay_ ? replay_->save : save_->Loaded(); }
  void Start(const RunOptions& game);
  void HandOverSave(const SaveOptions& game);
  void CheckReplay();
  void Play(Turn turn);
  void PlayTick(Turn& turn);
  void EndTurn(Turn turn);
  void CompareWithReplay(const Turn& turn);
  FileBytes ReadDisk(const std::string& path);
  void Report(const std::string& message, int status = 0);

  Settings settings_;
  std::optional<Replay> replay_;
  Setup setup_;
  Simulation simulation_;
  std::size_t played_ = 0;  // Turns.

  std::optional<Script> script_;
  std::optional<Trace> trace_;
  std::optional<Recorder> recorder_;
  std::optional<History> history_;
  TickTimes times_;

  FileWatcher watcher_;
  Clock::time_point nextLookAtFiles_{};
  std::string reloadError_;
  std::vector<std::string> notices_;

  int status_ = 0;
  bool hasDiverged_ = false;
  bool hasFailedCheck_ = false;

  std::optional<SaveFile> save_;  // Last, because it may still report as it is destroyed.
};

}  // namespace butai::app
