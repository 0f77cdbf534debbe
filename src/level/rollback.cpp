#include "rollback.hpp"

#include <tuple>

#include "stage/engine.hpp"

namespace butai::level {
namespace {

void ChangeOrRestore(Stage& stage, const std::function<void()>& change) {
  Snapshot before;
  stage.TakeSnapshot(before);
  try {
    change();
  } catch (...) {
    stage.RestoreSnapshot(before);
    throw;
  }
}

void ChangeOrDestroy(Stage& stage, detail::World& world, const std::function<void()>& change) {
  const std::uint32_t lastId = world.lastId;
  const auto before = std::tuple(world.rig, world.camera, world.environment, world.random, world.shared);
  try {
    change();
  } catch (...) {
    for (const Handle<> handle : stage.Objects()) {
      if (GameObject* object = stage.Find(handle); object != nullptr && handle.Id() > lastId) object->Destroy();
    }
    std::tie(world.rig, world.camera, world.environment, world.random, world.shared) = before;
    throw;
  }
}

}  // namespace

void ChangeOrUndo(Stage& stage, const std::function<void()>& change) {
  detail::Engine& engine = detail::Access::EngineOf(stage);
  if (engine.isBusy) {
    ChangeOrDestroy(stage, engine.world, change);
  } else {
    ChangeOrRestore(stage, change);
  }
}

}  // namespace butai::level
