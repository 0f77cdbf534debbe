// A worker's game: it plays steps, watches for faults, and goes back to where it has been.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "butai/app/run_options.hpp"
#include "coverage.hpp"
#include "host/recorder.hpp"
#include "snapshot_cache.hpp"
#include "watchdog.hpp"
#include "world/hooks.hpp"

namespace butai::playtest {

class Runner {
 public:
  // Builds the first scene. Throws what stops that.
  Runner(const RunOptions& game, const WorkerSetup& setup, Journal& journal);

  [[nodiscard]] const Stage& GetStage() const { return simulation_.GetStage(); }
  [[nodiscard]] const Monitor& GetMonitor() const { return monitor_; }
  [[nodiscard]] std::uint64_t PathKey() const { return pathKey_; }
  // After an exception, or once the game has quit.
  [[nodiscard]] bool IsOver() const { return hasThrown_ || GetStage().HasQuit(); }

  // Restores the end of as much of the path as it has a snapshot of, and returns the count of those steps.
  std::size_t RestoreNearest(std::span<const Step> path);
  void Save(RunState& state) const;
  void Restore(const RunState& state, std::uint64_t pathKey);
  // Keeps a snapshot for the path so far.
  void Remember();

  // Ends early when `stops` says so after a tick, and then cuts the step's ticks to match.
  StepEnd Play(Step& step, const std::function<bool(const GameObject* player)>& stops = {});
  void PlayInput(const Input& input, const PlayerModel& model);
  // Runs work that may call the game's code, as a hash does with Describe. An exception becomes an incident.
  template <class Work>
  void Guard(const Work& work) {
    const GameCodeScope scope(journal_);
    thrownAt_ = {};
    try {
      work();
    } catch (const std::out_of_range& error) {
      NoteException(
          (std::string(error.what()) + ". Look for an index or a key that the container doesn't have.").c_str());
    } catch (const std::exception& error) {
      NoteException(error.what());
    } catch (...) {
      NoteException("something that is not a std::exception");
    }
  }
  // Runs the game's OnDraw hooks, which may throw or crash too.
  void Draw(DrawList& list);

  // From now until the next restore, a copy of the stage plays beside it, and must stay the same.
  void StartComparing();
  // From the start of the game, which must not have been left. Throws InputError.
  void StartRecording(const std::string& file, const host::FindingNote& note);
  void FinishRecording();

  // The caller takes these away.
  std::vector<Incident> incidents;
  std::vector<Feature> decisionChanges;
  CoverageRecorder coverage;
  // Gets each change of state and each start of a task, in words.
  std::function<void(const GameObject& owner, const std::string& what)> onDecision;

 private:
  host::FileBytes ReadDisk(const std::string& path);
  void Listen();
  void NoteChange(Feature feature);
  void NoteException(const char* what);
  void Tick(const Input& input, Handle<> player);
  void TickWithCopy(host::Command& command);

  host::Setup setup_;
  host::SaveContents save_;
  Journal& journal_;
  host::FileSet disk_;
  host::Simulation simulation_;
  host::Command start_{host::Command::Kind::Start};
  Monitor monitor_;
  DriverState driver_;
  std::uint64_t pathKey_ = 0;
  std::uint64_t sceneSerial_ = 0;
  bool hasThrown_ = false;
  detail::HookSite thrownAt_;

  RunState first_;
  std::vector<Incident> firstIncidents_;
  SnapshotCache cache_;

  std::optional<Stage> copy_;
  Snapshot forCopy_;
  std::optional<int> ticksCompared_;
  std::optional<host::Recorder> recorder_;
};

}  // namespace butai::playtest
