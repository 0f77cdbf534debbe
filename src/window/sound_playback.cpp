#include "sound_playback.hpp"

#include "sound/sound_system.hpp"

namespace butai::window {

const detail::SoundFrame& SoundPlayback::Sounds() {
  detail::FillSoundFrame(GetStage(), sounds_);
  return sounds_;
}

void SoundPlayback::BeginFrame() {
  ticksInFrame_ = 0;
  GetHost().time.paused ? sink_.Pause() : sink_.Play(Sounds(), 0);
}

void SoundPlayback::AfterTick() {
  const host::TimeControl& time = GetHost().time;
  if (time.paused) return sink_.JumpTo(Sounds());
  // The ticks of a slow frame all run at once, so their sounds are spaced out again.
  sink_.Play(Sounds(), static_cast<float>(ticksInFrame_++) * GetStage().TickLength() / time.speed);
}

}  // namespace butai::window
