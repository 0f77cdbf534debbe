#pragma once

#include <string>

#include "host/file_watcher.hpp"
#include "tuning/tuning_system.hpp"

namespace butai::host {

/// The values of a run's tuning file; null if the game has no Tunable, or there is no file. `flag` is the file that
/// --tuning names, or empty. Throws InputError.
detail::SharedTunedValues ReadTuningFile(const std::string& flag);

/// A running game's tuning file, and the changes that wait for its next tick.
class TuningFile {
 public:
  /// `flag` is as above. With `reads`, the file's values are the first change. Throws InputError.
  TuningFile(std::string flag, bool reads);

  /// Reads the file again if it has been saved.
  void Poll();
  /// Reads it again now. A bad file changes nothing.
  void Reload();
  /// Null if there is none.
  [[nodiscard]] detail::SharedTunedValues TakeChange() { return std::exchange(change_, nullptr); }

  /// What the next tick will have.
  [[nodiscard]] const detail::TunedValues& ValuesFor(const Stage& stage) const;
  /// As last read or written.
  [[nodiscard]] const detail::TunedValues& SavedValues() const { return saved_; }
  void Set(const Stage& stage, const detail::TunableInfo& tunable, double value);
  /// Writes one value into the file, and leaves the rest of that as it is.
  void Save(const detail::TunableInfo& tunable, double value);

  /// Where it is, or where it would be made.
  [[nodiscard]] std::string Path() const;
  /// Why it could not be read or written the last time; empty if it could.
  [[nodiscard]] const std::string& Error() const { return error_; }

 private:
  void Watch();
  void Read();

  std::string flag_;
  FileWatcher watcher_;
  detail::TunedValues saved_;
  detail::SharedTunedValues change_;
  std::string error_;
};

}  // namespace butai::host
