#pragma once

#include "draw/sound_frame.hpp"

namespace butai::audio {

/// Whatever turns a game's soundscapes into sound.
class AudioSink {
 public:
  virtual ~AudioSink() = default;

  /// Plays on to this soundscape. Cues that it has not heard before start in `delay` seconds.
  virtual void Play(const detail::SoundFrame& now, float delay) = 0;
  /// Falls silent until the next Play, when everything goes on from where it was.
  virtual void Pause() = 0;
  /// Falls silent, and makes this the present without playing anything of it. The next Play starts afresh from there.
  virtual void JumpTo(const detail::SoundFrame& now) = 0;
};

}  // namespace butai::audio
