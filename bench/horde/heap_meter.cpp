#include "heap_meter.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <memory>
#include <new>

namespace {

std::atomic<std::int64_t> allocations{0};
std::atomic<std::int64_t> heapBytes{0};

// Kept just before each block.
struct Header {
  void* start;
  std::size_t size;
};

void* Take(std::size_t size, std::size_t alignment) {
  std::size_t space = size + alignment;
  void* const start = std::malloc(sizeof(Header) + space);
  if (start == nullptr) throw std::bad_alloc();
  void* block = static_cast<Header*>(start) + 1;
  std::align(alignment, size, block, space);
  static_cast<Header*>(block)[-1] = {start, size};
  ++allocations;
  heapBytes += static_cast<std::int64_t>(size);
  return block;
}

void GiveBack(void* block) {
  if (block == nullptr) return;
  const Header header = static_cast<Header*>(block)[-1];
  heapBytes -= static_cast<std::int64_t>(header.size);
  std::free(header.start);
}

}  // namespace

std::int64_t bench::Allocations() { return allocations; }
std::int64_t bench::HeapBytes() { return heapBytes; }

void* operator new(std::size_t size) { return Take(size, __STDCPP_DEFAULT_NEW_ALIGNMENT__); }
void* operator new(std::size_t size, std::align_val_t alignment) {
  return Take(size, std::max(static_cast<std::size_t>(alignment), alignof(Header)));
}
void operator delete(void* block) noexcept { GiveBack(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { GiveBack(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { GiveBack(block); }
void operator delete(void* block, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept { GiveBack(block); }
