// How the time and memory of reading a level grow with its size. Each size is ten times the one before.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <new>
#include <pugixml.hpp>

#include "butai/core/version.hpp"
#include "butai/level/read.hpp"
#include "files.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace butai::bench {
namespace {

std::size_t heapBytes = 0;
std::size_t peakBytes = 0;
constexpr std::size_t kHeader = alignof(std::max_align_t);

void* CountedAllocate(std::size_t size) {
  char* block = static_cast<char*>(std::malloc(size + kHeader));
  if (block == nullptr) throw std::bad_alloc();
  std::memcpy(block, &size, sizeof size);
  peakBytes = std::max(peakBytes, heapBytes += size);
  return block + kHeader;
}

// Called through a pointer, or the compiler takes the header for a read outside the caller's object.
void (*volatile countedFree)(void*) = [](void* memory) {
  if (memory == nullptr) return;
  char* block = static_cast<char*>(memory) - kHeader;
  std::size_t size = 0;
  std::memcpy(&size, block, sizeof size);
  heapBytes -= size;
  std::free(block);
};

constexpr std::array kRepeats{100, 10, 1};

struct Cost {
  double milliseconds = 1e30;
  double megabytes = 0;
};

void Measure(const Format& format, const std::string& bytes, int repeats, Cost& cost) {
  const std::size_t before = peakBytes = heapBytes;
  std::clock_t spent = 0;
  for (int i = 0; i < repeats; ++i) {
#ifdef __GLIBC__
    malloc_trim(0);  // a game's one load pays for fresh pages, and repeats of a small file would reuse warm ones
#endif
    const std::clock_t start = std::clock();
    level::Read(format.file, {}, [&](const std::string&) { return bytes; });
    spent += std::clock() - start;
  }
  const double milliseconds = 1000.0 * static_cast<double>(spent) / CLOCKS_PER_SEC;
  cost = {std::min(cost.milliseconds, milliseconds / repeats), static_cast<double>(peakBytes - before) / 1e6};
}

void PrintTable(const char* title, const std::vector<Format>& formats, const std::array<int, 3>& sizes) {
  std::printf("| %s | %d | %d | %d | Time, per ten times | Memory, per ten times |\n|---|---|---|---|---|---|\n", title,
              sizes[0], sizes[1], sizes[2]);
  for (const Format& format : formats) {
    const std::array<std::string, 3> files{format.write(sizes[0]), format.write(sizes[1]), format.write(sizes[2])};
    std::array<Cost, 3> costs;
    for (int round = 0; round < 3; ++round) {
      for (int i = 0; i < 3; ++i) Measure(format, files[i], kRepeats[i], costs[i]);
    }
    std::printf("| %s |", format.name);
    for (const Cost& cost : costs) std::printf(" %.1f ms, %.1f MB |", cost.milliseconds, cost.megabytes);
    std::printf(" %.1f, %.1f | %.1f, %.1f |\n", costs[1].milliseconds / costs[0].milliseconds,
                costs[2].milliseconds / costs[1].milliseconds, costs[1].megabytes / costs[0].megabytes,
                costs[2].megabytes / costs[1].megabytes);
    std::fflush(stdout);
  }
  std::printf("\n");
}

}  // namespace
}  // namespace butai::bench

void* operator new(std::size_t size) { return butai::bench::CountedAllocate(size); }
void operator delete(void* memory) noexcept { butai::bench::countedFree(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { butai::bench::countedFree(memory); }

int main(int argc, char** argv) {
  using namespace butai::bench;
  const bool onlyMeshes = argc == 2 && std::string_view(argv[1]) == "--meshes";
  if (argc > 1 && !onlyMeshes) {
    const std::string_view flag = argv[1];
    if (flag == "--version") return std::printf("level_bench %s\n", std::string(butai::kVersion).c_str()) > 0 ? 0 : 2;
    std::fputs(
        "Usage: level_bench [--meshes]\nPrints how reading a level scales in each format, or only in glTF and OBJ.\n",
        flag == "--help" ? stdout : stderr);
    return flag == "--help" ? 0 : 2;
  }
  pugi::set_memory_management_functions(CountedAllocate, countedFree);
  if (!onlyMeshes) {
    PrintTable("Cells a side", kGridFormats, {410, 1295, 4096});
    PrintTable("Objects", kObjectFormats, {1000, 10000, 100000});
  }
  PrintTable("Triangles", kMeshFormats, {20000, 200000, 2000000});
}
