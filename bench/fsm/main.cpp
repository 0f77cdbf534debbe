// Times a two-level machine against a hand-written switch that does the same work, and counts allocations.
// Exits with 1 if the two disagree, or if the machine allocates.
#include <algorithm>
#include <butai/core/version.hpp>
#include <butai/fsm.hpp>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <random>
#include <vector>

#include "allocations.hpp"

namespace {

constexpr float kTick = 1.0f / 60;

enum class Mind { Patrol, Wait, Move, Found, Chase, Attack, AttackWait };
using enum Mind;

struct Point {
  float x = 0;
  float z = 0;
  bool operator==(const Point&) const = default;
};

// The enemy of the patrol sample.
struct Enemy {
  Point at;
  Point post;
  const Point* player = nullptr;
  int strikes = 0;

  [[nodiscard]] float DistanceTo(Point p) const {
    return std::sqrt((p.x - at.x) * (p.x - at.x) + (p.z - at.z) * (p.z - at.z));
  }
  [[nodiscard]] bool Sees() const { return DistanceTo(*player) < 10; }
  [[nodiscard]] bool Lost() const { return DistanceTo(*player) > 12; }
  [[nodiscard]] bool InReach() const { return DistanceTo(*player) < 1.5f; }
  [[nodiscard]] bool Arrived() const { return DistanceTo(post) < 0.1f; }
  void StepToward(Point p) {
    const float step = 3 * kTick / std::max(DistanceTo(p), 0.01f);
    at = {at.x + (p.x - at.x) * step, at.z + (p.z - at.z) * step};
  }
  void Walk() { StepToward(post); }
  void CloseIn() { StepToward(*player); }
  void SwapPost() { post.x = -post.x; }
  void Strike() { ++strikes; }
};

const butai::StateChart kMind([](butai::ChartBuilder<Enemy, Mind>& chart) {
  chart.Add(Patrol, "Patrol").When(&Enemy::Sees, Found);
  chart.Add(Wait, "Wait").In(Patrol).After(1, Move);
  chart.Add(Move, "Move").In(Patrol).Execute(&Enemy::Walk).Exit(&Enemy::SwapPost).When(&Enemy::Arrived, Wait);
  chart.Add(Found, "Found").When(&Enemy::Lost, Patrol);
  chart.Add(Chase, "Chase").In(Found).Execute(&Enemy::CloseIn).When(&Enemy::InReach, Attack);
  chart.Add(Attack, "Attack").In(Found).Enter(&Enemy::Strike).After(0.5f, AttackWait);
  chart.Add(AttackWait, "AttackWait").In(Found).After(1, Chase);
});

const butai::StateChart kMindOfLambdas([](butai::ChartBuilder<Enemy, Mind>& chart) {
  chart.Add(Patrol, "Patrol").When([](Enemy& e) { return e.Sees(); }, Found);
  chart.Add(Wait, "Wait").In(Patrol).After(1, Move);
  chart.Add(Move, "Move")
      .In(Patrol)
      .Execute([](Enemy& e) { e.Walk(); })
      .Exit([](Enemy& e) { e.SwapPost(); })
      .When([](Enemy& e) { return e.Arrived(); }, Wait);
  chart.Add(Found, "Found").When([](Enemy& e) { return e.Lost(); }, Patrol);
  chart.Add(Chase, "Chase")
      .In(Found)
      .Execute([](Enemy& e) { e.CloseIn(); })
      .When([](Enemy& e) { return e.InReach(); }, Attack);
  chart.Add(Attack, "Attack").In(Found).Enter([](Enemy& e) { e.Strike(); }).After(0.5f, AttackWait);
  chart.Add(AttackWait, "AttackWait").In(Found).After(1, Chase);
});

struct Charted : Enemy {
  butai::StateMachine<Enemy, Mind> machine;

  Charted(const Enemy& enemy, const butai::StateChart<Enemy, Mind>& chart) : Enemy(enemy), machine(chart) {
    machine.Start(*this);
  }
  void Update() { machine.Update(*this, kTick); }
};

struct Switched : Enemy {
  Mind state = Wait;
  float time = 0;

  void Change(Mind next) {
    if (state == Move) SwapPost();
    if (next == Attack) Strike();
    state = next;
    time = 0;
  }
  [[nodiscard]] Mind Decide() const {
    if (state < Found ? Sees() : Lost()) return state < Found ? Chase : Wait;
    switch (state) {
      case Wait:
        return time >= 1 - kTick / 2 ? Move : Wait;
      case Move:
        return Arrived() ? Wait : Move;
      case Chase:
        return InReach() ? Attack : Chase;
      case Attack:
        return time >= 0.5f - kTick / 2 ? AttackWait : Attack;
      default:
        return time >= 1 - kTick / 2 ? Chase : AttackWait;
    }
  }
  void Update() {
    time += kTick;
    if (const Mind next = Decide(); next != state) Change(next);
    if (state == Move) Walk();
    if (state == Chase) CloseIn();
  }
};

// Processor seconds for one second of the game.
template <class Enemies>
double PlaySecond(Enemies& enemies) {
  const std::clock_t start = std::clock();
  for (int tick = 0; tick < 60; ++tick) {
    for (auto& enemy : enemies) enemy.Update();
  }
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

bool Compare(const char* title, const butai::StateChart<Enemy, Mind>& chart, int count, int seconds) {
  Point player;
  std::mt19937 random(1);
  const auto coordinate = [&] { return static_cast<float>(random() % 3000) / 100 - 15; };
  std::vector<Switched> switched;
  std::vector<Charted> charted;
  for (int i = 0; i < count; ++i) {
    const Point at{coordinate(), coordinate()};
    const Enemy enemy{at, {coordinate(), at.z}, &player};
    switched.push_back({enemy});
    charted.emplace_back(enemy, chart);
  }

  const long allocatedBefore = AllocationCount();
  double bySwitch = 0;
  double byChart = 0;
  for (int second = 0; second < seconds; ++second) {
    if (second % 4 == 0) player = {coordinate(), coordinate()};
    bySwitch += PlaySecond(switched);
    byChart += PlaySecond(charted);
  }
  const long allocations = AllocationCount() - allocatedBefore;
  const bool agree = std::equal(switched.begin(), switched.end(), charted.begin(),
                                [](const Enemy& a, const Enemy& b) { return a.at == b.at && a.strikes == b.strikes; });
  const double toNanoseconds = 1e9 / (60.0 * seconds * count);
  std::printf("%-17s %7d %9.1f %9.1f %6.2f %11ld%s\n", title, count, bySwitch * toNanoseconds, byChart * toNanoseconds,
              byChart / bySwitch, allocations, agree ? "" : "  DISAGREE");
  return agree && allocations == 0;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc > 1) {
    const std::string_view flag = argv[1];
    const bool known = argc == 2 && (flag == "--help" || flag == "--version");
    std::fprintf(known ? stdout : stderr, "fsm_bench %s\n%s", std::string(butai::kVersion).c_str(),
                 flag == "--version" ? "" : "Times a state machine against a switch. It takes no arguments.\n");
    return known ? 0 : 2;
  }
  std::printf("%-17s %7s %9s %9s %6s %11s\n", "callbacks", "enemies", "switch ns", "chart ns", "ratio", "allocations");
  bool sound = true;
  for (const int count : {100, 10'000, 100'000}) {
    sound = Compare("member functions", kMind, count, std::max(400'000 / count, 8)) && sound;
    sound = Compare("lambdas", kMindOfLambdas, count, std::max(400'000 / count, 8)) && sound;
  }
  return sound ? 0 : 1;
}
