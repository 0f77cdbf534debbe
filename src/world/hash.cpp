// What goes into the stage's hash. After any change to that, here or in a Describe of Butai's own, raise kHashVersion.
#include "world/engine.hpp"
#include "world/hasher.hpp"
#include "world/inspect.hpp"

namespace butai {
namespace {

// Names that lead to no object are left out, since a game can't tell them from names that were never used.
void HashNames(const detail::World& world, detail::Hasher& hasher) {
  for (const auto& [id, name] : world.names) {
    hasher.Mix(id);
    hasher.Add("name", name);
  }
  for (const auto& [name, handle] : world.shared) {
    if (world.Find(handle.Key()) == nullptr) continue;
    hasher.Add("shared name", name);
    hasher.Mix(handle.Id());
  }
  for (const auto& [tag, keys] : world.groups) {
    if (keys.empty()) continue;
    hasher.Add("tag", tag);
    hasher.Mix(keys.size());
    for (const detail::ObjectKey key : keys) hasher.Mix(key.id);
  }
}

// A sum, because each standard library arranges a heap in its own way.
std::uint64_t HashOfEvents(const std::vector<detail::PostedEvent>& events) {
  std::uint64_t sum = 0;
  for (const detail::PostedEvent& event : events) {
    detail::Hasher hasher;
    hasher.Add("due", event.dueTick);
    hasher.Mix(event.serial);
    hasher.Add("target", event.target);
    hasher.Add("sender", event.sender);
    hasher.Add("type", event.type->name);
    sum += hasher.Result();
  }
  return sum;
}

}  // namespace

std::uint64_t detail::HashOf(const GameObject& object) {
  const World& world = Access::EngineOf(object).world;
  const Slot slot = Access::SlotOf(object);
  const ObjectRecord& record = world.records[slot];
  Hasher hasher;
  hasher.Mix(std::uint64_t{record.id} << 32 | (record.parent != kNoSlot ? world.records[record.parent].id : 0));
  hasher.Mix((record.enabled ? 1U : 0U) | (record.visible ? 2U : 0U) | (record.destroyed ? 4U : 0U));
  hasher.Mix(Access::RandomOf(*record.object).State());
  hasher.Add("class", record.archetype->objectType->id->name);
  object.Describe(hasher);
  for (const StoredType* type : record.archetype->components) {
    if (type->describe != nullptr) type->describe(world.pools[type->index].At(slot), hasher);
  }
  for (const StoredType* type : record.archetype->behaviours) {
    const Behaviour& behaviour = *world.FindBehaviour(slot, *type);
    hasher.Add("class", type->id->name);
    hasher.Mix(behaviour.enabled ? 1 : 0);
    if (const auto decision = DecisionView::Of(behaviour)) decision->AddTo(hasher);
  }
  return hasher.Result();
}

std::uint64_t detail::DataValue::Hash() const {
  Hasher hasher;
  hasher.Add("type", type_->id->name);
  if (type_->describe != nullptr) type_->describe(value_, hasher);
  return hasher.Result();
}

std::uint64_t Stage::Hash() const {
  const detail::World& world = engine_->world;
  detail::Hasher hasher;
  hasher.Mix(world.seed);
  hasher.Add("ticks per second", world.ticksPerSecond);
  hasher.Add("tick", world.tick);
  hasher.Add("game tick", world.gameTick);
  if (world.lostTicks != 0) hasher.Add("lost ticks", world.lostTicks);
  world.timeEffects.Describe(hasher);
  for (const auto& [object, effects] : world.objectTimeEffects) {
    hasher.Mix(object.id);
    effects.Describe(hasher);
  }
  hasher.Mix((world.isPaused ? 1U : 0U) | (world.hasQuit ? 2U : 0U));
  hasher.Add("scene", world.scene);
  hasher.Add("next scene", world.nextScene.value_or(""));
  hasher.Add("fade's scene", world.fade.targetScene.value_or(""));
  hasher.Add("fade", world.fade.ticksLeft);
  hasher.Add("fade in", world.fade.targetScene ? world.fade.inTicks : 0);
  hasher.Mix(world.lastId);
  hasher.Mix(world.random.State());

  for (const detail::ObjectKey key : world.order) hasher.Mix(detail::HashOf(*world.records[key.slot].object));
  for (const detail::ObjectKey key : world.unpausable) hasher.Mix(key.id);
  for (const detail::PendingRemoval& removal : world.removals) hasher.Mix(removal.object.id);
  HashNames(world, hasher);
  hasher.Mix(HashOfEvents(world.events));
  hasher.Mix(HashOfEvents(world.unpausableEvents));
  std::uint64_t dataSum = 0;  // A sum, because data come in any order.
  for (const detail::DataValue& value : world.data) dataSum += value.HashDelta();
  hasher.Mix(dataSum);
  for (const auto& system : engine_->Systems()) system->Describe(hasher);
  return hasher.Result();
}

}  // namespace butai
