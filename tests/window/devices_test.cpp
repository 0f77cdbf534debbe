#include "window/devices.hpp"

#include <gtest/gtest.h>

#include <vector>

#include "butai/stage.hpp"
#include "host/host.hpp"
#include "platform/log.hpp"
#include "support/rewinding_game.hpp"
#include "window/hud.hpp"

namespace butai::window {
namespace {

struct Recorder : test::RewindingGame {
  void Step(const Input& input) override {
    RewindingGame::Step(input);
    presses += input.buttons.WasPressed(Button::A) ? '#' : '.';
  }

  std::string presses;
};

class Playing : public testing::Test {
 protected:
  void SetKey(SDL_Scancode key, bool down) {
    SDL_Event event{.type = down ? SDL_KEYDOWN : SDL_KEYUP};
    event.key.repeat = 0;
    event.key.keysym.scancode = key;
    devices.Handle(event);
  }
  void Tap(SDL_Scancode key) {
    SetKey(key, true);
    SetKey(key, false);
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
  SDL_Joystick* PlugIn(Uint16 make = 1) {
    SDL_VirtualJoystickDesc pad{};
    pad.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
    pad.type = SDL_JOYSTICK_TYPE_GAMECONTROLLER;
    pad.naxes = 6;
    pad.nbuttons = 15;
    pad.vendor_id = pad.product_id = make;
    const int index = SDL_JoystickAttachVirtualEx(&pad);
    Pump();
    return SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
  }
  void Unplug(int index = SDL_NumJoysticks() - 1) {
    SDL_JoystickDetachVirtual(index);
    Pump();
  }
  void Hold(SDL_Joystick* pad, Sint16 x, Sint16 y, bool a) {
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, x);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, y);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, a);
    Pump();
  }
  // A letter a tick: Tapped, Pressed, Released, Held, or a dot.
  std::string Watch(Button button, int ticks) {
    std::string seen;
    for (int i = 0; i < ticks; ++i) {
      const auto buttons = devices.TakeInput().buttons;
      const bool pressed = buttons.WasPressed(button), released = buttons.WasReleased(button);
      seen += pressed ? (released ? 'T' : 'P') : released ? 'R' : buttons.IsHeld(button) ? 'H' : '.';
    }
    return seen;
  }

  Devices devices;
  Recorder game;
  host::Host host{game};
};

TEST_F(Playing, PadButtonsGoByPlaceAndAnUnknownPadGetsAWarning) {
  EXPECT_FALSE(SDL_GetHintBoolean(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, SDL_TRUE));
  platform::LogListener log;
  PlugIn();
  EXPECT_EQ(log.Take().size(), 0U);
  Unplug();
  const SDL_VirtualJoystickDesc wheel{
      .version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION, .type = SDL_JOYSTICK_TYPE_WHEEL, .naxes = 1, .name = "Odd pad"};
  SDL_JoystickAttachVirtualEx(&wheel);
  Pump();
  const std::vector<std::string> warnings = log.Take();
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_NE(warnings[0].find("\"Odd pad\" is not used"), std::string::npos) << warnings[0];
  Unplug();
}

