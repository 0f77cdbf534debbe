#include "window/sound_playback.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "butai/stage/audio.hpp"
#include "support/rewinding_game.hpp"
#include "window/devices.hpp"

namespace butai::window {
namespace {

struct Metronome : GameObject {
  void OnUpdate(float /*dt*/) override { Audio(*this).Play("tick.wav"); }
};

// Writes each new cue as "tick+delay in ticks", and each silence as a bar.
struct TextSink : audio::AudioSink {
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

TEST(SoundPlayback, PlaysEachPlayedTickOnceAndNothingThatIsSought) {
  test::RewindingGame game;
  game.stage.AddGameObject<Metronome>();
  TextSink sink;
  Devices devices;
  host::Host host(game);
  SoundPlayback playback(host, sink);
  const auto frame = [&](double ticks) {
    host.Frame(ticks / 60, devices);
    return std::exchange(sink.heard, {});
  };
  EXPECT_EQ(frame(3), "1+0 2+1 3+2 ");
  EXPECT_EQ(frame(0.5), "");
  EXPECT_EQ(frame(0.5), "4+0 ");

  host.time = {.paused = true, .stepOnce = true};
  EXPECT_EQ(frame(1), "| ");
  host.Seek(2);
  EXPECT_EQ(frame(1), "| ");
  host.time.paused = false;
  EXPECT_EQ(frame(2), "3+0 4+1 ");
}

}  // namespace
}  // namespace butai::window
