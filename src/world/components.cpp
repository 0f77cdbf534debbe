// Adding, finding and removing components.
#include <algorithm>

#include "butai/core/misuse.hpp"
#include "internal.hpp"

namespace butai {
namespace {

bool IsMachine(const detail::StoredType& type) { return type.id->name == "MachineComponent"; }
bool IsTree(const detail::StoredType& type) { return type.id->name == "TreeComponent"; }

[[noreturn]] void RefuseSecond(const detail::World& world, detail::Slot slot, const detail::StoredType& type) {
  const std::string object = detail::LabelOf(*world.records[slot].object);
  const std::string name(IsMachine(type) ? "state machine of those types"
                         : IsTree(type)  ? "behaviour tree"
                                         : type.id->name);
  const auto isThis = [&](const detail::PendingRemoval& removal) {
    return removal.object == world.KeyAt(slot) && removal.type == &type;
  };
  if (std::any_of(world.removals.begin(), world.removals.end(), isThis)) {
    ReportMisuse(object + " keeps its removed " + name +
                 " until the end of the tick. Add the new one in the next tick, or keep the old one and change it.");
  }
  ReportMisuse(object + " already has a " + name +
               (IsMachine(type) ? ". Give each chart an enum of its own."
                : IsTree(type)  ? ". Join the two with Parallel and Subtree."
                                : ". Change it through GetComponent, or put a second on a child object."));
}

// A component is not added if a system refuses it, or if its OnCreate throws.
void StartComponent(detail::Engine& engine, detail::Slot slot, const detail::StoredType& type) {
  try {
    engine.Notify(&detail::System::OnComponentAdded, slot, type);
    if (type.asMember == nullptr) return;
    detail::HookScope scope(engine);
    Behaviour& behaviour = *engine.world.FindBehaviour(slot, type);
    detail::Access::Attach(behaviour, engine.stage, slot);
    scope.Call("OnCreate", behaviour).OnCreate();
  } catch (...) {
    detail::EraseComponent(engine, slot, type);
    throw;
  }
}

}  // namespace

void StageMember::NoteReference() const {
  detail::Engine& engine = detail::Access::EngineOf(*this);
  (engine.isInHook ? engine.referencedByHooks : engine.referencedByLoop).Add(slot_);
}

void StageMember::RefuseMissing(const detail::StoredType& type) const {
  const std::string object = detail::LabelOf(*detail::Access::RecordOf(*this).object);
  if (IsMachine(type)) ReportMisuse(object + " has no state machine of those types. Call AddStateMachine in OnCreate.");
  if (IsTree(type)) ReportMisuse(object + " has no behaviour tree of that type. Call AddBehaviourTree in OnCreate.");
  const std::string name(type.id->name);
  ReportMisuse(object + " has no " + name + ". Call AddComponent(" + name +
               "{...}) in OnCreate, or use FindComponent if it may have none.");
}

void* StageMember::AddStored(const detail::StoredType& type, void* value) {
  detail::Engine& engine = detail::Access::EngineOf(*this);
  detail::ObjectRecord& record = engine.world.records[slot_];
  detail::SlotPool& pool = engine.world.PoolFor(type);
  if (pool.isWatched) NoteReference();
  if (void* present = pool.Find(slot_)) {
    if (record.defaultComponent == type.index) {
      record.defaultComponent = detail::ObjectRecord::kNoComponent;
      type.destroy(present);
      type.move(present, value);
      return present;
    }
    RefuseSecond(engine.world, slot_, type);
  }
  void* stored = pool.Reserve(slot_);
  type.move(stored, value);
  pool.Commit(slot_);
  engine.world.SetArchetype(slot_, detail::ArchetypeWith(*record.archetype, type));
  engine.MarkStructureChanged();
  engine.MarkChanged(slot_);
  StartComponent(engine, slot_, type);
  return stored;
}

void StageMember::RemoveStored(const detail::StoredType& type) {
  if (type.id == TypeIdOf<Transform>()) ReportMisuse("Every object keeps its Transform. Destroy the object instead.");
  detail::Engine& engine = detail::Access::EngineOf(*this);
  void* stored = type.index < engine.world.pools.size() ? engine.world.pools[type.index].Find(slot_) : nullptr;
  if (stored == nullptr) return;
  if (type.asMember != nullptr) {
    auto& behaviour = static_cast<Behaviour&>(*type.asMember(stored));
    behaviour.enabled = behaviour.visible = false;
    engine.world.removals.push_back({engine.world.KeyAt(slot_), &type});
    return;
  }
  detail::EraseComponent(engine, slot_, type);
}

void detail::EraseComponent(Engine& engine, Slot slot, const StoredType& type) {
  World& world = engine.world;
  engine.Notify(&System::OnComponentErased, world.KeyAt(slot), type);
  if (world.records[slot].defaultComponent == type.index)
    world.records[slot].defaultComponent = detail::ObjectRecord::kNoComponent;
  world.SetArchetype(slot, ArchetypeWithout(*world.records[slot].archetype, type));
  world.pools[type.index].Erase(slot);
  engine.MarkStructureChanged();
  engine.MarkChanged(slot);
}

void detail::RefuseOwner(const GameObject& object, TypeId owner, const std::string& what) {
  ReportMisuse("This " + what + " is for a " + std::string(owner->name) + ", and " + LabelOf(object) +
               " is not one. Write the " + what + " for the object's class or a base of it.");
}

void Transform::Describe(Fields& fields) const {
  fields.Add("position", position);
  fields.Add("rotation", rotation);
  fields.Add("scale", scale);
}

}  // namespace butai
