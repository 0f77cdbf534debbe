#include <csignal>
#include <cstdlib>
#include <thread>

#include "app/command_line.hpp"
#include "app/game.hpp"
#include "support/input_error.hpp"

#ifndef _WIN32
#include <unistd.h>
#endif

namespace butai::test {
namespace {

/// Adds a coin to the save in each tick.
struct Miser : GameObject {
  void OnUpdate(float /*dt*/) override {
    SaveData save(*this);
    save.Set("coins", save.GetInt("coins") + 1);
    SetPosition(Vec3(save.GetFloat("coins")));
  }
};

class Saving : public GameTest {
 protected:
  ToolResult Earn(int ticks, std::vector<std::string> flags = {}) {
    flags.insert(flags.end(), {"--headless", "--ticks", std::to_string(ticks), "--save", Path("save")});
    return RunGame(game, flags);
  }
  std::unique_ptr<host::Session> OpenGame(std::vector<std::string> flags) {
    flags.insert(flags.begin(), "miser");
    return std::make_unique<host::Session>(game, app::ReadSettings(flags, game).value());
  }
  double Coins(std::string_view name = "save") {
    return std::get<double>(host::ParseSave(Read(name), "a").values->at("coins"));
  }

  RunOptions game{.scenes = {{"main", [](Stage& stage) { stage.AddGameObject<Miser>(); }}}};
};

TEST_F(Saving, CarriesValuesFromOneRunToTheNext) {
  EXPECT_EQ(Earn(0).status, 0);
  EXPECT_EQ(FileNames().size(), 0U) << "a game that saves nothing makes no file";
  EXPECT_EQ(Earn(3).err, "");
  EXPECT_EQ(Earn(40).status, 0);
  EXPECT_EQ(Coins(), 43);
  EXPECT_EQ(FileNames(), std::vector<std::string>{"save"});
}

TEST_F(Saving, AReplayHoldsWhatWasReadAndNeverWrites) {
  Earn(5);
  const std::string hash = ParseSummary(Earn(2, {"--record", Path("a.replay")}).out).hash;
  const ToolResult result = RunGame(game, {"--headless", "--replay", Path("a.replay"), "--record", Path("b.replay")});
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_EQ(ParseSummary(result.out).hash, hash);
  EXPECT_EQ(Read("b.replay"), Read("a.replay"));
  EXPECT_TRUE(Says(Earn(1, {"--replay", Path("a.replay")}).err, "--save can't go with --replay"));
  EXPECT_EQ(Earn(9, {"--check-snapshots"}).status, 0);
  EXPECT_EQ(Coins(), 7);
}

TEST_F(Saving, SeekingWritesNothingAndPlayingOnDoes) {
  const auto session = OpenGame({"--save", Path("save")});
  for (int tick = 0; tick < 10; ++tick) session->Step({});
  session->Seek(4);
  session->Poll();
  session->Finish();
  EXPECT_EQ(Coins(), 10);
  session->Step({});
  session->Finish();
  EXPECT_EQ(Coins(), 5);
}

TEST_F(Saving, ReachesTheDiskWhileTheGameGoesOnAndWhenItThrows) {
  auto session = OpenGame({"--save", Path("save")});
  session->Step({});
  session->Step({});
  for (int wait = 0; wait < 6000 && !(platform::TryReadFile(Path("save")) && Coins() == 2); ++wait) {
    session->Poll();
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  EXPECT_EQ(Coins(), 2);
  session->Step({});
  session.reset();
  EXPECT_EQ(Coins(), 3);
}

TEST_F(Saving, SetsEachDamagedSaveAside) {
  Earn(5);
  const std::string whole = Read("save");
  for (std::size_t at = 0; at < whole.size(); ++at) {
    std::string flipped = whole;
    flipped[at] = static_cast<char>(flipped[at] ^ (1 << at % 8));
    EXPECT_INPUT_ERROR(host::ParseSave(flipped, "a"), at < host::kSaveMark.size() ? "doesn't begin" : "damaged");
    EXPECT_INPUT_ERROR(host::ParseSave(whole.substr(0, at), "a"), at == 0 ? "empty" : "cut short");
  }

  Write("save", whole.substr(0, 30));
  EXPECT_TRUE(Says(Earn(1, {"--check-snapshots"}).err, "it is left as it is"));
  const ToolResult result = Earn(1);
  EXPECT_EQ(result.status, 0);
  EXPECT_TRUE(Says(result.err, "damaged or cut short; it is kept as \"save.damaged\""));
  EXPECT_EQ(Coins(), 1);
  Write("save", "junk");
  Earn(1);
  EXPECT_EQ(Read("save.damaged"), whole.substr(0, 30));
  EXPECT_EQ(Read("save.damaged2"), "junk");
}

TEST_F(Saving, LeavesALaterSaveAlone) {
  game.save.version = 3;
  Earn(5);
  game.save.version = 2;
  EXPECT_TRUE(Says(Earn(1).err, "of version 3, from a later version of the game"));
  EXPECT_EQ(Coins(), 5);

  host::ByteWriter later{std::string(host::kSaveMark)};
  later.Number(2, 4).Text("who knows");
  host::Checksum checksum;
  checksum.Add(later.bytes);
  Write("save", later.Number(checksum.value, 4).bytes);
  const ToolResult result = Earn(1);
  EXPECT_EQ(result.status, 0);
  EXPECT_TRUE(Says(result.err, "in format 2"));
  EXPECT_EQ(Read("save"), later.bytes);
  EXPECT_EQ(FileNames().size(), 1U);
}

TEST_F(Saving, MigratesAnEarlierSaveOnceAndAgainInItsReplay) {
  Earn(5);
  game.save = {.version = 3,
               .migrate = [](SaveData& save, int from) { save.Set("coins", save.GetInt("coins") * 100 + from); }};
  Earn(0, {"--record", Path("a.replay")});
  EXPECT_EQ(Coins(), 501);
  Earn(1);
  EXPECT_EQ(Coins(), 502);
  EXPECT_EQ(RunGame(game, {"--headless", "--replay", Path("a.replay")}).status, 0);
}

TEST_F(Saving, RefusesAPlaceThatCanHoldNoSave) {
  const auto error = [&](std::vector<std::string> flags) {
    flags.insert(flags.end(), {"--headless", "--ticks", "1"});
    return RunGame(game, flags).err;
  };
  EXPECT_TRUE(Says(error({"--save", Path("no/save")}), "no such folder"));
  EXPECT_TRUE(Says(error({"--save", Path("")}), "a folder"));
  EXPECT_TRUE(Says(error({"--save", Path("a"), "--trace", Path("a")}), "the same file"));
  EXPECT_TRUE(Says(error({"--save", Path("a"), "--no-save"}), "can't go with"));
  game.save.name = "../up";
  EXPECT_TRUE(Says(error({}), "takes for a folder"));
}

TEST(SaveFormat, StillReadsAFileOfTheFirstFormat) {
  const std::string bytes = platform::ReadFile(platform::ToUtf8(SourcePath("fuzz/seeds/save/first.butai")));
  const host::SaveContents save = host::ParseSave(bytes, "a");
  EXPECT_EQ(save.version, 2);
  EXPECT_EQ(*save.values, (detail::SavedValues{{"best", 61.5}, {"butai.controls.0.Jump", "A KeyK"}, {"name", "勇者"}}));
  EXPECT_EQ(host::EncodeSave(save), bytes);
}

#ifndef _WIN32
void BuildWordy(Stage& stage) { SaveData(stage).Set("diary", std::string(100'000, 'x')); }

TEST_F(Saving, AKillInMidSaveLeavesTheOldOneWhole) {
  GTEST_FLAG_SET(death_test_style, "fast");
  Earn(5);
  const std::string old = Read("save");
  game.scenes[0].build = BuildWordy;
  const auto killedWhileSaving = [&] {
    const FileSizeLimit limit(50'000, [](int) { kill(getpid(), SIGKILL); });
    OpenGame({"--save", Path("save"), "--threads", "1"})->Finish();
  };
  EXPECT_EXIT(killedWhileSaving(), testing::KilledBySignal(SIGKILL), "");
  EXPECT_EQ(Read(".butai-0.part").size(), 50'000U) << "it was half written";
  EXPECT_EQ(Read("save"), old);
  EXPECT_EQ(Earn(0).err, "");
  EXPECT_GT(Read("save").size(), 100'000U);
}

TEST_F(Saving, AFullDiskIsReportedOnceAndLosesNothing) {
  Earn(5);
  game.scenes[0].build = BuildWordy;
  const FileSizeLimit limit(50'000, SIG_IGN);
  const ToolResult result = Earn(100);
  EXPECT_EQ(result.status, 2);
  EXPECT_TRUE(Says(result.err, "the game is not saved, because the file can't be written"));
  EXPECT_EQ(std::count(result.err.begin(), result.err.end(), '\n'), 1);
  EXPECT_EQ(ParseSummary(result.out).ticks, 100);
  EXPECT_EQ(Coins(), 5);
  EXPECT_EQ(FileNames().size(), 1U);
}
#endif

#ifdef __linux__
TEST_F(Saving, OnlyAPlayerInAWindowTouchesTheUsersSave) {
  const ScopedVariable home("XDG_DATA_HOME", Path("data"));
  const auto coinsAfterATick = [&](const std::vector<std::string>& flags) {
    const auto session = OpenGame(flags);
    session->Step({});
    session->Finish();
    return SaveData(session->GetStage()).GetInt("coins");
  };
  EXPECT_EQ(coinsAfterATick({}), 1);
  EXPECT_EQ(coinsAfterATick({"--record", Path("a.replay")}), 2);
  EXPECT_EQ(coinsAfterATick({}), 3);
  EXPECT_EQ(coinsAfterATick({"--replay", Path("a.replay")}), 2);
  EXPECT_EQ(coinsAfterATick({"--check-snapshots"}), 4);
  EXPECT_EQ(coinsAfterATick({"--headless", "--ticks", "1"}), 1);
  EXPECT_EQ(coinsAfterATick({"--input", Write("script", "1 tap A")}), 1);
  EXPECT_EQ(coinsAfterATick({"--no-save"}), 1);
  EXPECT_EQ(Coins("data/miser/save.butai"), 3);
  game.save.name = "守銭奴";
  coinsAfterATick({});
  EXPECT_EQ(Coins("data/守銭奴/save.butai"), 1);
}
#endif

}  // namespace
}  // namespace butai::test
