// Every scene of every sample under random input, run in each way that must not change a result.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdio>
#include <sstream>

#include "assets/gltf_writer.hpp"
#include "butai/math/random.hpp"
#include "play/play.hpp"

namespace butai::test::determinism {
namespace {

constexpr int kTicks = 600;
// Enough enemies for the passes to be shared between threads, and few enough ticks for a debug build.
constexpr int kHordeTicks = 150;
constexpr const char* kHordeEnemies = "600";

constexpr int kQuestTicks = 200;  // For each scene, of siege too.

// The samples that call Run; the others are plain programs.
std::vector<std::string> GameSamples() {
  std::vector<std::string> games;
  for (const auto& folder : std::filesystem::directory_iterator(SourcePath("samples"))) {
    const auto build = platform::TryReadFile(platform::ToUtf8(folder.path() / "CMakeLists.txt")).value_or("");
    if (build.find("butai::butai") != std::string::npos || build.find("butai::app") != std::string::npos) {
      games.push_back(platform::ToUtf8(folder.path().filename()));
    }
  }
  std::sort(games.begin(), games.end());
  return games;
}

// ./ship finds the games in the same way. One that is missed would lose its tests and its zip without a word.
TEST(GameSamples, AreThoseOfTheGallery) {
  std::istringstream gallery(platform::ReadFile(platform::ToUtf8(SourcePath("samples/gallery.txt"))));
  std::vector<std::string> listed;
  for (std::string line; std::getline(gallery, line);)
    if (!line.starts_with('#')) listed.push_back(line.substr(0, line.find('|')));
  std::sort(listed.begin(), listed.end());
  EXPECT_EQ(GameSamples(), listed);
}

std::string RandomScript() {
  Random random(2026);
  const auto axis = [&](int low) { return " " + std::to_string(random.Int(low, 10)) + "e-1"; };
  std::string script;
  for (int tick = 1; tick < kTicks; tick += random.Int(1, 12)) {
    script += std::to_string(tick);
    const int change = random.Int(0, 9);
    if (change < 5) {
      // Mostly forward, where the enemies are.
      script += " move" + axis(-10);
      script += axis(-2);
    } else if (change == 5) {
      script += " look" + (random.Int(0, 2) == 0 ? axis(-10) : " 0") + " 0";
    } else {
      script += std::string(" tap ") + "ABXX"[change - 6];
    }
    script += '\n';
  }
  return script;
}

class Determinism : public testing::TestWithParam<std::string> {
 protected:
  static std::vector<std::string> Scenes() {
    const std::string help = RunTool({"--help"}, GetParam()).out;
    const std::string label = "The scene to start in:";
    const std::size_t start = help.find(label) + label.size();
    std::string names = help.substr(start, help.find('\n', start) - start);
    std::erase(names, ',');
    std::vector<std::string> scenes;
    std::istringstream words(names);
    for (std::string scene; words >> scene;) scenes.push_back(scene);
    EXPECT_FALSE(scenes.empty()) << help;
    return scenes;
  }

  static std::string FinalHash(std::vector<std::string> flags) {
    flags.emplace_back("--headless");
    const ToolResult result = RunTool(flags, GetParam());
    EXPECT_EQ(result.status, 0) << result.err;
    return ParseSummary(result.out).hash;
  }

  std::string Record(const std::string& scene) {
    const bool isHorde = GetParam() == "horde";
    std::vector<std::string> flags{"--scene", scene, "--seed", "5", "--threads", "1", "--record", replay};
    const int ticks = isHorde ? kHordeTicks : GetParam() == "quest" || GetParam() == "siege" ? kQuestTicks : kTicks;
    flags.insert(flags.end(), {"--no-save", "--ticks", std::to_string(ticks), "--input", script});
    if (isHorde) flags.insert(flags.end(), {"--enemies", kHordeEnemies});
    // The viewer frames its model, and not every build makes the default one.
    if (GetParam() == "viewer") flags.insert(flags.end(), {"--model", Arm().Save(folder)});
    return FinalHash(flags);
  }

  ScratchFolder folder;
  std::string script = platform::ToUtf8(folder.Write("input.txt", RandomScript()));
  std::string replay = platform::ToUtf8(folder.Path("run.replay"));
};

// A replay checks the hash of every tick, so each of these runs agrees with the first all the way.
TEST_P(Determinism, HoldsAcrossThreadsReplaysAndSnapshots) {
  for (const std::string& scene : Scenes()) {
    const std::string hash = Record(scene);
    EXPECT_EQ(FinalHash({"--replay", replay, "--threads", "2"}), hash) << scene;
    EXPECT_EQ(FinalHash({"--replay", replay, "--threads", "1", "--check-snapshots"}), hash) << scene;
  }
}

TEST_P(Determinism, GivesTheGoldenHashInEveryBuild) {
  const std::string goldens = platform::ReadFile(platform::ToUtf8(SourcePath("tests/samples/goldens.txt")));
  for (const std::string& scene : Scenes()) {
    const std::string line = GetParam() + " " + scene + " " + Record(scene) + "\n";
    std::printf("golden: %s", line.c_str());  // for scripts/update-goldens
    EXPECT_NE(goldens.find(line), std::string::npos)
        << "If the simulation was meant to change, run scripts/update-goldens. If only some builds fail, it is not "
           "deterministic: see docs/replays.md.";
  }
}

TEST_P(Determinism, AndAShortPlaytestFindsNothing) {
#ifdef NDEBUG
  const std::string ticks = GetParam() == "horde" ? "6000" : "20000";
#else
  const std::string ticks = "400";
#endif
  const std::string findings = platform::ToUtf8(folder.Path("findings"));
  for (const std::string& scene : Scenes()) {
    std::vector<std::string> flags{"--playtest", "--ticks", ticks, "--scene", scene, "--findings", findings};
    flags.insert(flags.end(), {"--threads", "1", "--hang-seconds", "120"});
    if (GetParam() == "horde") flags.insert(flags.end(), {"--enemies", "60"});
    if (GetParam() == "viewer") flags.insert(flags.end(), {"--model", Arm().Save(folder)});
    const ToolResult result = RunTool(flags, GetParam());
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_TRUE(result.out.starts_with("{\"ticks\":" + ticks + ",\"findings\":[]")) << result.out;
  }
}

#ifdef NDEBUG
TEST(QuestPlaytest, GetsFromTheTitleToMostOfTheGuardsStates) {
  const ScratchFolder folder;
  const std::string findings = platform::ToUtf8(folder.Path("findings"));
  ASSERT_EQ(RunTool({"--playtest", "--ticks", "60000", "--findings", findings, "--threads", "1"}, "quest").status, 0);
  const std::string report = platform::ReadFile(findings + "/report.html");
  EXPECT_NE(report.find("<figcaption>level1: "), std::string::npos);
  // The report lists the states that were never reached, by their paths.
  EXPECT_NE(report.find("<th>Guard</th>"), std::string::npos);
  int missed = 0;
  for (const std::string state : {"Wait", "Walk", "Call", "Chase", "Listen", "Follow", "LookRound", "GoBack", "Dead"})
    missed += report.find(state + "<br>") != std::string::npos ? 1 : 0;
  EXPECT_LE(missed, 2);
}
#endif

INSTANTIATE_TEST_SUITE_P(Sample, Determinism, testing::ValuesIn(GameSamples()),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace butai::test::determinism
