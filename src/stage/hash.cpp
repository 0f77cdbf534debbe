// Lays out the stage's hash in the order of release 0.1, which has three systems among the kernel's own values.
#include <algorithm>

#include "camera/camera_system.hpp"
#include "physics/contact_system.hpp"
#include "world/engine.hpp"
#include "world/inspect.hpp"

namespace butai {

std::uint64_t Stage::Hash() const {
  const detail::World& world = engine_->world;
  const detail::System* placed[] = {&engine_->Get<detail::CameraSystem>(), engine_->Systems()[1].get(),
                                    &engine_->Get<detail::ContactSystem>()};
  detail::Hasher hasher;
  hasher.Add("tick", world.tick);
  hasher.Add("scene", world.scene);
  placed[0]->Describe(hasher);
  hasher.Mix(world.lastId);
  hasher.Mix(world.random.State());
  placed[1]->Describe(hasher);
  for (const detail::ObjectKey key : world.order) hasher.Mix(detail::HashOf(*world.records[key.slot].object));
  placed[2]->Describe(hasher);
  for (const auto& group : world.groups) hasher.Mix(group.second.size());
  hasher.Add("game tick", world.gameTick);
  hasher.Mix((world.isPaused ? 1U : 0U) | (world.hasQuit ? 2U : 0U));
  for (const detail::ObjectKey key : world.unpausable) hasher.Mix(key.id);
  hasher.Add("target scene", world.fade.targetScene.value_or(""));
  hasher.Add("fade", world.fade.ticksLeft);
  // A sum, because each standard library arranges a heap in its own way, and data come in any order.
  std::uint64_t sum = 0;
  for (const auto* events : {&world.events, &world.unpausableEvents}) {
    for (const detail::PostedEvent& event : *events) {
      sum += Random(static_cast<std::uint64_t>(event.dueTick), event.serial << 32 | event.target.Id()).State();
    }
  }
  for (const detail::DataValue& value : world.data) sum += value.HashDelta();
  hasher.Mix(sum);
  for (const auto& system : engine_->Systems()) {
    if (std::count(std::begin(placed), std::end(placed), system.get()) == 0) system->Describe(hasher);
  }
  return hasher.Result();
}

}  // namespace butai
