#include "app/game.hpp"
#include "platform/log.hpp"

namespace butai::test {
namespace {

using Rewinding = GameTest;
using Reloading = GameTest;

const Walker& WalkerOf(host::Session& session) {
  return session.GetStage().Get(session.GetStage().Objects<Walker>().at(0));
}

TEST_F(Rewinding, SeeksAndResumesAnywhereAndTheReplayFollows) {
  Write("sign.txt", "first");
  const auto session = Open({"--record", Path("a.replay"), "--level", Write("level.txt", "1")});
  const Stage& stage = session->GetStage();
  std::vector<std::uint64_t> hashes{stage.Hash()};
  Random random(5);
  for (int round = 0; round < 60; ++round) {
    for (int left = random.Int(1, 150); left > 0; --left) {
      Input input = WanderingInput(stage.TickCount(), round);
      if (left == 40) input.buttons.Press(Button::B);
      hashes.resize(stage.TickCount() + 1);
      session->Step(input);
      hashes.push_back(stage.Hash());
    }
    Write("sign.txt", std::to_string(round));
    if (round % 4 == 0) SaveLevel(*session, std::to_string(round % 10));
    hashes.back() = stage.Hash();
    const int newest = static_cast<int>(stage.TickCount());
    for (int seek = 0; seek < 5; ++seek) {
      const int tick = random.Int(std::max(newest - 130, 0), newest);
      session->Seek(tick);
      ASSERT_EQ(stage.TickCount(), tick);
      ASSERT_EQ(stage.Hash(), hashes[tick]);
      ASSERT_EQ(session->NewestTick(), newest);
    }
  }
  session->Seek(-5);
  EXPECT_EQ(stage.Hash(), hashes.front());
  session->Seek(1'000'000);
  EXPECT_EQ(stage.Hash(), hashes.back());
  session->Finish();

  const ToolResult result = Headless({"--replay", Path("a.replay")});
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_EQ(ParseSummary(result.out).hash, host::HashText(hashes.back()));
}

struct Ballast : GameObject {
  std::array<char, 4096> bytes{};
};

// A game at five ticks a second, so that minutes pass quickly.
struct Archive {
  explicit Archive(std::size_t cap) : history(simulation, cap) {
    simulation.GetStage().AddScene("main", [](Stage& stage) { stage.AddGameObject<Walker>(); });
    Play({host::Command::Kind::Start});
  }
  void Play(host::Command command) {
    simulation.Play(command);
    history.Add(played++, std::move(command));
    hashes.push_back(simulation.GetStage().Hash());
  }

  host::Simulation simulation{{.ticksPerSecond = 5}, "main", nullptr};
  host::History history;
  std::size_t played = 0;
  std::vector<std::uint64_t> hashes;
};

TEST(History, KeepsFiveMinutesOfASmallGame) {
  Archive archive(std::size_t{256} << 20);
  for (int tick = 1; tick <= 2000; ++tick) archive.Play({.input = WanderingInput(tick)});
  EXPECT_EQ(archive.history.OldestTick(), 500);
  EXPECT_EQ(archive.history.NewestTick(), 2000);
}

TEST(History, KeepsAMinuteUnderItsCapAsAGameGrows) {
  constexpr std::size_t kCap = std::size_t{6} << 20;
  Archive archive(kCap);
  std::size_t most = 0;
  for (int tick = 1; tick <= 1500; ++tick) {
    for (int added = 0; added < (tick == 400 ? 40 : tick == 900 ? 160 : 0); ++added) {
      archive.simulation.GetStage().AddGameObject<Ballast>();
    }
    archive.Play({.input = WanderingInput(tick)});
    most = std::max(most, archive.history.Bytes());
    ASSERT_LE(archive.history.OldestTick(), std::max(tick - 300, 0)) << tick;
  }
  EXPECT_LE(most, kCap);
  EXPECT_GT(most, kCap / 2);
  archive.history.Seek(archive.played, 1200);
  EXPECT_EQ(archive.simulation.GetStage().Hash(), archive.hashes[1200]);
}

TEST(History, HoldsNothingIfOneSnapshotIsOverTheCap) {
  Archive archive(100);
  for (int tick = 1; tick <= 700; ++tick) archive.Play({});
  EXPECT_EQ(archive.history.Bytes(), 0U);
  EXPECT_EQ(archive.history.OldestTick(), 700);
  EXPECT_EQ(archive.history.Seek(archive.played, 3), archive.played);
}

TEST_F(Reloading, RebuildsTheSceneWhenItsLevelIsSaved) {
  platform::LogListener log;
  const auto session = Open({"--level", Write("level.txt", "1")});
  session->Step({.move = {1, 0}});
  session->ReloadSavedFiles();
  session->ReloadSavedFiles();
  EXPECT_EQ(WalkerOf(*session).Position(), Vec3(1, 0, 0));
  SaveLevel(*session, "7");
  EXPECT_EQ(WalkerOf(*session).pace, 7);
  EXPECT_EQ(WalkerOf(*session).Position(), Vec3(0, 0, 0));
  EXPECT_EQ(session->GetStage().ObjectCount(), 1U);
  EXPECT_TRUE(Says(log.Take().at(0), "Reloaded"));
}

TEST_F(Reloading, WaitsUntilASaveIsComplete) {
  const auto session = Open({"--level", Write("level.txt", "1")});
  Write("level.txt", "");
  session->ReloadSavedFiles();
  EXPECT_EQ(session->ReloadError(), "");
  SaveLevel(*session, "2");
  EXPECT_EQ(WalkerOf(*session).pace, 2);
}

TEST_F(Reloading, ShowsABrokenSaveAndKeepsTheLastGoodLevel) {
  const auto session = Open({"--level", Write("level.txt", "2"), "--record", Path("a.replay")});
  session->Step({.move = {1, 0}});
  const std::uint64_t before = session->GetStage().Hash();
  SaveLevel(*session, "oops");
  EXPECT_TRUE(Says(session->ReloadError(), Path("level.txt") + ":1:1: this is no digit"));
  EXPECT_EQ(session->GetStage().Hash(), before);
  EXPECT_EQ(session->GetStage().ReadFile(Path("level.txt")), "2");
  session->Step({.move = {1, 0}});
  EXPECT_EQ(WalkerOf(*session).Position(), Vec3(4, 0, 0));

  SaveLevel(*session, "3");
  EXPECT_EQ(session->ReloadError(), "");
  EXPECT_EQ(WalkerOf(*session).pace, 3);
  session->Finish();
  const ToolResult result = Headless({"--replay", Path("a.replay")});
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_EQ(ParseSummary(result.out).hash, host::HashText(session->GetStage().Hash()));
}

}  // namespace
}  // namespace butai::test
