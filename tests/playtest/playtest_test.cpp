// Playtests of a game with planted faults, run as a user would.
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "host/replay.hpp"
#include "tools/tool.hpp"

namespace butai::test::planted {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

// The long searches would take an unoptimised or sanitized build many minutes.
#ifdef NDEBUG
constexpr bool kIsFast = true;
#else
constexpr bool kIsFast = false;
#endif

struct Outcome : ToolResult {
  nlohmann::json summary;

  [[nodiscard]] Names Kinds() const {
    Names kinds;
    for (const nlohmann::json& finding : summary.at("findings")) kinds.push_back(finding.at("kind"));
    return kinds;
  }
  [[nodiscard]] const nlohmann::json& First() const { return summary.at("findings").at(0); }
  [[nodiscard]] std::string Message() const { return First().at("message"); }
};

Outcome RunMaze(const Names& flags) {
  Outcome outcome{RunTool(flags, "playtest_maze"), {}};
  if (outcome.status != 2) outcome.summary = nlohmann::json::parse(outcome.out, nullptr, false);
  return outcome;
}

class Playtest : public testing::Test {
 protected:
  Outcome Play(const Names& faults, int ticks, Names flags = {}) {
    flags.insert(flags.end(), {"--playtest", "--ticks", std::to_string(ticks), "--findings", Folder()});
    for (const std::string& fault : faults) flags.insert(flags.end(), {"--plant", fault});
    return RunMaze(flags);
  }
  [[nodiscard]] std::string Folder() const { return platform::ToUtf8(scratch.Path("見つけた もの")); }
  [[nodiscard]] std::string Read(const std::string& name) const { return platform::ReadFile(Folder() + "/" + name); }

