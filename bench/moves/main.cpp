// What hit shapes on joints cost, against fixed ones: 1,000 fighters in pairs, who attack without a pause.
#include <array>
#include <butai/combat.hpp>
#include <butai/stage.hpp>
#include <cstdio>
#include <exception>

#include "../common/measure.hpp"

namespace {

using namespace butai;

constexpr int kFighters = 1000;

struct Brawler : GameObject {
  int hits = 0;

  void OnUpdate(float /*dt*/) override {
    if (GetRandom().Chance(0.2f)) GetComponent<Fighter>().Attack();
  }
  void OnEvent(const Event& event) override { hits += event.As<combat::Blow>() != nullptr ? 1 : 0; }
};

void Build(Stage& stage, const char* file, const combat::MoveSet& moves) {
  constexpr int kColumns = 25;
  AddFloor(stage, {220, 220});
  for (int index = 0; index < kFighters; ++index) {
    const int pair = index / 2;
    const int row = pair / kColumns;
    const bool isSecond = index % 2 == 1;
    Brawler& brawler = stage.AddGameObject<Brawler>();
    brawler.GetComponent<Transform>() = {
        {static_cast<float>(pair % kColumns * 4), 0.9f, static_cast<float>(row * 4) + (isSecond ? 1.1f : 0)},
        Yaw(isSecond ? kPi : 0)};
    brawler.AddComponent(Collider::Capsule(0.4f, 1.8f));
    brawler.AddComponent(Body{});
    brawler.AddComponent(Model{.file = file, .offset = {0, -0.9f, 0}, .scale = 0.75f});
    brawler.AddComponent(Animator());
    brawler.AddComponent(
        Fighter({.rules = {.hp = 1'000'000, .staggerTime = 0}, .builtInLooks = false, .moves = &moves}));
  }
}

void Measure(const char* file, const char* clip, const char* joint) {
  constexpr int kTicks = 60;
  const auto movesWith = [&](const combat::HitShape& shape) {
    return std::vector{combat::Move{.name = "Slash", .clip = clip, .hits = {shape}, .hitStop = 0}};
  };
  const std::array<combat::MoveSet, 2> sets{combat::MoveSet(movesWith(combat::HitShape::Arc(1.5f, kPi, 0.2f))),
                                            combat::MoveSet(movesWith(combat::HitShape::OnJoint(joint, 1.2f, 0.2f)))};
  std::array<Stage, 2> stages;
  std::array<std::vector<double>, 2> times;
  for (std::size_t side = 0; side < 2; ++side) Build(stages[side], file, sets[side]);
  for (int round = 0; round < 21; ++round) {
    for (std::size_t side = 0; side < 2; ++side) {
      times[side].push_back(bench::Microseconds([&] {
                              for (int tick = 0; tick < kTicks; ++tick) stages[side].Step();
                            }) /
                            kTicks / 1000);
    }
  }
  for (std::size_t side = 0; side < 2; ++side) {
    int hits = 0;
    stages[side].ForEachObject<Brawler>([&](const Brawler& brawler) { hits += brawler.hits; });
    std::printf("%-10s %.3f ms a tick, %d blows\n", side == 0 ? "fixed" : "on a joint", bench::Median(times[side]),
                hits);
  }
  std::printf("ratio      %.2f\n", bench::Median(times[1]) / bench::Median(times[0]));
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 4) {
    std::fprintf(stderr, "usage: moves_bench MODEL CLIP JOINT\n");
    return 2;
  }
  Measure(argv[1], argv[2], argv[3]);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
