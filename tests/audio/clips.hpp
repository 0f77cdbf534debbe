// Sounds for tests, and ways to measure what was heard.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <string_view>

#include "audio/mixer.hpp"

namespace butai::test {

inline constexpr std::size_t kFramesPerTick = audio::kSampleRate / 60;

/// One value throughout, so that any sample of the output shows its gain.
inline audio::Clip FlatClip(std::size_t frames, int value = 8000) {
  audio::Clip clip(2 * frames, static_cast<std::int16_t>(value));
  return clip;
}

/// Little-endian samples, as after a WAV file's header or in SDL's capture.
inline audio::Clip SamplesIn(std::string_view bytes) {
  audio::Clip clip;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    clip.push_back(static_cast<std::int16_t>(static_cast<unsigned char>(bytes[at]) |
                                             static_cast<unsigned char>(bytes[at + 1]) << 8));
  }
  return clip;
}

/// A stretch in which something sounds, in frames, with its peak in each channel.
struct Burst {
  std::size_t first = 0;
  std::size_t frames = 0;
  int left = 0;
  int right = 0;
};

/// Ten silent frames end one.
inline std::vector<Burst> BurstsIn(const audio::Clip& clip) {
  std::vector<Burst> bursts;
  for (std::size_t frame = 0; frame < clip.size() / 2; ++frame) {
    const int left = std::abs(clip[2 * frame]), right = std::abs(clip[2 * frame + 1]);
    if (left == 0 && right == 0) continue;
    if (bursts.empty() || frame >= bursts.back().first + bursts.back().frames + 10) bursts.push_back({frame});
    Burst& burst = bursts.back();
    burst = {burst.first, frame + 1 - burst.first, std::max(burst.left, left), std::max(burst.right, right)};
  }
  return bursts;
}

}  // namespace butai::test
