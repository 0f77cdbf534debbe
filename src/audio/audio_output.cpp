#include "audio/audio_output.hpp"

#include "audio/conductor.hpp"
#include "audio/device.hpp"

namespace butai::audio {

struct AudioOutput::Open {
  // The device's thread calls the conductor, so it starts last and is stopped first.
  Open() {
    device.Connect([this](std::span<std::int16_t> stream) { conductor.Mix(stream); });
  }
  Open(const Open&) = delete;
  Open& operator=(const Open&) = delete;
  ~Open() { device.Connect({}); }

  Device device{Device::Use::Playing};
  Conductor conductor{[this](AssetName name) { return device.FindClip(name); }, device};
};

AudioOutput::AudioOutput(bool isMute) : isMute_(isMute) {}
AudioOutput::~AudioOutput() = default;

void AudioOutput::OpenFor(const detail::SoundFrame& now) {
  const bool hasSound = now.lastCue > 0 || !now.loops.empty() || !now.music.name.IsEmpty();
  if (!open_ && hasSound && !isMute_) open_ = std::make_unique<Open>();
}

void AudioOutput::Play(const detail::SoundFrame& now, float delay) {
  OpenFor(now);
  if (open_) open_->conductor.Play(now, delay);
}

void AudioOutput::Pause() {
  if (open_) open_->conductor.Pause();
}

void AudioOutput::JumpTo(const detail::SoundFrame& now) {
  OpenFor(now);
  if (open_) open_->conductor.JumpTo(now);
}

}  // namespace butai::audio
