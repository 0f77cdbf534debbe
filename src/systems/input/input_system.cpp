#include "input/input_system.hpp"

#include <algorithm>

#include "sanitize.hpp"
#include "world/hooks.hpp"

namespace butai {
namespace detail {
namespace {

// Far apart, so that a stick held half way doesn't switch on and off.
constexpr float kTiltPressed = 0.6f;
constexpr float kTiltReleased = 0.4f;

void UpdateTilts(const Input& input, Tilts& tilts) {
  for (int player = 0; player < kMaxPlayers; ++player) {
    tilts[player].NextTick();
    for (int index = 0; index < kTiltCount; ++index) {
      const auto tilt = static_cast<Tilt>(index);
      const float strength = TiltOf(input.pads[player], tilt);
      if (strength > kTiltPressed) tilts[player].Press(tilt);
      if (strength < kTiltReleased) tilts[player].Release(tilt);
    }
  }
}

template <class Name, std::size_t Count, class Visit>
void VisitSwitches(Switches<Name, Count>& now, Switches<Name, Count>& consumed, const Visit& visit) {
  if (!now.AnyPressed() && consumed == Switches<Name, Count>{}) return;
  for (std::size_t index = 0; index < Count; ++index) visit(now, consumed, static_cast<Name>(index));
}

// Calls `visit` with the input's switches, the consumed ones and each name.
template <class Visit>
void VisitSwitches(InputState& state, const Visit& visit) {
  VisitSwitches(state.input.buttons, state.consumed.buttons, visit);
  VisitSwitches(state.input.keys, state.consumed.keys, visit);
  VisitSwitches(state.input.mouse, state.consumed.mouse, visit);
  for (int player = 0; player < kMaxPlayers; ++player) {
    VisitSwitches(state.input.pads[player].buttons, state.consumed.pads[player].buttons, visit);
  }
}

template <class Name, std::size_t Count>
void CallPressHooks(Engine& engine, const UpdateGroup& group, const Switches<Name, Count>& switches,
                    void (StageMember::*hook)(Name)) {
  if (!switches.AnyPressed()) return;
  for (std::size_t index = 0; index < Count; ++index) {
    const auto name = static_cast<Name>(index);
    if (!switches.WasPressed(name)) continue;
    CallHook(engine, group, kPressHooks, [&](StageMember& member) {
      if (switches.WasPressed(name)) (member.*hook)(name);  // An earlier hook may have consumed it.
    });
  }
}

}  // namespace

float TiltOf(const Pad& pad, Tilt tilt) {
  const int index = static_cast<int>(tilt);
  const Vec2 stick = index < 4 ? pad.move : pad.look;
  const float along = index % 4 < 2 ? stick.x : stick.y;
  return std::max(0.0f, index % 2 == 0 ? -along : along);
}

void InputSystem::BeginTick() {
  InputState& state = GetState();
  state.input = SanitizeInput(next_);
  UpdateTilts(state.input, state.tilts);
}

void InputSystem::BeforeUpdate(const UpdateGroup& group) {
  CallPressHooks(GetEngine(), group, GetState().input.buttons, &StageMember::OnButtonPressed);
  CallPressHooks(GetEngine(), group, GetState().input.keys, &StageMember::OnKeyPressed);
}

// Once menus have had the input, hides what was consumed and is still held.
void InputSystem::AfterUpdate(const UpdateGroup& group) {
  if (!group.isUnpausable) return;
  VisitSwitches(GetState(), [](auto& now, auto& consumed, auto name) {
    if (!consumed.IsHeld(name)) return;
    if (now.WasPressed(name) || now.WasReleased(name)) consumed.Forget(name);
    if (!now.WasPressed(name)) now.Forget(name);
  });
  GetState().consumed.NextTick();
}

void InputSystem::Consume() {
  InputState& state = GetState();
  // Only the latest tick's presses stay hidden, so a player can hold a key to be running as the pause ends.
  VisitSwitches(state, [](auto& now, auto& consumed, auto name) {
    if (!consumed.WasPressed(name)) consumed.Forget(name);
    if (now.WasPressed(name) && now.IsHeld(name)) consumed.Press(name);
  });
  Input idle{.pointer = state.input.pointer, .source = state.input.source};
  for (int player = 0; player < kMaxPlayers; ++player) idle.pads[player].connected = state.input.pads[player].connected;
  state.input = idle;
}

}  // namespace detail

const Input& Stage::GetInput() const { return engine_->Get<detail::InputSystem>().GetState().input; }
const Input& StageMember::GetInput() const { return GetStage().GetInput(); }
void Stage::ConsumeInput() { engine_->Get<detail::InputSystem>().Consume(); }

}  // namespace butai
