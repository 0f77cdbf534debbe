#pragma once

#include "audio/audio_sink.hpp"
#include "window/game.hpp"
#include "window/transport.hpp"

namespace butai::window {

/// A game whose ticks are heard as they are played, and not as they are sought or stepped through in a pause.
class SoundingGame final : public Game {
 public:
  SoundingGame(Game& game, audio::AudioSink& ear, const Transport& transport)
      : game_(game), ear_(ear), transport_(transport) {}

  /// Takes in what has happened between ticks, such as a first scene, a reload or a pause.
  void BeginFrame();
  void Step(const Input& input) override;
  void Seek(std::int64_t tick) override;

  Stage& GetStage() override { return game_.GetStage(); }
  [[nodiscard]] bool IsOver() const override { return game_.IsOver(); }
  [[nodiscard]] bool ObeysPlayer() const override { return game_.ObeysPlayer(); }
  std::vector<std::string> TakeNotices() override { return game_.TakeNotices(); }
  [[nodiscard]] std::string Problem() const override { return game_.Problem(); }
  [[nodiscard]] std::int64_t OldestTick() const override { return game_.OldestTick(); }
  [[nodiscard]] std::int64_t NewestTick() const override { return game_.NewestTick(); }

 private:
  const detail::SoundFrame& Listen();

  Game& game_;
  audio::AudioSink& ear_;
  const Transport& transport_;
  detail::SoundFrame soundscape_;
  int ticksInFrame_ = 0;
};

}  // namespace butai::window
