#include "host/simulation.hpp"

#include <utility>

#include "host/difference.hpp"
#include "input/input_system.hpp"

namespace butai::host {

Simulation::Simulation(const StageOptions& options, std::string firstScene, FileReader readFile)
    : options_{options.seed, options.ticksPerSecond, options.threads,
               [this](const std::string& path) { return Read(path); }},
      firstScene_(std::move(firstScene)),
      readFile_(std::move(readFile)),
      stage_(options_) {}

std::optional<std::string> Simulation::Read(const std::string& path) {
  if (!files_.contains(path)) {
    const FileBytes bytes = readFile_(path);
    files_[path] = newFiles_[path] = bytes;
  }
  const FileBytes& bytes = files_[path];
  return bytes ? std::optional(*bytes) : std::nullopt;
}

void Simulation::ApplyTuning(const Command& command) {
  if (command.tuning != nullptr) detail::SystemOf<detail::TuningSystem>(stage_).GetState().values = command.tuning;
}

void Simulation::Play(Command& command) {
  ApplyTuning(command);
  if (command.kind == Command::Kind::Reload) {
    Reload(command.files);
  } else {
    files_.insert(command.files.begin(), command.files.end());
    if (command.kind == Command::Kind::Start) detail::SetKeyboardLayout(stage_, command.input.layout);
    command.kind == Command::Kind::Start ? stage_.ChangeScene(firstScene_) : stage_.Step(command.input);
  }
  command.files.merge(std::exchange(newFiles_, {}));
}

void Simulation::Reload(const FileSet& files) {
  Checkpoint before;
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
std::optional<std::string> Simulation::PlayAndCheck(Command& command) {
  files_.insert(command.files.begin(), command.files.end());
  ApplyTuning(command);
  Stage early(options_);
  Stage late(options_);
  {
    Snapshot snapshot;
    stage_.TakeSnapshot(snapshot);
    early.RestoreSnapshot(snapshot);
    late.RestoreSnapshot(snapshot);
  }
  early.Step(command.input);
  Play(command);
  if (auto difference = FirstDifference(stage_, early)) return difference->text;
  late.Step(command.input);
  if (auto difference = FirstDifference(stage_, late)) return difference->text;
  return std::nullopt;
}

void Simulation::Save(Checkpoint& checkpoint) const {
  stage_.TakeSnapshot(checkpoint.snapshot);
  checkpoint.files = files_;
}

void Simulation::Restore(const Checkpoint& checkpoint) {
  stage_.RestoreSnapshot(checkpoint.snapshot);
  files_ = checkpoint.files;
  newFiles_.clear();
}

}  // namespace butai::host