  ScratchFolder scratch;
};

class PlantedFaults : public Playtest, public testing::WithParamInterface<int> {};

TEST_P(PlantedFaults, AreEachFoundOnceAndTheirReplaysReproduceThem) {
  if (!kIsFast) GTEST_SKIP();
  const Names kinds{"exception", "crash", "check", "not_finite", "fell", "in_wall", "stuck", "flapping", "diverged"};
  const Names objects{"Chest", "Plate", "Hero", "Hero", "Hero", "Hero", "Sleeper", "Guard", "Hero"};
  const Outcome outcome = Play(kinds, 400'000, {"--seed", std::to_string(GetParam()), "--threads", "1"});
  EXPECT_EQ(outcome.status, 1);
  ASSERT_EQ(outcome.Kinds(), kinds) << outcome.err;
  EXPECT_EQ(outcome.summary.at("ticks"), 400'000);
  for (std::size_t at = 0; at < kinds.size(); ++at) {
    const nlohmann::json& finding = outcome.summary.at("findings").at(at);
    SCOPED_TRACE(finding.dump());
    EXPECT_EQ(finding.at("object"), objects[at]);
    // The longest way that any of them needs is 25 s.
    EXPECT_LT(finding.at("tick"), 2400);
    EXPECT_LT(finding.at("inputs"), 60);
    const std::string file = finding.at("replay");
    EXPECT_EQ(host::ParseReplay(platform::ReadFile(file), file).Ticks(), finding.at("tick"));
    const Outcome again = RunMaze({"--playtest", "--replay", file});
    EXPECT_EQ(again.status, 1);
    EXPECT_EQ(std::ranges::count(again.Kinds(), kinds[at]), 1) << again.err;
  }
}

TEST_P(PlantedFaults, AreNotFoundWhereThereAreNone) {
  if (!kIsFast) GTEST_SKIP();
  const Outcome outcome = Play({}, 400'000, {"--seed", std::to_string(GetParam()), "--threads", "1"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.summary.at("states"), nlohmann::json::parse(R"({"reached":4,"total":5})"));
}

INSTANTIATE_TEST_SUITE_P(Seeds, PlantedFaults, testing::Range(1, 6));

TEST_F(Playtest, FindsThePlayerAndTheWayWithNoHelp) {
  if (!kIsFast) GTEST_SKIP();
  for (const char* scheme : {"stick", "keys"}) {
    const Outcome outcome = Play({"draw"}, 200'000, {"--steer", scheme, "--no-map"});
    ASSERT_EQ(outcome.Kinds(), Names{"exception"}) << scheme;
    EXPECT_NE(outcome.Message().find("OnDraw of Chest"), std::string::npos);
  }
}

TEST_F(Playtest, GivesTheSameFindingsAndReplaysWithAnyWorkersAndMemory) {
  const auto play = [&](const Names& flags) {
    const Outcome outcome = Play({"not_finite"}, kIsFast ? 40'000 : 15'000, flags);
    EXPECT_EQ(outcome.Kinds(), Names{"not_finite"});
    return outcome.out + Read("not_finite-1.replay");
  };
  const std::string expected = play({"--scene", "maze", "--threads", "1"});
  EXPECT_TRUE(play({"--scene", "maze", "--threads", "3", "--history", "1"}) == expected);
}

TEST_F(Playtest, CountsTheNodesOfATreeAsStatesAndFindsItFlapping) {
  const Outcome calm = Play({"tree"}, 2000);
  EXPECT_EQ(calm.Kinds(), Names{});
  EXPECT_EQ(
      calm.summary.at("states").at("total").get<int>() - Play({}, 2000).summary.at("states").at("total").get<int>(), 5);
  const Outcome flapping = Play({"tree", "dither"}, 2000);
  ASSERT_EQ(flapping.Kinds(), Names{"flapping"});
  EXPECT_NE(flapping.Message().find("because \"keen\" is"), std::string::npos) << flapping.Message();
  EXPECT_NE(Read("report.html").find("never/Sing<br>"), std::string::npos);
}

TEST_F(Playtest, AnExceptionInDescribeIsAFindingToo) {
  const Outcome outcome = Play({"describe"}, kIsFast ? 20'000 : 4000, {"--scene", "maze"});
  ASSERT_EQ(outcome.Kinds(), Names{"exception"}) << outcome.err;
  EXPECT_NE(outcome.Message().find("no words for it"), std::string::npos);
}

TEST_F(Playtest, APitIsAFindingUnlessItIsAllowed) {
  if (!kIsFast) GTEST_SKIP();
  const Outcome outcome = Play({"pit"}, 60'000, {"--steer", "stick"});
  ASSERT_EQ(outcome.Kinds(), Names{"fell"});
  EXPECT_NE(outcome.Message().find("Hero #132 fell out of the level at (1"), std::string::npos) << outcome.Message();
  // Only the replay can tell which object the player is.
  EXPECT_EQ(RunMaze({"--playtest", "--replay", outcome.First().at("replay")}).Kinds(), Names{"fell"});
}

TEST_F(Playtest, EnemiesThatWaitOnALedgeAboveACrowdAreInAQueue) {
  if (!kIsFast) GTEST_SKIP();
  const std::string script = platform::ToUtf8(scratch.Path("drop.txt"));
  const std::string replay = platform::ToUtf8(scratch.Path("drop.replay"));
  const std::string trace = platform::ToUtf8(scratch.Path("drop.jsonl"));
  platform::WriteFile(script, "0 move -1 0\n280 move 0 0\n540 move 0 -1\n595 move 0 0\n");
  const Names flags{"--headless", "--scene", "bridge",   "--enemies", "60",      "--ticks", "2000",
                    "--input",    script,    "--record", replay,      "--trace", trace};
  ASSERT_EQ(RunTool(flags, "horde").status, 0);
  ASSERT_NE(platform::ReadFile(trace).rfind(R"("nav":"Stuck")"), std::string::npos);
  const ToolResult result = RunTool({"--playtest", "--replay", replay}, "horde");
  EXPECT_EQ(result.status, 0) << result.out;
}

TEST_F(Playtest, GetsToWhatComesOnlyWithTime) {
  if (!kIsFast) GTEST_SKIP();
  const Outcome outcome = Play({"late"}, 100'000, {"--scene", "<i>secret</i>"});
  ASSERT_EQ(outcome.Kinds(), Names{"check"});
  EXPECT_EQ(outcome.First().at("tick"), 2700);
}

TEST_F(Playtest, SaysHowTheGameDiedAndPlaysOn) {
  if (!kIsFast) GTEST_SKIP();
  for (const auto& [fault, words] : {std::pair{"overflow", "crashed in OnCollisionEnter of Plate"},
                                     {"exit", "called exit in OnCollisionEnter of Plate"},
                                     {"hang", "stopped responding in OnCollisionEnter of Well"}}) {
    const Outcome outcome = Play({fault}, 400'000, {"--hang-seconds", "1"});
    ASSERT_EQ(outcome.Kinds(), Names{"crash"}) << fault;
    EXPECT_NE(outcome.Message().find(words), std::string::npos) << outcome.Message();
    EXPECT_EQ(outcome.summary.at("ticks"), 400'000);
  }
}

TEST_F(Playtest, ACrashThatComesEverywhereEndsNothing) {
  const int ticks = kIsFast ? 30'000 : 1500;
  for (const char* fault : {"key_crash", "timed_crash"}) {
    const Outcome outcome = Play({fault}, ticks, {"--scene", "maze"});
    ASSERT_EQ(outcome.Kinds(), Names{"crash"}) << fault;
    EXPECT_EQ(outcome.summary.at("ticks"), ticks);
    EXPECT_LE(outcome.First().at("inputs"), 1);
    EXPECT_NE(outcome.Message().find("aborted"), std::string::npos);
    EXPECT_NE(RunMaze({"--headless", "--replay", outcome.First().at("replay")}).status, 0);
  }
}

TEST_F(Playtest, ReadsASaveOnlyIfAskedAndNeverWritesOne) {
  const std::string save = platform::ToUtf8(scratch.Path("game.save"));
  const std::string script = platform::ToUtf8(scratch.Path("start.txt"));
  platform::WriteFile(script, "5 tap Down\n10 tap A\n");
  ASSERT_EQ(RunMaze({"--headless", "--ticks", "20", "--input", script, "--save", save}).status, 0);
  const std::string before = platform::ReadFile(save);
  const Outcome outcome = Play({"veteran"}, 300, {"--save", save});
  ASSERT_EQ(outcome.Kinds(), Names{"check"});
  EXPECT_EQ(outcome.First().at("tick"), 0);
  EXPECT_EQ(platform::ReadFile(save), before);
  // The replay holds the save, and outside a playtest a failed check is a warning.
  const Outcome replayed = RunMaze({"--headless", "--replay", outcome.First().at("replay")});
  EXPECT_EQ(replayed.status, 0);
  EXPECT_NE(replayed.err.find("warning: a check failed at tick 0: nobody has played <before>"), std::string::npos);

  const std::string report = Read("report.html");
  EXPECT_NE(report.find("nobody has played &#60;before&#62;"), std::string::npos);
  EXPECT_NE(report.find("&#60;i&#62;secret"), std::string::npos);
  EXPECT_EQ(report.find("<i>"), std::string::npos);
}

TEST_F(Playtest, MovesEarlierFindingsAsideAndLeavesOtherFiles) {
  fs::create_directories(platform::ToPath(Folder()));
  for (const char* name : {"fell-1.replay", "report.html", "my-1.replay"})
    platform::WriteFile(Folder() + "/" + name, name);
  EXPECT_NE(Play({}, 10).err.find("The earlier findings are now in"), std::string::npos);
  EXPECT_EQ(Read("earlier/fell-1.replay"), "fell-1.replay");
  EXPECT_EQ(Read("earlier/report.html"), "report.html");
  EXPECT_EQ(Read("my-1.replay"), "my-1.replay");
  EXPECT_EQ(Play({}, 10).err.find("earlier"), std::string::npos);
}

TEST_F(Playtest, RefusesBadUseBeforeItPlays) {
  const std::string file = platform::ToUtf8(scratch.Path("file"));
  platform::WriteFile(file, "text");
  for (const auto& [flags, words] : std::vector<std::pair<Names, std::string>>{
           {{"--playtest"}, "needs --ticks"},
           {{"--findings", "x"}, "needs --playtest"},
           {{"--playtest", "--ticks", "9", "--trace", "x"}, "--trace can't go with --playtest"},
           {{"--playtest", "--ticks", "999999999", "--findings", file + "/under"}, "can't be made"},
           {{"--playtest", "--replay", file}, "not a Butai replay"},
           {{"--playtest", "--ticks", "9", "--findings", Folder(), "--scene", "mase"}, "there is no scene"},
           {{"--playtest", "--ticks", "9", "--findings", Folder(), "--plant", "start_crash"}, "can't begin"}}) {
    const Outcome outcome = RunMaze(flags);
    EXPECT_EQ(outcome.status, 2) << words;
    EXPECT_NE(outcome.err.find(words), std::string::npos) << outcome.err;
  }
}

TEST_F(Playtest, AGamesOwnFlagOfThatNameWins) {
  const ToolResult result = RunTool({"--own", "--playtest", "--headless", "--ticks", "1"}, "playtest_maze");
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_TRUE(result.out.starts_with("the game's own flag\n{\"ticks\":1,\"scene\":\"title\"")) << result.out;
}

#ifndef _WIN32
TEST_F(Playtest, CtrlCKeepsWhatWasFound) {
  const std::string program = platform::ToUtf8(ProgramPath("playtest_maze"));
  const std::string out = platform::ToUtf8(scratch.Path("out"));
  const std::string err = platform::ToUtf8(scratch.Path("err"));
  // It is stopped once its progress shows a finding.
  const std::string command = "(until grep -qs 'findings 1' '" + err + "'; do sleep 0.2; done; kill -INT $$) & exec '" +
                              program + "' --playtest --ticks 999999999 --threads 1 --plant not_finite --scene maze " +
                              "--findings '" + Folder() + "' >'" + out + "' 2>'" + err + "'";
  const int waited = std::system(command.c_str());
  EXPECT_TRUE(WIFEXITED(waited) && WEXITSTATUS(waited) == 1) << ReadPrinted(err);
  EXPECT_LT(nlohmann::json::parse(ReadPrinted(out)).at("ticks"), 999'999'999);
  EXPECT_EQ(RunMaze({"--playtest", "--replay", Folder() + "/not_finite-1.replay"}).Kinds(), Names{"not_finite"});
  EXPECT_NE(Read("report.html").find("is infinite"), std::string::npos);
}
#endif

}  // namespace
}  // namespace butai::test::planted
