#include "allocations.hpp"

#include <cstdlib>
#include <new>

namespace {
long allocationCount = 0;
}

long AllocationCount() { return allocationCount; }

void* operator new(std::size_t size) {
  ++allocationCount;
  if (void* memory = std::malloc(size > 0 ? size : 1)) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
