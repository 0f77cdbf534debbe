// Files, through SDL_mixer. tone.ogg is a second of 441 Hz: half of it at a half of full scale, and half at an eighth.
#include "audio/device.hpp"

#include <gtest/gtest.h>

#include <condition_variable>
#include <mutex>

#include "audio/clips.hpp"
#include "audio/wav_recorder.hpp"
#include "butai/math/random.hpp"
#include "platform/log.hpp"
#include "support/paths.hpp"

namespace butai::test {
namespace {

std::string TonePath() { return platform::ToUtf8(SourcePath("tests/audio/tone.ogg")); }

int PeakOf(std::span<const std::int16_t> samples) { return *std::max_element(samples.begin(), samples.end()); }

class Decoding : public testing::Test {
 protected:
  std::string Write(std::string_view name, std::string_view bytes) {
    return platform::ToUtf8(folder.Write(name, bytes));
  }

  ScratchFolder folder;
  audio::Device device{audio::Device::Use::Decoding};
};

TEST_F(Decoding, ReadsWavAndOggOnceEach) {
  const audio::Clip written{1, -2, 300, -400, 32767, -32768};
  const std::string wav = Write("剣.wav", audio::EncodeWav(written));
  const audio::Clip* clip = device.FindClip(wav);
  ASSERT_NE(clip, nullptr);
  EXPECT_EQ(*clip, written);
  std::filesystem::remove(platform::ToPath(wav));
  EXPECT_EQ(device.FindClip(wav), clip);

  const audio::Clip* tone = device.FindClip(TonePath());
  ASSERT_NE(tone, nullptr);
  ASSERT_NEAR(static_cast<double>(tone->size()), 2 * audio::kSampleRate, 2500);
  EXPECT_NEAR(PeakOf(std::span(*tone).subspan(10000, 10000)), 16384, 1000);
  EXPECT_NEAR(PeakOf(std::span(*tone).subspan(60000, 10000)), 4096, 500);
}

TEST_F(Decoding, WarnsOnceOfWhatIsWrongWithAFile) {
  const std::string wav = audio::EncodeWav(FlatClip(500));
  const std::string ogg = platform::ReadFile(TonePath());
  const auto changed = [](std::string bytes, std::size_t at, std::string_view to) {
    return bytes.replace(at, to.size(), to);
  };
  const std::pair<std::string, std::string> cases[] = {
      {"sounds/nowhere.wav", "there is no such file in"},
      {Write("empty.wav", ""), "is empty"},
      {Write("text.wav", "version https"), "neither WAV nor Ogg"},
      {Write("song.ogg", "ID3 and so on"), "this is MP3"},
      {Write("cut.wav", wav.substr(0, 900)), "cut short"},
      {Write("slow.wav", changed(wav, 24, std::string("\x01\0\0\0", 4))), "sample rate is 1 Hz"},
      {Write("codec.wav", changed(wav, 20, "\x77")), "can't be decoded"},
      {Write("cut.ogg", ogg.substr(0, ogg.size() - 20)), "cut short"},
      {Write("flipped.ogg", changed(ogg, ogg.size() - 20, "oops")), "damaged after byte"}};
  platform::LogListener log;
  for (const auto& [file, cause] : cases) {
    testing::internal::CaptureStderr();
    for (int use = 0; use < 2; ++use) {
      EXPECT_EQ(device.FindClip(file), nullptr) << file;
      if (file.ends_with("codec.wav")) continue;  // SDL_mixer then tries it, and gives its own cause.
      device.Start(file, true, 0);
      EXPECT_FALSE(device.IsPlaying());
    }
    const std::vector<std::string> notices = log.Take();
    const std::string printed = testing::internal::GetCapturedStderr();
    ASSERT_EQ(notices.size(), 1U) << file;
    EXPECT_EQ(printed, notices[0] + "\n");
    EXPECT_TRUE(notices[0].starts_with("warning: " + file) && notices[0].find(cause) != std::string::npos)
        << notices[0];
  }
}

TEST_F(Decoding, SurvivesSeededDamage) {
  const std::string seeds[] = {audio::EncodeWav(FlatClip(50)), platform::ReadFile(TonePath())};
  Random random(5);
  int played = 0;
  platform::LogListener log;
  constexpr int kRounds = 300;
  testing::internal::CaptureStderr();
  for (int round = 0; round < kRounds; ++round) {
    std::string bytes = seeds[round % 2];
    bytes[random.Int(0, 60)] = static_cast<char>(random.Bits());
    if (random.Int(0, 3) == 0) bytes.resize(random.Int(0, 100));
    played += device.FindClip(Write(std::to_string(round), bytes)) != nullptr ? 1 : 0;
  }
  testing::internal::GetCapturedStderr();
  EXPECT_EQ(played + std::ssize(log.Take()), kRounds);
  EXPECT_TRUE(played > 0 && played < kRounds) << played;
}

TEST_F(Decoding, StreamsATrackFromAnyPlaceInIt) {
  std::mutex lock;
  std::condition_variable wake;
  std::vector<int> peaks;
  device.Connect([&](std::span<std::int16_t> stream) {
    const std::scoped_lock held(lock);
    if (PeakOf(stream) > 0) peaks.push_back(PeakOf(stream));
    wake.notify_one();
  });
  const auto secondPeakFrom = [&](double seconds) {
    device.Stop();
    std::unique_lock held(lock);
    peaks.clear();
    held.unlock();
    device.Start(TonePath(), true, seconds);
    held.lock();
    return wake.wait_for(held, std::chrono::seconds(60), [&] { return peaks.size() >= 2; }) ? peaks[1] : 0;
  };
  EXPECT_NEAR(secondPeakFrom(0), 16384, 1500);
  EXPECT_NEAR(secondPeakFrom(7.7), 4096, 500);
  device.Start(TonePath(), false, 7.7);
  EXPECT_FALSE(device.IsPlaying()) << "a track that doesn't loop is over by then";
  device.Connect({});
}

}  // namespace
}  // namespace butai::test
