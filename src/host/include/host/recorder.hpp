#pragma once

#include <filesystem>
#include <string>

#include "host/replay_format.hpp"
#include "host/save_format.hpp"
#include "host/settings.hpp"
#include "host/simulation.hpp"
#include "platform/files.hpp"

namespace butai::host {

/// Writes a replay as the game runs. The file appears as the first tick begins, and an earlier one of the same name is
/// kept aside until the end, to be put back if writing fails. Failures throw InputError.
class Recorder {
 public:
  Recorder(const std::string& path, const Setup& setup, const SaveContents& save);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder();

  /// Before the first command.
  void AddFindingNote(const FindingNote& note);
  /// `index` counts the commands before this one, and goes back after a rewind. The command is on disk when this
  /// returns, so a tick that crashes can be played again.
  void BeginCommand(std::size_t index, const Command& command);
  /// Does nothing between commands.
  void AddFile(const std::string& path, const FileBytes& bytes);
  void EndCommand(std::uint64_t hash);
  void Finish();
  /// Writes another file that ends here, and goes on recording. Call it between commands.
  void CopyFinished(const std::string& path) const;

 private:
  void Queue(RecordKind kind, const ByteWriter& body);
  void Send(bool isLast);
  void BackUpEarlierFile();
  std::string RestoreEarlierFile();

  platform::OutputFile file_;
  std::filesystem::path path_;
  std::filesystem::path earlier_;  // Empty if there is none.
  std::string queued_{kReplayMark};
  Checksum checksum_;
  detail::KeyboardLayout layout_;  // The last that was written.
  std::size_t commands_ = 0;
  std::size_t sentBytes_ = 0;
  bool isInCommand_ = false;
};

}  // namespace butai::host
