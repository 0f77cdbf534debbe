#include <cmath>
#include <cstdlib>

#include "app/game.hpp"
#include "butai/core/version.hpp"

namespace butai::test {
namespace {

using Running = GameTest;

TEST_F(Running, EndsWithASummary) {
  const ToolResult result = Headless({"--ticks", "30", "--trace", Path("trace")});
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.err, "");
  const Summary summary = ParseSummary(result.out);
  EXPECT_EQ(summary.ticks, 30);
  EXPECT_EQ(summary.scene, "field");
  EXPECT_EQ(summary.objects, 1);
  EXPECT_EQ(summary.hash.size(), 16U);
  EXPECT_EQ(summary.hash, ParseTrace(Read("trace")).back().hash);
  EXPECT_GT(summary.meanMilliseconds, 0);
  EXPECT_GE(summary.p99Milliseconds, summary.meanMilliseconds);
  EXPECT_TRUE(Says(result.out, R"("phase_ms":{"events":)"));
  EXPECT_EQ(ParseSummary(Headless({"--ticks", "0", "--scene", "void"}).out).objects, 0);
}

TEST_F(Running, FollowsTheSeed) {
  const auto hash = [&](const char* seed) { return ParseSummary(Headless({"--ticks", "3", "--seed", seed}).out).hash; };
  EXPECT_EQ(hash("1"), ParseSummary(Headless({"--ticks", "3"}).out).hash);
  EXPECT_NE(hash("1"), hash("18446744073709551615"));
}

TEST_F(Running, HandsAGameItsOwnFlags) {
  const ToolResult result = Headless({"--ticks=1", "--at", "-1,2", "--at=3,4", "--scale", "0.5", "--back", "--level",
                                      Write("面 1.txt", "6"), "--trace", Path("trace")});
  ASSERT_EQ(result.status, 0) << result.err;
  const TracedTick start = ParseTrace(Read("trace"))[0];
  EXPECT_EQ(start.Get("Walker", 0).pos, Vec3(-1, 0, 2));
  EXPECT_EQ(start.Get("Walker", 1).pos, Vec3(3, 0, 4));
  EXPECT_EQ(start.Get("Walker").numbers.at("pace"), -3);
  EXPECT_TRUE(Says(Headless({"--help"}).out, "--at X,Y"));
  EXPECT_TRUE(Says(Headless({"--version"}).out, std::string(kVersion)));
}

TEST_F(Running, RefusesBadUsageAndSaysWhy) {
  const std::string script = Write("script", "1 move 0 1\n2 tpa A\n");
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{}, "--headless needs --ticks"},
      {{"--tics", "5"}, R"(no flag "--tics" (did you mean "--ticks"?))"},
      {{"--ticks"}, "--ticks"},
      {{"--ticks", "-1"}, R"(--ticks must be a whole number from 0 to 2147483647, not "-1")"},
      {{"--ticks", "1.5"}, R"(not "1.5")"},
      {{"--ticks", "1", "--ticks", "2"}, "only once"},
      {{"--trace", "--ticks", "1"}, "--trace needs a value"},
      {{"--ticks", "1", "--threads", "0"}, "--threads must be"},
      {{"--ticks", "1", "--seed", "-1"}, "--seed must be"},
      {{"--ticks", "1", "--trace-every", "2"}, "needs --trace"},
      {{"--ticks", "1", "--scene", "feld"}, R"(no scene "feld"; the game has "field" and "void")"},
      {{"--ticks", "1", "--at", "1"}, "--at must be 2 whole numbers"},
      {{"--ticks", "1", "--at", "1,2,"}, "--at must be 2 whole numbers"},
      {{"--ticks", "1", "--scale", "1e300"}, "--scale must be a number from 0.1 to 4"},
      {{"--ticks", "1", "--input", script}, script + ":2:3: "},
      {{"--ticks", "1", "--input", Path("nothing")}, "no such file"},
      {{"--ticks", "1", "--input", script, "--trace", script}, "the same file"},
      {{"--ticks", "1", "--level", script, "--record", script}, "the game reads this file"},
      {{"--ticks", "1", "--trace", Path("no/trace")}, "no such folder"},
      {{"--ticks", "1", "--screenshot", Path("no/a.png")}, "no such folder"},
      {{"--replay", script, "--seed", "2"}, "--seed can't go with --replay"},
      {{"--replay", script, "--back"}, "--back can't go with --replay"}};
  for (const auto& [flags, phrase] : cases) {
    const ToolResult result = Headless(flags);
    EXPECT_EQ(result.status, 2) << phrase;
    EXPECT_EQ(result.out, "") << phrase;
    EXPECT_TRUE(Says(result.err, phrase));
  }
}

TEST_F(Running, WarnsOfAnEmptyScript) {
  const ToolResult result = Headless({"--ticks", "1", "--input", Write("script", "# nothing\n")});
  EXPECT_EQ(result.status, 0);
  EXPECT_TRUE(Says(result.err, "warning: the script has no lines"));
}

TEST_F(Running, NamesAFlagThatTheGameMayNotHave) {
  RunOptions game = Game();
  game.flags[0].name = "--seed";
  EXPECT_TRUE(Says(RunGame(game, {"--help"}).err, "that no other flag has"));
}

