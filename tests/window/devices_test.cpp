#include "window/devices.hpp"

#include <gtest/gtest.h>

#include <vector>

#include "window/hud.hpp"
#include "window/playback.hpp"

namespace butai::window {
namespace {

struct Recorder : Game {
  void Step(const Controls& controls) override { ticks.push_back(controls); }
  [[nodiscard]] bool IsOver() const override { return ticks.size() >= limit; }
  [[nodiscard]] double TickSeconds() const override { return 1.0 / 60; }
  void Draw(DrawList& /*list*/, float /*blend*/) override {}

  std::vector<Controls> ticks;
  std::size_t limit = 100000;
};

class Playing : public testing::Test {
 protected:
  void Key(SDL_Scancode key, bool down) {
    SDL_Event event{.type = down ? SDL_KEYDOWN : SDL_KEYUP};
    event.key.repeat = 0;
    event.key.keysym.scancode = key;
    devices.Handle(event);
  }
  void Tap(SDL_Scancode key) {
    Key(key, true);
    Key(key, false);
  }
  void Mouse(Uint8 button, bool down) {
    SDL_Event event{.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP};
    event.button.button = button;
    devices.Handle(event);
  }
  void Focus(bool gained) {
    SDL_Event event{.type = SDL_WINDOWEVENT};
    event.window.event = gained ? SDL_WINDOWEVENT_FOCUS_GAINED : SDL_WINDOWEVENT_FOCUS_LOST;
    devices.Handle(event);
  }
  void Pump() {
    for (SDL_Event event; SDL_PollEvent(&event);) devices.Handle(event);
  }
  SDL_Joystick* PlugIn() {
    const int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0);
    Pump();
    return SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
  }
  void Unplug() {
    SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1);
    Pump();
  }
  void Hold(SDL_Joystick* pad, Sint16 x, Sint16 y, bool a) {
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, x);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, y);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, a);
    Pump();
  }
  std::string TakeButton(bool Controls::* button, int ticks) {
    std::string held;
    for (int i = 0; i < ticks; ++i) held += devices.Take().*button ? '#' : '.';
    return held;
  }

  Devices devices;
  Recorder game;
  Playback playback{game, devices};
};

TEST_F(Playing, KeysFollowTheControlTableAndDiagonalsAreNoFaster) {
  const std::pair<SDL_Scancode, Controls> table[] = {
      {SDL_SCANCODE_W, {.move = {0, 1}}},     {SDL_SCANCODE_S, {.move = {0, -1}}},
      {SDL_SCANCODE_A, {.move = {-1, 0}}},    {SDL_SCANCODE_D, {.move = {1, 0}}},
      {SDL_SCANCODE_UP, {.look = {0, 1}}},    {SDL_SCANCODE_DOWN, {.look = {0, -1}}},
      {SDL_SCANCODE_LEFT, {.look = {-1, 0}}}, {SDL_SCANCODE_RIGHT, {.look = {1, 0}}},
      {SDL_SCANCODE_PAGEUP, {.zoom = 1}},     {SDL_SCANCODE_PAGEDOWN, {.zoom = -1}},
      {SDL_SCANCODE_SPACE, {.a = true}},      {SDL_SCANCODE_Q, {.b = true}},
      {SDL_SCANCODE_J, {.x = true}}};
  for (const auto& [key, controls] : table) {
    Tap(key);
    EXPECT_EQ(devices.Take(), controls) << key;
    EXPECT_EQ(devices.Take(), Controls{}) << key;
  }
  Key(SDL_SCANCODE_W, true);
  Key(SDL_SCANCODE_D, true);
  EXPECT_NEAR(Length(devices.Take().move), 1, 1e-6f);
}

TEST_F(Playing, EachTapInsideOneFrameCountsOnce) {
  for (int i = 0; i < 3; ++i) Tap(SDL_SCANCODE_SPACE);
  EXPECT_EQ(TakeButton(&Controls::a, 8), "#.#.#...");
  for (int i = 0; i < 1000; ++i) Tap(SDL_SCANCODE_SPACE);
  EXPECT_EQ(TakeButton(&Controls::a, 20).substr(12), "#.#.....") << "a flood is cut short, and ends released";
}

TEST_F(Playing, AButtonIsHeldWhileAnyDeviceHoldsIt) {
  Key(SDL_SCANCODE_J, true);
  Mouse(SDL_BUTTON_LEFT, true);
  Key(SDL_SCANCODE_J, false);
  EXPECT_EQ(TakeButton(&Controls::x, 3), "###");
  Mouse(SDL_BUTTON_LEFT, false);
  EXPECT_EQ(TakeButton(&Controls::x, 2), "..");
}

TEST_F(Playing, TheMouseOrbitsOnlyWithTheRightButtonAndEachMoveCountsOnce) {
  SDL_Event motion{.type = SDL_MOUSEMOTION}, wheel{.type = SDL_MOUSEWHEEL};
  motion.motion.xrel = motion.motion.yrel = 100;
  wheel.wheel.y = 2;
  devices.Handle(motion);
  Mouse(SDL_BUTTON_RIGHT, true);
  devices.Handle(motion);
  devices.Handle(wheel);
  EXPECT_EQ(devices.Take(), (Controls{.drag = {0.5f, -0.5f}, .wheel = 2}));
  EXPECT_EQ(devices.Take(), Controls{});
}

