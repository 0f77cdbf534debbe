// Choosing by pad, keys and mouse.
#include "menu_fixture.hpp"
#include "support/misuse.hpp"

namespace butai::ui::test {

TEST(Menu, WrapsAndSkipsDisabledItemsOnEveryDevice) {
  MenuFixture fixture;
  Menu& menu = fixture.Open({"a", "b", "c", "d"});
  menu.GetItem(0).enabled = menu.GetItem(2).enabled = false;
  fixture.Tap(Button::A);
  fixture.Tap(Button::Down);
  fixture.Tap(Key::Enter);
  fixture.Tap(Key::Down);
  fixture.Tap(Button::Start);
  fixture.Hold(fixture.input.pads[3].buttons, Button::Up, 1);
  fixture.Hold(fixture.input.pads[2].buttons, Button::A, 60);
  fixture.Tap(Button::B);
  EXPECT_EQ(fixture.TakeLog(), "b d b d ");
  EXPECT_EQ(fixture.player.ticksWithInput, 0);
}

TEST(Menu, HoldingRepeatsAndStopsAtTheEnd) {
  MenuFixture fixture;
  const Menu& menu = fixture.Open({"a", "b", "c", "d", "e"});
  fixture.input.move = {0.2f, -0.9f};
  std::vector<int> movedAt;
  for (int tick = 0; tick < 120; ++tick) {
    const int before = menu.Selected();
    fixture.Wait(1);
    if (menu.Selected() != before) movedAt.push_back(tick);
  }
  EXPECT_EQ(movedAt, (std::vector{0, 24, 30, 36}));
  EXPECT_EQ(menu.Selected(), 4);
}

TEST(Menu, AStickThatShakesOrWasHeldFromBeforeIsOnePushOrNone) {
  MenuFixture fixture;
  fixture.input.move = {0, -1};
  const Menu& menu = fixture.Open({"a", "b", "c", "d"});
  fixture.Wait(60);
  EXPECT_EQ(menu.Selected(), 0);
  for (const float push : {0.0f, 0.3f, 0.65f, 0.55f, 0.65f, 0.45f, 0.7f}) {
    fixture.input.move = {0, -push};
    fixture.Wait(1);
  }
  EXPECT_EQ(menu.Selected(), 1);
}

TEST(Menu, TheMouseHitsWhatIsDrawnInAnyWindow) {
  for (const Vec2 window : {Vec2(1280, 720), Vec2(800, 600), Vec2(5120, 1440)}) {
    MenuFixture fixture;
    Menu& menu = fixture.Open({"a", "b", "c"}, {.title = "Title", .text = "one\ntwo", .offset = {-200, 900}});
    menu.GetItem(1).enabled = false;
    fixture.PointAt("c", window, {150, 20});
    EXPECT_EQ(menu.Selected(), 2);
    EXPECT_LT(fixture.FindShown("c").value_or(TextStyle{}).offset.y, 340) << "it is kept on the screen";
    for (const char* text : {"c", "b", "Title", "a"}) {
      fixture.PointAt(text, window);
      fixture.Tap(MouseButton::Left);
    }
    fixture.PointAt("a", window, {230, 0});
    fixture.Tap(MouseButton::Left);
    EXPECT_EQ(fixture.TakeLog(), "c a ");
  }
}

TEST(Menu, AMouseThatIsNotMovingLeavesTheSelectionToThePad) {
  MenuFixture fixture;
  const Menu& menu = fixture.Open({"a", "b", "c"});
  fixture.PointAt("b", {1280, 720}, {30, 0});
  fixture.Tap(Button::Down);
  fixture.Wait(5);
  EXPECT_EQ(menu.Selected(), 2);
}

TEST(Menu, ASliderStepsAndIsDraggedPastItsEnds) {
  MenuFixture fixture;
  auto& menu = fixture.Open({"a"});
  menu.AddSlider("Volume", 0.5f,
                 [](Stage& stage, float value) { stage.GetData<std::vector<float>>().push_back(value); });
  const auto& values = fixture.stage.GetData<std::vector<float>>();
  fixture.Tap(Button::Down);
  fixture.Tap(Button::A);
  fixture.Tap(Key::Left);
  fixture.Tap(Button::Left);
  fixture.Hold(fixture.input.buttons, Button::Left, 120);
  EXPECT_EQ(values, (std::vector{0.4f, 0.3f, 0.2f, 0.1f, 0.0f}));

  fixture.PointAt("Volume");
  fixture.Tap(MouseButton::Left);
  EXPECT_EQ(values.size(), 5U) << "a click on its label";
  const RectStyle track = fixture.Drawn().Rects()[2].style;
  fixture.input.pointer = (track.offset + Vec2(track.size.x * 0.2f, 0)) * Vec2(1, -1) / 360.0f;
  fixture.input.mouse.Press(MouseButton::Left);
  fixture.Wait(3);
  EXPECT_EQ(values.back(), 0.7f);
  fixture.PointAt("a", {1280, 720}, {199, 0});
  fixture.input.mouse.Release(MouseButton::Left);
  fixture.Wait(1);
  EXPECT_EQ(menu.Selected(), 1);
  fixture.PointAt("a");
  EXPECT_EQ(values.back(), 1);
  EXPECT_EQ(values.size(), 7U);
  EXPECT_EQ(fixture.TakeLog(), "");
}

TEST(Menu, AChoiceWrapsByPressOrClick) {
  MenuFixture fixture;
  fixture.Open({}).AddChoice("Mode", {"Easy", "Normal", "Hard"}, 9,
                             [](Stage& stage, int chosen) { Logging(std::to_string(chosen))(stage); });
  fixture.Wait(1);
  EXPECT_TRUE(fixture.FindShown("Hard"));
  fixture.Hold(fixture.input.buttons, Button::Right, 60);
  fixture.Tap(Button::A);
  for (const char* arrow : {"<", "<", ">"}) {
    fixture.PointAt(arrow);
    fixture.Tap(MouseButton::Left);
  }
  EXPECT_EQ(fixture.TakeLog(), "0 1 0 2 0 ");
}

TEST(Menu, ALongOneScrollsAndStaysOnTheScreen) {
  MenuFixture fixture;
  std::vector<std::string> labels(40);
  for (int index = 0; index < 40; ++index) labels[index] = std::to_string(index);
  const Menu& menu = fixture.Open(labels, {.title = "Levels"});
  for (int notch = 1; notch < 45; ++notch) {
    fixture.input.wheel = -1;
    fixture.Wait(1);
    ASSERT_EQ(menu.Selected(), std::min(notch, 39));
    ASSERT_TRUE(fixture.FindShown(labels[menu.Selected()]));
  }
  EXPECT_LT(fixture.Drawn().Rects()[0].style.size.y, 720);
  EXPECT_FALSE(fixture.FindShown("0"));
  fixture.PointAt("33");
  fixture.Tap(MouseButton::Left);
  EXPECT_EQ(fixture.TakeLog(), "33 ");
}

TEST(Menu, UsesTheThemesFontAndShrinksWhatWouldNotFit) {
  MenuFixture fixture;
  fixture.stage.GetData<Theme>().font = "mine.ttf";
  const std::string longLabel = "セーブしないでタイトル画面に戻ってもよろしいですか";  // 25 squares wide
  fixture.Open({"はじめる", longLabel});
  EXPECT_EQ(fixture.FindShown("はじめる").value_or(TextStyle{}).font, "mine.ttf");
  EXPECT_EQ(fixture.FindShown("はじめる").value_or(TextStyle{}).size, Theme{}.textSize);
  EXPECT_LT(fixture.FindShown(longLabel).value_or(TextStyle{}).size * 25, MenuOptions{}.width);
}

TEST(Menu, WithNothingToChooseItIgnoresAnyInput) {
  MenuFixture fixture;
  Menu& menu = fixture.Open({});
  for (int round = 0; round < 2; ++round) {
    for (const Button button : {Button::Down, Button::Right, Button::A, Button::B}) fixture.Tap(button);
    fixture.Tap(MouseButton::Left);
    EXPECT_EQ(menu.Selected(), -1);
    EXPECT_EQ(fixture.Drawn().Rects().size(), 1U);
    menu.Add("a", Logging("a")).enabled = false;
  }
  EXPECT_EQ(fixture.TakeLog(), "");
  EXPECT_MISUSE(menu.Select(2), "no item 2");
  EXPECT_MISUSE(menu.AddChoice("Mode", {}, 0, {}), "at least one choice");
  EXPECT_MISUSE(menu.AddSlider("Volume", 0, {}, 0), "needs a step");
}

}  // namespace butai::ui::test
