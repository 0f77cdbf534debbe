// Adds effects to the music. SDL_mixer's own channels can't change pitch, start within a buffer or move without clicks.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace butai::audio {

inline constexpr int kSampleRate = 44100;

/// Left and right in turn, at kSampleRate.
using Clip = std::vector<std::int16_t>;

struct Gains {
  float left = 0;
  float right = 0;

  [[nodiscard]] float Loudness() const { return left + right; }
};

struct Voice {
  const Clip* clip = nullptr;
  /// Of its cue, or of its loop's object.
  std::uint64_t id = 0;
  bool loops = false;
  float pitch = 1;
  /// The mixer glides from `gains` to `wanted` within one buffer.
  Gains gains{};
  Gains wanted{};
  /// Frames of silence before it starts.
  std::size_t delay = 0;
  /// It is dropped once it has glided to silence.
  bool isEnding = false;
  /// In frames of the clip.
  double at = 0;
};

class Mixer {
 public:
  /// `stream` comes with the music in it, and leaves with all the sound.
  void Mix(std::span<std::int16_t> stream);

  std::vector<Voice> voices;
  /// The music glides from the second to the first.
  float musicGain = 0;
  float earlierMusicGain = 0;
  /// Everything glides to silence, and voices keep their places.
  bool isHalted = false;

 private:
  bool Add(Voice& voice);

  std::vector<float> sum_;
  bool wasHalted_ = false;
  float limiter_ = 1;
};

}  // namespace butai::audio
