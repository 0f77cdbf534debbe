#include "audio/mixer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace butai::audio {
namespace {

constexpr float kMaxSample = 32767;
// The limiter's release: its gain returns to 1 within a quarter of a second.
constexpr float kLimiterReleasePerFrame = 4.0f / kSampleRate;

float Ramp(float from, float to, std::size_t frame, std::size_t frames) {
  return from + (to - from) * static_cast<float>(frame + 1) / static_cast<float>(frames);
}

}  // namespace

// False once the voice is over.
bool Mixer::Add(Voice& voice) {
  const Clip& clip = *voice.clip;
  const std::size_t frames = sum_.size() / 2;
  const std::size_t length = clip.size() / 2;
  const std::size_t first = std::min(voice.delay, frames);
  const Gains from = std::exchange(voice.gains, voice.isEnding ? Gains{} : voice.targetGains);
  voice.delay -= first;
  for (std::size_t frame = first; frame < frames; ++frame, voice.position += voice.pitch) {
    if (voice.position >= static_cast<double>(length)) {
      if (!voice.loops || length == 0) return false;
      voice.position = std::fmod(voice.position, static_cast<double>(length));
    }
    const auto index = static_cast<std::size_t>(voice.position);
    const std::size_t next = index + 1 < length ? index + 1 : voice.loops ? 0 : index;
    const auto fraction = static_cast<float>(voice.position - static_cast<double>(index));
    const auto sample = [&](std::size_t side) {
      const float here = clip[2 * index + side];
      return here + (static_cast<float>(clip[2 * next + side]) - here) * fraction;
    };
    sum_[2 * frame] += sample(0) * Ramp(from.left, voice.gains.left, frame, frames);
    sum_[2 * frame + 1] += sample(1) * Ramp(from.right, voice.gains.right, frame, frames);
  }
  return !voice.isEnding;
}

void Mixer::Mix(std::span<std::int16_t> stream) {
  const std::size_t frames = stream.size() / 2;
  const float gateFrom = std::exchange(wasPaused_, isPaused) ? 0 : 1;
  const float gateTo = isPaused ? 0 : 1;
  if (gateFrom == 0 && gateTo == 0) return std::fill(stream.begin(), stream.end(), std::int16_t{0});

  const float musicFrom = std::exchange(previousMusicGain, musicGain);
  sum_.resize(2 * frames);
  for (std::size_t at = 0; at < sum_.size(); ++at) {
    sum_[at] = static_cast<float>(stream[at]) * Ramp(musicFrom, musicGain, at / 2, frames);
  }
  for (Voice& voice : voices) {
    if (!Add(voice)) voice.clip = nullptr;
  }
  std::erase_if(voices, [](const Voice& voice) { return voice.clip == nullptr; });

  // The limiter turns a loud sum down, because clipping it would crackle.
  for (std::size_t frame = 0; frame < frames; ++frame) {
    const float peak = std::max({std::abs(sum_[2 * frame]), std::abs(sum_[2 * frame + 1]), kMaxSample});
    limiterGain_ = std::min(limiterGain_ + kLimiterReleasePerFrame, kMaxSample / peak);
    const float gain = limiterGain_ * Ramp(gateFrom, gateTo, frame, frames);
    for (const std::size_t at : {2 * frame, 2 * frame + 1}) stream[at] = static_cast<std::int16_t>(sum_[at] * gain);
  }
}

}  // namespace butai::audio
