// What Run does with scenes, their data, the pause and assets.
#include "app/command_line.hpp"
#include "app/game.hpp"
#include "platform/paths.hpp"
#include "text/assets.hpp"

namespace butai::test {
namespace {

struct Journey {
  int doors = 0;
  void Describe(Fields& fields) const { fields.Add("doors", doors); }
};

/// A leads through a fade to the other room, Start pauses, and Back quits.
struct Doorman : GameObject {
  void OnCreate() override { SetUpdatesWhilePaused(true); }
  void OnButtonPressed(Button button) override {
    Stage& stage = GetStage();
    if (button == Button::A) stage.ChangeScene(stage.SceneName() == "hall" ? "cellar" : "hall", {.outSeconds = 0.1f});
    if (button == Button::Start) stage.SetPaused(!stage.IsPaused());
    if (button == Button::Back) stage.Quit();
  }
};

class Travelling : public GameTest {
 protected:
  Travelling() {
    for (const std::string room : {"hall", "cellar"}) {
      game.scenes.push_back({room, [file = Write(room, room + " sign")](Stage& stage) {
                               stage.AddGameObject<Doorman>();
                               stage.AddGameObject<Walker>().sign = stage.ReadFile(file).value_or("none");
                               SaveData(stage).Set("doors", ++stage.GetData<Journey>().doors);
                             }});
    }
  }

  RunOptions game;
};

TEST_F(Travelling, TheTraceShowsScenesDataAndThePauseAndQuitEndsTheRun) {
  const ToolResult result =
      RunGame(game, {"--headless", "--ticks", "99", "--check-snapshots", "--trace", Path("trace"), "--input",
                     Write("script", "2 tap A\n20 tap Start\n22 tap Start\n30 tap Back")});
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_EQ(ParseSummary(result.out).ticks, 30);
  const Trace trace = ParseTrace(Read("trace"));
  EXPECT_EQ(trace.at(2).scene + " " + trace.at(19).scene, "hall cellar");
  EXPECT_TRUE(trace[21].paused && !trace[19].paused && !trace[23].paused);
  EXPECT_EQ(trace[19].data.at("Journey").numbers.at("doors"), 2);
  EXPECT_EQ(trace[19].data.at("Saved").numbers.at("doors"), 2);
}

TEST_F(Travelling, RewindsAndReplaysAcrossScenes) {
  host::Session session(game, app::ReadSettings({"walk", "--no-save", "--record", Path("a.replay")}, game).value());
  std::vector<std::uint64_t> hashes{session.GetStage().Hash()};
  const auto playTo = [&](std::int64_t last, std::uint64_t seed) {
    hashes.resize(session.GetStage().TickCount() + 1);
    while (session.GetStage().TickCount() < last) {
      session.Step(WanderingInput(session.GetStage().TickCount(), seed));
      hashes.push_back(session.GetStage().Hash());
    }
  };
  playTo(200, 1);
  session.Seek(70);
  playTo(200, 2);
  ASSERT_GT(session.GetStage().GetData<Journey>().doors, 5);
  for (const char* room : {"hall", "cellar"}) std::filesystem::remove(platform::ToPath(Path(room)));
  for (std::int64_t tick = 200; tick >= 0; tick -= 3) {
    session.Seek(tick);
    ASSERT_EQ(session.GetStage().Hash(), hashes[tick]) << tick;
  }
  session.Finish();
  const ToolResult result = RunGame(game, {"--headless", "--replay", Path("a.replay")});
  EXPECT_EQ(result.err, "");
  EXPECT_EQ(ParseSummary(result.out).hash, host::HashText(hashes.back()));
}

TEST_F(Travelling, TheSnapshotCheckNamesDataThatDiffers) {
  struct Cheat : GameObject {
    int* counter = nullptr;
    void OnUpdate(float /*dt*/) override { GetStage().GetData<Journey>().doors = ++*counter; }
  };
  int counter = 0;
  game.scenes[0].build = [&](Stage& stage) { stage.AddGameObject<Cheat>().counter = &counter; };
  EXPECT_TRUE(
      Says(RunGame(game, {"--headless", "--ticks", "2", "--check-snapshots"}).err, "data differs in Journey.doors"));
}

// Works in a scratch folder, with a folder of its own among this program's assets.
class FindingAssets : public GameTest {
 protected:
  FindingAssets() { std::filesystem::current_path(platform::ToPath(Path(""))); }
  ~FindingAssets() override {
    text::SetTypedNames({});
    std::error_code ignored;
    std::filesystem::current_path(before, ignored);
    for (const auto& root : {own, shared}) std::filesystem::remove_all(root / folder, ignored);
  }
  void Place(const std::filesystem::path& root, const std::string& name, std::string_view bytes) {
    std::filesystem::create_directories(root / folder);
    platform::WriteFile(platform::ToUtf8(root / platform::ToPath(folder + name)), bytes);
  }

  std::filesystem::path before = std::filesystem::current_path();
  std::filesystem::path shared = platform::ProgramFile().parent_path() / "assets";
  std::filesystem::path own = shared / "app_tests";
  std::string folder = platform::ToUtf8(platform::ToPath(Path("x")).parent_path().filename()) + "/";
};

TEST_F(FindingAssets, LooksBesideTheProgramFirstUnlessTheFileWasTyped) {
  const std::string level = folder + "面.txt";
  EXPECT_TRUE(Says(text::WhyNoAsset(level), "app_tests\", "));
  EXPECT_TRUE(Says(text::WhyNoAsset(level), "assets\", or the working folder"));
  Place(".", "面.txt", "1");
  EXPECT_EQ(text::ReadAsset(level), "1");
  Place(shared, "面.txt", "2");
  EXPECT_EQ(text::ReadAsset(level), "2");
  Place(own, "面.txt", "3");
  EXPECT_EQ(Stage().ReadFile(level), "3");
  EXPECT_EQ(text::ReadAsset(folder.substr(0, folder.size() - 1) + "\\面.txt"), "3");

  Place(own, "tiles", "the game's");
  Place(".", "tiles", "the user's");
  const auto session = Open({"--level", level, "--no-save"});
  EXPECT_EQ(session->GetStage().Get(session->GetStage().Objects<Walker>().at(0)).pace, 1);
  EXPECT_EQ(session->GetStage().ReadFile(folder + "tiles"), "the user's");
}

TEST_F(FindingAssets, ReloadsAnAssetAndReplaysWithoutIt) {
  Place(own, "level.txt", "3");
  const auto session = Open({"--level", folder + "level.txt", "--no-save", "--record", "a.replay"});
  session->Step({.move = {1, 0}});
  const auto file = own / folder / "level.txt";
  Place(own, "level.txt", "5");
  std::filesystem::last_write_time(file, std::filesystem::last_write_time(file) + std::chrono::minutes(1));
  session->ReloadSavedFiles();
  session->ReloadSavedFiles();
  EXPECT_EQ(session->GetStage().Get(session->GetStage().Objects<Walker>().at(0)).pace, 5);
  session->Finish();
  std::filesystem::remove(file);
  const ToolResult result = Headless({"--replay", "a.replay"});
  EXPECT_EQ(result.status, 0) << result.err;
}

}  // namespace
}  // namespace butai::test
