#include "controls.hpp"

#include <cmath>

namespace butai::ui {
namespace {

struct Way {
  Button button;
  Key key;
  float x, y;
};
constexpr Way kWays[] = {{Button::Up, Key::Up, 0, -1},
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

bool IsPushed(const Input& input, const Way& way, float threshold) {
  return input.keys.IsHeld(way.key) || OnAnyPad(input, [&](const Pad& pad) {
           const Vec2 stick{pad.move.x, -pad.move.y};
           const float along = Dot(stick, {way.x, way.y});
           return pad.buttons.IsHeld(way.button) ||
                  (along > threshold && along >= threshold * 1.5f * std::abs(Cross(stick, {way.x, way.y})));
         });
}

}  // namespace

Vec2 HeldWay(const Input& input, Vec2 before) {
  // Two thresholds, so that a stick which trembles at one doesn't count as many pushes.
  for (const Way& way : kWays) {
    if (before == Vec2(way.x, way.y) && IsPushed(input, way, 0.35f)) return before;
  }
  for (const Way& way : kWays) {
    if (IsPushed(input, way, 0.6f)) return {way.x, way.y};
  }
  return {};
}

Vec2 PressedWay(const Input& input) {
  for (const Way& way : kWays) {
    if (input.keys.WasPressed(way.key) || AnyonePressed(input, way.button)) return {way.x, way.y};
  }
  return {};
}

bool AsksToChoose(const Input& input) {
  return AnyonePressed(input, Button::A) || input.keys.WasPressed(Key::Enter) || input.keys.WasPressed(Key::Space);
}

bool AsksToGoBack(const Input& input) {
  return AnyonePressed(input, Button::B) || input.keys.WasPressed(Key::Escape) ||
         input.mouse.WasPressed(MouseButton::Right) || input.mouse.WasPressed(MouseButton::Back);
}

bool AsksToStart(const Input& input) {
  return AnyonePressed(input, Button::Start) && !input.keys.WasPressed(Key::Escape);
}

}  // namespace butai::ui