TEST_F(Playing, KeysFollowTheControlTableAndDiagonalsAreNoFaster) {
  const std::pair<SDL_Scancode, Vec4> sticks[] = {
      {SDL_SCANCODE_W, {0, 1, 0, 0}},     {SDL_SCANCODE_S, {0, -1, 0, 0}},   {SDL_SCANCODE_A, {-1, 0, 0, 0}},
      {SDL_SCANCODE_D, {1, 0, 0, 0}},     {SDL_SCANCODE_UP, {0, 0, 0, 1}},   {SDL_SCANCODE_DOWN, {0, 0, 0, -1}},
      {SDL_SCANCODE_LEFT, {0, 0, -1, 0}}, {SDL_SCANCODE_RIGHT, {0, 0, 1, 0}}};
  for (const auto& [key, moveAndLook] : sticks) {
    Tap(key);
    const Input input = devices.TakeInput();
    EXPECT_EQ(Vec4(input.move, input.look), moveAndLook) << key;
    EXPECT_EQ(devices.TakeInput(), Input{.source = InputSource::Keyboard}) << key;
  }
  const std::pair<SDL_Scancode, Button> buttons[] = {{SDL_SCANCODE_SPACE, Button::A},
                                                     {SDL_SCANCODE_Q, Button::B},
                                                     {SDL_SCANCODE_J, Button::X},
                                                     {SDL_SCANCODE_PAGEUP, Button::Up},
                                                     {SDL_SCANCODE_PAGEDOWN, Button::Down}};
  for (const auto& [key, button] : buttons) {
    Tap(key);
    EXPECT_EQ(Watch(button, 2), "T.") << key;
  }
  SetKey(SDL_SCANCODE_W, true);
  SetKey(SDL_SCANCODE_D, true);
  SetKey(SDL_SCANCODE_LSHIFT, true);
  EXPECT_NEAR(Length(devices.TakeInput().move), 1, 1e-6f);
  EXPECT_TRUE(devices.TakeInput().keys.IsHeld(Key::LeftShift));
}

TEST_F(Playing, EachTapInsideOneFrameCountsOnce) {
  for (int i = 0; i < 3; ++i) Tap(SDL_SCANCODE_SPACE);
  EXPECT_EQ(Watch(Button::A, 5), "TTT..");
  for (int i = 0; i < 1000; ++i) Tap(SDL_SCANCODE_SPACE);
  EXPECT_EQ(Watch(Button::A, 12), "TTTTTTTTT...") << "a flood is cut short, and ends released";
}

TEST_F(Playing, AButtonIsHeldWhileAnyDeviceHoldsIt) {
  SetKey(SDL_SCANCODE_J, true);
  Mouse(SDL_BUTTON_LEFT, true);
  SetKey(SDL_SCANCODE_J, false);
  EXPECT_EQ(Watch(Button::X, 3), "PHH");
  Mouse(SDL_BUTTON_LEFT, false);
  EXPECT_EQ(Watch(Button::X, 2), "R.");
}

TEST_F(Playing, TheMouseDragsOnlyWithTheRightButtonAndEachMoveCountsOnce) {
  SDL_Event motion{.type = SDL_MOUSEMOTION}, wheel{.type = SDL_MOUSEWHEEL};
  motion.motion = {SDL_MOUSEMOTION, 0, 0, 0, 0, 1024, 0, 256, 128};
  wheel.wheel.y = 2;
  devices.windowSize = {1024, 512};
  devices.Handle(motion);
  Mouse(SDL_BUTTON_RIGHT, true);
  devices.Handle(motion);
  devices.Handle(wheel);
  const Input input = devices.TakeInput();
  EXPECT_EQ(Vec4(input.drag, input.pointer), Vec4(0.5f, -0.25f, 2, 1));
  EXPECT_EQ(input.wheel, 2);
  EXPECT_EQ(devices.TakeInput().drag, Vec2{});
}

TEST_F(Playing, UnpluggingAPadReleasesItOnceAndTheNextPadWorks) {
  Hold(PlugIn(), 0, -32767, true);
  EXPECT_EQ(Watch(Button::A, 2), "PH");
  EXPECT_EQ(devices.TakeInput().move, Vec2(0, 1));
  EXPECT_TRUE(devices.UsingPad());
  Unplug();
  EXPECT_EQ(Watch(Button::A, 3), "R..");
  EXPECT_EQ(devices.TakeInput(), Input{.source = InputSource::Keyboard});
  EXPECT_FALSE(devices.UsingPad());

  SDL_Joystick* next = PlugIn();
  Hold(next, 0, 0, false);
  Hold(next, 32767, 32767, true);
  EXPECT_EQ(Watch(Button::A, 2), "PH");
  EXPECT_LT(Distance(devices.TakeInput().move, Normalize(Vec2{1, -1})), 1e-6f);
  SDL_JoystickSetVirtualAxis(next, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 32767);
  Pump();
  EXPECT_EQ(Watch(Button::RightTrigger, 2), "PH");
  Unplug();
}

