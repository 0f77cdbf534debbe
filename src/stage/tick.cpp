#include <chrono>

#include "butai/core/misuse.hpp"
#include "stage/engine.hpp"
#include "stage/input/sane_input.hpp"
#include "stage/physics/physics.hpp"

namespace butai {
namespace detail {
namespace {

// Only reports: the time that a phase takes never reaches the simulation.
class PhaseClock {
 public:
  explicit PhaseClock(Engine& engine) : engine_(engine) { engine.phaseSeconds = {}; }
  void End(Phase phase) {
    const auto now = std::chrono::steady_clock::now();
    engine_.phaseSeconds[static_cast<std::size_t>(phase)] = std::chrono::duration<double>(now - since_).count();
    since_ = now;
  }

 private:
  Engine& engine_;
  std::chrono::steady_clock::time_point since_ = std::chrono::steady_clock::now();
};

void BeginTick(Engine& engine, const Input& input) {
  World& world = engine.world;
  ++world.tick;
  world.earlierGameTick = world.gameTick;
  world.fade.earlierCover = world.fade.cover;
  engine.unpausable = world.unpausable;
  world.input = SaneInput(input);
  NoteTilts(engine.stage);
  world.earlierCamera = world.camera;
  engine.colliders.Invalidate();
  const auto transforms = world.Pool<Transform>();
  engine.jobs.ForEachRange(world.records.size(), [&](std::size_t first, std::size_t last) {
    for (auto slot = static_cast<Slot>(first); slot < last; ++slot) {
      if (world.records[slot].object == nullptr) continue;
      world.records[slot].isNew = false;
      world.earlierTransforms[slot] = transforms[slot];
    }
  });
}

// Calls `hook` on an object and then on its behaviours that are switched on, skipping classes that don't override it.
template <class Hook>
void CallHook(Engine& engine, Slot slot, Hooks which, const Hook& hook) {
  const HookScope scope(engine);
  const World& world = engine.world;
  const Layout& layout = *world.records[slot].layout;
  if ((layout.objectType->hooks & which) != 0) hook(*world.records[slot].object);
  for (const StoredType* type : layout.behaviours) {
    if ((type->hooks & which) == 0) continue;
    if (!world.IsActive(slot)) return;
    Behaviour* behaviour = FindBehaviour(world, slot, *type);
    if (behaviour != nullptr && behaviour->enabled) hook(*behaviour);
  }
}

// The objects that a part of the tick runs: the first `count` of `keys`, which leaves out those added in this tick.
struct Cast {
  const std::vector<ObjectKey>& keys;
  std::size_t count;
  std::span<const ObjectKey> except{};  // In order of creation, as `keys` are.
};

template <class Hook>
void CallHookOfAll(Engine& engine, const Cast& cast, Hooks which, const Hook& hook) {
  if (cast.count == 0 || (engine.GetRosters().hooks & which) == 0) return;
  const World& world = engine.world;
  auto excepted = cast.except.begin();
  for (std::size_t index = 0; index < cast.count; ++index) {
    const Slot slot = cast.keys[index].slot;
    if (excepted != cast.except.end() && excepted->slot == slot) {
      ++excepted;
    } else if ((world.records[slot].layout->hooks & which) != 0 && world.IsActive(slot)) {
      CallHook(engine, slot, which, hook);
    }
  }
}

template <class Name, std::size_t Count>
void AnnouncePresses(Engine& engine, const Cast& cast, const Switches<Name, Count>& switches,
                     void (StageMember::*hook)(Name)) {
  if (!switches.AnyPressed()) return;
  for (std::size_t index = 0; index < Count; ++index) {
    const auto name = static_cast<Name>(index);
    if (!switches.WasPressed(name)) continue;
    CallHookOfAll(engine, cast, kPressHooks, [&](StageMember& member) {
      if (switches.WasPressed(name)) (member.*hook)(name);  // Somebody may have consumed it.
    });
  }
}

void AnnouncePresses(Engine& engine, const Cast& cast) {
  AnnouncePresses(engine, cast, engine.world.input.buttons, &StageMember::OnButtonPressed);
  AnnouncePresses(engine, cast, engine.world.input.keys, &StageMember::OnKeyPressed);
}

void Update(Engine& engine, const Cast& cast) {
  CallHookOfAll(engine, cast, kUpdateHook,
                [dt = engine.world.TickLength()](StageMember& member) { member.OnUpdate(dt); });
}

// The part of a tick that a pause leaves out.
void MoveTheGameOn(Engine& engine, const Cast& ordinary, PhaseClock& clock) {
  World& world = engine.world;
  ++world.gameTick;
  AnnouncePresses(engine, ordinary);
  DeliverDueEvents(engine, world.events, world.gameTick);
  clock.End(Phase::Events);

  Update(engine, ordinary);
  clock.End(Phase::Update);

  ServeGoals(engine);
  clock.End(Phase::Navigation);

  SteerBodies(engine);
  clock.End(Phase::Avoidance);

  MoveBodies(engine);
  clock.End(Phase::Collision);

  ReportContacts(engine);
  clock.End(Phase::Contacts);
}

void RunTick(Engine& engine, const Input& input) {
  World& world = engine.world;
  const Cast everybody{world.order, world.order.size()};
  const bool wasPaused = world.isPaused;
  PhaseClock clock(engine);
  BeginTick(engine, input);

  // Menus come first, so that the press that opens or closes one never reaches the game behind it.
  const Cast unpausable{engine.unpausable, engine.unpausable.size()};
  AnnouncePresses(engine, unpausable);
  DeliverDueEvents(engine, world.unpausableEvents, world.tick);
  Update(engine, unpausable);
  HideConsumedInput(world);

  const bool isPaused = wasPaused || world.isPaused;
  if (!isPaused) MoveTheGameOn(engine, {everybody.keys, everybody.count, engine.unpausable}, clock);

  if (!isPaused || IsAmong(engine.unpausable, world.rig.Id())) AimCamera(engine);
  clock.End(Phase::Camera);

  CallHookOfAll(engine, isPaused ? unpausable : everybody, kLateUpdateHook,
                [dt = world.TickLength()](StageMember& member) { member.OnLateUpdate(dt); });
  clock.End(Phase::LateUpdate);

  BuryDestroyed(engine);
  AdvanceFade(world);
  BuildNextScene(engine);
  clock.End(Phase::Cleanup);
}

}  // namespace
}  // namespace detail

void Stage::Step(const Input& input) {
  if (engine_->isBusy) ReportMisuse("Step was called from a hook or a scene. Only the game's loop may call it.");
  const detail::HookScope scope(*engine_);
  const detail::ScopedValue ticking(engine_->isTicking, true);
  detail::RunTick(*engine_, input);
}

}  // namespace butai
