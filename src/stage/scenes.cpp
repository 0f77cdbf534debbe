// Changes of scene, and the fades round them.
#include <algorithm>
#include <cmath>

#include "butai/core/misuse.hpp"
#include "stage/engine.hpp"

namespace butai {
namespace detail {
namespace {

constexpr int kMostSceneRounds = 32;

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

void EndScene(Engine& engine) {
  World& world = engine.world;
  // The next scene and its fade stay asked for if an OnDestroy throws, and no OnDestroy can change them.
  const ScopedValue request(world.nextScene, world.nextScene);
  const ScopedValue fade(world.fade, world.fade);
  for (int round = 0; !world.order.empty() && round < kMostSceneRounds; ++round) {
    for (const ObjectKey key : world.order) Doom(engine, key.slot);
    BuryDestroyed(engine);
  }
}

void ClearScene(World& world) {
  world.records.clear();
  world.earlierTransforms.clear();
  world.freeSlots.clear();
  world.shared.clear();
  world.groups.clear();
  world.events.clear();
  world.unpausableEvents.clear();
  world.navigation = {};
  world.rig = {};
  world.camera = {};
  world.environment = {};
  world.isPaused = false;
  world.earlierGameTick = world.gameTick;
}

// A change that was not waited for ends any fade out. A fade in goes on.
void StartFadingIn(FadeState& fade) {
  if (!fade.awaited) return;
  fade.awaited.reset();
  fade.ticksLeft = fade.ticksLeft == 0 ? fade.inTicks : 0;
  fade.earlierCover = fade.cover = fade.ticksLeft > 0 ? 1.0f : 0.0f;
}

void BuildUnlessBusy(Engine& engine) {
  if (engine.isBusy) return;
  const HookScope scope(engine);
  BuildNextScene(engine);
}

}  // namespace

void BuildNextScene(Engine& engine) {
  World& world = engine.world;
  for (int change = 0; world.nextScene; ++change) {
    if (change == kMostSceneRounds) {
      StartFadingIn(world.fade);
      ReportMisuse("Scenes keep changing as they are built, now to \"" + *std::exchange(world.nextScene, {}) +
                   "\". Call ChangeScene from an object's update instead.");
    }
    EndScene(engine);
    std::string name = *std::exchange(world.nextScene, {});
    StartFadingIn(world.fade);
    if (!world.order.empty()) {
      ReportMisuse("The scene can't end, because each OnDestroy adds an object whose OnDestroy adds another, such as " +
                   Mention(*world.records[world.order[0].slot].object) + ". Add them where you call Destroy.");
    }
    ClearScene(world);
    world.scene = std::move(name);
    ++world.sceneSerial;
    const auto scenes = world.scenes;  // The scene may add others.
    scenes->find(world.scene)->second(engine.stage);
    AimCamera(engine);
    world.earlierCamera = world.camera;
  }
}

void AdvanceFade(World& world) {
  FadeState& fade = world.fade;
  if (fade.ticksLeft == 0 || (fade.awaited && world.nextScene)) return;
  const float goal = fade.awaited ? 1.0f : 0.0f;
  fade.cover += (goal - fade.cover) / static_cast<float>(fade.ticksLeft);
  if (--fade.ticksLeft > 0) return;
  fade.cover = goal;
  if (fade.awaited) world.nextScene = fade.awaited;
}

Color DrawnFade(const World& world, float blend) {
  const FadeState& fade = world.fade;
  return fade.color.WithAlpha(fade.color.a * Lerp(fade.earlierCover, fade.cover, std::clamp(blend, 0.0f, 1.0f)));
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
  detail::BuildUnlessBusy(*engine_);
}

void Stage::ChangeScene(std::string_view name, const SceneFade& fade) {
  detail::World& world = engine_->world;
  detail::RefuseUnknownScene(world, name);
  const std::int64_t outTicks = detail::TicksOfFade(world, fade.outSeconds);
  const std::int64_t inTicks = detail::TicksOfFade(world, fade.inSeconds);
  if (IsChangingScene()) return;
  world.fade.awaited = name;
  world.fade.color = fade.color;
  world.fade.inTicks = inTicks;
  // What is left of a fade in needn't be covered again.
  world.fade.ticksLeft = std::llround(static_cast<double>(outTicks) * (1.0 - world.fade.cover));
  if (world.fade.ticksLeft > 0) return;
  world.nextScene = name;
  detail::BuildUnlessBusy(*engine_);
}

bool Stage::IsChangingScene() const { return engine_->world.nextScene || engine_->world.fade.awaited; }
std::string_view Stage::SceneName() const { return engine_->world.scene; }
void Stage::Quit() { engine_->world.hasQuit = true; }
bool Stage::HasQuit() const { return engine_->world.hasQuit; }

}  // namespace butai
