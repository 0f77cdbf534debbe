// From a stage to samples, with no device.
#include <gtest/gtest.h>

#include <limits>
#include <map>

#include "audio/clips.hpp"
#include "audio/wav_recorder.hpp"
#include "butai/stage.hpp"
#include "sound/sound_system.hpp"

namespace butai::test {
namespace {

class Playback : public testing::Test {
 protected:
  Playback() {
    clips["blip"] = FlatClip(100);
    clips["long"] = FlatClip(audio::kSampleRate);
    clips["track"] = FlatClip(1000, 10000);
    clips["other track"] = FlatClip(1000, -10000);
    // Each sample tells the tick of the track that it belongs to.
    for (std::size_t at = 0; at < 200 * kFramesPerTick; ++at) {
      clips["clock"].push_back(static_cast<std::int16_t>(at / 2 / kFramesPerTick));
    }
    stage.AddScene("empty", [](Stage&) {});
    stage.GetCamera() = {{0, 0, -5}, {0, 0, 0}};
  }

  const detail::SoundFrame& CurrentFrame() {
    detail::FillSoundFrame(stage, soundFrame);
    return soundFrame;
  }
  // The last sample, left and right, of one tick's length.
  std::pair<int, int> Mix() {
    audio::Clip stream(2 * kFramesPerTick);
    musicPlayer.Fill(stream);
    playback.Mix(stream);
    output.insert(output.end(), stream.begin(), stream.end());
    return {stream[stream.size() - 2], stream.back()};
  }
  // Plays the current frame and steps the stage, `ticks` times.
  std::pair<int, int> Play(int ticks = 1) {
    std::pair<int, int> last;
    for (; ticks > 0; --ticks) {
      playback.Play(CurrentFrame(), 0);
      last = Mix();
      stage.Step();
    }
    return last;
  }
  std::pair<int, int> PeaksAt(Vec3 position, const SoundOptions& options = {}) {
    output.clear();
    sound.PlayAt("blip", position, options);
    Play();
    return {output[0], output[1]};
  }

