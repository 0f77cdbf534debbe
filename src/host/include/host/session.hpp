// One run of a game and its files: script, replay, trace, save and history.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "host/file_watcher.hpp"
#include "host/game.hpp"
#include "host/history.hpp"
#include "host/recorder.hpp"
#include "host/replay.hpp"
#include "host/save_file.hpp"
#include "host/script.hpp"
#include "host/tick_times.hpp"
#include "host/trace.hpp"
#include "host/tuning_file.hpp"

namespace butai::host {

inline constexpr int kExitMismatch = 1;
inline constexpr int kExitBadInput = 2;

class Session final : public Game {
 public:
  /// Builds the first scene. Throws InputError.
  Session(const RunOptions& game, Settings settings);

  [[nodiscard]] Stage& GetStage() override { return simulation_.GetStage(); }
  /// A script or a replay overrides the player's input.
  void Step(const Input& player) override;
  [[nodiscard]] bool IsOver() const override;
  [[nodiscard]] bool TakesPlayerInput() const override { return !script_ && !IsReplaying(); }
  [[nodiscard]] bool IsReplaying() const override { return replay_ && played_ < replay_->commands.size(); }
  [[nodiscard]] TuningFile* GetTuningFile() override { return &tuning_; }
  /// Writes the save when that is due, and now and then reloads files that were saved.
  void Poll() override;
  /// Builds the scene again if one of its files was saved before the last call. The tuning file is only read again.
  void ReloadSavedFiles();
  [[nodiscard]] std::string ReloadError() const override {
    return reloadError_.empty() ? tuning_.Error() : reloadError_;
  }
  [[nodiscard]] const FindingNote* Finding() const override {
    return replay_ && replay_->finding ? &*replay_->finding : nullptr;
  }

  /// Only a game in a window has a history.
  [[nodiscard]] std::int64_t OldestTick() const override;
  [[nodiscard]] std::int64_t NewestTick() const override;
  void Seek(std::int64_t tick) override;

  /// Writes what has been recorded as a whole replay. Throws InputError.
  void CopyReplaySoFar(const std::string& path) const;
  /// Completes the output files, and returns the exit status.
  int Finish();
  /// One line of JSON.
  [[nodiscard]] std::string Summary() const;

 private:
  using Clock = platform::Clock;

  [[nodiscard]] std::int64_t TickCount() const { return simulation_.GetStage().TickCount(); }
  [[nodiscard]] const SaveContents& FirstSave() const { return replay_ ? replay_->save : save_->Loaded(); }
  void Start(const RunOptions& game);
  void CheckReplay();
  [[nodiscard]] Command WithTuning(Command command);
  void Play(Command command);
  void PlayTick(Command& command);
  void EndCommand(Command command);
  void CompareWithReplay(const Command& command);
  FileBytes ReadDisk(const std::string& path);
  void Fail(const std::string& message, int status);

  Settings settings_;
  std::optional<Replay> replay_;
  Setup setup_;
  Simulation simulation_;
  std::size_t played_ = 0;  // Commands.
  TuningFile tuning_;

  std::optional<Script> script_;
  std::optional<Trace> trace_;
  std::optional<Recorder> recorder_;
  std::optional<History> history_;
  TickTimes times_;

  FileWatcher watcher_;
  Clock::time_point nextFileCheck_{};
  std::string reloadError_;

  int status_ = 0;
  bool comparesHashes_ = false;  // Until the replay diverges.
  bool hasFailedCheck_ = false;

  std::optional<SaveFile> save_;
};

}  // namespace butai::host
