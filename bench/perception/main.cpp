// What Perception adds to the tick of 1,000 guards who run at a target among pillars, and what a noise costs.
#include <butai/core/version.hpp>
#include <butai/stage.hpp>
#include <chrono>
#include <cstdio>

namespace {

using namespace butai;

constexpr int kGuards = 1000;
constexpr int kTicks = 600;

struct Runner : GameObject {
  void OnUpdate(float /*dt*/) override { GetComponent<Agent>().Navigate(GetStage().GetShared("Target")); }
};

// Every guard has the target in range and in its cone, which is the dearest case.
void Fill(Stage& stage, std::optional<float> lookInterval) {
  AddFloor(stage, {100, 100});
  for (int z = -48; z < 50; z += 5) {
    for (int x = -48; x < 50; x += 5) AddBox(stage, {.size = {1, 2, 1}, .position = Vec3(x + 0.5, 1, z + 0.5)});
  }
  const Handle<CellMap> map =
      stage.AddGameObject<CellMap>(CellMapOptions{.origin = {-50, 0, -50}, .width = 100, .height = 100});
  GameObject& target = stage.AddGameObject();
  target.SetPosition({0, 0.3f, 0});
  stage.SetShared("Target", target);
  for (int i = 0; i < kGuards; ++i) {
    Runner& guard = stage.AddGameObject<Runner>();
    guard.SetPosition(Vec3(i % 50 * 2 - 49, 0.3f, i / 50 * 5 - 49));
    guard.AddComponent(Collider::Sphere(0.3f));
    guard.AddComponent(Agent{.map = map, .maxSpeed = 2});
    if (lookInterval)
      guard.AddComponent(
          Perception(target, {.sightRange = 100, .fieldOfView = 2 * kPi, .lookInterval = *lookInterval}));
  }
}

template <class Work>
double Milliseconds(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

int main(int argc, char** argv) {
  if (argc > 1) {
    const std::string_view argument = argv[1];
    if (argument == "--version") return std::printf("perception_bench %s\n", std::string(kVersion).c_str()) > 0 ? 0 : 2;
    std::fputs("usage: perception_bench\n", argument == "--help" ? stdout : stderr);
    return argument == "--help" ? 0 : 2;
  }
  Stage blind, usual, staring;
  Fill(blind, std::nullopt);
  Fill(usual, PerceptionOptions().lookInterval);
  Fill(staring, 0);
  double blindTick = 0, usualTick = 0, staringTick = 0, noise = 0;
  // In turns, so that all see the same load.
  for (int tick = 0; tick < kTicks; ++tick) {
    blindTick += Milliseconds([&] { blind.Step(); }) / kTicks;
    usualTick += Milliseconds([&] { usual.Step(); }) / kTicks;
    staringTick += Milliseconds([&] { staring.Step(); }) / kTicks;
    noise += Milliseconds([&] { MakeNoise(usual.GetShared("Target"), {.range = 10}); }) / kTicks;
  }
  std::printf("%d guards, a tick: %.3f ms without Perception\n", kGuards, blindTick);
  std::printf("looking ten times a second: %.3f ms (%.2f times)\n", usualTick, usualTick / blindTick);
  std::printf("looking in every tick: %.3f ms (%.2f times)\n", staringTick, staringTick / blindTick);
  std::printf("one noise: %.3f ms\n", noise);
}
