// What menus need of the stage: the pause, and input that goes no further.
#include "stage/engine.hpp"

namespace butai {

void Stage::SetPaused(bool paused) { engine_->world.isPaused = paused; }
bool Stage::IsPaused() const { return engine_->world.isPaused; }

void Stage::ConsumeInput() {
  detail::World& world = engine_->world;
  world.consumed = world.input;
  world.input = {};
  world.input.pointer = world.consumed.pointer;
}

void detail::HideConsumedInput(World& world) { world.consumed = {}; }

}  // namespace butai
