#include <gtest/gtest.h>

#include <atomic>
#include <cstdlib>
#include <new>

#include "oracle.hpp"

namespace {
std::atomic<int> allocations{0};
}

// Never inlined, or the compiler takes `free` for a mismatch with `new`.
#ifdef _MSC_VER
#define BUTAI_NOINLINE __declspec(noinline)
#else
#define BUTAI_NOINLINE [[gnu::noinline]]
#endif

BUTAI_NOINLINE void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations;
  return std::malloc(size + 1);
}
BUTAI_NOINLINE void* operator new(std::size_t size) {
  void* memory = operator new(size, std::nothrow);
  if (memory == nullptr) std::abort();
  return memory;
}
BUTAI_NOINLINE void operator delete(void* memory) noexcept { std::free(memory); }
BUTAI_NOINLINE void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace butai::nav::test {
namespace {

TEST(Allocation, NoneOnceWarmEvenUnderEdits) {
  for (const bool weighted : {false, true}) {
    Random maker(3);
    Grid grid(90, 90);
    for (int i = 0; i < 40; ++i) EditRandomly(maker, grid, weighted);
    PathFinder finder;
    FlowField field;
    const auto countAllocations = [&] {
      const int before = allocations;
      Random random(4);
      for (int i = 0; i < 40; ++i) {
        const Cell box = RandomCell(random, grid);
        const Vec2 from = RandomPoint(random, grid);
        const Vec2 to = RandomPoint(random, grid);
        const float radius = random.Float(0, 1);
        grid.AddObstacle({box.x, box.y, 3, 3});
        finder.FindPath(grid, from, to, {.radius = radius, .smooth = true, .partial = true});
        field.Build(grid, to, radius);
        static_cast<void>(field.Sample(grid, from));
        grid.RemoveObstacle({box.x, box.y, 3, 3});
      }
      return allocations - before;
    };
    EXPECT_GT(countAllocations(), 0);
    EXPECT_EQ(countAllocations(), 0);
  }
}

}  // namespace
}  // namespace butai::nav::test