TEST_F(Playing, EachOfFourPadsKeepsItsPlace) {
  // For each place, the make of the pad that is there, or a dash.
  const auto places = [&] {
    const Input input = devices.TakeInput();
    std::string makes;
    for (int player = 0; player < kMaxPlayers; ++player) {
      makes += input.pads[player].connected
                   ? std::to_string(SDL_GameControllerGetProduct(SDL_GameControllerFromPlayerIndex(player)))
                   : "-";
    }
    return makes;
  };
  PlugIn(1);
  PlugIn(2);
  Hold(PlugIn(3), 32767, 0, true);
  const Input third = devices.TakeInput();
  EXPECT_TRUE(third.pads[2].buttons.WasPressed(Button::A));
  EXPECT_EQ(third.pads[2].move, Vec2(1, 0));
  EXPECT_EQ(third.OfPlayer(0), Pad{.connected = true}) << "only the first pad is player 0's";
  EXPECT_EQ(places(), "123-");

  Unplug(0);
  Unplug(0);
  EXPECT_EQ(places(), "--3-");
  EXPECT_EQ(devices.TakeInput().pads[2].move, Vec2(1, 0));
  PlugIn(2);
  EXPECT_EQ(places(), "-23-") << "a pad comes back to its own place";
  for (const int make : {4, 5, 6}) PlugIn(static_cast<Uint16>(make));
  EXPECT_EQ(places(), "4235");
  Unplug(0);
  EXPECT_TRUE(devices.TakeInput().pads[2].buttons.WasReleased(Button::A));
  EXPECT_EQ(places(), "4265") << "the fifth was waiting";
  while (SDL_NumJoysticks() > 0) Unplug();
}

TEST_F(Playing, AKeyThatPressesAButtonDoesNotDefeatRebinding) {
  Actions player(game.stage);
  const auto jumps = [&] {
    game.stage.Step(devices.TakeInput());
    return player.WasPressed(actions::kJump);
  };
  Tap(SDL_SCANCODE_SPACE);
  EXPECT_TRUE(jumps());
  player.Rebind(actions::kJump, Key::K);
  Tap(SDL_SCANCODE_SPACE);
  EXPECT_FALSE(jumps());
  EXPECT_TRUE(game.stage.GetInput().buttons.WasPressed(Button::A));
  EXPECT_EQ(player.PressedControl(), InputControl(Key::Space));
  EXPECT_EQ(player.Label(actions::kJump), "K");
  Tap(SDL_SCANCODE_K);
  EXPECT_TRUE(jumps());
  Hold(PlugIn(), 0, 0, true);
  EXPECT_TRUE(jumps());
  EXPECT_EQ(player.Label(actions::kJump), "A");
  Unplug();
}

TEST_F(Playing, EscIsTheGamesOrTheWindowsAndNeverSticks) {
  devices.gameHandlesPause = true;
  SetKey(SDL_SCANCODE_ESCAPE, true);
  EXPECT_EQ(Watch(Button::Start, 2), "PH");
  EXPECT_FALSE(devices.TakePause());
  devices.gameHandlesPause = false;
  SetKey(SDL_SCANCODE_ESCAPE, false);
  EXPECT_EQ(Watch(Button::Start, 2), "R.");
  Tap(SDL_SCANCODE_ESCAPE);
  EXPECT_EQ(Watch(Button::Start, 2), "..");
  EXPECT_TRUE(devices.TakePause());
}

