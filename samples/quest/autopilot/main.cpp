// Wins quest, and prints the input script that did it. scripts/record-quest turns that into win.replay.
#include <butai/core/version.hpp>
#include <charconv>
#include <cstdio>

#include "../quest.hpp"
#include "pilot.hpp"

namespace {

using namespace quest;

constexpr std::int64_t kMostTicks = 60 * 60 * 15;

void PrintChanges(long long tick, const Hands& before, const Hands& now) {
  if (now.move != before.move) std::printf("%lld move %.6f %.6f\n", tick, now.move.x, now.move.y);
  if (now.attack != before.attack) std::printf("%lld %s X\n", tick, now.attack ? "hold" : "release");
  if (now.roll != before.roll) std::printf("%lld %s A\n", tick, now.roll ? "hold" : "release");
  if (now.zoomIn != before.zoomIn) std::printf("%lld %s Up\n", tick, now.zoomIn ? "hold" : "release");
}

bool Win(std::uint64_t seed) {
  Stage stage(
      {.seed = seed, .readFile = [](const std::string& name) { return Stage().ReadFile(QUEST_LEVELS + name); }});
  for (const NamedScene& scene : Scenes()) stage.AddScene(scene.name, scene.build);
  stage.ChangeScene("title");
  Pilot pilot(stage);
  Hands hands;
  Input input;
  std::string scene;
  while (scene != "result" && stage.TickCount() < kMostTicks) {
    const Hands before = std::exchange(hands, pilot.Decide());
    PrintChanges(stage.TickCount() + 1, before, hands);
    hands.ApplyTo(input);
    stage.Step(input);
    if (scene == stage.SceneName()) continue;
    scene = stage.SceneName();
    std::printf("# %s begins at tick %lld\n", scene.c_str(), static_cast<long long>(stage.TickCount()));
  }
  const Progress& progress = stage.GetData<Progress>();
  std::fprintf(stderr, "quest_autopilot: reached %s in %.1f s of play, with %d foes beaten and %d falls\n",
               scene.c_str(), progress.seconds, progress.foesBeaten, progress.falls);
  return scene == "result";
}

}  // namespace

int main(int argc, char** argv) try {
  const std::string argument = argc > 1 ? argv[1] : "1";
  std::uint64_t seed = 0;
  const char* end = argument.data() + argument.size();
  if (const auto read = std::from_chars(argument.data(), end, seed);
      argc <= 2 && read.ec == std::errc() && read.ptr == end) {
    return Win(seed) ? 0 : 1;
  }
  if (argument == "--version") return std::printf("quest_autopilot %s\n", std::string(kVersion).c_str()) < 0;
  std::fputs("Usage: quest_autopilot [SEED]\nPlays quest to a win, and prints its input as a script.\n",
             argument == "--help" ? stdout : stderr);
  return argument == "--help" ? 0 : 2;
} catch (const std::exception& error) {
  std::fprintf(stderr, "quest_autopilot: %s\n", error.what());
  return 2;
}