TEST_F(Playing, UnpluggingAPadReleasesItOnceAndTheNextPadWorks) {
  Hold(PlugIn(), 0, -32767, true);
  EXPECT_EQ(devices.Take(), (Controls{.move = {0, 1}, .a = true}));
  EXPECT_TRUE(devices.UsingPad());
  Unplug();
  for (int i = 0; i < 3; ++i) EXPECT_EQ(devices.Take(), Controls{});
  EXPECT_FALSE(devices.UsingPad());

  SDL_Joystick* next = PlugIn();
  Hold(next, 0, 0, false);
  Hold(next, 32767, 0, true);
  EXPECT_EQ(devices.Take(), (Controls{.move = {1, 0}, .a = true}));
  Hold(next, 32767, 32767, false);
  EXPECT_NEAR(Length(devices.Take().move), 1, 1e-6f);
  Unplug();
}

TEST_F(Playing, LosingFocusReleasesEverything) {
  Hold(PlugIn(), 32767, 0, true);
  Key(SDL_SCANCODE_W, true);
  Key(SDL_SCANCODE_Q, true);
  EXPECT_TRUE(devices.Take().b);
  Focus(false);
  Key(SDL_SCANCODE_Q, false);
  for (int i = 0; i < 3; ++i) EXPECT_EQ(devices.Take(), Controls{});
  Focus(true);
  EXPECT_EQ(devices.Take(), (Controls{.move = {1, 0}}));
  Unplug();
}

TEST(DeadZone, IsRoundAndKeepsTheDirection) {
  for (int degrees = 0; degrees < 360; degrees += 5) {
    const Vec2 direction{Cos(Radians(static_cast<float>(degrees))), Sin(Radians(static_cast<float>(degrees)))};
    EXPECT_EQ(ApplyDeadZone(direction * 0.19f), Vec2{});
    EXPECT_LT(Distance(ApplyDeadZone(direction * 0.23f), direction * 0.04f), 1e-5f);
    EXPECT_LT(Distance(ApplyDeadZone(direction * 1.4f), direction), 1e-5f);
  }
}

TEST(FrameClock, GivesTheSameTicksAtAnyFrameRateAndDropsAStall) {
  for (const int rate : {10, 60, 144}) {
    FrameClock clock;
    int ticks = 0;
    for (int frame = 1; frame <= 10 * rate; ++frame) {
      ticks += clock.Advance(1.0 / rate, 1.0 / 60);
      ASSERT_NEAR(ticks + double{clock.Blend()}, frame * 60.0 / rate, 1e-3);
    }
    EXPECT_EQ(ticks, 600);
    EXPECT_EQ(clock.Advance(2, 1.0 / 60), 9);
    EXPECT_EQ(clock.Advance(1.0 / 60, 1.0 / 60), 1);
  }
}

TEST_F(Playing, ATapWaitsThroughFramesWithNoTickAndTheGameEndsOnItsLastTick) {
  game.limit = 4;
  Tap(SDL_SCANCODE_SPACE);
  playback.Advance(1.0 / 144);
  EXPECT_TRUE(game.ticks.empty());
  for (int i = 0; i < 5; ++i) playback.Advance(2);
  EXPECT_EQ(game.ticks, (std::vector<Controls>{{.a = true}, {}, {}, {}}));
}

TEST_F(Playing, PausesStepsAndSlowsDown) {
  Tap(SDL_SCANCODE_ESCAPE);
  Tap(SDL_SCANCODE_SPACE);
  playback.Advance(0.1);
  EXPECT_EQ(game.ticks.size(), 0u);
  playback.transport.stepOnce = true;
  playback.Advance(0.1);
  playback.Advance(0.1);
  EXPECT_EQ(game.ticks, std::vector<Controls>(1));

  Tap(SDL_SCANCODE_ESCAPE);
  playback.transport.speed = 0.25f;
  for (int i = 0; i < 42; ++i) playback.Advance(1.0 / 60);
  EXPECT_EQ(game.ticks.size(), 11u);
  EXPECT_NEAR(playback.Blend(), 0.5f, 1e-4f);
}

TEST(Hud, ShowsHelpForTheDeviceInUseTheFrameRateAndNoticesForAWhile) {
  Hud hud("Space: jump");
  const auto shown = [&](const Hud::State& state) {
    DrawList list;
    hud.Draw(list, state);
    hud.DrawNotices(list);
    std::string all;
    for (const DrawList::Text& text : list.Texts()) all += text.text;
    return all;
  };
  hud.Notify("Reloaded");
  for (int i = 0; i < 50; ++i) hud.Advance(0.02);
  for (const char* part : {"WASD", "Space: jump", "50 fps", "Reloaded"})
    EXPECT_NE(shown({}).find(part), std::string::npos);
  for (int i = 0; i < 200; ++i) hud.Advance(0.02);
  for (const char* part : {"WASD", "F1", "Reloaded"})
    EXPECT_EQ(shown({.usingPad = true}).find(part), std::string::npos);
}

}  // namespace
}  // namespace butai::window
