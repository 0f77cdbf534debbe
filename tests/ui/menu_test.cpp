// Choosing by pad, keys and mouse.
#include "menu_rig.hpp"
#include "support/misuse.hpp"

namespace butai::ui::test {

TEST(Menu, GoesRoundAndSkipsDisabledItemsOnEveryDevice) {
  MenuRig rig;
  Menu& menu = rig.Open({"a", "b", "c", "d"});
  menu.GetItem(0).enabled = menu.GetItem(2).enabled = false;
  rig.Tap(Button::A);
  rig.Tap(Button::Down);
  rig.Tap(Key::Enter);
  rig.Tap(Key::Down);
  rig.Tap(Button::Start);
  rig.Hold(rig.input.pads[3].buttons, Button::Up, 1);
  rig.Hold(rig.input.pads[2].buttons, Button::A, 60);
  rig.Tap(Button::B);
  EXPECT_EQ(rig.TakeDiary(), "b d b d ");
  EXPECT_EQ(rig.player.ticksWithInput, 0);
}

TEST(Menu, HoldingRepeatsAndStopsAtTheEnd) {
  MenuRig rig;
  const Menu& menu = rig.Open({"a", "b", "c", "d", "e"});
  rig.input.move = {0.2f, -0.9f};
  std::vector<int> movedAt;
  for (int tick = 0; tick < 120; ++tick) {
    const int before = menu.Selected();
    rig.Wait(1);
    if (menu.Selected() != before) movedAt.push_back(tick);
  }
  EXPECT_EQ(movedAt, (std::vector{0, 24, 30, 36}));
  EXPECT_EQ(menu.Selected(), 4);
}

TEST(Menu, AStickThatTremblesOrWasHeldFromBeforeIsOnePushOrNone) {
  MenuRig rig;
  rig.input.move = {0, -1};
  const Menu& menu = rig.Open({"a", "b", "c", "d"});
  rig.Wait(60);
  EXPECT_EQ(menu.Selected(), 0);
  for (const float push : {0.0f, 0.3f, 0.65f, 0.55f, 0.65f, 0.45f, 0.7f}) {
    rig.input.move = {0, -push};
    rig.Wait(1);
  }
  EXPECT_EQ(menu.Selected(), 1);
}

TEST(Menu, TheMouseHitsWhatIsDrawnInAnyWindow) {
  for (const Vec2 window : {Vec2(1280, 720), Vec2(800, 600), Vec2(5120, 1440)}) {
    MenuRig rig;
    Menu& menu = rig.Open({"a", "b", "c"}, {.title = "Title", .text = "one\ntwo", .offset = {-200, 900}});
    menu.GetItem(1).enabled = false;
    rig.PointAt("c", window, {150, 20});
    EXPECT_EQ(menu.Selected(), 2);
    EXPECT_LT(rig.FindShown("c").value_or(TextStyle{}).offset.y, 340) << "it is kept on the screen";
    for (const char* text : {"c", "b", "Title", "a"}) {
      rig.PointAt(text, window);
      rig.Tap(MouseButton::Left);
    }
    rig.PointAt("a", window, {230, 0});
    rig.Tap(MouseButton::Left);
    EXPECT_EQ(rig.TakeDiary(), "c a ");
  }
}

TEST(Menu, AMouseThatLiesStillLeavesTheSelectionToThePad) {
  MenuRig rig;
  const Menu& menu = rig.Open({"a", "b", "c"});
  rig.PointAt("b", {1280, 720}, {30, 0});
  rig.Tap(Button::Down);
  rig.Wait(5);
  EXPECT_EQ(menu.Selected(), 2);
}

TEST(Menu, ASliderStepsAndIsDraggedPastItsEnds) {
  MenuRig rig;
  auto& menu = rig.Open({"a"});
  menu.AddSlider("Volume", 0.5f,
                 [](Stage& stage, float value) { stage.GetData<std::vector<float>>().push_back(value); });
  const auto& values = rig.stage.GetData<std::vector<float>>();
  rig.Tap(Button::Down);
  rig.Tap(Button::A);
  rig.Tap(Key::Left);
  rig.Tap(Button::Left);
  rig.Hold(rig.input.buttons, Button::Left, 120);
  EXPECT_EQ(values, (std::vector{0.4f, 0.3f, 0.2f, 0.1f, 0.0f}));

  rig.PointAt("Volume");
  rig.Tap(MouseButton::Left);
  EXPECT_EQ(values.size(), 5U) << "a click on its label";
  const RectStyle track = rig.Drawn().Rects()[2].style;
  rig.input.pointer = (track.offset + Vec2(track.size.x * 0.2f, 0)) * Vec2(1, -1) / 360.0f;
  rig.input.mouse.Press(MouseButton::Left);
  rig.Wait(3);
  EXPECT_EQ(values.back(), 0.7f);
  rig.PointAt("a", {1280, 720}, {199, 0});
  rig.input.mouse.Release(MouseButton::Left);
  rig.Wait(1);
  EXPECT_EQ(menu.Selected(), 1);
  rig.PointAt("a");
  EXPECT_EQ(values.back(), 1);
  EXPECT_EQ(values.size(), 7U);
  EXPECT_EQ(rig.TakeDiary(), "");
}

TEST(Menu, AChoiceGoesRoundByPressOrClick) {
  MenuRig rig;
  rig.Open({}).AddChoice("Mode", {"Easy", "Normal", "Hard"}, 9,
                         [](Stage& stage, int chosen) { Noting(std::to_string(chosen))(stage); });
  rig.Wait(1);
  EXPECT_TRUE(rig.FindShown("Hard"));
  rig.Hold(rig.input.buttons, Button::Right, 60);
  rig.Tap(Button::A);
  for (const char* arrow : {"<", "<", ">"}) {
    rig.PointAt(arrow);
    rig.Tap(MouseButton::Left);
  }
  EXPECT_EQ(rig.TakeDiary(), "0 1 0 2 0 ");
}

TEST(Menu, ALongOneScrollsAndStaysOnTheScreen) {
  MenuRig rig;
  std::vector<std::string> labels(40);
  for (int index = 0; index < 40; ++index) labels[index] = std::to_string(index);
  const Menu& menu = rig.Open(labels, {.title = "Levels"});
  for (int notch = 1; notch < 45; ++notch) {
    rig.input.wheel = -1;
    rig.Wait(1);
    ASSERT_EQ(menu.Selected(), std::min(notch, 39));
    ASSERT_TRUE(rig.FindShown(labels[menu.Selected()]));
  }
  EXPECT_LT(rig.Drawn().Rects()[0].style.size.y, 720);
  EXPECT_FALSE(rig.FindShown("0"));
  rig.PointAt("33");
  rig.Tap(MouseButton::Left);
  EXPECT_EQ(rig.TakeDiary(), "33 ");
}

TEST(Menu, UsesTheThemesFontAndShrinksWhatWouldNotFit) {
  MenuRig rig;
  rig.stage.GetData<Theme>().font = "mine.ttf";
  const std::string longLabel = "セーブしないでタイトル画面に戻ってもよろしいですか";  // 25 squares wide
  rig.Open({"はじめる", longLabel});
  EXPECT_EQ(rig.FindShown("はじめる").value_or(TextStyle{}).font, "mine.ttf");
  EXPECT_EQ(rig.FindShown("はじめる").value_or(TextStyle{}).size, Theme{}.textSize);
  EXPECT_LT(rig.FindShown(longLabel).value_or(TextStyle{}).size * 25, MenuOptions{}.width);
}

TEST(Menu, WithNothingToChooseItIgnoresAnyInput) {
  MenuRig rig;
  Menu& menu = rig.Open({});
  for (int round = 0; round < 2; ++round) {
    for (const Button button : {Button::Down, Button::Right, Button::A, Button::B}) rig.Tap(button);
    rig.Tap(MouseButton::Left);
    EXPECT_EQ(menu.Selected(), -1);
    EXPECT_EQ(rig.Drawn().Rects().size(), 1U);
    menu.Add("a", Noting("a")).enabled = false;
  }
  EXPECT_EQ(rig.TakeDiary(), "");
  EXPECT_MISUSE(menu.Select(2), "no item 2");
  EXPECT_MISUSE(menu.AddChoice("Mode", {}, 0, {}), "at least one choice");
  EXPECT_MISUSE(menu.AddSlider("Volume", 0, {}, 0), "needs a step");
}

}  // namespace butai::ui::test
