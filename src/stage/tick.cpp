#include <chrono>
#include <cmath>

#include "butai/core/misuse.hpp"
#include "stage/engine.hpp"
#include "stage/physics/physics.hpp"

namespace butai {
namespace detail {
namespace {

// Only reports: the time that a phase takes never reaches the simulation.
class PhaseClock {
 public:
  explicit PhaseClock(Engine& engine) : engine_(engine) {}
  void End(Phase phase) {
    const auto now = std::chrono::steady_clock::now();
    engine_.phaseSeconds[static_cast<std::size_t>(phase)] = std::chrono::duration<double>(now - since_).count();
    since_ = now;
  }

 private:
  Engine& engine_;
  std::chrono::steady_clock::time_point since_ = std::chrono::steady_clock::now();
};

Vec2 SaneStick(Vec2 stick) { return IsFinite(stick) ? ClampLength(stick, 1) : Vec2{}; }

void BeginTick(Engine& engine, const Input& input) {
  World& world = engine.world;
  ++world.tick;
  world.input = input;
  world.input.move = SaneStick(input.move);
  world.input.look = SaneStick(input.look);
  if (!IsFinite(input.drag)) world.input.drag = {};
  if (!IsFinite(input.pointer)) world.input.pointer = {};
  if (!std::isfinite(input.wheel)) world.input.wheel = 0;
  world.earlierCamera = world.camera;
  engine.colliders.Invalidate();
  const auto transforms = world.Pool<Transform>();
  engine.workers.ForEachRange(world.records.size(), [&](std::size_t first, std::size_t last) {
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

// Calls a hook of the first `count` objects, which leaves out those that were added in this tick.
template <class Hook>
void CallHookOfAll(Engine& engine, std::size_t count, Hooks which, const Hook& hook) {
  if ((engine.GetRosters().hooks & which) == 0) return;
  const World& world = engine.world;
  for (std::size_t index = 0; index < count; ++index) {
    const Slot slot = world.order[index].slot;
    if ((world.records[slot].layout->hooks & which) != 0 && world.IsActive(slot)) CallHook(engine, slot, which, hook);
  }
}

template <class Name, std::size_t Count>
void AnnouncePresses(Engine& engine, std::size_t objects, const Switches<Name, Count>& switches,
                     void (StageMember::*hook)(Name)) {
  if (!switches.AnyPressed()) return;
  for (std::size_t index = 0; index < Count; ++index) {
    const auto name = static_cast<Name>(index);
    if (!switches.WasPressed(name)) continue;
    CallHookOfAll(engine, objects, kPressHooks, [&](StageMember& member) { (member.*hook)(name); });
  }
}

void RunTick(Engine& engine, const Input& input) {
  const World& world = engine.world;
  const std::size_t objects = world.order.size();
  const float dt = world.TickLength();
  PhaseClock clock(engine);

  BeginTick(engine, input);
  AnnouncePresses(engine, objects, world.input.buttons, &StageMember::OnButtonPressed);
  AnnouncePresses(engine, objects, world.input.keys, &StageMember::OnKeyPressed);
  DeliverDueEvents(engine);
  clock.End(Phase::Events);

  CallHookOfAll(engine, objects, kUpdateHook, [dt](StageMember& member) { member.OnUpdate(dt); });
  clock.End(Phase::Update);

  ServeGoals(engine);
  clock.End(Phase::Navigation);

  SteerBodies(engine);
  clock.End(Phase::Avoidance);

  MoveBodies(engine);
  clock.End(Phase::Collision);

  ReportContacts(engine);
  clock.End(Phase::Contacts);

  AimCamera(engine);
  clock.End(Phase::Camera);

  CallHookOfAll(engine, objects, kLateUpdateHook, [dt](StageMember& member) { member.OnLateUpdate(dt); });
  clock.End(Phase::LateUpdate);

  BuryDestroyed(engine);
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
