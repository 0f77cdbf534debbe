#include "controls.hpp"

#include <cmath>

namespace butai::ui {
namespace {

// A stick must pass the first to count as pushed, and then fall below the second to count as released. This hysteresis
// keeps a shaky stick from giving many pushes.
constexpr float kStickPressThreshold = 0.6f;
constexpr float kStickReleaseThreshold = 0.35f;
// Times the threshold: how far the stick must be pushed in a direction, relative to its sideways push.
constexpr float kStickAxisBias = 1.5f;

struct DirectionControl {
  Button button;
  Key key;
  float x, y;
};
constexpr DirectionControl kDirectionControls[] = {{Button::Up, Key::Up, 0, -1},
                                                   {Button::Down, Key::Down, 0, 1},
                                                   {Button::Left, Key::Left, -1, 0},
                                                   {Button::Right, Key::Right, 1, 0}};

template <class Test>
bool OnAnyPad(const Input& input, const Test& test) {
  for (int player = 0; player < kMaxPlayers; ++player) {
    if (test(input.OfPlayer(player))) return true;
  }
  return false;
}

bool AnyonePressed(const Input& input, Button button) {
  return OnAnyPad(input, [&](const Pad& pad) { return pad.buttons.WasPressed(button); });
}

bool IsPushed(const Input& input, const DirectionControl& direction, float threshold) {
  return input.keys.IsHeld(direction.key) || OnAnyPad(input, [&](const Pad& pad) {
           const Vec2 stick{pad.move.x, -pad.move.y};
           const float along = Dot(stick, {direction.x, direction.y});
           return pad.buttons.IsHeld(direction.button) ||
                  (along > threshold &&
                   along >= threshold * kStickAxisBias * std::abs(Cross(stick, {direction.x, direction.y})));
         });
}

}  // namespace

Vec2 HeldDirection(const Input& input, Vec2 before) {
  for (const DirectionControl& direction : kDirectionControls) {
    if (before == Vec2(direction.x, direction.y) && IsPushed(input, direction, kStickReleaseThreshold)) return before;
  }
  for (const DirectionControl& direction : kDirectionControls) {
    if (IsPushed(input, direction, kStickPressThreshold)) return {direction.x, direction.y};
  }
  return {};
}

Vec2 PressedDirection(const Input& input) {
  for (const DirectionControl& direction : kDirectionControls) {
    if (input.keys.WasPressed(direction.key) || AnyonePressed(input, direction.button))
      return {direction.x, direction.y};
  }
  return {};
}

bool WasConfirmPressed(const Input& input) {
  return AnyonePressed(input, Button::A) || input.keys.WasPressed(Key::Enter) || input.keys.WasPressed(Key::Space);
}

bool WasBackPressed(const Input& input) {
  return AnyonePressed(input, Button::B) || input.keys.WasPressed(Key::Escape) ||
         input.mouse.WasPressed(MouseButton::Right) || input.mouse.WasPressed(MouseButton::Back);
}

bool WasStartPressed(const Input& input) {
  return AnyonePressed(input, Button::Start) && !input.keys.WasPressed(Key::Escape);
}

}  // namespace butai::ui
