#include "butai/stage/actions.hpp"

#include <algorithm>

#include "butai/core/misuse.hpp"
#include "butai/core/thread_local.hpp"
#include "butai/stage/save_data.hpp"
#include "input/control_names.hpp"
#include "input/input_system.hpp"
#include "sanitize.hpp"
#include "save/saved.hpp"
#include "world/engine.hpp"

namespace butai {
namespace {

struct ControlReading {
  bool held = false;
  bool pressed = false;
  bool released = false;
  float strength = 0;
};

// A tap that is over within the tick still has its strength in that tick.
template <class Name, std::size_t Count>
ControlReading ReadSwitch(const Switches<Name, Count>& switches, std::uint8_t code) {
  const auto name = static_cast<Name>(code);
  const bool held = switches.IsHeld(name), pressed = switches.WasPressed(name);
  return {held, pressed, switches.WasReleased(name), held || pressed ? 1.0f : 0.0f};
}

ControlReading ReadControl(const Stage& stage, int player, InputControl control) {
  const Input& input = stage.GetInput();
  const Pad& pad = input.pads[player];
  if (control.kind == InputControl::Kind::Keyboard) return ReadSwitch(input.keys, control.code);
  if (control.kind == InputControl::Kind::Mouse) return ReadSwitch(input.mouse, control.code);
  if (control.kind == InputControl::Kind::PadButton) {
    ControlReading reading = ReadSwitch(pad.buttons, control.code);
    if (control == Button::LeftTrigger && pad.triggers.x > 0) reading.strength = pad.triggers.x;
    if (control == Button::RightTrigger && pad.triggers.y > 0) reading.strength = pad.triggers.y;
    return reading;
  }
  if (control.kind != InputControl::Kind::PadTilt) return {};
  const float strength = detail::TiltOf(pad, static_cast<Tilt>(control.code));
  const ControlReading tilt =
      ReadSwitch(detail::SystemOf<detail::InputSystem>(stage).GetState().tilts[player], control.code);
  // A menu may have consumed the input since the tilts were updated.
  return {tilt.held && strength > 0, tilt.pressed && strength > 0, tilt.released, strength};
}

constexpr const char* kBindings = "butai.controls.";

std::string BindingPrefix(int player) { return kBindings + std::to_string(player) + "."; }

// It lasts until the next call. Actions are read in every tick, so its memory is kept.
const std::string& BindingKey(int player, const InputAction& action) {
  if (action.name == nullptr || action.name[0] == '\0') {
    ReportMisuse("An action needs a name, as in `constexpr InputAction kAttack{\"Attack\", {Button::X, Key::J}};`.");
  }
  thread_local auto& key = detail::MakeThreadLocal<std::string>();
  return key.assign(kBindings).append(std::to_string(player)).append(".").append(action.name);
}

template <class Visit>
void ForEachDefault(int player, const InputAction& action, const Visit& visit) {
  for (const InputControl control : action.defaults) {
    if (control != InputControl{} && (player == 0 || control.IsOnPad())) visit(control);
  }
}

template <class Visit>
void ForEachBound(const Stage& stage, int player, const InputAction& action, const Visit& visit) {
  const auto* names = std::get_if<std::string>(detail::FindSaved(stage, BindingKey(player, action)));
  if (names == nullptr) return ForEachDefault(player, action, visit);
  for (std::string_view rest = *names; !rest.empty();) {
    const std::string_view name = rest.substr(0, rest.find(' '));
    rest.remove_prefix(std::min(name.size() + 1, rest.size()));
    if (const std::optional<InputControl> control = detail::ControlNamed(name)) visit(*control);
  }
}

std::vector<InputControl> DefaultControls(int player, const InputAction& action) {
  std::vector<InputControl> controls;
  ForEachDefault(player, action, [&](InputControl control) { controls.push_back(control); });
  return controls;
}

ControlReading ReadAction(const Stage& stage, int player, const InputAction& action) {
  ControlReading all;
  bool isStillHeld = false;
  ForEachBound(stage, player, action, [&](InputControl control) {
    const ControlReading one = ReadControl(stage, player, control);
    isStillHeld = isStillHeld || (one.held && !one.released);
    all = {all.held || one.held, all.pressed || one.pressed, all.released || one.released,
           std::max(all.strength, one.strength)};
  });
  all.released = all.released && !isStillHeld;
  return all;
}

}  // namespace

Actions::Actions(Stage& stage, int player) : stage_(stage), player_(player) { detail::CheckPlayer(player); }

bool Actions::IsHeld(const InputAction& action) const { return ReadAction(stage_, player_, action).held; }
bool Actions::WasPressed(const InputAction& action) const { return ReadAction(stage_, player_, action).pressed; }
bool Actions::WasReleased(const InputAction& action) const { return ReadAction(stage_, player_, action).released; }
float Actions::Strength(const InputAction& action) const { return ReadAction(stage_, player_, action).strength; }

float Actions::Axis(const InputAction& negative, const InputAction& positive) const {
  return Strength(positive) - Strength(negative);
}

Vec2 Actions::Stick(const StickActions& stick) const {
  return ClampLength(Vec2{Axis(stick.left, stick.right), Axis(stick.down, stick.up)}, 1);
}

std::vector<InputControl> Actions::Controls(const InputAction& action) const {
  std::vector<InputControl> controls;
  ForEachBound(stage_, player_, action,
               [&](InputControl control) { controls.push_back(detail::OnLayout(control, stage_.GetInput().layout)); });
  return controls;
}

std::string Actions::LabelOf(InputControl control) const {
  return detail::OnLayout(control, stage_.GetInput().layout).Label();
}

std::string Actions::Label(const InputAction& action) const {
  const std::vector<InputControl> controls = Controls(action);
  const bool hasKeys = std::any_of(controls.begin(), controls.end(), [](InputControl c) { return !c.IsOnPad(); });
  const Input& input = stage_.GetInput();
  const bool usesPad = player_ == 0 ? input.source == InputSource::Gamepad : input.pads[player_].connected || !hasKeys;
  const auto first =
      std::find_if(controls.begin(), controls.end(), [&](InputControl c) { return c.IsOnPad() == usesPad; });
  return first != controls.end() ? first->Label() : "";
}

std::optional<InputControl> Actions::PressedControl() const {
  for (const InputControl control : detail::AllControls()) {
    if ((player_ == 0 || control.IsOnPad()) && ReadControl(stage_, player_, control).pressed)
      return detail::OnLayout(control, stage_.GetInput().layout);
  }
  return std::nullopt;
}

void Actions::Rebind(const InputAction& action, InputControl control, const std::vector<InputAction>& rivals) {
  const auto isOnSameDevice = [&](InputControl other) { return other.IsOnPad() == control.IsOnPad(); };
  std::vector<InputControl> controls = Controls(action);
  const auto spare = std::find_if(controls.begin(), controls.end(),
                                  [&](InputControl other) { return other != control && isOnSameDevice(other); });
  const InputControl freed = spare != controls.end() ? *spare : InputControl{};
  for (const InputAction& rival : rivals) {
    std::vector<InputControl> theirs = Controls(rival);
    if (std::count(theirs.begin(), theirs.end(), control) == 0) continue;
    std::replace(theirs.begin(), theirs.end(), control, freed);
    Bind(rival, theirs);
  }
  std::erase_if(controls, isOnSameDevice);
  controls.insert(control.IsOnPad() ? controls.begin() : controls.end(), control);
  Bind(action, controls);
}

void Actions::Bind(const InputAction& action, const std::vector<InputControl>& controls) {
  std::vector<InputControl> kept;
  std::string names;
  for (const InputControl control : controls) {
    if (detail::NameOf(control).empty() || std::count(kept.begin(), kept.end(), control) > 0) continue;
    kept.push_back(control);
    names.append(names.empty() ? "" : " ").append(detail::NameOf(control));
  }
  // Defaults are not saved, so that a later version of the game can change them.
  SaveData save(stage_);
  kept == DefaultControls(player_, action) ? save.Remove(BindingKey(player_, action))
                                           : save.Set(BindingKey(player_, action), names);
}

void Actions::ResetBindings() {
  SaveData save(stage_);
  for (const std::string& key : save.Keys(BindingPrefix(player_))) save.Remove(key);
}

}  // namespace butai
