#include "window/sounding_game.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "butai/stage/audio.hpp"
#include "support/rewinding_game.hpp"
#include "window/playback.hpp"

namespace butai::window {
namespace {

struct Metronome : GameObject {
  void OnUpdate(float /*dt*/) override { Audio(*this).Play("tick.wav"); }
};

// Writes each new cue as "tick+delay in ticks", and each silence as a bar.
struct NotingEar : audio::AudioSink {
  void Play(const detail::SoundFrame& now, float delay) override {
    for (const detail::SoundSource& cue : now.cues) {
      if (cue.id > last) heard += std::to_string(now.tick) + "+" + std::to_string(std::lround(delay * 60)) + " ";
    }
    last = now.lastCue;
  }
  void Pause() override { heard += heard.ends_with("| ") ? "" : "| "; }
  void JumpTo(const detail::SoundFrame& now) override {
    Pause();
    last = now.lastCue;
  }

  std::string heard;
  std::uint64_t last = 0;
};

TEST(SoundingGame, HearsEachPlayedTickOnceAndNothingThatIsSought) {
  test::RewindingGame game;
  game.stage.AddGameObject<Metronome>();
  NotingEar ear;
  Devices devices;
  Transport transport;
  SoundingGame sounding(game, ear, transport);
  Playback playback(sounding, devices, transport);
  const auto frame = [&](double ticks) {
    sounding.BeginFrame();
    playback.Advance(ticks / 60);
    return std::exchange(ear.heard, {});
  };
  EXPECT_EQ(frame(3), "1+0 2+1 3+2 ");
  EXPECT_EQ(frame(0.5), "");
  EXPECT_EQ(frame(0.5), "4+0 ");

  transport = {.paused = true, .stepOnce = true};
  EXPECT_EQ(frame(1), "| ");
  sounding.Seek(2);
  EXPECT_EQ(frame(1), "| ");
  transport.paused = false;
  EXPECT_EQ(frame(2), "3+0 4+1 ");
}

}  // namespace
}  // namespace butai::window
