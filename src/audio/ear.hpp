#pragma once

#include "stage/sound/soundscape.hpp"

namespace butai::audio {

/// Whatever turns a game's soundscapes into sound.
class Ear {
 public:
  virtual ~Ear() = default;

  /// Plays on to this soundscape. Cues that it has not heard before start in `delay` seconds.
  virtual void Hear(const detail::Soundscape& now, float delay) = 0;
  /// Falls silent until the next Hear, when everything goes on from where it was.
  virtual void Halt() = 0;
  /// Falls silent, and makes this the present without playing anything of it. The next Hear starts afresh from there.
  virtual void JumpTo(const detail::Soundscape& now) = 0;
};

}  // namespace butai::audio
