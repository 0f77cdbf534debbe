// Adding, finding and removing components, and how the engine's own describe themselves.
#include <algorithm>

#include "butai/core/misuse.hpp"
#include "butai/stage/agent.hpp"
#include "butai/stage/body.hpp"
#include "stage/engine.hpp"
#include "stage/physics/physics.hpp"

namespace butai {
namespace {

bool PlacesCollider(const detail::StoredType& type) {
  return type.id == TypeIdOf<Transform>() || type.id == TypeIdOf<Collider>();
}

bool IsMachine(const detail::StoredType& type) { return type.id->name == "MachineComponent"; }

[[noreturn]] void RefuseSecond(const detail::World& world, detail::Slot slot, const detail::StoredType& type) {
  const std::string object = detail::Mention(*world.records[slot].object);
  const std::string name(IsMachine(type) ? "state machine of those types" : type.id->name);
  const auto isThis = [&](const detail::PendingRemoval& removal) {
    return removal.object == world.KeyAt(slot) && removal.type == &type;
  };
  if (std::any_of(world.removals.begin(), world.removals.end(), isThis)) {
    ReportMisuse(object + " keeps its removed " + name +
                 " until the end of the tick. Add the new one in the next tick, or keep the old one and change it.");
  }
  ReportMisuse(object + " already has a " + name +
               (IsMachine(type) ? ". Give each chart an enum of its own."
                                : ". Change it through GetComponent, or put a second on a child object."));
}

// A behaviour whose OnCreate throws was never added.
void StartBehaviour(detail::Engine& engine, detail::Slot slot, const detail::StoredType& type) {
  const detail::HookScope scope(engine);
  Behaviour& behaviour = *detail::FindBehaviour(engine.world, slot, type);
  detail::Access::Attach(behaviour, engine.stage, slot);
  try {
    behaviour.OnCreate();
  } catch (...) {
    detail::EraseComponent(engine, slot, type);
    throw;
  }
}

}  // namespace

void* StageMember::FindStored(const detail::StoredType& type, bool toChange) const {
  detail::Engine& engine = detail::Access::EngineOf(*this);
  if (toChange && PlacesCollider(type)) engine.colliders.Lend(slot_, engine.isBusy);
  return type.index < engine.world.pools.size() ? engine.world.pools[type.index].Find(slot_) : nullptr;
}

void* StageMember::GetStored(const detail::StoredType& type, bool toChange) const {
  if (void* stored = FindStored(type, toChange)) [[likely]] {
    return stored;
  }
  const std::string object = detail::Mention(*detail::Access::RecordOf(*this).object);
  if (IsMachine(type)) ReportMisuse(object + " has no state machine of those types. Call AddStateMachine in OnCreate.");
  const std::string name(type.id->name);
  ReportMisuse(object + " has no " + name + ". Call AddComponent(" + name +
               "{...}) in OnCreate, or use FindComponent if it may have none.");
}

void* StageMember::AddStored(const detail::StoredType& type, void* value) {
  detail::Engine& engine = detail::Access::EngineOf(*this);
  detail::Record& record = engine.world.records[slot_];
  if (void* present = FindStored(type, true)) {
    if (type.id == TypeIdOf<Body>() && std::exchange(record.hasImpliedBody, false)) {
      type.move(present, value);
      return present;
    }
    RefuseSecond(engine.world, slot_, type);
  }
  if ((type.hooks & detail::kContactHooks) != 0 && record.layout->listeners.size() == detail::kMostListeners) {
    ReportMisuse(detail::Mention(*record.object) + " has too many behaviours with collision hooks. Merge some.");
  }
  detail::SlotPool& pool = engine.world.PoolFor(type);
  void* stored = pool.Reserve(slot_);
  type.move(stored, value);
  pool.Commit(slot_);
  record.layout = &detail::LayoutWith(*record.layout, type);
  engine.rosters.isStale = true;
  engine.colliders.Touch(engine.world, slot_);

  if (type.id == TypeIdOf<Agent>() && FindComponent<Body>() == nullptr) {
    AddComponent(Body{.turnSpeed = 10});
    record.hasImpliedBody = true;
  }
  if (type.asMember != nullptr) StartBehaviour(engine, slot_, type);
  return stored;
}

void StageMember::RemoveStored(const detail::StoredType& type) {
  if (type.id == TypeIdOf<Transform>()) ReportMisuse("Every object keeps its Transform. Destroy the object instead.");
  void* stored = FindStored(type, false);
  if (stored == nullptr) return;
  detail::Engine& engine = detail::Access::EngineOf(*this);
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
  if ((type.hooks & kContactHooks) != 0) ForgetListener(engine, world.KeyAt(slot), type);
  if (type.id == TypeIdOf<Body>()) world.records[slot].hasImpliedBody = false;
  world.records[slot].layout = &LayoutWithout(*world.records[slot].layout, type);
  world.pools[type.index].Erase(slot);
  engine.rosters.isStale = true;
  engine.colliders.Touch(world, slot);
}

void detail::MachineObserverOf::OnChange(const fsm::Machine& machine, const fsm::Change& change) {
  if (const auto& listener = Access::EngineOf(member_).onMachineChange) listener(member_, machine, change);
}

void detail::RefuseChartOwner(const GameObject& object, TypeId owner) {
  ReportMisuse("This chart is for a " + std::string(owner->name) + ", and " + Mention(object) +
               " is not one. Write the chart for the object's class or a base of it.");
}

void Transform::Describe(Fields& fields) const {
  fields.Add("position", position);
  fields.Add("rotation", rotation);
  fields.Add("scale", scale);
}

void Body::Describe(Fields& fields) const {
  fields.Add("velocity", velocity);
  fields.Add("mass", mass);
  fields.Add("gravity", gravity);
  fields.Add("damping", damping);
  fields.Add("ground", Handle<>(internal.ground));
  fields.Add("enabled", enabled);
}

void Collider::Describe(Fields& fields) const {
  constexpr std::array<std::string_view, 3> kKinds{"Sphere", "Capsule", "Box"};
  fields.Add("kind", kKinds.at(static_cast<std::size_t>(kind)));
  fields.Add("size", size);
  fields.Add("trigger", trigger);
  fields.Add("layer", layer);
  fields.Add("meets", meets);
  fields.Add("enabled", enabled);
}

void Agent::Describe(Fields& fields) const {
  fields.Add("status", ToString(GetStatus()));
  fields.Add("map", map);
  fields.Add("maxSpeed", maxSpeed);
  fields.Add("remaining", internal.guidance.remaining);
  fields.Add("secondsHeld", internal.progress.secondsHeld);
  fields.Add("enabled", enabled);
}

}  // namespace butai
