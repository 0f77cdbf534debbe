#include "script.hpp"

#include <array>
#include <butai/core/version.hpp>
#include <charconv>
#include <cmath>
#include <cstdio>

namespace autopilot {
namespace {

struct Binding {
  bool Controls::* isHeld;
  Button button;
  const char* name;
};

constexpr std::array<Binding, 5> kBindings{{{&Controls::attack, Button::X, "X"},
                                            {&Controls::roll, Button::A, "A"},
                                            {&Controls::guard, Button::B, "B"},
                                            {&Controls::lockOn, Button::Y, "Y"},
                                            {&Controls::zoomIn, Button::Up, "Up"}}};

void PrintChanges(long long tick, const Controls& before, const Controls& now) {
  if (now.move != before.move) std::printf("%lld move %.6f %.6f\n", tick, now.move.x, now.move.y);
  if (now.look != before.look) std::printf("%lld look %.6f %.6f\n", tick, now.look.x, now.look.y);
  for (const Binding& binding : kBindings) {
    const bool isHeld = now.*binding.isHeld;
    if (isHeld != before.*binding.isHeld) std::printf("%lld %s %s\n", tick, isHeld ? "hold" : "release", binding.name);
  }
}

bool Win(const Game& game, std::uint64_t seed) {
  constexpr std::int64_t kMostTicks = 60 * 60 * 15;
  Stage stage(
      {.seed = seed, .readFile = [&](const std::string& name) { return Stage().ReadFile(game.assets + name); }});
  for (const NamedScene& scene : game.scenes) stage.AddScene(scene.name, scene.build);
  stage.ChangeScene("title");
  const std::function<Controls()> decide = game.makePilot(stage);
  Controls controls;
  Input input;
  std::string scene;
  while (scene != "result" && stage.TickCount() < kMostTicks) {
    const Controls before = std::exchange(controls, decide());
    PrintChanges(stage.TickCount() + 1, before, controls);
    controls.ApplyTo(input);
    stage.Step(input);
    if (scene == stage.SceneName()) continue;
    scene = stage.SceneName();
    std::printf("# %s begins at tick %lld\n", scene.c_str(), static_cast<long long>(stage.TickCount()));
  }
  std::fprintf(stderr, "%s_autopilot: reached %s in %.1f s\n", game.name, scene.c_str(), stage.Time());
  return scene == "result";
}

}  // namespace

void Controls::ApplyTo(Input& input) const {
  input.NextTick();
  input.move = move;
  input.look = look;
  for (const Binding& binding : kBindings)
    this->*binding.isHeld ? input.buttons.Press(binding.button) : input.buttons.Release(binding.button);
}

Vec2 StickToward(const Stage& stage, Vec3 direction) {
  const auto axis = [&](Vec2 stick) {
    return std::trunc(Dot(direction, stage.CameraRelative(stick)) * 63.9f) / 64 + 0.0f;
  };
  return {axis({1, 0}), axis({0, 1})};
}

Controls WorkMenu(const Stage& stage) {
  return {.roll = stage.SceneName() != "result" && stage.TickCount() % 60 == 59};
}

int PrintWin(int argc, char** argv, const Game& game) try {
  const std::string argument = argc > 1 ? argv[1] : "1";
  std::uint64_t seed = 0;
  const char* end = argument.data() + argument.size();
  if (const auto read = std::from_chars(argument.data(), end, seed);
      argc <= 2 && read.ec == std::errc() && read.ptr == end) {
    return Win(game, seed) ? 0 : 1;
  }
  if (argument == "--version") return std::printf("%s_autopilot %s\n", game.name, std::string(kVersion).c_str()) < 0;
  std::fprintf(argument == "--help" ? stdout : stderr,
               "Usage: %s_autopilot [SEED]\nPlays %s to a win, and prints its input as a script.\n", game.name,
               game.name);
  return argument == "--help" ? 0 : 2;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s_autopilot: %s\n", game.name, error.what());
  return 2;
}

}  // namespace autopilot
