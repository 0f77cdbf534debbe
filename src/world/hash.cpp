// What goes into the stage's hash.
#include "world/engine.hpp"
#include "world/hasher.hpp"
#include "world/inspect.hpp"

namespace butai {

std::uint64_t detail::HashOf(const GameObject& object) {
  const World& world = Access::EngineOf(object).world;
  const Slot slot = Access::SlotOf(object);
  const ObjectRecord& record = world.records[slot];
  Hasher hasher;
  hasher.Mix(std::uint64_t{record.id} << 32 | (record.parent != kNoSlot ? world.records[record.parent].id : 0));
  hasher.Mix((record.enabled ? 1U : 0U) | (record.visible ? 2U : 0U) | (record.destroyed ? 4U : 0U));
  hasher.Mix(Access::RandomOf(*record.object).State());
  object.Describe(hasher);
  for (const StoredType* type : record.archetype->components) {
    if (type->describe != nullptr) type->describe(world.pools[type->index].At(slot), hasher);
  }
  for (const StoredType* type : record.archetype->behaviours) {
    const Behaviour& behaviour = *world.FindBehaviour(slot, *type);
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

}  // namespace butai
