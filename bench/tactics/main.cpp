// 1,000 archers that seek spots, on a cell map and on a surface; and how senses and turns grow with their owners.
#include <algorithm>
#include <array>
#include <butai/tactics.hpp>
#include <cstdio>
#include <numeric>
#include <vector>

#include "../common/measure.hpp"
#include "world/engine.hpp"

namespace {

using namespace butai;

constexpr int kRuns = 3;

struct Walker : GameObject {
  Vec3 home;
  float phase;

  Walker(Vec3 center, float start) : home(center), phase(start) {}
  void OnCreate() override { OnUpdate(0); }
  void OnUpdate(float dt) override {
    phase += dt * 0.4f;
    SetPosition(home + Vec3(Sin(phase), 0, Cos(phase)) * 5.0f);
  }
};

struct Archer : GameObject {
  Handle<> target;
  std::int64_t firstAnswer = 0;
  bool hasSpot = false;

  void OnUpdate(float /*dt*/) override {
    const tactics::SpotQuery query{.around = target, .range = {6, 14}, .seeing = target, .preferHigh = 2};
    tactics::GoToSpot(*this, query);
    const tactics::Spot spot = tactics::FindSpot(*this, query);
    if (spot.isAnswered && firstAnswer == 0) firstAnswer = GetStage().TickCount();
    hasSpot = spot.position.has_value();
  }
};

// A town of 160 m, with 25 targets that walk and 40 archers for each. On a surface, some blocks have ramps.
void BuildTown(Stage& stage, bool onSurface) {
  Random random(1);
  AddFloor(stage, {160, 160});
  for (int x = -76; x < 80; x += 8) {
    for (int z = -76; z < 80; z += 8) {
      const Vec3 at(static_cast<float>(x) + random.Float(-1, 1), 1, static_cast<float>(z));
      AddBox(stage, {.size = {random.Float(1.5f, 3.5f), 2, 3}, .position = at});
      if (onSurface && random.Chance(0.3f))
        AddBox(
            stage,
            {.size = {1.5f, 0.2f, 3.7f}, .position = at + Vec3(0, -0.1f, 3), .rotation = Euler({Radians(33), 0, 0})});
    }
  }
  Agent agent;
  if (onSurface) {
    stage.AddGameObject<NavSurface>();
  } else {
    agent.map = stage.AddGameObject<CellMap>(
        CellMapOptions{.origin = {-80, 0, -80}, .width = 320, .height = 320, .cellSize = 0.5f});
  }
  for (int group = 0; group < 25; ++group) {
    const int row = group / 5;
    const Vec3 home(static_cast<float>(group % 5 * 32 - 64), 0.9f, static_cast<float>(row * 32 - 64));
    const Handle<> target = stage.AddGameObject<Walker>(home + kUp * 0.4f, static_cast<float>(group));
    for (int i = 0; i < 40; ++i) {
      Archer& archer = stage.AddGameObject<Archer>();
      archer.target = target;
      archer.SetPosition(home + Vec3(static_cast<float>(i % 4 * 8 - 8), 0, static_cast<float>(i / 4 % 10) * 2.5f - 12));
      archer.AddComponent(Collider::Capsule(0.4f, 1.8f));
      archer.AddComponent(agent);
      archer.SetEnabled(false);
    }
  }
  // The map is baked, and its tables are made, as the level loads.
  for (int tick = 0; tick < 2; ++tick) stage.Step();
  for (const Handle<NavSurface> surface : stage.Objects<NavSurface>())
    stage.Get(surface).GetSurface().Prepare({.stepHeight = 0.3f});
  if (!onSurface) stage.Get(agent.map).GetGrid().Prepare(0.8f);
  stage.ForEachObject<Archer>([](Archer& archer) { archer.SetEnabled(true); });
}

// The runs are identical, so the least time of each tick leaves out what the machine did meanwhile.
void MeasureSpots(bool onSurface) {
  constexpr int kTicks = 600;
  std::vector<double> ticks(kTicks, 1e30);
  std::int64_t slowest = 0;
  int withSpot = 0;
  double inSearches = 0;
  for (int run = 0; run < kRuns; ++run) {
    Stage stage;
    BuildTown(stage, onSurface);
    const std::int64_t start = stage.TickCount() + 1;
    inSearches = 0;
    for (double& least : ticks) {
      least = std::min(least, bench::Microseconds([&] { stage.Step(); }));
      for (const detail::PhaseCost& cost : detail::Access::EngineOf(stage).Costs())
        inSearches += cost.name == "tactics" ? cost.seconds : 0;
    }
    withSpot = 0;
    stage.ForEachObject<Archer>([&](const Archer& archer) {
      slowest = std::max(slowest, archer.firstAnswer != 0 ? archer.firstAnswer - start : kTicks);
      withSpot += archer.hasSpot ? 1 : 0;
    });
  }
  const double mean = std::accumulate(ticks.begin(), ticks.end(), 0.0) / kTicks;
  const auto worst = std::ranges::max_element(ticks);
  std::printf(
      "1,000 archers on a %-9s tick %.2f ms (searches %.2f), worst %.2f times that, at tick %td; slowest answer %.2f "
      "s; %d have a spot\n",
      onSurface ? "surface:" : "cell map:", mean / 1000, inSearches * 1000 / kTicks, *worst / mean,
      worst - ticks.begin() + 1, static_cast<double>(slowest) / 60, withSpot);
}

// Two teams, mixed at random, with 16 square metres for each of `areaFor`. One in `blueEvery` is blue.
void BuildSenses(Stage& stage, int count, int areaFor, int blueEvery) {
  Random random(2);
  const float side = std::sqrt(static_cast<float>(areaFor) * 16);
  for (int i = 0; i < areaFor / 4; ++i) {
    const float x = random.Float(0, side);
    AddBox(stage, {.size = {2, 2, 2}, .position = {x, 1, random.Float(0, side)}});
  }
  for (int i = 0; i < count; ++i) {
    const float x = random.Float(0, side);
    Walker& walker = stage.AddGameObject<Walker>(Vec3(x, 1, random.Float(0, side)), static_cast<float>(i));
    walker.SetRotation(Yaw(random.Float(-kPi, kPi)));
    const bool isBlue = i % blueEvery == 0;
    walker.AddComponent(tactics::Senses({.allyTag = isBlue ? "Blue" : "Red", .enemyTags = {isBlue ? "Red" : "Blue"}}));
  }
}

struct Attacker : GameObject {
  Handle<> target;
};

const StateChart kAttacker([](ChartBuilder<Attacker, int>& chart) {
  chart.Add(0, "Wait").When("my turn", [](Attacker& a) { return tactics::TakeTurn(a, a.target, {.atOnce = 2}); }, 1);
  chart.Add(1, "Attack").After(0.5f, 0);
});

void BuildTurns(Stage& stage, int count, int perTarget) {
  Handle<> target;
  for (int i = 0; i < count; ++i) {
    if (i % perTarget == 0) target = stage.AddGameObject();
    Attacker& attacker = stage.AddGameObject<Attacker>();
    attacker.target = target;
    attacker.AddStateMachine(kAttacker);
  }
}

// The sizes take turns, so that all meet the same load on the machine.
template <class Build>
void MeasureGrowth(const char* title, const Build& build) {
  constexpr std::array kCounts{100, 1000, 10'000};
  constexpr int kTicks = 30;
  constexpr int kWarmRounds = 2;
  std::array<Stage, kCounts.size()> stages;
  std::array<std::vector<double>, kCounts.size()> times;
  for (int round = 0; round < kWarmRounds + 7; ++round) {
    for (std::size_t size = 0; size < kCounts.size(); ++size) {
      if (round == 0) build(stages[size], kCounts[size]);
      const double time = bench::Microseconds([&] {
        for (int tick = 0; tick < kTicks; ++tick) stages[size].Step();
      });
      if (round >= kWarmRounds) times[size].push_back(time / kTicks / 1000);
    }
  }
  const double small = bench::Median(times[0]);
  const double middle = bench::Median(times[1]);
  const double large = bench::Median(times[2]);
  std::printf("%-40s %.3f, %.3f and %.3f ms for 100, 1,000 and 10,000: %.1f and %.1f times\n", title, small, middle,
              large, middle / small, large / middle);
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view only = argc > 1 ? argv[1] : "";
  const auto isWanted = [&](std::string_view name) { return only.empty() || only == name; };
  if (argc > 2 || !(isWanted("spots") || isWanted("senses") || isWanted("turns"))) {
    std::fprintf(stderr, "usage: tactics_bench [spots|senses|turns]\n");
    return 2;
  }
  for (const bool onSurface : {false, true}) {
    if (isWanted("spots")) MeasureSpots(onSurface);
  }
  if (isWanted("senses")) {
    MeasureGrowth("Senses, guards and one hero:",
                  [](Stage& stage, int count) { BuildSenses(stage, count, count, count); });
    MeasureGrowth("Senses, two mixed teams:", [](Stage& stage, int count) { BuildSenses(stage, count, count, 2); });
    MeasureGrowth("Senses, mixed on the same ground:",
                  [](Stage& stage, int count) { BuildSenses(stage, count, 1000, 2); });
  }
  if (!isWanted("turns")) return 0;
  MeasureGrowth("Turns, ten on each target:", [](Stage& stage, int count) { BuildTurns(stage, count, 10); });
  MeasureGrowth("Turns, all on one target:", [](Stage& stage, int count) { BuildTurns(stage, count, count); });
}
