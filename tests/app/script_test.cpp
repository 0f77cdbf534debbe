#include "host/script.hpp"

#include <gtest/gtest.h>

#include "support/input_error.hpp"

namespace butai::host {
namespace {

Script ScriptOf(const std::string& text) { return {text, "s.txt"}; }

TEST(Script, KeepsSticksUntilTheyChange) {
  const Script script = ScriptOf("# walk\n0 look -1 0.5\n60 move 0 1\n85 move 0 0\n");
  EXPECT_EQ(script.At(1).look, Vec2(-1, 0.5f));
  EXPECT_EQ(script.At(59).move, Vec2(0, 0));
  EXPECT_EQ(script.At(60).move, Vec2(0, 1));
  EXPECT_EQ(script.At(84).move, Vec2(0, 1));
  EXPECT_EQ(script.At(85).move, Vec2(0, 0));
  EXPECT_EQ(script.At(100'000).look, Vec2(-1, 0.5f));
  EXPECT_EQ(ScriptOf("").At(1), Input{});
}

TEST(Script, CountsEachTapOnce) {
  const Script script = ScriptOf("2 tap A\n3 tap A\n6 hold A\n7 hold A\n9 release A\n11 tap A");
  std::string pressed, held, released;
  for (int tick = 1; tick <= 13; ++tick) {
    const auto buttons = script.At(tick).buttons;
    pressed += buttons.WasPressed(Button::A) ? 'x' : '.';
    held += buttons.IsHeld(Button::A) ? 'x' : '.';
    released += buttons.WasReleased(Button::A) ? 'x' : '.';
  }
  EXPECT_EQ(pressed, ".xx..x....x..");
  EXPECT_EQ(held, ".xx..xxx..x..");
  EXPECT_EQ(released, "..xx....x..x.");
}

TEST(Script, NamesKeysAndMouseButtons) {
  const Input input =
      ScriptOf(
          "1 hold start\n1 hold KeyZ\n1 hold Key0\n1 hold KeyF12\n1 hold key_space\n1 hold KeyUp\n1 hold MouseMiddle")
          .At(5);
  Input wanted;
  wanted.buttons.Press(Button::Start);
  for (const Key key : {Key::Z, Key::Digit0, Key::F12, Key::Space, Key::Up}) wanted.keys.Press(key);
  wanted.mouse.Press(MouseButton::Middle);
  wanted.NextTick();
  EXPECT_EQ(input, wanted);
}

TEST(Script, DrivesOtherPlayersAndTheMouse) {
  const Script script = ScriptOf("2 player 2 move 1 0\n2 player 2 tap X\n2 player 0 tap B\n3 point -1.5 1\n3 wheel -2");
  EXPECT_FALSE(script.At(1).pads[2].connected);
  const Input input = script.At(2);
  EXPECT_TRUE(input.pads[2].connected && input.pads[2].buttons.WasPressed(Button::X));
  EXPECT_TRUE(input.buttons.WasPressed(Button::B) && !input.buttons.IsHeld(Button::X));
  EXPECT_EQ(Vec4(input.pads[2].move, input.move), Vec4(1, 0, 0, 0));
  EXPECT_TRUE(script.At(3).pads[2].buttons.WasReleased(Button::X));
  EXPECT_EQ(Vec3(script.At(3).pointer, script.At(3).wheel), Vec3(-1.5f, 1, -2));
  EXPECT_EQ(Vec3(script.At(4).pointer, script.At(4).wheel), Vec3(-1.5f, 1, 0));
  EXPECT_INPUT_ERROR(ScriptOf("1 player 4 tap A"), "s.txt:1:10", "the player");
  EXPECT_INPUT_ERROR(ScriptOf("1 player 1 tap KeyA"), "s.txt:1:16", "only player 0");
  EXPECT_INPUT_ERROR(ScriptOf("1 player 1 tap A B"), "s.txt:1:18");
}

TEST(Script, ReadsTheSameHoweverItWasSaved) {
  const Input wanted = ScriptOf("6 move 0.5 -1\n6 tap A\n").At(6);
  for (const char* text : {"\xEF\xBB\xBF"
                           "6 move 0.5 -1\r\n\r\n6 tap A",
                           "My run\ntick,change,x,y\n6,move,0.5,-1\n6,tap,A,\n", "6\tMOVE\t0.5\t-1\r6\tTap\ta # jump",
                           "６　move　０．５　－１\n6 tap Ａ"}) {
    EXPECT_EQ(ScriptOf(text).At(6), wanted) << text;
  }
}

TEST(Script, NamesThePlaceAndCauseOfEachMistake) {
  EXPECT_INPUT_ERROR(ScriptOf("1 tap A\n2 mvoe 0 1"), "s.txt:2:3", "did you mean \"move\"");
  EXPECT_INPUT_ERROR(ScriptOf("tap A\n2 tap A"), "s.txt:1:1", "the tick");
  EXPECT_INPUT_ERROR(ScriptOf("O tap A\n2 tap A"), "s.txt:1:1", "the tick");
  EXPECT_INPUT_ERROR(ScriptOf("-1 tap A"), "s.txt:1:1", "the tick");
  EXPECT_INPUT_ERROR(ScriptOf("5 tap A\n4 tap A"), "s.txt:2:1", "in order");
  EXPECT_INPUT_ERROR(ScriptOf("1 move 0"), "s.txt:1:", "Y");
  EXPECT_INPUT_ERROR(ScriptOf("1 move nan 0"), "s.txt:1:8", "\"nan\"");
  EXPECT_INPUT_ERROR(ScriptOf("1 look 0 2"), "s.txt:1:10", "from -1 to 1");
  EXPECT_INPUT_ERROR(ScriptOf("1 move 0 1 0"), "s.txt:1:12");
  EXPECT_INPUT_ERROR(ScriptOf("1 tap"), "the button is missing");
  EXPECT_INPUT_ERROR(ScriptOf("1 tap Strat"), "s.txt:1:7", "did you mean \"Start\"");
  EXPECT_INPUT_ERROR(ScriptOf("this is prose"), "s.txt:1:1");
}

}  // namespace
}  // namespace butai::host
