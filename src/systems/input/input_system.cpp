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

// Calls visit(now, kept, name) for each name, unless nothing is pressed in `now` and nothing is in `kept`.
template <class Name, std::size_t Count, class Visit>
void VisitSwitches(Switches<Name, Count>& now, Switches<Name, Count>& kept, const Visit& visit) {
  if (!now.AnyPressed() && kept == Switches<Name, Count>{}) return;
  for (std::size_t index = 0; index < Count; ++index) visit(now, kept, static_cast<Name>(index));
}

template <class Visit>
void VisitSwitches(Input& now, Input& kept, const Visit& visit) {
  VisitSwitches(now.buttons, kept.buttons, visit);
  VisitSwitches(now.keys, kept.keys, visit);
  VisitSwitches(now.mouse, kept.mouse, visit);
  for (int player = 0; player < kMaxPlayers; ++player) {
    VisitSwitches(now.pads[player].buttons, kept.pads[player].buttons, visit);
  }
}

template <class Visit>
void VisitUnreleased(InputState& state, const Visit& visit) {
  VisitSwitches(state.input, state.unreleased, visit);
  for (int player = 0; player < kMaxPlayers; ++player) {
    VisitSwitches(state.tilts[player], state.unreleasedTilts[player], visit);
  }
}

template <class Name, std::size_t Count>
bool IsTap(const Switches<Name, Count>& switches, Name name) {
  return switches.WasPressed(name) && switches.WasReleased(name) && !switches.IsHeld(name);
}

// Gives ordinary objects each release that a pause or a menu has kept from them, and remembers the presses that they
// see.
void DeliverPendingReleases(InputState& state) {
  state.shownReleases = state.unreleased;
  VisitUnreleased(state, [](auto& now, auto& unreleased, auto name) {
    // A tap has a release of its own, so the earlier one waits for the next tick.
    if (unreleased.WasReleased(name) && !IsTap(now, name)) {
      unreleased.Forget(name);
      // If it was pressed again unseen, it looks like one long hold.
      const bool isStillHeld = now.IsHeld(name) && !now.WasPressed(name);
      isStillHeld ? unreleased.Press(name) : now.AddRelease(name);
    }
    if (now.WasPressed(name) && now.IsHeld(name)) unreleased.Press(name);
  });
  VisitSwitches(state.input, state.shownReleases, [](auto& now, auto& shown, auto name) {
    if (!shown.WasReleased(name) || !now.WasReleased(name) || IsTap(now, name)) shown.Forget(name);
  });
}

template <class Name, std::size_t Count>
void CallPressHooks(Engine& engine, const UpdateGroup& group, const Switches<Name, Count>& switches,
                    void (StageMember::*hook)(Name), const char* hookName) {
  if (!switches.AnyPressed()) return;
  for (std::size_t index = 0; index < Count; ++index) {
    const auto name = static_cast<Name>(index);
    if (!switches.WasPressed(name)) continue;
    CallHook(engine, group, kPressHooks, hookName, [&](StageMember& member) {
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
  state.shownReleases = {};
  VisitUnreleased(state, [](auto& now, auto& unreleased, auto name) {
    if (now.WasReleased(name)) unreleased.Release(name);
  });
}

void InputSystem::BeforeUpdate(const UpdateGroup& group) {
  isUpdatingOrdinary_ = !group.isUnpausable;
  if (isUpdatingOrdinary_) DeliverPendingReleases(GetState());
  CallPressHooks(GetEngine(), group, GetState().input.buttons, &StageMember::OnButtonPressed, "OnButtonPressed");
  CallPressHooks(GetEngine(), group, GetState().input.keys, &StageMember::OnKeyPressed, "OnKeyPressed");
}

// Once menus have had the input, hides what was consumed and is still held.
void InputSystem::AfterUpdate(const UpdateGroup& group) {
  isUpdatingOrdinary_ = false;
  if (!group.isUnpausable) return;
  VisitSwitches(GetState().input, GetState().consumed, [](auto& now, auto& consumed, auto name) {
    if (!consumed.IsHeld(name)) return;
    if (now.WasPressed(name) || now.WasReleased(name)) consumed.Forget(name);
    if (!now.WasPressed(name)) now.Forget(name);
  });
  GetState().consumed.NextTick();
}

void InputSystem::Consume() {
  InputState& state = GetState();
  // A press that later objects never see gets no release either.
  if (isUpdatingOrdinary_ && GetEngine().isTicking) {
    VisitUnreleased(state, [](auto& now, auto& unreleased, auto name) {
      if (now.WasPressed(name) && unreleased.IsHeld(name)) unreleased.Forget(name);
    });
  }
  // Only the latest tick's presses stay hidden, so a player can hold a key to be running as the pause ends.
  VisitSwitches(state.input, state.consumed, [](auto& now, auto& consumed, auto name) {
    if (!consumed.WasPressed(name)) consumed.Forget(name);
    if (now.WasPressed(name) && now.IsHeld(name)) consumed.Press(name);
  });
  Input idle{.pointer = state.input.pointer, .source = state.input.source, .layout = state.input.layout};
  for (int player = 0; player < kMaxPlayers; ++player) idle.pads[player].connected = state.input.pads[player].connected;
  state.input = idle;
  // Later objects saw these presses, and get no other chance to see the releases.
  VisitSwitches(state.input, state.shownReleases, [](auto& now, auto& shown, auto name) {
    if (shown.WasReleased(name)) now.AddRelease(name);
  });
}

// The objects that saw the presses are gone.
void InputSystem::OnSceneEnded() {
  GetState().unreleased = {};
  GetState().unreleasedTilts = {};
}

void SetKeyboardLayout(Stage& stage, const detail::KeyboardLayout& layout) {
  SystemOf<InputSystem>(stage).GetState().input.layout = layout;
}

}  // namespace detail

const Input& Stage::GetInput() const { return engine_->Get<detail::InputSystem>().GetState().input; }
const Input& StageMember::GetInput() const { return GetStage().GetInput(); }
void Stage::ConsumeInput() { engine_->Get<detail::InputSystem>().Consume(); }

}  // namespace butai
