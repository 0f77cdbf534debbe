// Changes of scene and their fades, the pause, and quitting.
#include <algorithm>
#include <cmath>

#include "butai/core/misuse.hpp"
#include "internal.hpp"

namespace butai {
namespace detail {
namespace {

constexpr int kMaxSceneRounds = 32;

void RefuseUnknownScene(const World& world, std::string_view name) {
  if (world.scenes->contains(name)) return;
  ReportMisuse("There is no scene \"" + std::string(name) +
               "\". Add it with AddScene. The scenes are: " + ListNames(*world.scenes) + ".");
}

std::int64_t TicksOfFade(const World& world, float seconds) {
  if (!(seconds >= 0 && seconds < 1e12f)) {
    ReportMisuse("A fade must take a finite number of seconds, 0 or more; it was " + std::to_string(seconds) + ".");
  }
  return std::llround(double{seconds} * world.ticksPerSecond);
}

void ExitStateMachines(Engine& engine, Slot slot) {
  const World& world = engine.world;
  const ScopedValue exiting(engine.exitingSlot, slot);
  for (const StoredType* type : world.records[slot].archetype->behaviours) {
    if (type->exitStates == nullptr) continue;
    HookScope scope(engine);
    scope.Call("OnDestroy", *world.FindBehaviour(slot, *type));
    type->exitStates(world.pools[type->index].At(slot));
  }
}

// Machines exit first, while every object can still be found.
void MarkAllDestroyed(Engine& engine) {
  const std::vector<ObjectKey>& order = engine.world.order;
  const auto markAll = [&] {
    for (const ObjectKey key : order) MarkDestroyed(engine, key.slot);
  };
  try {
    // Each round takes the objects that the Exits of the last one added.
    std::size_t index = 0;
    for (int round = 0; round < kMaxSceneRounds; ++round) {
      for (const std::size_t count = order.size(); index < count; ++index) ExitStateMachines(engine, order[index].slot);
    }
  } catch (...) {
    markAll();  // So that a scene which has begun to end runs no more.
    throw;
  }
  markAll();
}

void EndScene(Engine& engine) {
  World& world = engine.world;
  // The next scene and its fade stay asked for if an OnDestroy throws, and no OnDestroy can change them.
  const ScopedValue request(world.nextScene, world.nextScene);
  const ScopedValue fade(world.fade, world.fade);
  for (int round = 0; !world.order.empty() && round < kMaxSceneRounds; ++round) {
    MarkAllDestroyed(engine);
    FlushDestroyed(engine);
  }
}

void ClearScene(Engine& engine) {
  World& world = engine.world;
  world.records.clear();
  world.previousTransforms.clear();
  world.freeSlots.clear();
  world.newSlots.clear();
  world.shared.clear();
  world.groups.clear();
  world.events.clear();
  world.unpausableEvents.clear();
  world.isPaused = false;
  world.previousGameTicks = world.GameTicks();
  world.timeScale = 1;
  world.timeEffects = {};
  world.objectTimeEffects.clear();
  engine.Notify(&System::OnSceneEnded);
}

// A change of scene with no fade of its own cancels any fade out. A fade in continues.
void StartFadingIn(FadeState& fade) {
  if (!fade.targetScene) return;
  fade.targetScene.reset();
  fade.ticksLeft = fade.ticksLeft == 0 ? fade.inTicks : 0;
  fade.previousOpacity = fade.opacity = fade.ticksLeft > 0 ? 1.0f : 0.0f;
}

void BuildUnlessInHook(Engine& engine) {
  if (engine.isInHook) return;
  const HookScope scope(engine);
  BuildNextScene(engine);
}

}  // namespace

void BuildNextScene(Engine& engine) {
  World& world = engine.world;
  for (int change = 0; world.nextScene; ++change) {
    if (change == kMaxSceneRounds) {
      StartFadingIn(world.fade);
      ReportMisuse("Scenes keep changing as they are built, now to \"" + *std::exchange(world.nextScene, {}) +
                   "\". Call ChangeScene from an object's update instead.");
    }
    EndScene(engine);
    std::string name = *std::exchange(world.nextScene, {});
    StartFadingIn(world.fade);
    if (!world.order.empty()) {
      ReportMisuse("The scene can't end, because each OnDestroy adds an object whose OnDestroy adds another, such as " +
                   LabelOf(*world.records[world.order[0].slot].object) + ". Add them where you call Destroy.");
    }
    ClearScene(engine);
    world.scene = std::move(name);
    ++world.sceneSerial;
    const auto scenes = world.scenes;  // The scene may add others.
    {
      HookScope scope(engine);
      scope.CallScene();
      scenes->find(world.scene)->second(engine.stage);
    }
    engine.Notify(&System::OnSceneBuilt);
  }
}

void AdvanceFade(World& world) {
  FadeState& fade = world.fade;
  if (fade.ticksLeft == 0 || (fade.targetScene && world.nextScene)) return;
  const float goal = fade.targetScene ? 1.0f : 0.0f;
  fade.opacity += (goal - fade.opacity) / static_cast<float>(fade.ticksLeft);
  if (--fade.ticksLeft > 0) return;
  fade.opacity = goal;
  if (fade.targetScene) world.nextScene = fade.targetScene;
}

Color DrawnFade(const World& world, float blend) {
  const FadeState& fade = world.fade;
  return fade.color.WithAlpha(fade.color.a * Lerp(fade.previousOpacity, fade.opacity, std::clamp(blend, 0.0f, 1.0f)));
}

}  // namespace detail

void Stage::AddScene(std::string_view name, Scene scene) {
  auto scenes = std::make_shared<detail::NameMap<Scene>>(*engine_->world.scenes);
  if (!scene || !scenes->emplace(name, std::move(scene)).second) {
    ReportMisuse("The scene \"" + std::string(name) + "\" needs a function and a name that no other scene has.");
  }
  engine_->world.scenes = std::move(scenes);
}

void Stage::ChangeScene(std::string_view name) {
  detail::RefuseUnknownScene(engine_->world, name);
  engine_->world.nextScene = name;
  detail::BuildUnlessInHook(*engine_);
}

void Stage::ChangeScene(std::string_view name, const SceneFade& fade) {
  detail::World& world = engine_->world;
  detail::RefuseUnknownScene(world, name);
  const std::int64_t outTicks = detail::TicksOfFade(world, fade.outSeconds);
  const std::int64_t inTicks = detail::TicksOfFade(world, fade.inSeconds);
  if (IsChangingScene()) return;
  world.fade.targetScene = name;
  world.fade.color = fade.color;
  world.fade.inTicks = inTicks;
  // If a fade in is still running, the fade out starts from its opacity.
  world.fade.ticksLeft = std::llround(static_cast<double>(outTicks) * (1.0 - world.fade.opacity));
  if (world.fade.ticksLeft > 0) return;
  world.nextScene = name;
  detail::BuildUnlessInHook(*engine_);
}

bool Stage::IsChangingScene() const { return engine_->world.nextScene || engine_->world.fade.targetScene; }
void Stage::SetPaused(bool paused) { engine_->world.isPaused = paused; }
bool Stage::IsPaused() const { return engine_->world.isPaused; }
std::string_view Stage::SceneName() const { return engine_->world.scene; }
void Stage::Quit() { engine_->world.hasQuit = true; }
bool Stage::HasQuit() const { return engine_->world.hasQuit; }

}  // namespace butai
