#pragma once

#include <filesystem>
#include <string>

#include "app/replay_format.hpp"
#include "app/save_format.hpp"
#include "app/settings.hpp"
#include "app/simulation.hpp"
#include "platform/files.hpp"

namespace butai::app {

/// Writes a replay as the game runs. The file appears as the first tick begins, and an earlier one of the same name is
/// kept aside until the end, to be put back if writing fails. Failures throw InputError.
class Recorder {
 public:
  Recorder(const std::string& path, const Setup& setup, const SaveContents& save);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder();

  /// `index` counts the turns before this one, and goes back after a rewind. The turn is on disk when this returns, so
  /// a tick that crashes can be played again.
  void BeginTurn(std::size_t index, const Turn& turn);
  /// Does nothing between turns.
  void AddFile(const std::string& path, const FileBytes& bytes);
  void EndTurn(std::uint64_t hash);
  void Finish();

 private:
  void Queue(RecordKind kind, const ByteWriter& body);
  void Send(bool isLast);
  void MoveEarlierAside();
  std::string PutEarlierBack();

  platform::OutputFile file_;
  std::filesystem::path path_;
  std::filesystem::path earlier_;  // Empty if there is none.
  std::string queued_{kReplayMark};
  Checksum checksum_;
  std::size_t turns_ = 0;
  std::size_t sentBytes_ = 0;
  bool isInTurn_ = false;
};

}  // namespace butai::app
