#include "audio/audio_output.hpp"

#include "audio/device.hpp"
#include "audio/playback_controller.hpp"

namespace butai::audio {

struct AudioOutput::Session {
  // The device's thread calls the controller, so it is connected last and disconnected first.
  Session() {
    device.Connect([this](std::span<std::int16_t> stream) { playback.Mix(stream); });
  }
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() { device.Connect({}); }

  Device device{Device::Use::Playing};
  PlaybackController playback{[this](AssetName name) { return device.FindClip(name); }, device};
};

AudioOutput::AudioOutput(bool isMute) : isMute_(isMute) {}
AudioOutput::~AudioOutput() = default;

void AudioOutput::OpenIfNeeded(const detail::SoundFrame& now) {
  const bool hasSound = now.lastCue > 0 || !now.loops.empty() || !now.music.name.IsEmpty();
  if (!session_ && hasSound && !isMute_) session_ = std::make_unique<Session>();
}

void AudioOutput::Play(const detail::SoundFrame& now, float delay) {
  OpenIfNeeded(now);
  if (session_) session_->playback.Play(now, delay);
}

void AudioOutput::Pause() {
  if (session_) session_->playback.Pause();
}

void AudioOutput::JumpTo(const detail::SoundFrame& now) {
  OpenIfNeeded(now);
  if (session_) session_->playback.JumpTo(now);
}

}  // namespace butai::audio
