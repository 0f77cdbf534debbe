#include "app/simulation.hpp"

#include <utility>

#include "app/difference.hpp"

namespace butai::app {

Simulation::Simulation(const StageOptions& options, std::string firstScene, Disk disk)
    : options_{options.seed, options.ticksPerSecond, options.threads,
               [this](const std::string& path) { return Read(path); }},
      firstScene_(std::move(firstScene)),
      disk_(std::move(disk)),
      stage_(options_) {}

std::optional<std::string> Simulation::Read(const std::string& path) {
  if (!files_.contains(path)) {
    const FileBytes bytes = disk_(path);
    files_[path] = newFiles_[path] = bytes;
  }
  const FileBytes& bytes = files_[path];
  return bytes ? std::optional(*bytes) : std::nullopt;
}

void Simulation::Play(Turn& turn) {
  if (turn.kind == Turn::Kind::Reload) {
    Reload(turn.files);
  } else {
    files_.insert(turn.files.begin(), turn.files.end());
    turn.kind == Turn::Kind::Start ? stage_.ChangeScene(firstScene_) : stage_.Step(turn.input);
  }
  turn.files.merge(std::exchange(newFiles_, {}));
}

void Simulation::Reload(const FileSet& files) {
  Moment before;
  Save(before);
  files_ = files;
  try {
    stage_.ChangeScene(std::string(stage_.SceneName()));
  } catch (...) {
    Restore(before);
    throw;
  }
}

// A raw pointer in a copy leads to the first stage. Whether it finds a wrong value there depends on when in the tick
// that value changes, so one copy steps before the stage and one after it.
std::optional<std::string> Simulation::PlayAndCheck(Turn& turn) {
  files_.insert(turn.files.begin(), turn.files.end());
  Stage early(options_);
  Stage late(options_);
  {
    Snapshot snapshot;
    stage_.TakeSnapshot(snapshot);
    early.RestoreSnapshot(snapshot);
    late.RestoreSnapshot(snapshot);
  }
  early.Step(turn.input);
  Play(turn);
  if (auto difference = FirstDifference(stage_, early)) return difference;
  late.Step(turn.input);
  return FirstDifference(stage_, late);
}

void Simulation::Save(Moment& moment) const {
  stage_.TakeSnapshot(moment.snapshot);
  moment.files = files_;
}

void Simulation::Restore(const Moment& moment) {
  stage_.RestoreSnapshot(moment.snapshot);
  files_ = moment.files;
  newFiles_.clear();
}

}  // namespace butai::app
