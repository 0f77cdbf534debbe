#pragma once

#include <future>
#include <string>

#include "butai/app/run_options.hpp"
#include "host/save_format.hpp"
#include "host/settings.hpp"
#include "platform/clock.hpp"

namespace butai::host {

/// The player's save on the disk. Nothing that is wrong with it stops the game, and none of it is ever lost.
class SaveFile {
 public:
  using Values = std::shared_ptr<const detail::SavedValues>;

  /// Reads the save that the settings ask for, if any. Throws InputError if --save names a place that can't hold one.
  SaveFile(const Settings& settings, const SaveOptions& game);
  SaveFile(const SaveFile&) = delete;
  SaveFile& operator=(const SaveFile&) = delete;
  /// A game that ends by an exception still keeps what its last whole tick had saved.
  ~SaveFile();

  [[nodiscard]] const SaveContents& Loaded() const { return loaded_; }
  /// Says what the file should hold. It is written on another thread, so that no frame waits for the disk.
  void Keep(Values values);
  /// Starts a write that is due, and reports one that has failed.
  void Poll();
  /// Writes what is still to be written. False if that fails.
  bool Finish();

 private:
  using Clock = platform::Clock;

  void Load();
  void MoveDamagedFile(const InputError& damage);
  void DisableSaving(const std::string& cause);
  [[nodiscard]] bool NeedsWrite() const;
  [[nodiscard]] std::string Write(const Values& values) const;
  void OnWriteFinished(Values values, const std::string& problem);

  std::string path_;
  int version_;
  bool mayWrite_ = false;
  SaveContents loaded_;

  Values wanted_;
  Values onDisk_;  // Null if what is there is of an earlier version.
  Values writing_;
  std::future<std::string> write_;  // Gives what went wrong, if anything.
  Clock::time_point nextWrite_{};
  std::string problem_;
};

}  // namespace butai::host
