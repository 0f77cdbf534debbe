// Opening, closing and pausing.
#include "draw/sound_frame.hpp"
#include "menu_rig.hpp"
#include "sound/sound_system.hpp"

namespace butai::ui::test {

void OpenSettings(Stage& stage) {
  auto& menu = stage.AddGameObject<Menu>(MenuOptions{.title = "Settings"});
  menu.Add("Reset", Noting("reset"));
  menu.AddBack("Back", Noting("back"));
}

void OpenPause(Stage& stage) {
  auto& menu = stage.AddGameObject<Menu>(MenuOptions{.title = "Paused", .pauses = true});
  menu.AddBack("Resume");
  menu.Add("Options", OpenSettings);
  menu.Add("Leave", [](Stage& s) { s.ChangeScene("title", {}); });
}

struct PauseRig : MenuRig {
  PauseRig() {
    stage.AddScene("title", [](Stage& /*stage*/) {});
    AddPauseButton(stage, OpenPause);
    Wait(1);
  }
  // As a window reports it.
  void TapEscape() {
    input.keys.Press(Key::Escape);
    input.buttons.Press(Button::Start);
    Wait(2);
    input.keys.Release(Key::Escape);
    input.buttons.Release(Button::Start);
    Wait(1);
  }
};

TEST(PauseMenu, NoWayOfClosingItReachesTheGame) {
  PauseRig rig;
  const std::function<void()> ways[] = {[&] { rig.Tap(Button::A); },
                                        [&] { rig.Tap(Button::B); },
                                        [&] { rig.Tap(Button::Start); },
                                        [&] { rig.Hold(rig.input.keys, Key::Space, 9); },
                                        [&] { rig.TapEscape(); },
                                        [&] { rig.Tap(MouseButton::Right); },
                                        [&] {
                                          rig.PointAt("Resume");
                                          rig.Tap(MouseButton::Left);
                                        }};
  for (const auto& close : ways) {
    const double time = rig.stage.Time();
    rig.Tap(Button::Start);
    rig.Wait(5);
    ASSERT_TRUE(rig.FindShown("Paused"));
    EXPECT_EQ(rig.stage.Time(), time);
    close();
    rig.Wait(5);
    ASSERT_FALSE(rig.FindShown("Paused"));
    EXPECT_GT(rig.stage.Time(), time);
    EXPECT_EQ(rig.player.ticksWithInput, 0);
  }
  rig.Tap(Button::A);
  EXPECT_EQ(rig.player.ticksWithInput, 3);
}

TEST(PauseMenu, AKeyHeldInReadinessWorksAtOnce) {
  PauseRig rig;
  rig.TapEscape();
  rig.input.keys.Press(Key::LeftShift);
  rig.Wait(3);
  rig.TapEscape();
  EXPECT_TRUE(rig.stage.GetInput().keys.IsHeld(Key::LeftShift));
}

TEST(PauseMenu, EscapeLeavesOneMenuAndStartLeavesAll) {
  PauseRig rig;
  rig.TapEscape();
  rig.Tap(Button::Down);
  rig.Tap(Button::A);
  EXPECT_TRUE(rig.FindShown("Settings"));
  EXPECT_FALSE(rig.FindShown("Paused"));
  rig.TapEscape();
  EXPECT_TRUE(rig.FindShown("Paused"));
  EXPECT_TRUE(rig.stage.IsPaused());
  rig.Tap(Button::A);
  rig.Tap(Button::Start);
  EXPECT_TRUE(rig.Drawn().Texts().empty());
  EXPECT_FALSE(rig.stage.IsPaused());
  EXPECT_EQ(rig.TakeDiary(), "back back ");
}

TEST(PauseMenu, StaysPausedWhenOneMenuReplacesAnother) {
  PauseRig rig;
  rig.Open({}, {.pauses = true}).Add("Next", OpenPause).closes = true;
  rig.Wait(1);
  rig.Tap(Button::A);
  EXPECT_TRUE(rig.stage.IsPaused());
  rig.Tap(Button::B);
  EXPECT_FALSE(rig.stage.IsPaused());
}

TEST(PauseMenu, TakesNoInputDuringAFadeOut) {
  PauseRig rig;
  rig.Tap(Button::Start);
  rig.Tap(Button::Up);
  rig.Tap(Button::A);
  rig.Tap(Button::B);
  EXPECT_TRUE(rig.stage.IsPaused());
  rig.Wait(24);
  EXPECT_EQ(rig.stage.SceneName(), "title");
  EXPECT_FALSE(rig.stage.IsPaused());
}

TEST(PauseMenu, ACopyOfTheStageWorksItsOwnMenus) {
  PauseRig rig;
  for (const Button button : {Button::Start, Button::Down, Button::A}) rig.Tap(button);
  Snapshot snapshot;
  rig.stage.TakeSnapshot(snapshot);
  MenuRig copy;
  copy.stage.RestoreSnapshot(snapshot);
  copy.Tap(Button::A);
  EXPECT_EQ(copy.TakeDiary(), "reset ");
  EXPECT_EQ(rig.TakeDiary(), "");
}

TEST(PauseMenu, SoundsOnceForEachThingThatHappens) {
  PauseRig rig;
  rig.stage.GetData<Theme>() = {.moveSound = "move", .chooseSound = "choose", .backSound = "back"};
  std::string heard;
  for (const Button button : {Button::Start, Button::Down, Button::Left, Button::A, Button::X, Button::B}) {
    rig.Hold(rig.input.buttons, button, 0);
    detail::SoundFrame sounds;
    detail::FillSoundFrame(rig.stage, sounds);
    for (const detail::SoundSource& cue : sounds.cues) heard += cue.sound.Text();
    heard += ',';
  }
  EXPECT_EQ(heard, ",move,,choose,,back,");
}

TEST(PauseMenu, UnderAnyInputThePauseAndTheMenusGoTogether) {
  PauseRig rig;
  Random random(3);
  const auto flip = [&](auto& switches, auto name) {
    if (random.Chance(0.1f)) switches.Press(name);
    if (random.Chance(0.4f)) switches.Release(name);
  };
  rig.stage.AddScene("field", [](Stage& stage) { AddPauseButton(stage, OpenPause); });
  int pausedTicks = 0;
  for (int tick = 0; tick < 3000; ++tick) {
    for (const Button button : {Button::A, Button::B, Button::Start, Button::Down}) flip(rig.input.buttons, button);
    flip(rig.input.keys, Key::Escape);
    flip(rig.input.mouse, MouseButton::Left);
    if (random.Chance(0.1f)) rig.input.pointer = random.InCircle() * 0.5f;
    rig.Wait(1);
    if (rig.stage.SceneName() == "title") rig.stage.ChangeScene("field");
    const std::size_t menus = rig.stage.Objects<Menu>().size();
    ASSERT_LE(menus, 2U) << tick;
    ASSERT_EQ(rig.stage.IsPaused(), menus > 0) << tick;
    pausedTicks += menus > 0 ? 1 : 0;
  }
  EXPECT_GT(pausedTicks, 500);
  EXPECT_LT(pausedTicks, 2500);
}

TEST(Menu, ADelayOutlastsAHammeredButton) {
  MenuRig rig;
  rig.Open({"a"}, {.delay = 0.5f});
  for (int tap = 0; tap < 9; ++tap) rig.Tap(Button::A);
  EXPECT_EQ(rig.TakeDiary(), "");
  rig.Wait(3);
  rig.Tap(Button::A);
  EXPECT_EQ(rig.TakeDiary(), "a ");
}

TEST(Menu, AnItemMayAddItemsToItsOwnMenu) {
  MenuRig rig;
  const Handle<Menu> menu = rig.Open({});
  rig.stage.Get(menu).Add("More", [menu, word = std::string(40, 'x')](Stage& stage) {
    for (int count = 0; count < 50; ++count) stage.Get(menu).Add(word, Noting("new"));
  });
  rig.Wait(1);
  for (const Button button : {Button::A, Button::Up, Button::A}) rig.Tap(button);
  EXPECT_EQ(rig.TakeDiary(), "new ");
}

}  // namespace butai::ui::test
