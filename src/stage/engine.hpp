// A running stage: its world, and the caches and settings that never change a result.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>

#include "platform/jobs.hpp"
#include "stage/physics/collider_index.hpp"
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
  platform::JobSystem jobs;
  Rosters rosters;
  ColliderIndex colliders;
  NavigationScratch navigation;
  std::shared_ptr<PhysicsScratch> physics;
  std::vector<ObjectKey> unpausable;  // The world's, as the tick began.

  std::array<double, kPhaseNames.size()> phaseSeconds{};  // Of the last tick.
  std::function<void(const StageMember&, const fsm::Machine&, const fsm::Change&)> onMachineChange;
  float drawBlend = 1;
  bool isBusy = false;  // A hook may be running, so no object may be freed.
  bool isTicking = false;
  bool isDrawing = false;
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
  static void Detach(StageMember& member) { member.stage_ = nullptr; }
  static void Deliver(Stage& stage, Handle<> target, const Event& event) { stage.Deliver(target, event); }
  [[noreturn]] static void RefuseDetached();
};

// Gives a variable a value until the end of the scope, however that comes.
template <class T>
class ScopedValue {
 public:
  ScopedValue(T& variable, T value) : variable_(variable), before_(std::exchange(variable, std::move(value))) {}
  ScopedValue(const ScopedValue&) = delete;
  ScopedValue& operator=(const ScopedValue&) = delete;
  ~ScopedValue() { variable_ = std::move(before_); }

 private:
  T& variable_;
  T before_;
};

// Goes round every call into a game's code. The references that the code took end with it.
class HookScope {
 public:
  explicit HookScope(Engine& engine)
      : engine_(engine), busy_(engine.isBusy, true), loans_(engine.colliders.LoanCount()) {}
  HookScope(const HookScope&) = delete;
  HookScope& operator=(const HookScope&) = delete;
  ~HookScope() {
    if (engine_.colliders.LoanCount() > loans_) engine_.colliders.EndLoans(engine_.world, loans_);
  }

 private:
  Engine& engine_;
  ScopedValue<bool> busy_;
  std::size_t loans_;
};

// Null if the object has no such behaviour any more.
inline Behaviour* FindBehaviour(const World& world, Slot slot, const StoredType& type) {
  void* stored = world.pools[type.index].Find(slot);
  return stored != nullptr ? static_cast<Behaviour*>(type.asMember(stored)) : nullptr;
}

// Destroys a component at once, with no hook run.
void EraseComponent(Engine& engine, Slot slot, const StoredType& type);
// Takes a child out of its parent's list.
void Unlink(World& world, Slot child);
// "Enemy #12", for messages.
std::string Mention(const GameObject& object);
// Marks an object and its children as destroyed.
void Doom(Engine& engine, Slot slot);
// Runs OnDestroy on what was destroyed or removed, and frees it.
void BuryDestroyed(Engine& engine);
void BuildNextScene(Engine& engine);
// Moves the fade on by a tick, and asks for its scene once the picture is covered.
void AdvanceFade(World& world);
// The colour to lay over the whole picture.
Color DrawnFade(const World& world, float blend);
// Delivers those of a heap that are due at `now`.
void DeliverDueEvents(Engine& engine, std::vector<PostedEvent>& events, std::int64_t now);
// Takes out of the world's input what was consumed and is still held.
void HideConsumedInput(World& world);
// Where an object is, or would go, among keys in order of creation.
std::vector<ObjectKey>::const_iterator PlaceAmong(const std::vector<ObjectKey>& keys, std::uint32_t id);
bool IsAmong(const std::vector<ObjectKey>& keys, std::uint32_t id);
// "\"a\", \"b\"", for messages.
template <class Value>
std::string ListNames(const NameMap<Value>& known) {
  constexpr int kMostListed = 12;
  std::string list;
  int count = 0;
  for (const auto& entry : known) {
    if (count++ == kMostListed) return list + " and more";
    list += (list.empty() ? "\"" : ", \"") + entry.first + "\"";
  }
  return list.empty() ? "none" : list;
}
void AimCamera(Engine& engine);

}  // namespace butai::detail
