#pragma once

#include <memory>

#include "audio/audio_sink.hpp"

namespace butai::audio {

/// Plays a game on the sound device, which is opened when there is first something to hear.
class AudioOutput final : public AudioSink {
 public:
  explicit AudioOutput(bool isMute);
  AudioOutput(const AudioOutput&) = delete;
  AudioOutput& operator=(const AudioOutput&) = delete;
  ~AudioOutput() override;

  void Play(const detail::SoundFrame& now, float delay) override;
  void Pause() override;
  void JumpTo(const detail::SoundFrame& now) override;

 private:
  struct Session;

  void OpenIfNeeded(const detail::SoundFrame& now);

  bool isMute_;
  std::unique_ptr<Session> session_;
};

}  // namespace butai::audio
