// horde_bench [PART...]: see kParts.
#include <array>
#include <cstdlib>
#include <filesystem>
#include <span>

#include "battle.hpp"
#include "detour_crowd.hpp"
#include "horde.hpp"
#include "simd/width.hpp"
#include "timing.hpp"

using namespace butai;

namespace bench {
namespace {

constexpr int kWarmUp = 30;
constexpr int kTicks = 300;

// As a game does. References that the game's own loop has taken must be checked in every tick.
void BuildAsScene(Stage& stage, const Scene& scene) {
  stage.AddScene("main", scene);
  stage.ChangeScene("main");
}

void BuildSquare(Stage& stage, int side, int enemies) {
  level::Grid grid{.width = side, .height = side, .values = {{"."}}};
  grid.cells.resize(static_cast<std::size_t>(side) * side);
  BuildAsScene(stage, [&](Stage& empty) { horde::Build(empty, {.grid = std::move(grid)}, {.enemies = enemies}); });
}

std::optional<level::Level> ReadPublicLevel(const std::string& name) {
  const char* folder = std::getenv("BUTAI_DATA_DIR");
  const std::string file = std::string(folder != nullptr ? folder : BUTAI_DATA_DIR) + "/" + name;
  if (std::filesystem::exists(file)) return level::Read(file);
  std::printf("skipped: no %s under BUTAI_DATA_DIR\n", name.c_str());
  return std::nullopt;
}

bool BuildBerlin(Stage& stage, int enemies) {
  const std::optional<level::Level> berlin = ReadPublicLevel("movingai/Berlin_0_512.map");
  if (berlin) BuildAsScene(stage, [&](Stage& empty) { horde::Build(empty, *berlin, {.enemies = enemies}); });
  return berlin.has_value();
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

// Rivals take turns of half a second of game time, so that a machine whose speed drifts treats them alike.
template <class... Steps>
void TakeTurns(const Steps&... steps) {
  const auto turn = [](const auto& step, bool counts) {
    for (int tick = 0; tick < kWarmUp; ++tick) step(counts);
  };
  for (int tick = -kWarmUp; tick < kTicks; tick += kWarmUp) (turn(steps, tick >= 0), ...);
}

auto Stepper(Stage& stage, Timing& timing) {
  return [&](bool counts) { counts ? timing.Step(stage) : stage.Step(); };
}

float MeanProgress(const std::vector<Vec3>& starts, const std::vector<Vec3>& ends, Vec3 goal) {
  float total = 0;
  for (std::size_t i = 0; i < ends.size(); ++i) total += Distance(starts[i], goal) - Distance(ends[i], goal);
  return total / static_cast<float>(ends.size());
}

void AgainstDetour() {
  Stage stage;
  BuildSquare(stage, 200, 10'000);
  const std::vector<Vec3> starts = Positions(stage);
  const Vec3 goal = Flatten(stage.GetShared("Player").Position());
  DetourScene detour(200, starts, goal);
  Timing timing;
  double detourMean = 0;
  TakeTurns(Stepper(stage, timing), [&](bool counts) { detourMean += detour.Step() * (counts ? 1.0 / kTicks : 0); });
  timing.Print("10,000 on 200 x 200 m");
  std::printf("DetourCrowd %.1f ms: %.1fx. Mean progress: Butai %.1f m, DetourCrowd %.1f m\n", detourMean,
              detourMean / timing.Mean(), MeanProgress(starts, Positions(stage), goal),
              MeanProgress(starts, detour.Positions(), goal));
}

void Threads() {
  Stage one;
  Stage two({.threads = 2});
  BuildSquare(one, 200, 10'000);
  BuildSquare(two, 200, 10'000);
  Timing alone;
  Timing paired;
  TakeTurns(Stepper(one, alone), Stepper(two, paired));
  alone.Print("one thread");
  paired.Print("two threads");
  std::printf("two threads: %.2fx, %s hash\n", alone.Mean() / paired.Mean(),
              one.Hash() == two.Hash() ? "the same" : "A DIFFERENT");
}

void Scale() {
  Stage small;
  BuildSquare(small, 200, 10'000);
  small.Step();
  const std::int64_t before = HeapBytes();
  Stage large;
  BuildSquare(large, 632, 100'000);
  Timing base;
  Timing timing;
  TakeTurns(Stepper(small, base), Stepper(large, timing));
  base.Print("10,000");
  timing.Print("100,000");
  std::printf("100,000: %.1fx the cost, %d bytes an enemy\n", timing.Mean() / base.Mean(),
              static_cast<int>((HeapBytes() - before) / 100'000));
  Stage paired({.threads = 2});
  BuildSquare(paired, 632, 100'000);
  Measure(paired, "100,000, two threads");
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

// Until nine in ten have come to rest or are held up, or for two minutes.
void BerlinPile() {
  constexpr int kEnemies = 100'000;
  Stage stage({.threads = 2});
  if (!BuildBerlin(stage, kEnemies)) return;
  const std::vector<GameObject*> enemies = Enemies(stage);
  const auto isStill = [](const GameObject* enemy) { return Length(enemy->GetComponent<Body>().velocity) < 0.5f; };
  for (int tick = 0; tick < kWarmUp; ++tick) stage.Step();
  Timing timing;
  std::ptrdiff_t still = 0;
  for (int second = 0; second < 120 && (second < 10 || still < kEnemies * 9 / 10); ++second) {
    for (int tick = 0; tick < 60; ++tick) timing.Step(stage);
    still = std::ranges::count_if(enemies, isStill);
  }
  timing.Print("100,000 on Berlin");
  std::printf("after %.0f s, %td are slower than 0.5 m/s\n", stage.Time(), still);
}

void Widths() {
  const std::vector<std::size_t> widths = simd::AvailableWidths();
  std::vector<Stage> stages(widths.size());
  std::vector<Timing> timings(widths.size());
  for (Stage& stage : stages) BuildSquare(stage, 200, 10'000);
  for (int turn = 0; turn <= kTicks / kWarmUp; ++turn) {
    for (std::size_t i = 0; i < widths.size(); ++i) {
      const simd::ScopedWidth width(widths[i]);
      for (int tick = 0; tick < kWarmUp; ++tick) Stepper(stages[i], timings[i])(turn > 0);
    }
  }
  for (std::size_t i = 0; i < widths.size(); ++i) {
    timings[i].Print(("lanes: " + std::to_string(widths[i])).c_str());
    if (stages[i].Hash() != stages[0].Hash()) std::printf("A DIFFERENT HASH\n");
  }
}

struct Shooter : GameObject {
  void OnUpdate(float /*dt*/) override {
    for (int ray = 0; ray < 5; ++ray) {
      const Vec3 from = FromGround(GetRandom().InCircle() * 80.0f + 100.0f, 0.4f);
      hits += GetStage().Raycast(from, from + FromGround(GetRandom().InCircle() * 30.0f)) ? 1 : 0;
    }
  }
  int hits = 0;
};

void Rays() {
  Stage quiet;
  Stage shooting;
  BuildSquare(quiet, 200, 10'000);
  BuildSquare(shooting, 200, 10'000);
  const Shooter& shooter = shooting.AddGameObject<Shooter>();
  Timing base;
  Timing timing;
  TakeTurns(Stepper(quiet, base), Stepper(shooting, timing));
  std::printf("five rays a tick in a horde of 10,000: %.2fx the tick; %d hits\n", timing.Mean() / base.Mean(),
              shooter.hits);
}

void CompareBattles(int soldiers) {
  constexpr int kTicksToEngage = 180;
  Stage small({.threads = 2});
  Stage large({.threads = 2});
  BuildAsScene(small, [&](Stage& stage) { BuildBattle(stage, soldiers); });
  BuildAsScene(large, [&](Stage& stage) { BuildBattle(stage, 10 * soldiers); });
  for (int tick = 0; tick < kTicksToEngage; ++tick) {
    small.Step();
    large.Step();
  }
  Timing base;
  Timing timing;
  TakeTurns(Stepper(small, base), Stepper(large, timing));
  base.Print((std::to_string(soldiers) + " soldiers").c_str());
  timing.Print((std::to_string(10 * soldiers) + " soldiers").c_str());
  const BattleCounts& counts = large.GetData<BattleCounts>();
  std::printf("ten times the soldiers: %.1fx the cost; %d deaths, %d noises, %d changes of gates\n",
              timing.Mean() / base.Mean(), counts.deaths, counts.noises, counts.gateChanges);
}

// Overrules the chase, which is stated first.
struct OwnGoal : Behaviour {
  explicit OwnGoal(Vec3 at) : goal(at) {}
  void OnUpdate(float /*dt*/) override { GetComponent<Agent>().Navigate(goal); }
  Vec3 goal;
};

void CompareGoals(Stage& shared, const char* where) {
  Snapshot start;
  shared.TakeSnapshot(start);
  Stage own;
  own.RestoreSnapshot(start);
  const std::vector<GameObject*> enemies = Enemies(own);
  const std::vector<Vec3> starts = Positions(own);
  for (std::size_t i = 0; i < enemies.size(); ++i) enemies[i]->AddComponent(OwnGoal(starts[(i + 1) % starts.size()]));
  const auto isWaiting = [](GameObject* enemy) {
    return enemy->GetComponent<Agent>().GetStatus() == NavStatus::Pending;
  };
  Timing base;
  Timing timing;
  std::int64_t lastWaiting = 0;
  // Its first ticks count too, as they hold the searches.
  TakeTurns(Stepper(shared, base), [&](bool /*counts*/) {
    timing.Step(own);
    if (lastWaiting == own.TickCount() - 1 && std::any_of(enemies.begin(), enemies.end(), isWaiting)) ++lastWaiting;
  });
  std::printf("%s:\n", where);
  base.Print("one goal");
  timing.Print("10,000 goals");
  std::printf("different goals: %.2fx; all under way after %.2f s\n", timing.Mean() / base.Mean(),
              static_cast<double>(lastWaiting + 1) / 60);
}

void Goals() {
  Stage square;
  BuildSquare(square, 200, 10'000);
  CompareGoals(square, "200 x 200 m");
  Stage berlin;
  if (BuildBerlin(berlin, 10'000)) CompareGoals(berlin, "Berlin");
}

// The hills are 100 m across, as the square is.
void OnSurface() {
  constexpr int kEnemies = 3000;
  const std::optional<level::Level> hills = ReadPublicLevel("meshes/undulating.obj");
  if (!hills) return;
  Stage flat;
  BuildSquare(flat, 100, kEnemies);
  Stage hilly;
  horde::BuildOnMesh(hilly, *hills, {.enemies = kEnemies, .bake = {.stepHeight = 0.5f}});
  Timing base;
  Timing timing;
  TakeTurns(Stepper(flat, base), Stepper(hilly, timing));
  base.Print("3,000 on a flat map");
  timing.Print("3,000 on undulating.obj");
  std::printf("on a surface: %.2fx\n", timing.Mean() / base.Mean());
}

struct Part {
  std::string_view name;
  void (*run)();
  bool isDefault = true;
};

constexpr std::array<Part, 14> kParts{{{"detour", AgainstDetour},
                                       {"threads", Threads},
                                       {"widths", Widths},
                                       {"scale", Scale},
                                       {"pile", Pile},
                                       {"rest", Rest},
                                       {"berlin", Berlin},
                                       {"goals", Goals},
                                       {"rays", Rays},
                                       {"battle", [] { CompareBattles(1000); }},
                                       {"surface", OnSurface},
                                       {"open", Open, false},
                                       {"large-berlin", BerlinPile, false},
                                       {"large-battle", [] { CompareBattles(10'000); }, false}}};

void PrintUsage(std::FILE* stream) {
  std::string names;
  for (const Part& part : kParts) names.append(" [").append(part.name).append("]");
  std::fprintf(stream, "usage: horde_bench%s\nWith no name, it runs all but the last three.\n", names.c_str());
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  using bench::kParts;
  std::vector<bench::Part> chosen;
  for (const std::string_view name : std::span(argv + 1, argv + argc)) {
    const auto part = std::ranges::find(kParts, name, &bench::Part::name);
    if (part == kParts.end()) {
      bench::PrintUsage(name == "--help" ? stdout : stderr);
      return name == "--help" ? 0 : 2;
    }
    chosen.push_back(*part);
  }
  if (chosen.empty()) std::ranges::copy_if(kParts, std::back_inserter(chosen), &bench::Part::isDefault);
  for (const bench::Part& part : chosen) {
    part.run();
    std::printf("\n");
    std::fflush(stdout);
  }
}
