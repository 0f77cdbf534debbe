#include "controls.hpp"

#include <vector>

#include "input/control_names.hpp"

namespace butai::playtest {
namespace {

using Kind = InputControl::Kind;

struct Control {
  InputControl control{};
  int player = 0;
  float wheel = 0;  // In place of a control.
};

// The window keeps these for itself.
bool IsReserved(InputControl control) { return control == Key::F1 || control == Key::F11; }

const std::vector<Control>& Table() {
  static const std::vector<Control> kTable = [] {
    std::vector<Control> table{{.wheel = 1}, {.wheel = -1}};
    for (int player = 0; player < kMaxPlayers; ++player) {
      for (const InputControl control : detail::AllControls()) {
        const bool isMove = control.kind == Kind::PadTilt && control.code < static_cast<int>(Tilt::LookLeft);
        const bool isUsed = player == 0 ? !isMove && !detail::NameOf(control).starts_with("KeyCode")
                                        : isMove || control.kind == Kind::PadButton;
        if (isUsed && !IsReserved(control)) table.push_back({control, player});
      }
    }
    return table;
  }();
  return kTable;
}

template <class Name, std::size_t Count>
void Switch(Switches<Name, Count>& switches, std::uint8_t code, bool isDown) {
  isDown ? switches.Press(static_cast<Name>(code)) : switches.Release(static_cast<Name>(code));
}

void Change(Input& input, const Control& entry, bool isDown) {
  const InputControl control = entry.control;
  Pad& pad = input.pads[entry.player];
  pad.connected = pad.connected || entry.player > 0;
  if (isDown) input.wheel += entry.wheel;
  if (control.kind == Kind::Keyboard) Switch(input.keys, control.code, isDown);
  if (control.kind == Kind::Mouse) Switch(input.mouse, control.code, isDown);
  if (control.kind == Kind::PadButton) Switch(entry.player == 0 ? input.buttons : pad.buttons, control.code, isDown);
  if (control == Button::LeftTrigger) pad.triggers.x = isDown ? 1 : 0;
  if (control == Button::RightTrigger) pad.triggers.y = isDown ? 1 : 0;
  if (control.kind == Kind::PadTilt) {
    Vec2& stick = entry.player == 0 ? input.look : pad.move;
    stick[control.code % 4 / 2] = !isDown ? 0.0f : control.code % 2 == 0 ? -1.0f : 1.0f;
  }
}

}  // namespace

const ControlSet& EveryControl() {
  static const ControlSet kAll = ~ControlSet() >> (ControlSet().size() - Table().size());
  return kAll;
}

const ControlSet& ActionControls() {
  static const ControlSet kActions = EveryControl() & ~SetOf({Key::W, Key::A, Key::S, Key::D});
  return kActions;
}

ControlSet SetOf(std::initializer_list<InputControl> controls) {
  ControlSet set;
  for (std::size_t index = 0; index < Table().size(); ++index) {
    for (const InputControl control : controls) {
      if (Table()[index].player == 0 && Table()[index].control == control) set.set(index);
    }
  }
  return set;
}

bool HasMouseButton(const ControlSet& controls) {
  static const ControlSet kMouse = SetOf({MouseButton::Left, MouseButton::Right, MouseButton::Middle});
  return (controls & kMouse).any();
}

void ChangeControls(Input& input, const ControlSet& released, const ControlSet& pressed) {
  for (const bool isDown : {false, true}) {
    const ControlSet& changed = isDown ? pressed : released;
    if (changed.none()) continue;
    for (std::size_t index = 0; index < Table().size(); ++index) {
      if (changed[index]) Change(input, Table()[index], isDown);
    }
  }
}

ControlSet ChooseOne(const ControlSet& controls, Random& random) {
  std::size_t index = 0;
  for (std::size_t left = random.Bits() % controls.count(); !controls[index] || left-- > 0;) ++index;
  return ControlSet().set(index);
}

ControlSet ChooseHalf(const ControlSet& controls, Random& random) {
  ControlSet mask;
  for (std::size_t bits = 0; bits < mask.size(); bits += 32) mask = mask << 32 | ControlSet(random.Bits());
  return controls & mask;
}

ControlSet FirstHalf(const ControlSet& controls) {
  ControlSet half;
  for (std::size_t index = 0, left = controls.count() / 2; left > 0; ++index) {
    half[index] = controls[index];
    left -= controls[index] ? 1 : 0;
  }
  return half;
}

std::string NamesOf(const ControlSet& controls, const char* separator) {
  std::string names;
  for (std::size_t index = 0; index < Table().size(); ++index) {
    if (!controls[index]) continue;
    const Control& entry = Table()[index];
    if (!names.empty()) names += separator;
    names += entry.wheel != 0 ? entry.wheel > 0 ? "WheelUp" : "WheelDown" : detail::NameOf(entry.control);
    if (entry.player > 0) names += " on pad " + std::to_string(entry.player);
  }
  return names;
}

}  // namespace butai::playtest
