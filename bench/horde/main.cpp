// horde_bench [detour] [threads] [scale] [pile] [rest] [berlin] [goals] [open]: all but the last by default.
#include <cstdlib>
#include <filesystem>
#include <map>

#include "detour_crowd.hpp"
#include "horde.hpp"
#include "timing.hpp"

using namespace butai;

namespace bench {
namespace {

constexpr int kWarmUp = 30;
constexpr int kTicks = 300;

void BuildSquare(Stage& stage, int side, int enemies) {
  level::Grid grid{.width = side, .height = side, .values = {{"."}}};
  grid.cells.resize(static_cast<std::size_t>(side) * side);
  horde::Build(stage, {.grid = std::move(grid)}, {.enemies = enemies});
}

bool BuildBerlin(Stage& stage, int enemies) {
  const char* folder = std::getenv("BUTAI_DATA_DIR");
  const std::string file = std::string(folder != nullptr ? folder : BUTAI_DATA_DIR) + "/movingai/Berlin_0_512.map";
  if (!std::filesystem::exists(file)) {
    std::printf("skipped: no movingai/Berlin_0_512.map under BUTAI_DATA_DIR\n");
    return false;
  }
  horde::Build(stage, level::Read(file), {.enemies = enemies});
  return true;
}

std::vector<GameObject*> Enemies(const Stage& stage) {
  std::vector<GameObject*> enemies;
  for (const Handle<> handle : stage.Objects()) {
    if (stage.Get(handle).FindComponent<Agent>() != nullptr) enemies.push_back(&stage.Get(handle));
  }
  return enemies;
}

std::vector<Vec3> Positions(const Stage& stage) {
  std::vector<Vec3> positions;
  for (const GameObject* enemy : Enemies(stage)) positions.push_back(enemy->Position());
  return positions;
}

Timing Measure(Stage& stage, const char* name, int ticks = kTicks) {
  for (int tick = 0; tick < kWarmUp; ++tick) stage.Step();
  Timing timing;
  for (int tick = 0; tick < ticks; ++tick) timing.Step(stage);
  timing.Print(name);
  return timing;
}

void Open() {
  Stage stage;
  BuildSquare(stage, 200, 10'000);
  Measure(stage, "10,000 on 200 x 200 m");
}

void AgainstDetour() {
  Stage stage;
  BuildSquare(stage, 200, 10'000);
  const std::vector<Vec3> starts = Positions(stage);
  const Vec3 goal = Flatten(stage.GetShared("Player").Position());
  const double mean = Measure(stage, "10,000 on 200 x 200 m").Mean();
  const std::vector<Vec3> ends = Positions(stage);
  float progress = 0;
  for (std::size_t i = 0; i < ends.size(); ++i)
    progress += (Distance(starts[i], goal) - Distance(ends[i], goal)) / 1e4f;
  const DetourResult detour = RunDetourCrowd(200, starts, goal, kWarmUp, kTicks);
  std::printf("DetourCrowd %.1f ms: %.1fx. Mean progress: Butai %.1f m, DetourCrowd %.1f m\n", detour.meanMilliseconds,
              detour.meanMilliseconds / mean, progress, detour.meanProgress);
}

void Threads() {
  Stage one;
  Stage two({.threads = 2});
  BuildSquare(one, 200, 10'000);
  BuildSquare(two, 200, 10'000);
  const double alone = Measure(one, "one thread").Mean();
  const double paired = Measure(two, "two threads").Mean();
  std::printf("two threads: %.2fx, %s hash\n", alone / paired, one.Hash() == two.Hash() ? "the same" : "A DIFFERENT");
}

void Scale() {
  Stage small;
  BuildSquare(small, 200, 10'000);
  const double base = Measure(small, "10,000").Mean();
  for (const int threads : {1, 2}) {
    const std::int64_t before = HeapBytes();
    Stage large({.threads = threads});
    BuildSquare(large, 632, 100'000);
    const double mean = Measure(large, threads == 1 ? "100,000" : "100,000, two threads").Mean();
    std::printf("100,000: %.1fx the cost, %d bytes an enemy\n", mean / base,
                static_cast<int>((HeapBytes() - before) / 100'000));
  }
}

void ReportPile(Stage& stage) {
  const std::vector<Vec3> before = Positions(stage);
  stage.Step();
  const std::vector<GameObject*> enemies = Enemies(stage);
  int crushed = 0;
  int moving = 0;
  int inWalls = 0;
  float farthest = 0;
  for (std::size_t i = 0; i < enemies.size(); ++i) {
    const Vec3 at = enemies[i]->Position();
    // Reaches the surface of any enemy whose centre is within 0.8 of a diameter.
    crushed += stage.Overlap(collision::Shape::Sphere(at, 0.24f), {.ignore = *enemies[i]}).empty() ? 0 : 1;
    inWalls += stage.Overlap(collision::Shape::Sphere(at, 0.39f), {.bodies = false}).empty() ? 0 : 1;
    moving += Distance(before[i], at) * 60 > 0.05f ? 1 : 0;
    farthest = std::max(farthest, Distance(at, stage.GetShared("Player").Position()));
  }
  std::printf("of %zu: %d nearer than 0.8 of a diameter, %d moving above 0.05 m/s, %d in a wall; farthest %.1f m\n",
              enemies.size(), crushed, moving, inWalls, farthest);
}

void Pile() {
  Stage stage;
  BuildSquare(stage, 200, 10'000);
  Measure(stage, "until all have piled up", 45 * 60);
  ReportPile(stage);
}

void Rest() {
  Stage stage;
  BuildSquare(stage, 110, 3000);
  Measure(stage, "3,000 pile up", 30 * 60);
  ReportPile(stage);
}

void Berlin() {
  Stage stage;
  if (!BuildBerlin(stage, 10'000)) return;
  // The player runs from corner to corner of routes to random places.
  Random random(1);
  std::vector<Vec3> route;
  Timing timing;
  for (int tick = 0; tick < 60 * 60; ++tick) {
    const Vec3 at = Flatten(stage.GetShared("Player").Position());
    while (route.empty() || Distance(route.front(), at) < 0.2f) {
      if (!route.empty()) route.erase(route.begin());
      if (!route.empty()) continue;
      const Vec3 goal = FromGround(random.InCircle() * 200.0f + 256.0f);
      route = stage.GetShared<CellMap>("Map").FindPath(at, goal, {.radius = 0.45f}).points;
    }
    const Vec3 way = Normalize(route.front() - at);
    const Input input{.move = {way.x, -way.z}};
    tick < kWarmUp ? stage.Step(input) : timing.Step(stage, input);
  }
  timing.Print("Berlin, running player");
  ReportPile(stage);
}

// Overrules the chase, which is stated first.
struct OwnGoal : Behaviour {
  explicit OwnGoal(Vec3 at) : goal(at) {}
  void OnUpdate(float /*dt*/) override { GetComponent<Agent>().Navigate(goal); }
  Vec3 goal;
};

void CompareGoals(Stage& stage, const char* where) {
  Snapshot start;
  stage.Save(start);
  std::printf("%s:\n", where);
  const double shared = Measure(stage, "one goal").Mean();
  stage.Restore(start);
  const std::vector<GameObject*> enemies = Enemies(stage);
  const std::vector<Vec3> starts = Positions(stage);
  for (std::size_t i = 0; i < enemies.size(); ++i) enemies[i]->AddComponent(OwnGoal(starts[(i + 1) % starts.size()]));
  Timing timing;
  int lastWaiting = 0;
  for (int tick = 1; tick <= kWarmUp + kTicks; ++tick) {
    timing.Step(stage);
    const auto isWaiting = [](GameObject* enemy) {
      return enemy->GetComponent<Agent>().GetStatus() == NavStatus::Pending;
    };
    if (lastWaiting == tick - 1 && std::any_of(enemies.begin(), enemies.end(), isWaiting)) lastWaiting = tick;
  }
  timing.Print("10,000 goals");
  std::printf("different goals: %.2fx; all under way after %.2f s\n", timing.Mean() / shared, (lastWaiting + 1) / 60.0);
}

void Goals() {
  Stage square;
  BuildSquare(square, 200, 10'000);
  CompareGoals(square, "200 x 200 m");
  Stage berlin;
  if (BuildBerlin(berlin, 10'000)) CompareGoals(berlin, "Berlin");
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  const std::map<std::string, void (*)()> parts{{"detour", bench::AgainstDetour},
                                                {"threads", bench::Threads},
                                                {"scale", bench::Scale},
                                                {"pile", bench::Pile},
                                                {"rest", bench::Rest},
                                                {"berlin", bench::Berlin},
                                                {"goals", bench::Goals},
                                                {"open", bench::Open}};
  std::vector<std::string> names(argv + 1, argv + argc);
  if (names.empty()) names = {"detour", "threads", "scale", "pile", "rest", "berlin", "goals"};
  for (const std::string& name : names) {
    if (parts.contains(name)) continue;
    std::fprintf(name == "--help" ? stdout : stderr,
                 "usage: horde_bench [detour] [threads] [scale] [pile] [rest] [berlin] [goals] [open]\n");
    return name == "--help" ? 0 : 2;
  }
  for (const std::string& name : names) {
    parts.at(name)();
    std::printf("\n");
    std::fflush(stdout);
  }
}
