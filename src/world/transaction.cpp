#include "world/transaction.hpp"

#include "world/engine.hpp"

namespace butai::detail {
namespace {

void RunWithSnapshot(Stage& stage, const std::function<void()>& change) {
  Snapshot before;
  stage.TakeSnapshot(before);
  try {
    change();
  } catch (...) {
    stage.RestoreSnapshot(before);
    throw;
  }
}

void RunInHook(Engine& engine, const std::function<void()>& change) {
  World& world = engine.world;
  const std::uint32_t lastId = world.lastId;
  const Random random = world.random;
  const NameMap<Handle<>> shared = world.shared;
  std::vector<std::pair<System*, std::any>> states;
  for (const auto& system : engine.Systems()) {
    if (system->IsRestoredInHooks()) system->Save(states.emplace_back(system.get(), std::any()).second);
  }
  try {
    change();
  } catch (...) {
    for (const ObjectKey key : world.order) {
      if (key.id > lastId) world.records[key.slot].object->Destroy();
    }
    world.random = random;
    world.shared = shared;
    for (const auto& [system, state] : states) system->Restore(state);
    throw;
  }
}

}  // namespace

void RunTransaction(Stage& stage, const std::function<void()>& change) {
  Engine& engine = Access::EngineOf(stage);
  engine.isInHook ? RunInHook(engine, change) : RunWithSnapshot(stage, change);
}

}  // namespace butai::detail
