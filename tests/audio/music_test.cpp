// Music on the device, against the same file decoded as an effect.
// sweep.ogg is three seconds of a rising tone at 44.1 kHz, with loop tags from 1 s to 2.5 s.
#include <gtest/gtest.h>

#include <bit>
#include <condition_variable>
#include <mutex>

#include "audio/clips.hpp"
#include "audio/device.hpp"
#include "platform/files.hpp"
#include "support/paths.hpp"

namespace butai::test {
namespace {

constexpr int kFileSeconds = 3;

std::string LittleEndian(std::uint64_t value, int size) {
  std::string bytes;
  for (; size > 0; --size, value >>= 8) bytes += static_cast<char>(value & 0xFF);
  return bytes;
}

std::string Chunk(const std::string& id, const std::string& body) {
  return id + LittleEndian(body.size(), 4) + body + std::string(body.size() % 2, '\0');
}

struct WavFormat {
  enum Tag { Pcm = 1, MsAdpcm = 2, Float = 3, ALaw = 6, MuLaw = 7, ImaAdpcm = 0x11 };

  const char* name;
  int tag = Pcm, bits = 16, channels = 1, rate = 44100;
  bool isExtensible = false;
  std::string chunksBefore{};
};

// A rising tone, so that no two places in it sound alike.
double SweepAt(int frame, int rate) {
  const double time = static_cast<double>(frame) / rate;
  return 0.4 * std::cos(6.283185307179586 * (200 * time + 100 * time * time));
}

std::string SampleBytes(const WavFormat& format, double value) {
  if (format.tag == WavFormat::Float && format.bits == 64) return LittleEndian(std::bit_cast<std::uint64_t>(value), 8);
  if (format.tag == WavFormat::Float) return LittleEndian(std::bit_cast<std::uint32_t>(static_cast<float>(value)), 4);
  // For A-law and mu-law any bytes will do.
  if (format.bits == 8) return LittleEndian(std::llround(value * 128) + 128, 1);
  return LittleEndian(std::llround(std::ldexp(value, format.bits - 1)), format.bits / 8);
}

std::string WavOf(const WavFormat& format) {
  const int frames = kFileSeconds * format.rate;
  int blockBytes = format.channels * format.bits / 8;
  std::string data, extension;
  if (format.bits == 4) {
    // Mono blocks, each of which starts at a value of the tone and then takes small steps up and down.
    const bool isIma = format.tag == WavFormat::ImaAdpcm;
    const int blockFrames = isIma ? 505 : 500;
    blockBytes = 256;
    extension = LittleEndian(blockFrames, 2);
    if (!isIma) {
      extension += LittleEndian(7, 2);
      for (const int coefficient : {256, 0, 512, -256, 0, 0, 192, 64, 240, 0, 460, -208, 392, -232}) {
        extension += LittleEndian(coefficient, 2);
      }
    }
    for (int frame = 0; frame < frames; frame += blockFrames) {
      const std::string first = SampleBytes({"16 bits"}, SweepAt(frame, format.rate));
      std::string block = isIma ? first + LittleEndian(20, 2) : LittleEndian(200 << 8, 3).append(first).append(first);
      block.resize(blockBytes, isIma ? '\x3B' : '\x3D');
      data += block;
    }
  } else {
    for (int at = 0; at < frames * format.channels; ++at) {
      data += SampleBytes(format, SweepAt(at / format.channels, format.rate) / (1 + at % format.channels));
    }
  }
  if (format.isExtensible) {
    extension = LittleEndian(format.bits, 2) + LittleEndian(0, 4) + LittleEndian(format.tag, 4) +
                LittleEndian(0x00100000, 4) + LittleEndian(0x719B3800AA000080, 8);
  }
  const std::string header =
      LittleEndian(format.isExtensible ? 0xFFFE : format.tag, 2) + LittleEndian(format.channels, 2) +
      LittleEndian(format.rate, 4) + LittleEndian(format.rate * format.channels * format.bits / 8, 4) +
      LittleEndian(blockBytes, 2) + LittleEndian(format.bits, 2) + LittleEndian(extension.size(), 2) + extension;
  return Chunk("RIFF", "WAVE" + Chunk("fmt ", header) + format.chunksBefore + Chunk("data", data));
}

class Music : public testing::Test {
 protected:
  static constexpr std::size_t kCapturedFrames = 8192;

  Music() {
    device.Connect([this](std::span<std::int16_t> stream) {
      const std::scoped_lock held(lock);
      const bool isSilent = std::all_of(stream.begin(), stream.end(), [](int sample) { return sample == 0; });
      if (!isSilent || !output.empty()) output.insert(output.end(), stream.begin(), stream.end());
      wake.notify_one();
    });
  }
  ~Music() override { device.Connect({}); }

  std::string Write(const WavFormat& format) { return platform::ToUtf8(folder.Write(format.name, WavOf(format))); }

  // What the device gives from its first buffer that is not silent.
  audio::Clip Capture() {
    std::unique_lock held(lock);
    wake.wait_for(held, std::chrono::seconds(20), [&] { return output.size() >= 2 * kCapturedFrames; });
    audio::Clip captured = output;
    captured.resize(2 * kCapturedFrames);
    return captured;
  }
  void Start(const std::string& file, double seconds, bool loop = true) {
    device.Stop();
    {
      const std::scoped_lock held(lock);
      output.clear();
    }
    device.Start(file, loop, seconds);
  }
  audio::Clip PlayFrom(const std::string& file, double seconds, bool loop = true) {
    Start(file, seconds, loop);
    return Capture();
  }

