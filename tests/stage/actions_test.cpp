#include "butai/stage/actions.hpp"

#include <gtest/gtest.h>

#include <set>

#include "butai/stage.hpp"
#include "input/control_names.hpp"
#include "support/misuse.hpp"

namespace butai {
namespace {

constexpr InputAction kAttack{"Attack", {Button::X, Key::J, MouseButton::Left}};
constexpr InputAction kGas{"Gas", {Button::RightTrigger, Key::W}};

class Acting : public testing::Test {
 protected:
  // Runs a tick, and gives a letter for the action: Tapped, Pressed, Released, Held, or a dot.
  char Step(const InputAction& action) {
    stage.Step(input);
    input.NextTick();
    const bool pressed = first.WasPressed(action), released = first.WasReleased(action);
    return pressed ? (released ? 'T' : 'P') : released ? 'R' : first.IsHeld(action) ? 'H' : '.';
  }

  Stage stage;
  Actions first{stage};
  Actions second{stage, 1};
  Input input{.source = InputSource::Keyboard};
};

using Controls = std::vector<InputControl>;

TEST_F(Acting, IsHeldUntilItsLastControlComesUp) {
  input.keys.Press(Key::J);
  EXPECT_EQ(Step(kAttack), 'P');
  EXPECT_EQ(Step(kAttack), 'H');
  input.pads[0].buttons.Press(Button::X);
  EXPECT_EQ(Step(kAttack), 'P');
  input.keys.Release(Key::J);
  EXPECT_EQ(Step(kAttack), 'H');
  input.pads[0].buttons.Release(Button::X);
  EXPECT_EQ(Step(kAttack), 'R');
  input.mouse.Press(MouseButton::Left);
  input.mouse.Release(MouseButton::Left);
  EXPECT_EQ(Step(kAttack), 'T');
  EXPECT_EQ(first.Strength(kAttack), 1);
  EXPECT_EQ(Step(kAttack), '.');
}

TEST_F(Acting, SticksAndTriggersGiveStrengthsAndDoNotChatter) {
  std::string seen;
  for (const float x : {0.3f, 0.7f, 0.55f, 0.65f, 0.2f, -1.0f}) {
    input.pads[0].move = {x, 0};
    seen += Step(actions::kMove.right);
    EXPECT_EQ(first.Stick(actions::kMove), Vec2(x, 0));
  }
  EXPECT_EQ(seen, ".PHHR.");
  input.pads[0].triggers.y = 0.25f;
  Step(kGas);
  EXPECT_EQ(first.Axis(kGas, kAttack), -0.25f);
  input.keys.Press(Key::W);
  Step(kGas);
  EXPECT_NEAR(Distance(first.Stick(actions::kMove), Normalize(Vec2(-1, 1))), 0, 1e-6f);
}

TEST_F(Acting, AScriptsButtonsAreTheFirstPads) {
  input = {.move = {0, 0.5f}};
  input.buttons.Press(Button::X);
  EXPECT_EQ(Step(kAttack), 'P');
  EXPECT_EQ(first.Stick(actions::kMove), Vec2(0, 0.5f));
  EXPECT_FALSE(second.IsHeld(kAttack));
}

TEST_F(Acting, ConsumedInputReachesNoAction) {
  input.pads[0].move = {1, 0};
  EXPECT_EQ(Step(actions::kMove.right), 'P');
  stage.ConsumeInput();
  EXPECT_FALSE(first.WasPressed(actions::kMove.right) || first.IsHeld(actions::kMove.right));
  EXPECT_EQ(first.PressedControl(), std::nullopt);
}

TEST_F(Acting, EachPlayerHasAPadAndBindingsOfTheirOwn) {
  input.keys.Press(Key::J);
  Step(kAttack);
  EXPECT_FALSE(second.IsHeld(kAttack));
  EXPECT_EQ(second.PressedControl(), std::nullopt);
  input.pads[1].buttons.Press(Button::X);
  EXPECT_EQ(Step(kAttack), 'H');
  EXPECT_TRUE(second.WasPressed(kAttack));
  EXPECT_EQ(second.Label(kAttack), "X");

  second.Rebind(kAttack, Key::Keypad0);  // two at one keyboard
  input.keys.Press(Key::Keypad0);
  EXPECT_EQ(Step(kAttack), 'H');
  EXPECT_TRUE(second.WasPressed(kAttack));
  EXPECT_EQ(second.Label(kAttack), "Num 0");
  first.ResetBindings();
  EXPECT_EQ(second.Controls(kAttack), (Controls{Button::X, Key::Keypad0}));
  EXPECT_MISUSE(Actions(stage, 4), "no player 4");
  EXPECT_MISUSE(first.IsHeld({}), "needs a name");
}

TEST_F(Acting, PlayerControlAndTheCameraObeyTheirPlayer) {
  std::vector<Handle<>> walkers;
  for (const int player : {0, 3}) {
    GameObject& walker = stage.AddGameObject();
    walker.AddComponent(PlayerControl({.player = player}));
    walkers.emplace_back(walker);
  }
  const auto& camera = stage.AddGameObject<OrbitCamera>(walkers[1], OrbitOptions{.player = 3});
  input.pads[3].move = {0, 1};
  input.drag = input.pads[0].look = {1, 0};
  stage.Step(input);
  EXPECT_EQ(stage.Get(walkers[0]).Position().z, 0);
  EXPECT_NEAR(stage.Get(walkers[1]).Position().z, 0.1f, 1e-5f);
  EXPECT_EQ(camera.options.yaw, 0);
  input.pads[3].look = {1, 0};
  stage.Step(input);
  EXPECT_LT(camera.options.yaw, 0);
}

TEST_F(Acting, RebindingChangesOneDeviceAndSwapsWithARival) {
  Snapshot before;
  stage.TakeSnapshot(before);
  const std::uint64_t hash = stage.Hash();
  first.Rebind(kAttack, Key::Space, {kAttack, actions::kJump, kGas});
  EXPECT_EQ(first.Controls(kAttack), (Controls{Button::X, Key::Space}));
  EXPECT_EQ(first.Controls(actions::kJump), (Controls{Button::A, Key::J}));
  first.Rebind(kAttack, Tilt::LookUp);
  EXPECT_EQ(SaveData(stage).GetText("butai.controls.0.Attack"), "LookUp KeySpace");
  EXPECT_EQ(SaveData(stage).Keys().size(), 2U);
  EXPECT_NE(stage.Hash(), hash);
  first.Bind(kGas, {});
  EXPECT_EQ(first.Label(kGas), "");
  first.ResetBindings();
  EXPECT_EQ(stage.Hash(), hash);

  first.Rebind(kAttack, Key::K);
  stage.RestoreSnapshot(before);
  EXPECT_EQ(first.Label(kAttack), "J");
}

TEST_F(Acting, EveryControlCanBeBoundSavedAndNamed) {
  std::set<std::string> names;
  for (const InputControl control : detail::AllControls()) {
    first.Bind(kAttack, {control});
    ASSERT_EQ(first.Controls(kAttack), Controls{control}) << detail::NameOf(control);
    EXPECT_NE(control.Label(), "");
    names.insert(detail::NameOf(control));
  }
  EXPECT_EQ(names.size(), 16U + 8 + 5 + 256);
  const std::pair<InputControl, std::string> labels[] = {{Key::Digit0, "0"},
                                                         {Key::Backslash, "\\"},
                                                         {Key::CapsLock, "Caps Lock"},
                                                         {Key::F12, "F12"},
                                                         {Key::Up, "Up"},
                                                         {Key::RightAlt, "Right Alt"},
                                                         {Button::Start, "Start"},
                                                         {Button::RightTrigger, "RT"},
                                                         {Tilt::LookDown, "Right stick down"},
                                                         {MouseButton::Forward, "Mouse 5"}};
  for (const auto& [control, label] : labels) EXPECT_EQ(control.Label(), label);
  SaveData(stage).Set("butai.controls.0.Attack", "Paddle1 KeyK");
  EXPECT_EQ(first.Controls(kAttack), Controls{Key::K}) << "a later version's control is skipped";
}

TEST_F(Acting, LabelsFollowTheKeyboardAndBindingsStayByPlace) {
  Input french{.source = InputSource::Keyboard};
  french.layout.characters[static_cast<int>(Key::W)] = u'Z';
  french.layout.characters[static_cast<int>(Key::Apostrophe)] = u'Ù';
  french.keys.Press(Key::W);
  stage.Step(french);
  EXPECT_TRUE(first.WasPressed(kGas));
  EXPECT_EQ(first.Label(kGas), "Z");
  EXPECT_EQ(first.PressedControl()->Label(), "Z");
  EXPECT_EQ(first.PressedControl(), InputControl(Key::W));
  EXPECT_EQ(first.Label(kAttack), "J");
  EXPECT_EQ(first.LabelOf(Key::Apostrophe), "Ù");
  EXPECT_EQ(first.LabelOf(Key::RightAlt), "Right Alt");

  first.Rebind(kAttack, *first.PressedControl());
  stage.ConsumeInput();
  EXPECT_EQ(first.Label(kAttack), "Z");
  Snapshot snapshot;
  stage.TakeSnapshot(snapshot);
  stage.Step({.source = InputSource::Keyboard});
  EXPECT_EQ(first.Label(kAttack), "W");
  stage.RestoreSnapshot(snapshot);
  EXPECT_EQ(first.Label(kAttack), "Z");
}

}  // namespace
}  // namespace butai
