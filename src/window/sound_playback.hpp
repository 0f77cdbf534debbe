#pragma once

#include "audio/audio_sink.hpp"
#include "host/host.hpp"

namespace butai::window {

/// Plays the sound of a host's ticks. A seek is silent, and so is a single step in a pause.
class SoundPlayback final : public host::Observer {
 public:
  SoundPlayback(host::Host& host, audio::AudioSink& sink) : Observer(host), sink_(sink) {}

  /// Plays what has happened between ticks, such as a first scene, a reload or a pause.
  void BeginFrame() override;
  void AfterTick() override;
  void AfterSeek() override { sink_.JumpTo(Sounds()); }

 private:
  const detail::SoundFrame& Sounds();

  audio::AudioSink& sink_;
  detail::SoundFrame sounds_;
  int ticksInFrame_ = 0;
};

}  // namespace butai::window
