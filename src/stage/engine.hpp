// A running stage: its world, and the caches and settings that never change a result.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>

#include "stage/physics/collider_index.hpp"
#include "stage/workers.hpp"
#include "stage/world.hpp"

namespace butai::detail {

struct PhysicsScratch;

enum class Phase : std::uint8_t {
  Events,
  Update,
  Navigation,
  Avoidance,
  Collision,
  Contacts,
  Camera,
  LateUpdate,
  Cleanup
};
inline constexpr std::array<std::string_view, 9> kPhaseNames{
    "events", "update", "navigation", "avoidance", "collision", "contacts", "camera", "late update", "cleanup"};

// The slots of the objects that have each engine component, ascending. They may be switched off or destroyed.
struct Rosters {
  std::vector<Slot> bodies;
  std::vector<Slot> agents;
  std::vector<Slot> colliders;
  Hooks hooks = 0;  // Of all objects together.
  bool isStale = true;
};

struct Engine {
  Engine(Stage& owner, StageOptions stageOptions);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine();

  const Rosters& GetRosters();

  World world;
  Stage& stage;
  StageOptions options;
  Workers workers;
  Rosters rosters;
  ColliderIndex colliders;
  NavigationScratch navigation;
  std::shared_ptr<PhysicsScratch> physics;

  std::array<double, kPhaseNames.size()> phaseSeconds{};  // Of the last tick.
  std::function<void(const StageMember&, const fsm::Machine&, const fsm::Change&)> onMachineChange;
  float drawBlend = 1;
  bool isBusy = false;  // A hook may be running, so no object may be freed.
  int sendDepth = 0;
};

// The way in to the private parts of the public classes.
struct Access {
  static Engine& EngineOf(const Stage& stage) { return *stage.engine_; }
  static Stage& StageOf(const StageMember& member) {
    if (member.stage_ == nullptr) RefuseDetached();
    return *member.stage_;
  }
  static Engine& EngineOf(const StageMember& member) { return EngineOf(StageOf(member)); }
  static Slot SlotOf(const StageMember& member) { return member.slot_; }
  static Record& RecordOf(const StageMember& member) { return EngineOf(member).world.records[member.slot_]; }
  static Random& RandomOf(GameObject& object) { return object.random_; }
  static void Attach(StageMember& member, Stage& stage, Slot slot) {
    member.stage_ = &stage;
    member.slot_ = slot;
  }
  static void Deliver(Stage& stage, Handle<> target, const Event& event) { stage.Deliver(target, event); }
  [[noreturn]] static void RefuseDetached();
};

// Gives a variable a value until the end of the scope, however that comes.
template <class T>
class ScopedValue {
 public:
  ScopedValue(T& variable, T value) : variable_(variable), before_(std::exchange(variable, value)) {}
  ScopedValue(const ScopedValue&) = delete;
  ScopedValue& operator=(const ScopedValue&) = delete;
  ~ScopedValue() { variable_ = before_; }

 private:
  T& variable_;
  T before_;
};

// Null if the object has no such behaviour any more.
inline Behaviour* FindBehaviour(const World& world, Slot slot, const StoredType& type) {
  void* stored = world.pools[type.index].Find(slot);
  return stored != nullptr ? static_cast<Behaviour*>(type.asMember(stored)) : nullptr;
}

// Calls `hook` on an object and then on its behaviours that are switched on, skipping classes that don't override it.
template <class Hook>
void CallHook(const World& world, Slot slot, Hooks which, const Hook& hook) {
  const Layout& layout = *world.records[slot].layout;
  if ((layout.objectType->hooks & which) != 0) hook(*world.records[slot].object);
  for (const StoredType* type : layout.behaviours) {
    if ((type->hooks & which) == 0) continue;
    if (which != kContactHooks && !world.IsActive(slot)) return;  // Each Enter must get its Exit.
    Behaviour* behaviour = FindBehaviour(world, slot, *type);
    if (behaviour != nullptr && behaviour->enabled) hook(*behaviour);
  }
}

// Takes a child out of its parent's list.
void Unlink(World& world, Slot child);
// "Enemy #12", for messages.
std::string Mention(const GameObject& object);
// Runs OnDestroy on what was destroyed or removed, and frees it.
void BuryDestroyed(Engine& engine);
void BuildNextScene(Engine& engine);
void DeliverDueEvents(Engine& engine);
void AimCamera(Engine& engine);

}  // namespace butai::detail
