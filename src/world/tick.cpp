// The order of one tick.
#include "butai/core/misuse.hpp"
#include "internal.hpp"
#include "platform/clock.hpp"

namespace butai::detail {
namespace {

// Places in Engine::Costs. The last two are counted from the end.
constexpr std::size_t kEventsPhase = 0;
constexpr std::size_t kUpdatePhase = 1;
constexpr std::size_t kFirstStepPhase = 2;
constexpr std::size_t kPhasesAfterSteps = 2;

void AdvanceClock(Engine& engine) {
  World& world = engine.world;
  ++world.tick;
  world.previousGameTicks = world.GameTicks();
  world.fade.previousOpacity = world.fade.opacity;
  const SlotPool& transforms = world.pools[kTransformIndex];
  engine.jobs.ForEachRange(world.records.size(), [&](std::size_t first, std::size_t last) {
    transforms.CopyRange(static_cast<Slot>(first), static_cast<Slot>(last), world.previousTransforms.data());
  });
  for (const Slot slot : world.newSlots) world.records[slot].isNew = false;
  world.newSlots.clear();
}

}  // namespace

void Engine::AddStep(System& system) {
  steps_.push_back(&system);
  costs_.insert(costs_.end() - kPhasesAfterSteps, {system.Name()});
}

void Engine::Tick() {
  if (isInHook) ReportMisuse("Step was called from a hook or a scene. Only the game's loop may call it.");
  const HookScope scope(*this);
  const ScopedValue ticking(isTicking, true);
  const auto dtOf = [this, dt = world.TickLength()](const StageMember& member) {
    return world.IsAnySlowed() ? world.StepLengthOf(Access::SlotOf(member)) : dt;
  };
  for (PhaseCost& cost : costs_) cost.seconds = 0;
  platform::Stopwatch stopwatch;
  const auto endPhase = [&](std::size_t phase) { costs_[phase].seconds += stopwatch.Lap(); };
  const auto update = [&](const UpdateGroup& group, std::vector<PostedEvent>& events, std::int64_t now) {
    Notify(&System::BeforeUpdate, group);
    DeliverDueEvents(*this, events, now);
    endPhase(kEventsPhase);
    CallHook(*this, group, kUpdateHook, "OnUpdate", [&](StageMember& member) { member.OnUpdate(dtOf(member)); });
    Notify(&System::AfterUpdate, group);
    endPhase(kUpdatePhase);
  };

  const bool wasPaused = world.isPaused;
  unpausable_ = world.unpausable;
  const UpdateGroup everybody{world.order, world.order.size()};
  const UpdateGroup unpausable{unpausable_, unpausable_.size(), {}, true};
  AdvanceClock(*this);
  Notify(&System::BeginTick);

  // Menus come first, so that the press that opens or closes one never reaches the game behind it.
  update(unpausable, world.unpausableEvents, world.tick);
  const bool isPaused = wasPaused || world.isPaused;
  if (!isPaused) {
    AdvanceGameTime(world);
    update({everybody.keys, everybody.count, unpausable_}, world.events, world.WholeGameTicks());
  }
  const bool isStopped = world.timeScale == 0;

  std::size_t phase = kFirstStepPhase;
  for (System* system : steps_) {
    isPaused ? system->StepPaused() : isStopped ? system->StepStopped() : system->Step();
    endPhase(phase++);
  }

  CallHook(*this, isPaused ? unpausable : everybody, kLateUpdateHook, "OnLateUpdate",
           [&](StageMember& member) { member.OnLateUpdate(dtOf(member)); });
  if (!isPaused && !isStopped) Notify(&System::AfterLateUpdate);
  endPhase(phase++);

  FlushDestroyed(*this);
  AdvanceFade(world);
  BuildNextScene(*this);
  endPhase(phase);
}

}  // namespace butai::detail
