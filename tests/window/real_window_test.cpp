// A game in a real window, on an X server of its own. Every wait is for something seen, never for a time.
#include <gtest/gtest.h>

#include <chrono>
#include <cmath>
#include <functional>
#include <sstream>

#include "process.hpp"
#include "support/paths.hpp"

namespace butai::test {
namespace {

class RealWindow : public testing::Test {
 protected:
  void Start(std::vector<std::string> variables = {}, bool hasOwnPause = false) {
    variables.push_back(ProgramPath("window_game").string());
    if (hasOwnPause) variables.emplace_back("pause");
    game.emplace(display.Running(variables));
    Await("the first tick", [&] { return tick > 0; });
    display.Xdotool("mousemove 320 180");
  }
  void TearDown() override {
    if (!game) return;
    game->Interrupt();
    EXPECT_EQ(game->Wait(), 0);
  }

  // Reads ticks until `done` holds. The game may be paused, so a tick is not waited for long.
  void Await(const std::string& what, const std::function<bool()>& done) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(90);
    while (!done()) {
      if (std::chrono::steady_clock::now() > deadline) throw std::runtime_error("never saw " + what);
      ReadTick();
    }
  }
  bool ReadTick() {
    const std::optional<std::string> line = game->ReadLine(5);
    if (line) std::istringstream(*line) >> tick >> x >> z >> taps >> state >> pointerX >> pointerY >> enters;
    return line.has_value();
  }
  std::string AwaitTitle(const std::string& part) {
    std::string title;
    Await("the title " + part, [&] {
      title = display.Xdotool("getwindowfocus -f getwindowname");
      while (ReadTick() && title.find("paused") != std::string::npos) {
      }
      return title.find(part) != std::string::npos;
    });
    return title;
  }

  VirtualDisplay display;
  std::optional<Process> game;
  int tick = 0, taps = 0, enters = 0;
  float x = 0, z = 0, pointerX = 0, pointerY = 0;
  std::string state;
};

TEST_F(RealWindow, IsPlayedAndPausedWithTheKeyboard) {
  Start();
  display.Xdotool("keydown w");
  Await("the player go forward", [&] { return state == "Alert"; });
  display.Xdotool("keyup w keydown d key space space space");
  Await("three taps, and the player go right", [&] { return taps == 3 && x < -0.2f; });

  display.Xdotool("keyup d key Escape");
  AwaitTitle("(paused)");
  const int pausedAt = tick;
  display.Xdotool("key space");
  AwaitTitle("(paused)");
  EXPECT_EQ(tick, pausedAt);
  display.Xdotool("key Escape");
  Await("play go on", [&] { return tick > pausedAt + 5; });
  EXPECT_EQ(taps, 3) << "a tap during the pause is not saved up";
}

TEST_F(RealWindow, IsPlayedAndPausedWithAGamepad) {
  const ScratchFolder folder;
  Start({"BUTAI_TEST_PAD=" + folder.Write("pad", "900 -1500 0\n").string()});
  Await("some ticks", [&] { return tick > 20; });
  EXPECT_EQ(z, 0) << "drift moves nothing";
  folder.Write("pad", "0 -32767 1\n");
  Await("the player go forward, and a tap", [&] { return state == "Alert" && taps == 1; });
  folder.Write("pad", "0 0 64\n");
  AwaitTitle("(paused)");
}

TEST_F(RealWindow, LeavesEscToAGameWithAPauseOfItsOwn) {
  Start({}, true);
  display.Xdotool("key Escape");
  Await("the game pause itself", [&] { return state == "Paused"; });
  const int pausedAt = tick;
  Await("ticks go on", [&] { return tick > pausedAt + 5; });
  EXPECT_EQ(display.Xdotool("getwindowfocus -f getwindowname"), "Test game");
  display.Xdotool("key Escape");
  Await("the game go on", [&] { return state != "Paused"; });
}

TEST_F(RealWindow, ThePointerFollowsAResizingAndAltEnterIsNotTheGames) {
  Start();
  display.Xdotool("getwindowfocus -f windowmove 0 0 windowsize 200 300");
  Await("the pointer in a narrow window", [&] {
    display.Xdotool("mousemove 149 75 mousemove 150 75");
    while (ReadTick() && std::abs(pointerY - 0.5f) > 1e-3f && tick % 8 != 0) {
    }
    return std::abs(pointerX - 1 / 3.0f) < 1e-3f && std::abs(pointerY - 0.5f) < 1e-3f;
  });
  display.Xdotool("key Return");
  Await("Enter", [&] { return enters == 1; });
  display.Xdotool("key alt+Return");
  Await("a later tap", [&] {
    display.Xdotool("key space");
    return taps > 0;
  });
  EXPECT_EQ(enters, 1);
}

#ifdef BUTAI_INSPECTOR
TEST_F(RealWindow, TheInspectorSelectsAnEnemyScrubsBackAndResumes) {
  Start();
  Await("a while of waiting", [&] { return tick > 60; });
  const int lastStill = tick;
  display.Xdotool("keydown w");
  Await("the enemy notice", [&] { return state == "Alert"; });
  display.Xdotool("keyup w key F1 key Escape");
  const int newest =
      std::stoi(AwaitTitle("at tick").substr(std::string("Test game (paused) - inspecting at tick").size()));
  display.Xdotool("key period");
  AwaitTitle("at tick " + std::to_string(newest + 1));

  display.Xdotool("click 1");  // the camera looks at the enemy
  AwaitTitle("Enemy 3");
  display.Xdotool("mousemove 60 340 mousedown 1");  // near the start of the timeline
  int sought = newest;
  Await("the timeline scrub", [&] {
    const std::string title = AwaitTitle("Enemy 3 at tick");
    sought = std::stoi(title.substr(title.rfind(' ')));
    return sought < newest;
  });
  ASSERT_LT(sought, lastStill);
  // The click on the floor shows when the timeline has been let go.
  display.Xdotool("mouseup 1");
  Await("a click on the floor", [&] {
    display.Xdotool("mousemove 260 260 click 1");
    return AwaitTitle("inspecting").find("Floor 1") != std::string::npos;
  });
  Await("a search", [&] {
    display.Xdotool("mousemove 100 16 click 1 key --delay 100 BackSpace BackSpace p l Return");
    return AwaitTitle("inspecting").find("Player 2") != std::string::npos;
  });
  const std::string title = AwaitTitle("at tick");
  sought = std::stoi(title.substr(title.rfind(' ')));

  display.Xdotool("key Escape");
  Await("play resume", [&] { return tick != newest + 1; });
  EXPECT_EQ(tick, sought + 1);
  EXPECT_EQ(z, 0);
  EXPECT_NE(state, "Alert");
}
#endif

TEST(NoDisplay, IsAnErrorThatSaysSo) {
  Process game(
      {"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "SDL_VIDEODRIVER", ProgramPath("window_game").string()});
  EXPECT_EQ(game.ReadLine(), "there is no display");
  EXPECT_EQ(game.Wait(), 2);
}

}  // namespace
}  // namespace butai::test
