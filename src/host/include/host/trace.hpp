// A stage as JSON, for people and tests to read.
#pragma once

#include <cstdint>
#include <string>

#include "butai/stage/stage.hpp"
#include "draw/sound_frame.hpp"
#include "platform/files.hpp"

namespace butai::host {

/// Sixteen hexadecimal digits.
std::string HashText(std::uint64_t hash);
void AppendJson(std::string& json, const Fields::Value& value);

/// Writes JSON Lines: the first tick, every `every`-th and the last.
class Trace {
 public:
  /// A live trace can be read as it grows. Any other appears whole, at Finish.
  Trace(const std::string& path, int every, bool isLive) : file_(path), every_(every), isLive_(isLive) {}

  void Add(const Stage& stage);
  void Finish(const Stage& stage);

 private:
  void AddCues(const Stage& stage);
  void Write(const Stage& stage);

  platform::OutputFile file_;
  int every_;
  bool isLive_;
  std::int64_t writtenTick_ = -1;
  std::string line_;
  detail::SoundFrame sounds_;
  std::string cues_;  // Since the last line.
};

}  // namespace butai::host
