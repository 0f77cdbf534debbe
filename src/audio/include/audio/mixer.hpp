// Adds effects to the music. SDL_mixer's own channels can't change pitch, start within a buffer or move without clicks.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace butai::audio {

inline constexpr int kSampleRate = 44100;

/// Interleaved stereo samples, at kSampleRate. A frame is one left sample and one right sample.
using Clip = std::vector<std::int16_t>;

struct Gains {
  float left = 0;
  float right = 0;

  [[nodiscard]] float Loudness() const { return left + right; }
};

struct Voice {
  const Clip* clip = nullptr;
  /// The id of its effect, or of its loop's object.
  std::uint64_t id = 0;
  bool loops = false;
  float pitch = 1;
  /// The mixer ramps from `gains` to `targetGains` within one buffer.
  Gains gains{};
  Gains targetGains{};
  /// Frames of silence before it starts.
  std::size_t delay = 0;
  /// It fades out in the next buffer, and is then removed.
  bool isEnding = false;
  /// In frames of the clip.
  double position = 0;
};

class Mixer {
 public:
  /// `stream` holds the music. This applies the music's gain, and adds the voices.
  void Mix(std::span<std::int16_t> stream);

  std::vector<Voice> voices;
  /// The music's gain ramps from `previousMusicGain` to `musicGain` within one buffer.
  float musicGain = 0;
  float previousMusicGain = 0;
  /// All sound fades out, and voices keep their positions.
  bool isPaused = false;

 private:
  bool Add(Voice& voice);

  std::vector<float> sum_;
  bool wasPaused_ = false;
  float limiterGain_ = 1;
};

}  // namespace butai::audio
