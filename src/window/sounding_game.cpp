#include "window/sounding_game.hpp"

#include "stage/sound/sound_system.hpp"

namespace butai::window {

const detail::SoundFrame& SoundingGame::Listen() {
  detail::FillSoundFrame(game_.GetStage(), soundscape_);
  return soundscape_;
}

void SoundingGame::BeginFrame() {
  ticksInFrame_ = 0;
  transport_.paused ? ear_.Pause() : ear_.Play(Listen(), 0);
}

void SoundingGame::Step(const Input& input) {
  game_.Step(input);
  if (transport_.paused) return ear_.JumpTo(Listen());
  // The ticks of a slow frame all run at once, and their sounds are spaced out again.
  const float delay = static_cast<float>(ticksInFrame_++) * game_.GetStage().TickLength() / transport_.speed;
  ear_.Play(Listen(), delay);
}

void SoundingGame::Seek(std::int64_t tick) {
  game_.Seek(tick);
  ear_.JumpTo(Listen());
}

}  // namespace butai::window
