// What menus need of the stage: the pause, and input that goes no further.
#include "stage/engine.hpp"

namespace butai {
namespace {

template <class Name, std::size_t Count, class Visit>
void VisitSwitches(Switches<Name, Count>& now, Switches<Name, Count>& consumed, const Visit& visit) {
  if (!now.AnyPressed() && consumed == Switches<Name, Count>{}) return;
  for (std::size_t index = 0; index < Count; ++index) visit(now, consumed, static_cast<Name>(index));
}

// Calls `visit` with the input's switches, the consumed ones and each name.
template <class Visit>
void VisitSwitches(detail::World& world, const Visit& visit) {
  VisitSwitches(world.input.buttons, world.consumed.buttons, visit);
  VisitSwitches(world.input.keys, world.consumed.keys, visit);
  VisitSwitches(world.input.mouse, world.consumed.mouse, visit);
  for (int player = 0; player < kMaxPlayers; ++player) {
    VisitSwitches(world.input.pads[player].buttons, world.consumed.pads[player].buttons, visit);
  }
}

}  // namespace

void Stage::SetPaused(bool paused) { engine_->world.isPaused = paused; }
bool Stage::IsPaused() const { return engine_->world.isPaused; }

void Stage::ConsumeInput() {
  detail::World& world = engine_->world;
  // Only the latest tick's presses stay hidden, so a player can hold a key to be running as the pause ends.
  VisitSwitches(world, [](auto& now, auto& consumed, auto name) {
    if (!consumed.WasPressed(name)) consumed.Forget(name);
    if (now.WasPressed(name) && now.IsHeld(name)) consumed.Press(name);
  });
  Input idle{.pointer = world.input.pointer, .source = world.input.source};
  for (int player = 0; player < kMaxPlayers; ++player) idle.pads[player].connected = world.input.pads[player].connected;
  world.input = idle;
}

void detail::HideConsumedInput(World& world) {
  VisitSwitches(world, [](auto& now, auto& consumed, auto name) {
    if (!consumed.IsHeld(name)) return;
    if (now.WasPressed(name) || now.WasReleased(name)) consumed.Forget(name);
    if (!now.WasPressed(name)) now.Forget(name);
  });
  world.consumed.NextTick();
}

}  // namespace butai
