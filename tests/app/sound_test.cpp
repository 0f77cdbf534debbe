// A whole game's sound, as it leaves the program.
#ifdef BUTAI_WINDOW

#include "app/game.hpp"
#include "audio/clips.hpp"
#include "audio/wav_recorder.hpp"

namespace butai::test {
namespace {

/// Runs a function in each tick.
struct Ticker : GameObject {
  explicit Ticker(std::function<void(Stage&)> function) : onTick(std::move(function)) {}
  void OnUpdate(float /*dt*/) override { onTick(GetStage()); }

  std::function<void(Stage&)> onTick;
};

class Sounding : public GameTest {
 protected:
  static RunOptions GameOf(const std::function<void(Stage&)>& onTick) {
    return {.scenes = {{"main", [=](Stage& stage) { stage.AddGameObject<Ticker>(onTick); }}}};
  }
  /// On the left of the screen for -1, and on the right for 1.
  void PlayBlip(Stage& stage, float side) { Audio(stage).PlayAt(blip, stage.CameraRelative({side, 0}) * 3.0f); }

  std::string blip = Write("blip.wav", audio::EncodeWav(FlatClip(200)));
};

TEST_F(Sounding, ARecordingHasEachEffectAtItsTickAndOnItsSide) {
  const RunOptions game = GameOf([&](Stage& stage) {
    if (stage.GetInput().buttons.WasPressed(Button::X)) PlayBlip(stage, -1);
    if (stage.GetInput().buttons.WasPressed(Button::B)) PlayBlip(stage, 1);
    if (stage.TickCount() > 20) Audio(stage).Play(Path("missing.wav"));
    if (stage.TickCount() == 25) Audio(stage).PlayMusic(blip, {.volume = 0});
  });
  RunGame(game, {"--headless", "--ticks", "30", "--input", Write("script", "7 tap X\n19 tap B\n20 tap X"), "--record",
                 Path("a.replay")});
  const ToolResult result = RunGame(game, {"--headless", "--replay", Path("a.replay"), "--record-sound", Path("a.wav"),
                                           "--trace", Path("trace"), "--trace-every", "10"});
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.err, "warning: " + Path("missing.wav") + ": there is no such file; the sound is left out\n");

  const audio::Clip heard = SamplesIn(Read("a.wav").substr(44));
  EXPECT_EQ(heard.size(), 31 * kFramesPerTick * 2);
  std::string seen;
  for (const Burst& burst : BurstsIn(heard)) {
    EXPECT_EQ(burst.frames, 200U);
    EXPECT_EQ(burst.first % kFramesPerTick, 0U);
    seen += std::to_string(burst.first / kFramesPerTick) + (burst.left > 2 * burst.right   ? "L"
                                                            : burst.right > 2 * burst.left ? "R"
                                                                                           : "?");
  }
  EXPECT_EQ(seen, "7L19R20L");

  const Trace trace = ParseTrace(Read("trace"));
  ASSERT_EQ(trace.at(2).sounds.size(), 2U) << "a line has all the cues since the one before";
  EXPECT_EQ(trace[2].sounds[0].name, blip);
  EXPECT_EQ(trace[2].sounds[0].numbers.at("tick"), 19);
  EXPECT_EQ(trace[2].sounds[0].pos, Vec3(-3, 0, 0));
  EXPECT_EQ(trace[2].music, "");
  EXPECT_EQ(trace.at(3).music, blip);
}

#ifdef __linux__
class SoundingInAWindow : public Sounding {
 protected:
  ToolResult Play(const RunOptions& game, std::vector<std::string> flags = {}) {
    flags.insert(flags.end(), {"--window", "160,160", "--no-save"});
    return RunGame(game, flags);
  }
  std::size_t CapturedFrames() const {
    std::error_code error;
    const std::uintmax_t bytes = std::filesystem::file_size(platform::ToPath(Path("capture")), error);
    return error ? 0 : bytes / 4;
  }

  ScopedVariable video{"SDL_VIDEODRIVER", "offscreen"};
  ScopedVariable quality{"BUTAI_QUALITY", "low"};
  ScopedVariable capture{"SDL_DISKAUDIOFILE", Path("capture")};
};

// The game goes by the capture's length and not by the clock, so that a busy machine changes nothing.
TEST_F(SoundingInAWindow, TheDeviceGetsEachEffectWhenItIsGivenAndOnItsSide) {
  constexpr std::size_t kGap = 12'000;
  // The longest frame's spacing of its ticks, the device's buffer, and the file's.
  constexpr std::size_t kLatest = 9 * kFramesPerTick + 3 * 1024;
  const ScopedVariable driver("SDL_AUDIODRIVER", "disk");
  std::vector<std::size_t> before, after;  // The capture's length round each cue.
  const RunOptions game = GameOf([&](Stage& stage) {
    if (after.size() < before.size()) after.push_back(CapturedFrames());
    if (!after.empty() && CapturedFrames() < after.back() + kGap && stage.TickCount() < 10'000) return;
    if (before.size() == 3) return stage.Quit();
    before.push_back(CapturedFrames());
    PlayBlip(stage, before.size() == 2 ? 1 : -1);
  });
  ASSERT_EQ(Play(game).status, 0);
  const std::vector<Burst> bursts = BurstsIn(SamplesIn(Read("capture")));
  ASSERT_EQ(bursts.size(), 3U);
  for (std::size_t cue = 0; cue < 3; ++cue) {
    EXPECT_GE(bursts[cue].first, before[cue]);
    EXPECT_LE(bursts[cue].first, after[cue] + kLatest);
    EXPECT_EQ(bursts[cue].frames, 200U);
    EXPECT_GT(cue == 1 ? bursts[cue].right : bursts[cue].left, 2 * (cue == 1 ? bursts[cue].left : bursts[cue].right));
  }
}

TEST_F(SoundingInAWindow, HavingNoDeviceIsOneWarningAndMuteOpensNone) {
  const RunOptions game = GameOf([&](Stage& stage) {
    PlayBlip(stage, 0);
    Audio(stage).PlayMusic(blip);
  });
  const ScopedVariable driver("SDL_AUDIODRIVER", "unplugged");
  const ToolResult result = Play(game, {"--ticks", "5"});
  EXPECT_EQ(result.status, 0);
  EXPECT_TRUE(Says(result.err, "there is no sound device"));
  EXPECT_EQ(result.err.find("no sound device"), result.err.rfind("no sound device"));
  EXPECT_FALSE(Says(Play(game, {"--ticks", "5", "--mute"}).err, "sound"));
}
#endif

}  // namespace
}  // namespace butai::test

#endif
