#include <set>

#include "keep.hpp"
#include "play/play.hpp"
#include "quest/autopilot/pilot.hpp"

namespace quest::test {
namespace {

using butai::test::RunTool;

TEST(QuestReplay, PlaysFromTheTitleToAWin) {
  const butai::test::ScratchFolder folder;
  const std::string trace = platform::ToUtf8(folder.Path("trace"));
  const std::string replay = platform::ToUtf8(butai::test::SourcePath("samples/quest/win.replay"));
  const auto run = RunTool(
      {"--headless", "--replay", replay, "--threads", "1", "--trace", trace, "--trace-every", "100000"}, "quest");
  ASSERT_EQ(run.status, 0) << run.err << "If the simulation was meant to change, run scripts/record-win quest.";
  EXPECT_EQ(butai::test::ParseSummary(run.out).scene, "result");
  EXPECT_GT(butai::test::ParseSummary(run.out).ticks, 60 * 60);
  EXPECT_EQ(butai::test::ParseTrace(platform::ReadFile(trace)).front().Get("Menu").texts.at("selected").substr(0, 5),
            "Start");
}

// A replay holds its own copy of the levels, so it would go on passing after they had changed.
TEST(QuestReplay, HoldsThePresentLevels) {
  const std::string replay = platform::ReadFile(platform::ToUtf8(butai::test::SourcePath("samples/quest/win.replay")));
  for (const char* name : {"level1.map", "level2.map", "level3.map"}) {
    EXPECT_NE(replay.find(ReadLevel(name, {})), std::string::npos)
        << name << " has changed: run scripts/record-win quest.";
  }
}

TEST(QuestAutopilot, ClearsTheFirstLevelUnderAnotherSeed) {
  Keep keep({}, "level1", 77);
  Pilot pilot(keep.stage);
  while (keep.stage.SceneName() == "level1" && keep.stage.TickCount() < 8000) {
    pilot.Decide().ApplyTo(keep.input);
    keep.stage.Step(keep.input);
  }
  EXPECT_EQ(keep.stage.SceneName(), "level2");
}

class QuestArt : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(butai::test::ProgramPath("quest_art"))) GTEST_SKIP() << "This build has no art.";
  }
  const std::filesystem::path built = butai::test::ProgramPath("quest").parent_path() / "assets" / "quest";
};

TEST_F(QuestArt, IsTheSameEachTime) {
  const butai::test::ScratchFolder folder;
  ASSERT_EQ(RunTool({platform::ToUtf8(folder.Path("art"))}, "quest_art").status, 0);
  int files = 0;
  for (const auto& file : std::filesystem::directory_iterator(folder.Path("art"))) {
    EXPECT_TRUE(platform::ReadFile(platform::ToUtf8(file.path())) ==
                platform::ReadFile(platform::ToUtf8(built / file.path().filename())))
        << file;
    ++files;
  }
  EXPECT_GT(files, 50);
}

TEST_F(QuestArt, HasEveryFileThatTheGameNames) {
  std::set<std::string> names;
  for (const auto& file : std::filesystem::directory_iterator(butai::test::SourcePath("samples/quest"))) {
    if (file.path().extension() != ".cpp") continue;
    const std::string source = platform::ReadFile(platform::ToUtf8(file.path()));
    for (const char* ending : {".glb\"", ".png\"", ".wav\""}) {
      for (std::size_t end = source.find(ending); end != std::string::npos; end = source.find(ending, end + 1)) {
        const std::size_t start = source.rfind('"', end) + 1;
        names.insert(source.substr(start, end + 4 - start));
      }
    }
  }
  EXPECT_GT(names.size(), 50u);
  for (const std::string& name : names) EXPECT_TRUE(std::filesystem::exists(built / name)) << name;
}

}  // namespace
}  // namespace quest::test
