#pragma once

#include "butai/draw/asset_name.hpp"

namespace butai::audio {

/// Plays one track at a time, at full volume, into the stream that the mixer is given.
class MusicPlayer {
 public:
  virtual ~MusicPlayer() = default;

  /// Starts `seconds` into it, which may be past its end.
  virtual void Start(AssetName track, bool loop, double seconds) = 0;
  virtual void Stop() = 0;
  virtual void SetPaused(bool paused) = 0;
  [[nodiscard]] virtual bool IsPlaying() const = 0;
};

}  // namespace butai::audio