TEST_F(Playing, LosingFocusReleasesEverythingOnce) {
  Hold(PlugIn(), 32767, 0, true);
  SetKey(SDL_SCANCODE_W, true);
  SetKey(SDL_SCANCODE_Q, true);
  EXPECT_EQ(Watch(Button::B, 1), "P");
  Focus(false);
  SetKey(SDL_SCANCODE_Q, false);
  EXPECT_EQ(Watch(Button::B, 3), "R..");
  Input wanted{.source = InputSource::Gamepad};
  wanted.pads[0].connected = true;
  EXPECT_EQ(devices.TakeInput(), wanted);
  Focus(true);
  wanted.move = wanted.pads[0].move = {1, 0};
  EXPECT_EQ(devices.TakeInput(), wanted);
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
    host::FrameClock clock;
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

TEST_F(Playing, OneScriptGivesTheSameHashesAtAnyFrameRateWithAStall) {
  struct Scripted : test::RewindingGame {
    void Step(const Input& /*devices*/) override {
      const auto phase = static_cast<float>(stage.TickCount()) / 9;
      stage.Step({.move = {Sin(phase), 1}, .look = {Cos(phase), 0}});
      hashes.push_back(stage.Hash());
    }
    std::vector<std::uint64_t> hashes;
  };
  std::vector<std::uint64_t> first;
  for (const int rate : {10, 60, 144}) {
    Scripted scripted;
    scripted.lastTick = 120;
    AddFloor(scripted.stage, {50, 50});
    GameObject& player = scripted.stage.AddGameObject();
    player.AddComponent(PlayerControl());
    scripted.stage.AddGameObject<OrbitCamera>(player);
    host::Host paced(scripted);
    DrawList list;
    for (int frame = 0; !scripted.IsOver(); ++frame) {
      const std::int64_t before = scripted.stage.TickCount();
      paced.Frame(frame == 5 ? 2 : 1.0 / rate, devices);
      ASSERT_LE(scripted.stage.TickCount() - before, 9);
      scripted.stage.Draw(list, paced.Blend());
    }
    if (first.empty()) first = scripted.hashes;
    EXPECT_EQ(scripted.hashes.size(), 120u);
    EXPECT_EQ(scripted.hashes, first);
  }
}

TEST_F(Playing, ATapWaitsThroughFramesWithNoTickAndTheGameEndsOnItsLastTick) {
  game.lastTick = 4;
  Tap(SDL_SCANCODE_SPACE);
  host.Frame(1.0 / 144, devices);
  EXPECT_EQ(game.presses, "");
  for (int i = 0; i < 5; ++i) host.Frame(2, devices);
  EXPECT_EQ(game.presses, "#...");
}

TEST_F(Playing, PausesStepsAndSlowsDown) {
  SetKey(SDL_SCANCODE_Q, true);
  EXPECT_EQ(Watch(Button::B, 1), "P");
  Tap(SDL_SCANCODE_ESCAPE);
  Tap(SDL_SCANCODE_SPACE);
  SetKey(SDL_SCANCODE_Q, false);
  host.Frame(0.1, devices);
  EXPECT_EQ(game.presses, "");
  host.time.stepOnce = true;
  host.Frame(0.1, devices);
  host.Frame(0.1, devices);
  EXPECT_EQ(game.presses, ".");
  EXPECT_TRUE(game.stage.GetInput().buttons.WasReleased(Button::B)) << "a release outlasts a pause";

  Tap(SDL_SCANCODE_ESCAPE);
  host.time.speed = 0.25f;
  for (int i = 0; i < 42; ++i) host.Frame(1.0 / 60, devices);
  EXPECT_EQ(game.stage.TickCount(), 11);
  EXPECT_NEAR(host.Blend(), 0.5f, 1e-4f);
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
  EXPECT_EQ(shown({.paused = true, .showHelp = false}), "PausedReloaded");
  for (int i = 0; i < 200; ++i) hud.Advance(0.02);
  for (const char* part : {"WASD", "F1", "Reloaded"})
    EXPECT_EQ(shown({.usingPad = true}).find(part), std::string::npos);
}

}  // namespace
}  // namespace butai::window
