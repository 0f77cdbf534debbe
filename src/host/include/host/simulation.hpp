// A stage together with all that reaches it from outside, so that any stretch of a game can be played again.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "butai/stage/stage.hpp"
#include "tuning/tuning_system.hpp"

namespace butai::host {

/// Null for a file that can't be read.
using FileBytes = std::shared_ptr<const std::string>;
using FileSet = std::map<std::string, FileBytes>;

/// One thing that happens to a stage. A game is a Start and then a list of the others.
struct Command {
  enum class Kind : std::uint8_t { Start, Tick, Reload };

  Kind kind = Kind::Tick;
  Input input{};
  /// Those that were first read in it.
  FileSet files{};
  /// Of the stage afterwards, if it was recorded.
  std::optional<std::uint64_t> hash{};
  /// All the tuned values, if they change as it begins.
  detail::SharedTunedValues tuning{};
};

/// A stage, and each file as the stage first read it.
struct Checkpoint {
  Snapshot snapshot{};
  FileSet files{};
};

class Simulation {
 public:
  using FileReader = std::function<FileBytes(const std::string& path)>;

  /// `disk` is asked once for each file, and again after a reload. The stage needs `firstScene` before its Start.
  Simulation(const StageOptions& options, std::string firstScene, FileReader readFile);
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;

  [[nodiscard]] Stage& GetStage() { return stage_; }
  [[nodiscard]] const Stage& GetStage() const { return stage_; }

  /// Adds to the command the files that came from the disk. A reload that throws changes nothing.
  void Play(Command& command);
  /// Plays a tick on the stage and on fresh copies of it. Says how they differ afterwards, if they do.
  std::optional<std::string> PlayAndCheck(Command& command);

  void Save(Checkpoint& checkpoint) const;
  void Restore(const Checkpoint& checkpoint);

 private:
  std::optional<std::string> Read(const std::string& path);
  void ApplyTuning(const Command& command);
  void Reload(const FileSet& files);

  StageOptions options_;
  std::string firstScene_;
  FileReader readFile_;
  FileSet files_;
  FileSet newFiles_;  // Of this command.
  Stage stage_;
};

}  // namespace butai::host
