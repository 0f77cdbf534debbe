#include "audio/mixer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace butai::audio {
namespace {

constexpr float kLoudestSample = 32767;
// The limiter lets go within a quarter of a second.
constexpr float kRecoveryPerFrame = 4.0f / kSampleRate;

float Glide(float from, float to, std::size_t frame, std::size_t frames) {
  return from + (to - from) * static_cast<float>(frame + 1) / static_cast<float>(frames);
}

}  // namespace

// False once the voice is over.
bool Mixer::Add(Voice& voice) {
  const Clip& clip = *voice.clip;
  const std::size_t frames = sum_.size() / 2;
  const std::size_t length = clip.size() / 2;
  const std::size_t first = std::min(voice.delay, frames);
  const Gains from = std::exchange(voice.gains, voice.isEnding ? Gains{} : voice.wanted);
  voice.delay -= first;
  for (std::size_t frame = first; frame < frames; ++frame, voice.at += voice.pitch) {
    if (voice.at >= static_cast<double>(length)) {
      if (!voice.loops || length == 0) return false;
      voice.at = std::fmod(voice.at, static_cast<double>(length));
    }
    const auto index = static_cast<std::size_t>(voice.at);
    const std::size_t next = index + 1 < length ? index + 1 : voice.loops ? 0 : index;
    const auto between = static_cast<float>(voice.at - static_cast<double>(index));
    const auto sample = [&](std::size_t side) {
      const float here = clip[2 * index + side];
      return here + (static_cast<float>(clip[2 * next + side]) - here) * between;
    };
    sum_[2 * frame] += sample(0) * Glide(from.left, voice.gains.left, frame, frames);
    sum_[2 * frame + 1] += sample(1) * Glide(from.right, voice.gains.right, frame, frames);
  }
  return !voice.isEnding;
}

void Mixer::Mix(std::span<std::int16_t> stream) {
  const std::size_t frames = stream.size() / 2;
  const float gateFrom = std::exchange(wasHalted_, isHalted) ? 0 : 1;
  const float gateTo = isHalted ? 0 : 1;
  if (gateFrom == 0 && gateTo == 0) return std::fill(stream.begin(), stream.end(), std::int16_t{0});

  const float musicFrom = std::exchange(earlierMusicGain, musicGain);
  sum_.resize(2 * frames);
  for (std::size_t at = 0; at < sum_.size(); ++at) {
    sum_[at] = static_cast<float>(stream[at]) * Glide(musicFrom, musicGain, at / 2, frames);
  }
  for (Voice& voice : voices) {
    if (!Add(voice)) voice.clip = nullptr;
  }
  std::erase_if(voices, [](const Voice& voice) { return voice.clip == nullptr; });

  // Many sounds at once are turned down together, where cutting off their peaks would crackle.
  for (std::size_t frame = 0; frame < frames; ++frame) {
    const float peak = std::max({std::abs(sum_[2 * frame]), std::abs(sum_[2 * frame + 1]), kLoudestSample});
    limiter_ = std::min(limiter_ + kRecoveryPerFrame, kLoudestSample / peak);
    const float gain = limiter_ * Glide(gateFrom, gateTo, frame, frames);
    for (const std::size_t at : {2 * frame, 2 * frame + 1}) stream[at] = static_cast<std::int16_t>(sum_[at] * gain);
  }
}

}  // namespace butai::audio
