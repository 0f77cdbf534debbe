// The first fight of quest's winning replay, with its own effects under its own music.
#include <gtest/gtest.h>

#include "audio/clips.hpp"
#include "audio/device.hpp"
#include "play/play.hpp"

namespace butai::test {
namespace {

class QuestSound : public testing::Test {
 protected:
  static constexpr std::size_t kComparedFrames = 6000;

  // The start of the effect by itself, at the pitch that it was given in that tick.
  audio::Clip Alone(const std::string& name, const TracedTick& tick) {
    const auto event =
        std::find_if(tick.sounds.begin(), tick.sounds.end(), [&](const auto& s) { return s.name == name; });
    const audio::Clip* file =
        device.FindClip(platform::ToUtf8(ProgramPath("quest").parent_path() / "assets/quest" / name));
    if (event == tick.sounds.end() || file == nullptr)
      throw std::runtime_error("no " + name + " in tick " + std::to_string(tick.tick));
    audio::Mixer mixer;
    mixer.voices = {{.clip = file,
                     .pitch = static_cast<float>(event->numbers.at("pitch")),
                     .gains = {1, 1},
                     .targetGains = {1, 1}}};
    audio::Clip alone(2 * kComparedFrames);
    mixer.Mix(alone);
    return alone;
  }

  // How much of `effect` the recording holds from that tick on, by least squares. Comparing the steps from one sample
  // to the next keeps the music's low notes out of it.
  [[nodiscard]] double GainAt(std::int64_t tick, const audio::Clip& effect) const {
    const std::size_t first = 2 * kFramesPerTick * static_cast<std::size_t>(tick);
    double shared = 0, whole = 0;
    for (std::size_t at = 2; at < effect.size(); ++at) {
      const double step = effect[at] - effect[at - 2];
      shared += step * (output.at(first + at) - output.at(first + at - 2));
      whole += step * step;
    }
    return shared / whole;
  }

  void ExpectAt(const TracedTick& tick, const std::string& name) {
    const audio::Clip effect = Alone(name, tick);
    const double gain = GainAt(tick.tick, effect);
    EXPECT_GT(gain, 0.4) << name << " in tick " << tick.tick;
    for (const int off : {-2, -1, 1, 2}) {
      EXPECT_LT(GainAt(tick.tick + off, effect), gain / 2) << name << " near tick " << tick.tick;
    }
  }

  audio::Device device{audio::Device::Use::Decoding};
  audio::Clip output;
};

TEST_F(QuestSound, EachSwingAndEachWoundIsHeardInItsOwnTick) {
  const ScratchFolder folder;
  const std::string wav = platform::ToUtf8(folder.Path("win.wav")), lines = platform::ToUtf8(folder.Path("trace"));
  const ToolResult run = RunTool({"--headless", "--replay", platform::ToUtf8(SourcePath("samples/quest/win.replay")),
                                  "--ticks", "600", "--threads", "1", "--record-sound", wav, "--trace", lines},
                                 "quest");
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(run.err, "");
  output = SamplesIn(platform::ReadFile(wav).substr(44));
  const Trace trace = ParseTrace(platform::ReadFile(lines));

  int swings = 0, wounds = 0;
  for (std::size_t tick = 1; tick + 12 < trace.size(); ++tick) {
    for (const TracedObject& now : trace[tick].objects) {
      const TracedObject* before = now.numbers.contains("hp") ? trace[tick - 1].Find(now.id) : nullptr;
      if (before == nullptr) continue;
      if (now.name == "Player" && now.texts.at("clip") == "Swing" && before->texts.at("clip") != "Swing") {
        ExpectAt(trace[tick], "swing.wav");
        ++swings;
      } else if (now.name == "Guard" && now.numbers.at("hp") < before->numbers.at("hp")) {
        ExpectAt(trace[tick], "hit.wav");
        ++wounds;
      }
    }
  }
  EXPECT_GE(swings, 2);
  EXPECT_GE(wounds, 2);
}

}  // namespace
}  // namespace butai::test
