// Music is converted as it plays. Converting a track of three minutes at once would stop the game for 0.6 to 0.8 s.
#pragma once

#include <memory>
#include <string>

namespace butai::audio {

/// One music file on the open device. Only one may play at a time, and it must be stopped before it is destroyed.
class MusicStream {
 public:
  /// Throws InputError.
  static std::unique_ptr<MusicStream> Open(const std::string& name);

  virtual ~MusicStream() = default;

  /// Starts `seconds` after its beginning, which may be past its end. It must be stopped.
  virtual void Start(bool loop, double seconds) = 0;
  virtual void Stop() = 0;
  virtual void SetPaused(bool paused) = 0;
  [[nodiscard]] virtual bool IsPlaying() const = 0;
};

}  // namespace butai::audio