TEST_F(Running, LetsAGameTakeTheNameOfAFlagThatScriptsDoNotDependOn) {
  RunOptions game = Game();
  game.flags[2].name = "--window";
  EXPECT_EQ(RunGame(game, {"--headless", "--ticks", "0", "--window", "0.5", "--trace", Path("trace")}).err, "");
  EXPECT_EQ(ParseTrace(Read("trace")).at(0).Get("Walker").numbers.at("pace"), 0.5);
  EXPECT_FALSE(Says(RunGame(game, {"--help"}).out, "W,H"));
}

TEST_F(Running, LeavesEarlierFilesAloneIfTheLevelIsBad) {
  const ToolResult result = Headless({"--ticks", "1", "--level", Write("level", "x"), "--trace", Write("trace", "old"),
                                      "--record", Write("replay", "old")});
  EXPECT_EQ(result.status, 2);
  EXPECT_EQ(result.err, Path("level") + ":1:1: this is no digit\n");
  EXPECT_EQ(Read("trace") + Read("replay"), "oldold");
  EXPECT_EQ(FileNames().size(), 3U);
}

TEST_F(Running, TracesTheFirstTickEveryNthAndTheLast) {
  const auto ticks = [&](const char* count) {
    Headless({"--ticks", count, "--trace", Path("trace"), "--trace-every", "4"});
    std::vector<std::int64_t> traced;
    for (const TracedTick& tick : ParseTrace(Read("trace"))) traced.push_back(tick.tick);
    return traced;
  };
  EXPECT_EQ(ticks("9"), (std::vector<std::int64_t>{0, 4, 8, 9}));
  EXPECT_EQ(ticks("8"), (std::vector<std::int64_t>{0, 4, 8}));
  EXPECT_EQ(ticks("0"), (std::vector<std::int64_t>{0}));
}

struct Awkward : GameObject {
  void OnCreate() override {
    SetName("\"敵\"\n\\");
    AddComponent(Agent{});
  }
  void Describe(Fields& fields) const override {
    fields.Add("id", 99);
    fields.Add("a\"b", std::numeric_limits<float>::quiet_NaN());
    fields.Add("way", Vec2(1, 0.5f));
    fields.Add("self", Handle<>(*this));
  }
};

TEST_F(Running, KeepsTheTraceValidWhateverAnObjectDescribes) {
  const RunOptions game{.scenes = {{"main", [](Stage& stage) { stage.AddGameObject<Awkward>(); }}}};
  RunGame(game, {"--headless", "--ticks", "0", "--trace", Path("trace")});
  const TracedObject object = ParseTrace(Read("trace")).at(0).Get("\"敵\"\n\\");
  EXPECT_EQ(object.id, 1);
  EXPECT_EQ(object.nav, "Idle");
  EXPECT_EQ(object.numbers.at(object.name + ".id"), 99);
  EXPECT_TRUE(std::isnan(object.numbers.at("a\"b")));
  EXPECT_EQ(object.numbers.at("self"), 1);
  EXPECT_EQ(object.lists.at("way"), (std::vector{1.0, 0.5}));
}

TEST_F(Running, InAWindowFollowsTheScriptAndTracesAsItGoes) {
  const auto session = Open({"--ticks", "2", "--input", Write("script", "2 move 1 0"), "--trace", Path("trace")});
  session->Step({.move = {0, 1}});
  EXPECT_EQ(ParseTrace(Read("trace")).size(), 2U);
  EXPECT_FALSE(session->IsOver());
  session->Step({.move = {0, 1}});
  EXPECT_EQ(ParseTrace(Read("trace")).back().Get("Walker").pos, Vec3(1, 0, 0));
  EXPECT_TRUE(session->IsOver());
}

#ifndef _WIN32
TEST_F(Running, TracesToStandardOutput) {
  const ToolResult result = Headless({"--ticks", "1", "--trace", "/dev/stdout"});
  EXPECT_EQ(ParseTrace(result.out.substr(0, result.out.find(R"({"ticks")"))).size(), 2U);
  EXPECT_EQ(ParseSummary(result.out).ticks, 1);
}
#endif

#ifdef BUTAI_WINDOW
TEST_F(Running, TakesAScreenshotWithoutAWindow) {
  const ToolResult result = Headless({"--ticks", "1", "--screenshot", Path("a.png")});
  ASSERT_EQ(result.status, 0) << result.err;
  EXPECT_EQ(Read("a.png").substr(1, 3), "PNG");
}

#ifdef __linux__
TEST(RunningWithNoDisplay, SaysHowToRunHeadless) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto runWithNoDisplay = [] {
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER"}) unsetenv(name);
    const char* argv[] = {"walk", "--ticks", "1"};
    std::_Exit(butai::Run(3, argv, [](Stage&) {}));
  };
  EXPECT_EXIT(runWithNoDisplay(), testing::ExitedWithCode(2), "no display.*--headless --ticks");
}
#endif
#else
TEST_F(Running, SaysHowToRunABuildThatHasNoWindow) {
  const ToolResult result = RunGame(Game(), {});
  EXPECT_EQ(result.status, 2);
  EXPECT_TRUE(Says(result.err, "--headless --ticks"));
}
#endif

}  // namespace
}  // namespace butai::test
