#pragma once

#include "draw/sound_frame.hpp"

namespace butai::audio {

/// Takes a game's SoundFrames, and turns them into sound.
class AudioSink {
 public:
  virtual ~AudioSink() = default;

  /// Plays this frame. Effects that it has not played before start in `delay` seconds.
  virtual void Play(const detail::SoundFrame& now, float delay) = 0;
  /// Is silent until the next Play, when every sound resumes.
  virtual void Pause() = 0;
  /// Stops all sound and seeks to this frame, without playing its effects. The next Play starts from there.
  virtual void JumpTo(const detail::SoundFrame& now) = 0;
};

}  // namespace butai::audio