  std::map<AssetName, audio::Clip> clips;
  audio::PlaybackController::ClipFinder find = [this](AssetName name) {
    return clips.contains(name) ? &clips[name] : nullptr;
  };
  audio::ClipMusicPlayer musicPlayer{find};
  audio::PlaybackController playback{find, musicPlayer};
  Stage stage;
  Audio sound{stage};
  detail::SoundFrame soundFrame;
  audio::Clip output;
};

TEST_F(Playback, PlaysAnEffectOnceAtItsMomentVolumeAndPitch) {
  const std::uint64_t hash = stage.Hash();
  sound.Play("blip");
  sound.Play("no such sound");
  EXPECT_EQ(stage.Hash(), hash);
  playback.Play(CurrentFrame(), 0);  // as a frame with no tick does
  Play(3);
  sound.Play("blip", {.volume = 0.5f, .pitch = 2});
  playback.Play(CurrentFrame(), 0.02f);
  Play(3);
  const std::vector<Burst> bursts = BurstsIn(output);
  ASSERT_EQ(bursts.size(), 2U);
  EXPECT_EQ(std::tuple(bursts[0].first, bursts[0].frames, bursts[0].left, bursts[0].right),
            std::tuple(0U, 100U, 8000, 8000));
  EXPECT_EQ(std::tuple(bursts[1].first, bursts[1].frames, bursts[1].left),
            std::tuple(3 * kFramesPerTick + 882, 50U, 4000));
}

TEST_F(Playback, PansAsTheScreenDoesAndFadesWithDistance) {
  const Vec3 right = stage.CameraRelative({1, 0});
  EXPECT_EQ(PeaksAt({}), std::pair(8000, 8000));
  const auto [faint, loud] = PeaksAt(right * 3.0f);
  EXPECT_EQ(loud, 8000);
  EXPECT_TRUE(faint > 0 && faint < 3000) << faint;
  EXPECT_EQ(PeaksAt(right * -3.0f), std::pair(loud, faint));
  EXPECT_EQ(PeaksAt({0, 0, 16.5f}).first, 2000);
  EXPECT_EQ(PeaksAt({0, 0, 30}), std::pair(0, 0));
  EXPECT_EQ(PeaksAt({0, 0, 500}, {.range = std::numeric_limits<float>::infinity()}).first, 8000);
  EXPECT_EQ(PeaksAt({}, {.range = 0}), std::pair(0, 0));
  EXPECT_EQ(PeaksAt(Vec3(std::numeric_limits<float>::quiet_NaN())), std::pair(0, 0));

  stage.GetCamera() = {{0, 60, 0}, {0, 0, 0}};
  EXPECT_EQ(PeaksAt({}), std::pair(8000, 8000)) << "a camera far above still hears the player";
  const auto [left, nearer] = PeaksAt(stage.CameraRelative({2, 0}));
  EXPECT_LT(left, nearer);
}

TEST_F(Playback, AnEffectKeepsItsPlaceAsTheCameraTurnsAndOutlastsItsScene) {
  sound.PlayAt("long", {-3, 0, 0});
  const auto [left, right] = Play();
  stage.GetCamera().eye = {0, 0, 5};
  EXPECT_EQ(Play(), std::pair(right, left));
  sound.PlayAt("blip", {900, 0, 0});
  stage.ChangeScene("empty");
  EXPECT_FALSE(CurrentFrame().cues.at(0).position) << "the next scene's camera is somewhere else";
  EXPECT_EQ(Play(), std::pair(right, left));
}

TEST_F(Playback, ALoopFollowsItsObjectAndEndsWithIt) {
  GameObject& fire = stage.AddGameObject();
  fire.AddComponent(SoundLoop{"blip"});
  EXPECT_EQ(Play(3), std::pair(8000, 8000));
  EXPECT_EQ(BurstsIn(output).size(), 1U) << "it repeats without a gap";
  fire.SetPosition({-3, 0, 0});
  EXPECT_LT(Play().first, 3000);
  fire.SetPosition({});
  stage.SetPaused(true);
  EXPECT_EQ(Play().first, 0);
  stage.SetPaused(false);
  EXPECT_EQ(Play().first, 8000);
  fire.SetEnabled(false);
  EXPECT_EQ(Play().first, 0);
  fire.SetEnabled(true);
  EXPECT_EQ(Play().first, 8000);
  fire.Destroy();
  EXPECT_EQ(Play().first, 0);
  stage.AddGameObject().AddComponent(SoundLoop{"blip", {.volume = 0.5f}});
  EXPECT_EQ(Play().first, 4000);
  stage.ChangeScene("empty");
  EXPECT_EQ(Play().first, 0);
  for (std::size_t at = 2; at < output.size(); ++at) ASSERT_LT(std::abs(output[at] - output[at - 2]), 20) << "a click";
}

TEST_F(Playback, FadesFromOneTrackToTheNextAndKeepsItThroughScenesAndPauses) {
  sound.PlayMusic("track", {.fade = 0});
  EXPECT_EQ(Play().first, 10000);
  stage.ChangeScene("empty");
  stage.SetPaused(true);
  sound.PlayMusic("track", {.volume = 0.5f});
  EXPECT_EQ(Play().first, 5000);
  sound.PlayMusic("other track", {.fade = 1});
  EXPECT_NEAR(Play(15).first, 2500, 10);
  EXPECT_NEAR(Play(15).first, 0, 400);
  EXPECT_NEAR(Play(15).first, -5000, 400);
  EXPECT_EQ(Play(16).first, -10000);
  sound.StopMusic(0.5f);
  EXPECT_NEAR(Play(15).first, -5000, 10);
  EXPECT_EQ(Play(16).first, 0);
  sound.PlayMusic("track", {.fade = 0, .loop = false});
  EXPECT_EQ(Play().first, 10000);
  EXPECT_EQ(Play().first, 0);
}

TEST_F(Playback, ATrackFadesInFromNothingAfterOneThatHasEnded) {
  sound.PlayMusic("track", {.fade = 0, .loop = false});
  Play(5);
  output.clear();
  sound.PlayMusic("other track");
  Play();
  EXPECT_NEAR(BurstsIn(output).at(0).left, 10000 / 30.0, 2);
}

TEST_F(Playback, ATrackDoesNotBeginUnheardWhileTheFirstFrameLoads) {
  sound.PlayMusic("clock", {.fade = 0.1f});
  playback.Play(CurrentFrame(), 0);
  for (int stalled = 0; stalled < 50; ++stalled) Mix();
  stage.Step();
  EXPECT_EQ(Play(10).first, 9);
}

TEST_F(Playback, ObeysThePlayersVolumes) {
  sound.PlayMusic("track", {.fade = 0});
  sound.Play("long");
  EXPECT_EQ(Play().first, 18000);
  sound.SetVolume(AudioBus::Music, 0.5f);
  EXPECT_EQ(Play().first, 13000);
  sound.SetVolume(AudioBus::Effects, 0.25f);
  EXPECT_EQ(Play().first, 7000);
  sound.SetVolume(AudioBus::Master, 0.5f);
  EXPECT_EQ(Play().first, 3500);
  sound.SetVolume(AudioBus::Music, 7);
  EXPECT_EQ(sound.Volume(AudioBus::Music), 1);
  EXPECT_EQ(SaveData(stage).GetFloat("butai.volume.effects"), 0.25f);
}

TEST_F(Playback, APauseIsSilentAndLosesNothing) {
  sound.Play("long");
  Play(10);
  playback.Pause();
  Mix();
  for (int frame = 0; frame < 100; ++frame) ASSERT_EQ(Mix().first, 0);
  EXPECT_EQ(Play(48).first, 8000);
  EXPECT_EQ(Play(2).first, 0);
}

TEST_F(Playback, IsSilentAfterARewindAndThenRightAgain) {
  sound.PlayMusic("clock", {.fade = 0});
  Play(120);
  sound.Play("blip");
  Snapshot earlier;
  stage.TakeSnapshot(earlier);
  sound.PlayMusic("track", {.fade = 0});
  sound.Play("long");
  EXPECT_EQ(Play(30).first, 18000);

  stage.RestoreSnapshot(earlier);
  playback.JumpTo(CurrentFrame());
  Mix();
  output.clear();
  Mix();
  EXPECT_TRUE(BurstsIn(output).empty());
  EXPECT_EQ(Play().first, 20) << "120 ticks into a track of 100";
  EXPECT_LE(BurstsIn(output).at(0).left, 20) << "the effect of the tick that it jumped to is not played";
  sound.Play("long");
  EXPECT_EQ(Play().first, 8021);
}

TEST_F(Playback, ATrackThatWaitedForAFadeResumesWhereItWas) {
  sound.PlayMusic("track", {.fade = 0});
  Play(5);
  sound.PlayMusic("clock", {.fade = 1});
  Play(80);
  Snapshot earlier;
  stage.TakeSnapshot(earlier);
  const int place = Play().first;
  EXPECT_NEAR(place, 50, 2) << "the old track took 30 ticks to fade out";
  Play(10);
  stage.RestoreSnapshot(earlier);
  playback.JumpTo(CurrentFrame());
  Mix();
  EXPECT_EQ(Play().first, place);
}

TEST_F(Playback, AHordeIsLimitedToItsNearestAndNeverClips) {
  for (int enemy = 0; enemy < 1000; ++enemy) sound.PlayAt("blip", {0, 0, enemy < 997 ? 25 : 0}, {.volume = 0.125f});
  Play();
  EXPECT_EQ(output[0], 3000);

  clips["wave"] = FlatClip(audio::kSampleRate);
  for (std::size_t at = 0; at < clips["wave"].size(); at += 2) clips["wave"][at] = 4000;
  for (int tick = 0; tick < 30; ++tick) {
    for (int enemy = 0; enemy < 3; ++enemy) sound.Play("wave", {.volume = tick < 29 ? 1.0f : 0.5f});
    Play();
  }
  const auto [left, right] = Play();
  EXPECT_NEAR(right, 32767, 1);
  EXPECT_NEAR(left, 32767 / 2.0, 2) << "turned down as a whole, not cut off";
  sound.SetVolume(AudioBus::Master, 1.0f / 64);
  EXPECT_EQ(Play(20).second, 125 * int{audio::PlaybackController::kMaxEffects});
}

}  // namespace
}  // namespace butai::test
