// scenes_bench: the heap over 1,000 changes of scene, and what particles cost. Exits with 1 if the heap grows.
#include <cstdio>
#include <ctime>

#include "butai/core/version.hpp"
#include "heap_meter.hpp"
#include "small_game.hpp"

using namespace butai;

namespace {

double ProcessorSeconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

bool IsHeapFlat() {
  constexpr int kRoundsPerLine = 50;
  const std::int64_t empty = bench::HeapBytes();
  small_game::Rounds rounds;
  rounds.Play(10);  // Buffers reach their size.
  const std::int64_t warm = bench::HeapBytes();
  std::printf("scene changes   heap in bytes\n");
  for (int played = 0; played <= 500; played += kRoundsPerLine) {
    if (played > 0) rounds.Play(kRoundsPerLine);
    std::printf("%13d   %13lld\n", 2 * (rounds.stage.GetData<small_game::Progress>().visits - 10),
                static_cast<long long>(bench::HeapBytes() - empty));
  }
  std::printf("growth: %lld bytes\n", static_cast<long long>(bench::HeapBytes() - warm));
  return bench::HeapBytes() <= warm;
}

void MeasureParticles(bool moving) {
  constexpr int kEmitters = 200;
  constexpr int kTicks = 300;
  Stage stage;
  for (int index = 0; index < kEmitters; ++index) {
    auto& torch = stage.AddGameObject();
    torch.AddComponent(Emitter(particles::Fire()));
    if (moving) torch.AddComponent(Body{.velocity = {1, 0, 0}, .gravity = 0});
  }
  double start = ProcessorSeconds();
  for (int tick = 0; tick < kTicks; ++tick) stage.Step();
  const double tickTime = (ProcessorSeconds() - start) / kTicks;
  DrawList list;
  start = ProcessorSeconds();
  for (int frame = 0; frame < kTicks; ++frame) {
    list.Clear();
    stage.Draw(list, 0.5f);
  }
  const double drawTime = (ProcessorSeconds() - start) / kTicks;
  const std::int64_t before = bench::HeapBytes();
  Snapshot snapshot;
  stage.TakeSnapshot(snapshot);
  std::printf("%d %s fires, %zu particles: tick %.3f ms, draw list %.2f ms, snapshot %lld bytes a fire\n", kEmitters,
              moving ? "moving" : "standing", list.Glows().size(), tickTime * 1000, drawTime * 1000,
              static_cast<long long>((bench::HeapBytes() - before) / kEmitters));
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view argument = argc > 1 ? argv[1] : "";
  if (argument == "--version") return std::printf("scenes_bench %s\n", std::string(kVersion).c_str()) > 0 ? 0 : 2;
  if (argc > 1) {
    std::fputs("usage: scenes_bench\n", argument == "--help" ? stdout : stderr);
    return argument == "--help" ? 0 : 2;
  }
  const bool isFlat = IsHeapFlat();
  for (const bool moving : {false, true}) MeasureParticles(moving);
  return isFlat ? 0 : 1;
}
