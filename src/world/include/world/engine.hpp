// A running stage: its world, its systems, and the caches and settings that never change a result.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "platform/jobs.hpp"
#include "world/slot_set.hpp"
#include "world/system.hpp"
#include "world/world.hpp"

namespace butai::detail {

// What a part of the last tick cost.
struct PhaseCost {
  std::string_view name;
  double seconds = 0;
};

// A call of the game's code. The hook is null for none.
struct HookSite {
  const char* hook = nullptr;
  ObjectKey object{};
};

class Engine {
 public:
  Engine(Stage& owner, StageOptions stageOptions);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine();

  // Systems run in the order of adding. Two stages can share snapshots only if they have the same systems.
  template <std::derived_from<System> T>
  T& Add() {
    auto system = std::make_unique<T>(*this);
    T& added = *system;
    // These two calls are timed or frequent, so only the systems that override them get them.
    if constexpr (!std::is_same_v<decltype(&T::Step), decltype(&System::Step)>) AddStep(added);
    if constexpr (!std::is_same_v<decltype(&T::OnObjectChanged), decltype(&System::OnObjectChanged)>) {
      changeListeners_.push_back(&added);
    }
    Register(SystemIndexOf<T>(), std::move(system));
    return added;
  }
  // The system must have been added.
  template <std::derived_from<System> T>
  [[nodiscard]] T& Get() const {
    return static_cast<T&>(*systemsByIndex_[SystemIndexOf<T>()]);
  }
  [[nodiscard]] std::span<const std::unique_ptr<System>> Systems() const { return systems_; }
  template <class... Parameters, class... Arguments>
  void Notify(void (System::*function)(Parameters...), const Arguments&... arguments) {
    for (const auto& system : systems_) ((*system).*function)(arguments...);
  }

  // Runs one tick.
  void Tick();
  // In the order of the tick.
  [[nodiscard]] std::span<const PhaseCost> Costs() const { return costs_; }

  // The slots of the objects that have a component, ascending. They may be disabled or marked destroyed.
  // The list lasts until a component is next added or removed.
  template <class T>
  const std::vector<Slot>& SlotsWith() {
    return SlotsWith(StoredTypeOf<T>());
  }
  // The hooks that any object or behaviour overrides.
  Hooks HooksInUse();
  // An object or a component came or went.
  void MarkStructureChanged() { ++structureVersion_; }
  // Rises with each such change, and is never 0.
  [[nodiscard]] std::uint64_t StructureVersion() const { return structureVersion_; }

  // Tells the systems that the object has changed, or will before any of them next looks.
  void MarkChanged(Slot slot) {
    for (System* system : changeListeners_) system->OnObjectChanged(slot);
  }
  // From now on, a writable reference to a T counts as a change of its object. Transform is always watched.
  template <class T>
  void WatchWrites() {
    world.PoolFor(StoredTypeOf<T>()).isWatched = true;
  }

  World world;
  Stage& stage;
  StageOptions options;
  platform::JobSystem jobs;

  // Objects to whose watched components the game holds a writable reference. They may change at any time, without
  // notice. A hook's references end with the hook. Those of the game's own loop never end, but are not used during a
  // tick.
  SlotSet referencedByHooks;
  SlotSet referencedByLoop;

  std::function<void(const StageMember&, const fsm::Machine&, const fsm::Change&)> onMachineChange;
  std::function<void(const StageMember&, const TreeReport&)> onTreeReport;
  // If set and empty, it gets the innermost hook that an exception leaves.
  HookSite* thrownAt = nullptr;
  float drawBlend = 1;
  bool isInHook = false;  // The game's code may be running, so no object may be freed.
  bool isTicking = false;
  bool isDrawing = false;
  int sendDepth = 0;
  Slot exitingSlot = kNoSlot;  // The object whose state machines are exiting as its scene ends.

 private:
  struct SlotList {
    std::vector<Slot> slots;
    std::uint64_t version = 0;
  };

  static std::size_t NextSystemIndex();
  template <class T>
  static std::size_t SystemIndexOf() {
    static const std::size_t kIndex = NextSystemIndex();
    return kIndex;
  }
  void Register(std::size_t index, std::unique_ptr<System> system);
  void AddStep(System& system);
  const std::vector<Slot>& SlotsWith(const StoredType& type);

  std::vector<std::unique_ptr<System>> systems_;
  std::vector<System*> systemsByIndex_;
  std::vector<System*> steps_;
  std::vector<System*> changeListeners_;
  std::vector<PhaseCost> costs_{{"events"}, {"update"}, {"late update"}, {"cleanup"}};  // Steps go in the middle.
  std::vector<ObjectKey> unpausable_;                                                   // As the tick began.

  std::uint64_t structureVersion_ = 1;
  std::map<std::uint32_t, SlotList> slotLists_;  // By StoredType::index.
  Hooks hooksInUse_ = 0;
  std::uint64_t hooksVersion_ = 0;
};

// The way in to the private parts of the public classes.
struct Access {
  static Engine& EngineOf(const Stage& stage) { return *stage.engine_; }
  static Engine& EngineOf(const StageMember& member) { return EngineOf(member.GetStage()); }
  static Slot SlotOf(const StageMember& member) { return member.slot_; }
  static ObjectRecord& RecordOf(const StageMember& member) { return EngineOf(member).world.records[member.slot_]; }
  static Random& RandomOf(GameObject& object) { return object.random_; }
  static void Attach(StageMember& member, Stage& stage, Slot slot) {
    member.tables_ = stage.tables_;
    member.slot_ = slot;
  }
  static void Detach(StageMember& member) { member.tables_ = nullptr; }
  static void Deliver(Stage& stage, Handle<> target, const Event& event) { stage.Deliver(target, event); }
};

// The system of a stage, or of an object's stage.
template <class T, class Owner>
T& SystemOf(const Owner& owner) {
  return Access::EngineOf(owner).template Get<T>();
}

// The `dt` of its hooks in this tick.
inline float StepLengthOf(const StageMember& member) {
  return Access::EngineOf(member).world.StepLengthOf(Access::SlotOf(member));
}

// Adds a plain component unless the object has one. The game may still add its own, which then replaces this one.
template <class T>
void AddDefaultComponent(StageMember& member, T component) {
  if (member.FindComponent<T>() != nullptr) return;
  member.AddComponent(std::move(component));
  Access::RecordOf(member).defaultComponent = static_cast<std::uint16_t>(StoredTypeOf<T>().index);
}

// "Enemy #12", for messages.
std::string LabelOf(const GameObject& object);

}  // namespace butai::detail