  // The mean difference from the effect, which goes from `seconds` to `loopEnd`, and then on from `loopStart`.
  double Error(const audio::Clip& played, const std::string& file, double seconds, double loopStart = 0,
               double loopEnd = kFileSeconds) {
    const audio::Clip* effect = device.FindClip(file);
    if (effect == nullptr) return 1e9;
    const auto indexOf = [](double time) {
      return 2 * static_cast<std::size_t>(std::llround(time * audio::kSampleRate));
    };
    double sum = 0;
    std::size_t at = indexOf(seconds);
    for (const int sample : played) {
      if (at == indexOf(loopEnd)) at = indexOf(loopStart);
      sum += std::abs(sample - (at < effect->size() ? (*effect)[at] : 0));
      ++at;
    }
    return sum / static_cast<double>(played.size());
  }

  ScratchFolder folder;
  std::mutex lock;
  std::condition_variable wake;
  audio::Clip output;
  audio::Device device{audio::Device::Use::Decoding};
};

TEST_F(Music, AnyWavThatPlaysAsAnEffectPlaysAndResumesAtTheExactFrame) {
  const WavFormat formats[] = {
      {"mono"},
      {.name = "stereo", .channels = 2},
      {.name = "8 bits", .bits = 8},
      {.name = "24 bits", .bits = 24, .channels = 2},
      {.name = "32 bits", .bits = 32},
      {.name = "float", .tag = WavFormat::Float, .bits = 32},
      {.name = "extensible", .bits = 24, .channels = 2, .isExtensible = true},
      {.name = "extensible float", .tag = WavFormat::Float, .bits = 32, .isExtensible = true},
      {.name = "surround", .channels = 6, .isExtensible = true},
      {.name = "a-law", .tag = WavFormat::ALaw, .bits = 8},
      {.name = "mu-law", .tag = WavFormat::MuLaw, .bits = 8},
      {.name = "Microsoft ADPCM", .tag = WavFormat::MsAdpcm, .bits = 4},
      {.name = "IMA ADPCM", .tag = WavFormat::ImaAdpcm, .bits = 4},
      {.name = "odd chunk", .chunksBefore = Chunk("note", "odd")},
  };
  for (const WavFormat& format : formats) {
    const std::string file = Write(format);
    const audio::Clip played = PlayFrom(file, 1.9);
    EXPECT_GT(*std::max_element(played.begin(), played.end()), 1000) << format.name;
    EXPECT_LT(Error(played, file, 1.9), 1) << format.name;
  }
}

TEST_F(Music, AWavAtAnyRateResumesWithinOneFrame) {
  const std::string reference = Write({"44100"});
  for (const int rate : {4000, 8000, 22050, 48000, 96000}) {
    const std::string name = std::to_string(rate);
    const std::string file = Write({.name = name.c_str(), .rate = rate});
    // Being one frame off makes this about 700. SDL's resampler shifts the sound by a part of a frame.
    EXPECT_LT(Error(PlayFrom(file, 1.9), reference, 1.9), 650) << rate;
  }
}

TEST_F(Music, AWavLoopsWithNoGapOrEnds) {
  const std::string file = Write({"plain"});
  EXPECT_LT(Error(PlayFrom(file, 2 * kFileSeconds + 2.9), file, 2.9), 1);
  EXPECT_TRUE(device.IsPlaying());
  EXPECT_LT(Error(PlayFrom(file, 2.9, false), file, 2.9, 0, 99), 1) << "its last tenth of a second, then silence";
  EXPECT_FALSE(device.IsPlaying());
  device.Start(file, false, kFileSeconds);
  EXPECT_FALSE(device.IsPlaying());
}

TEST_F(Music, APausedWavGoesOnFromTheSameFrame) {
  const std::string file = Write({"plain"});
  PlayFrom(file, 0);
  device.SetPaused(true);
  EXPECT_TRUE(device.IsPlaying());
  std::size_t frames = 0;
  {
    std::unique_lock held(lock);
    const std::size_t paused = output.size();
    ASSERT_TRUE(wake.wait_for(held, std::chrono::seconds(20), [&] { return output.size() > paused; }));
    const Burst last = BurstsIn(output).back();
    frames = last.first + last.frames;
    EXPECT_LE(2 * frames, paused);
    output.clear();
  }
  device.SetPaused(false);
  EXPECT_LT(Error(Capture(), file, static_cast<double>(frames) / audio::kSampleRate), 1);
}

TEST_F(Music, AWavFollowsItsLoopPoints) {
  const std::string loop = std::string(28, '\0') + LittleEndian(1, 8) + LittleEndian(0, 8) + LittleEndian(44100, 4) +
                           LittleEndian(110250 - 1, 4) + LittleEndian(0, 8);
  const std::string file = Write({.name = "looped", .chunksBefore = Chunk("smpl", loop)});
  EXPECT_LT(Error(PlayFrom(file, 2.4 + 1.5), file, 2.4, 1, 2.5), 1);
}

TEST_F(Music, AWavThatOnlyTheMixerReadsStillPlays) {
  const audio::Clip played = PlayFrom(Write({.name = "64 bits", .tag = WavFormat::Float, .bits = 64}), 0);
  EXPECT_LT(Error(played, Write({"16 bits"}), 0), 2);
}

TEST_F(Music, AnOggResumesAtTheExactFrameAndFollowsItsLoopTags) {
  const std::string file = platform::ToUtf8(SourcePath("tests/audio/sweep.ogg"));
  EXPECT_LT(Error(PlayFrom(file, 0), file, 0), 1);
  EXPECT_LT(Error(PlayFrom(file, 1.9), file, 1.9), 1) << "nothing is left over from before";
  EXPECT_LT(Error(PlayFrom(file, 3.9), file, 2.4, 1, 2.5), 1);
}

}  // namespace
}  // namespace butai::test
