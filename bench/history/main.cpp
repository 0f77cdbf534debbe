// history_bench [LEVEL]: what rewinding costs with 10,000 enemies, on that level or on an open square.
#include <algorithm>
#include <cstdio>
#include <ctime>
#include <exception>

#include "butai/core/version.hpp"
#include "heap_meter.hpp"
#include "horde.hpp"
#include "host/history.hpp"

using namespace butai;

namespace {

constexpr int kTicks = 80 * 60;
constexpr std::size_t kCap = std::size_t{256} << 20;
constexpr double kMegabyte = 1 << 20;

// Processor time, which other programs disturb less than the clock on the wall.
template <class Work>
double Milliseconds(const Work& work) {
  const std::clock_t start = std::clock();
  work();
  return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

level::Level OpenSquare() {
  level::Grid grid{.width = 200, .height = 200, .values = {{"."}}};
  grid.cells.resize(std::size_t{200} * 200);
  return {.grid = std::move(grid)};
}

// The player keeps running, so that flow fields keep changing and keyframes can share few of them.
host::Command TurnAt(int tick) {
  if (tick == 0) return {host::Command::Kind::Start};
  return {.input = {.move = Normalize(Random(1, tick / 90).InCircle())}};
}

void MeasureSnapshots(Stage& stage, double tick) {
  constexpr int kRounds = 20;
  Snapshot used;
  stage.TakeSnapshot(used);
  std::vector<Snapshot> fresh(kRounds);
  double first = 0, again = 0, restore = 0;
  for (Snapshot& snapshot : fresh) {
    stage.Step();
    first += Milliseconds([&] { stage.TakeSnapshot(snapshot); }) / kRounds;
    stage.Step();
    again += Milliseconds([&] { stage.TakeSnapshot(used); }) / kRounds;
    restore += Milliseconds([&] { stage.RestoreSnapshot(used); }) / kRounds;
  }
  std::printf("snapshot of %.1f MB: %.2f ms (%.2f ticks); into new memory %.2f ms (%.2f ticks); restore %.2f ms\n",
              static_cast<double>(used.Bytes()) / kMegabyte, again, again / tick, first, first / tick, restore);
}

void MeasureSeeks(host::History& history) {
  constexpr int kSeeks = 12;
  std::size_t played = kTicks + 1;
  double total = 0, longest = 0;
  for (int seek = 1; seek <= kSeeks; ++seek) {
    const double took = Milliseconds([&] { played = history.Seek(played, kTicks - seek * 293); });
    total += took;
    longest = std::max(longest, took);
  }
  std::printf("seek back: mean %.0f ms, longest %.0f ms\n", total / kSeeks, longest);
}

void Measure(const level::Level& level) {
  host::Simulation plain({}, "main", nullptr);
  host::Simulation kept({}, "main", nullptr);
  for (host::Simulation* simulation : {&plain, &kept}) {
    simulation->GetStage().AddScene("main", [&](Stage& stage) { horde::Build(stage, level, {.enemies = 10'000}); });
  }
  std::optional<host::History> history(std::in_place, kept, kCap);
  double without = 0, with = 0;
  std::size_t peak = 0;
  // In turns of a second, so that both see the same load and neither always finds a cold cache.
  for (int first = 0; first <= kTicks; first += 60) {
    const int last = std::min(first + 59, kTicks);
    for (int tick = first; tick <= last; ++tick) {
      host::Command command = TurnAt(tick);
      const double took = Milliseconds([&] { plain.Play(command); });
      if (tick > 0) without += took / kTicks;
    }
    for (int tick = first; tick <= last; ++tick) {
      host::Command command = TurnAt(tick);
      const double took = Milliseconds([&] {
        kept.Play(command);
        history->Add(tick, command);
      });
      if (tick > 0) with += took / kTicks;
      peak = std::max(peak, history->Bytes());
    }
  }
  std::printf("tick: %.2f ms; with history %.2f ms (%+.1f%%)\n", without, with, 100 * (with / without - 1));
  std::printf("history: %.0f s in %zu keyframes; at most %.0f MB of %.0f by its own count\n",
              static_cast<double>(kTicks - history->OldestTick()) / 60, history->KeyframeCount(),
              static_cast<double>(peak) / kMegabyte, kCap / kMegabyte);
  MeasureSeeks(*history);
  const auto counted = static_cast<double>(history->Bytes());
  const std::int64_t heap = bench::HeapBytes();
  history.reset();
  std::printf("at the end it counted %.0f MB, and held %.0f MB of the heap\n", counted / kMegabyte,
              static_cast<double>(heap - bench::HeapBytes()) / kMegabyte);
  MeasureSnapshots(plain.GetStage(), without);
}

}  // namespace

int main(int argc, char** argv) {
  const std::string argument = argc > 1 ? argv[1] : "";
  if (argument == "--version") return std::printf("history_bench %s\n", std::string(kVersion).c_str()) > 0 ? 0 : 2;
  if (argc > 2 || argument.starts_with('-')) {
    std::fputs("usage: history_bench [LEVEL]\n", argument == "--help" ? stdout : stderr);
    return argument == "--help" ? 0 : 2;
  }
  try {
    Measure(argument.empty() ? OpenSquare() : level::Read(argument));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
