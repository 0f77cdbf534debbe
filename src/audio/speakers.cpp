#include "audio/speakers.hpp"

#include "audio/conductor.hpp"
#include "audio/device.hpp"

namespace butai::audio {

struct Speakers::Open {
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

Speakers::Speakers(bool isMute) : isMute_(isMute) {}
Speakers::~Speakers() = default;

void Speakers::OpenFor(const detail::Soundscape& now) {
  const bool hasSound = now.lastCue > 0 || !now.loops.empty() || !now.tune.name.IsEmpty();
  if (!open_ && hasSound && !isMute_) open_ = std::make_unique<Open>();
}

void Speakers::Hear(const detail::Soundscape& now, float delay) {
  OpenFor(now);
  if (open_) open_->conductor.Hear(now, delay);
}

void Speakers::Halt() {
  if (open_) open_->conductor.Halt();
}

void Speakers::JumpTo(const detail::Soundscape& now) {
  OpenFor(now);
  if (open_) open_->conductor.JumpTo(now);
}

}  // namespace butai::audio
