// Opening, closing and pausing.
#include "draw/sound_frame.hpp"
#include "menu_fixture.hpp"
#include "sound/sound_system.hpp"

namespace butai::ui::test {

void OpenSettings(Stage& stage) {
  auto& menu = stage.AddGameObject<Menu>(MenuOptions{.title = "Settings"});
  menu.Add("Reset", Logging("reset"));
  menu.AddBack("Back", Logging("back"));
}

void OpenPause(Stage& stage) {
  auto& menu = stage.AddGameObject<Menu>(MenuOptions{.title = "Paused", .pauses = true});
  menu.AddBack("Resume");
  menu.Add("Options", OpenSettings);
  menu.Add("Leave", [](Stage& s) { s.ChangeScene("title", {}); });
}

struct PauseFixture : MenuFixture {
  PauseFixture() {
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
  PauseFixture fixture;
  const std::function<void()> ways[] = {[&] { fixture.Tap(Button::A); },
                                        [&] { fixture.Tap(Button::B); },
                                        [&] { fixture.Tap(Button::Start); },
                                        [&] { fixture.Hold(fixture.input.keys, Key::Space, 9); },
                                        [&] { fixture.TapEscape(); },
                                        [&] { fixture.Tap(MouseButton::Right); },
                                        [&] {
                                          fixture.PointAt("Resume");
                                          fixture.Tap(MouseButton::Left);
                                        }};
  for (const auto& close : ways) {
    const double time = fixture.stage.Time();
    fixture.Tap(Button::Start);
    fixture.Wait(5);
    ASSERT_TRUE(fixture.FindShown("Paused"));
    EXPECT_EQ(fixture.stage.Time(), time);
    close();
    fixture.Wait(5);
    ASSERT_FALSE(fixture.FindShown("Paused"));
    EXPECT_GT(fixture.stage.Time(), time);
    EXPECT_EQ(fixture.player.ticksWithInput, 0);
  }
  fixture.Tap(Button::A);
  EXPECT_EQ(fixture.player.ticksWithInput, 3);
}

TEST(PauseMenu, AKeyHeldBeforeClosingWorksAtOnce) {
  PauseFixture fixture;
  fixture.TapEscape();
  fixture.input.keys.Press(Key::LeftShift);
  fixture.Wait(3);
  fixture.TapEscape();
  EXPECT_TRUE(fixture.stage.GetInput().keys.IsHeld(Key::LeftShift));
}

TEST(PauseMenu, EscapeLeavesOneMenuAndStartLeavesAll) {
  PauseFixture fixture;
  fixture.TapEscape();
  fixture.Tap(Button::Down);
  fixture.Tap(Button::A);
  EXPECT_TRUE(fixture.FindShown("Settings"));
  EXPECT_FALSE(fixture.FindShown("Paused"));
  fixture.TapEscape();
  EXPECT_TRUE(fixture.FindShown("Paused"));
  EXPECT_TRUE(fixture.stage.IsPaused());
  fixture.Tap(Button::A);
  fixture.Tap(Button::Start);
  EXPECT_TRUE(fixture.Drawn().Texts().empty());
  EXPECT_FALSE(fixture.stage.IsPaused());
  EXPECT_EQ(fixture.TakeLog(), "back back ");
}

TEST(PauseMenu, StaysPausedWhenOneMenuReplacesAnother) {
  PauseFixture fixture;
  fixture.Open({}, {.pauses = true}).Add("Next", OpenPause).closes = true;
  fixture.Wait(1);
  fixture.Tap(Button::A);
  EXPECT_TRUE(fixture.stage.IsPaused());
  fixture.Tap(Button::B);
  EXPECT_FALSE(fixture.stage.IsPaused());
}

TEST(PauseMenu, TakesNoInputDuringAFadeOut) {
  PauseFixture fixture;
  fixture.Tap(Button::Start);
  fixture.Tap(Button::Up);
  fixture.Tap(Button::A);
  fixture.Tap(Button::B);
  EXPECT_TRUE(fixture.stage.IsPaused());
  fixture.Wait(24);
  EXPECT_EQ(fixture.stage.SceneName(), "title");
  EXPECT_FALSE(fixture.stage.IsPaused());
}

TEST(PauseMenu, ACopyOfTheStageWorksItsOwnMenus) {
  PauseFixture fixture;
  for (const Button button : {Button::Start, Button::Down, Button::A}) fixture.Tap(button);
  Snapshot snapshot;
  fixture.stage.TakeSnapshot(snapshot);
  MenuFixture copy;
  copy.stage.RestoreSnapshot(snapshot);
  copy.Tap(Button::A);
  EXPECT_EQ(copy.TakeLog(), "reset ");
  EXPECT_EQ(fixture.TakeLog(), "");
}

TEST(PauseMenu, SoundsOnceForEachThingThatHappens) {
  PauseFixture fixture;
  fixture.stage.GetData<Theme>() = {.moveSound = "move", .chooseSound = "choose", .backSound = "back"};
  std::string heard;
  for (const Button button : {Button::Start, Button::Down, Button::Left, Button::A, Button::X, Button::B}) {
    fixture.Hold(fixture.input.buttons, button, 0);
    detail::SoundFrame sounds;
    detail::FillSoundFrame(fixture.stage, sounds);
    for (const detail::SoundSource& cue : sounds.cues) heard += cue.sound.Text();
    heard += ',';
  }
  EXPECT_EQ(heard, ",move,,choose,,back,");
}

TEST(PauseMenu, UnderAnyInputThePauseAndTheMenusGoTogether) {
  PauseFixture fixture;
  Random random(3);
  const auto flip = [&](auto& switches, auto name) {
    if (random.Chance(0.1f)) switches.Press(name);
    if (random.Chance(0.4f)) switches.Release(name);
  };
  fixture.stage.AddScene("field", [](Stage& stage) { AddPauseButton(stage, OpenPause); });
  int pausedTicks = 0;
  for (int tick = 0; tick < 3000; ++tick) {
    for (const Button button : {Button::A, Button::B, Button::Start, Button::Down}) flip(fixture.input.buttons, button);
    flip(fixture.input.keys, Key::Escape);
    flip(fixture.input.mouse, MouseButton::Left);
    if (random.Chance(0.1f)) fixture.input.pointer = random.InCircle() * 0.5f;
    fixture.Wait(1);
    if (fixture.stage.SceneName() == "title") fixture.stage.ChangeScene("field");
    const std::size_t menus = fixture.stage.Objects<Menu>().size();
    ASSERT_LE(menus, 2U) << tick;
    ASSERT_EQ(fixture.stage.IsPaused(), menus > 0) << tick;
    pausedTicks += menus > 0 ? 1 : 0;
  }
  EXPECT_GT(pausedTicks, 500);
  EXPECT_LT(pausedTicks, 2500);
}

TEST(Menu, ADelayOutlastsAMashedButton) {
  MenuFixture fixture;
  fixture.Open({"a"}, {.delay = 0.5f});
  for (int tap = 0; tap < 9; ++tap) fixture.Tap(Button::A);
  EXPECT_EQ(fixture.TakeLog(), "");
  fixture.Wait(3);
  fixture.Tap(Button::A);
  EXPECT_EQ(fixture.TakeLog(), "a ");
}

TEST(Menu, AnItemMayAddItemsToItsOwnMenu) {
  MenuFixture fixture;
  const Handle<Menu> menu = fixture.Open({});
  fixture.stage.Get(menu).Add("More", [menu, word = std::string(40, 'x')](Stage& stage) {
    for (int count = 0; count < 50; ++count) stage.Get(menu).Add(word, Logging("new"));
  });
  fixture.Wait(1);
  for (const Button button : {Button::A, Button::Up, Button::A}) fixture.Tap(button);
  EXPECT_EQ(fixture.TakeLog(), "new ");
}

TEST(MenuStack, AMenuWhoseParentIsDisabledOrHiddenDoesNotBlockTheOneBehind) {
  for (const bool hides : {false, true}) {
    MenuFixture fixture;
    fixture.Open({"Behind"});
    GameObject& holder = fixture.stage.AddGameObject();
    fixture.Open({"Front"}).SetParent(holder);
    hides ? holder.SetVisible(false) : holder.SetEnabled(false);
    fixture.Wait(2);
    fixture.Tap(Button::A);
    EXPECT_EQ(fixture.stage.GetData<CallLog>().text, "Behind ");
  }
}

}  // namespace butai::ui::test
