#include "meters.hpp"

#include <cstdlib>
#include <cstring>
#include <new>

namespace {

std::size_t bytesInUse = 0;
// Each block starts with its size.
constexpr std::size_t kHeaderBytes = alignof(std::max_align_t);

}  // namespace

std::size_t butai::bench::BytesInUse() { return bytesInUse; }

void* operator new(std::size_t size) {
  auto* block = static_cast<char*>(std::malloc(size + kHeaderBytes));
  if (block == nullptr) throw std::bad_alloc();
  std::memcpy(block, &size, sizeof size);
  bytesInUse += size;
  return block + kHeaderBytes;
}

void operator delete(void* memory) noexcept {
  if (memory == nullptr) return;
  char* block = static_cast<char*>(memory) - kHeaderBytes;
  std::size_t size = 0;
  std::memcpy(&size, block, sizeof size);
  bytesInUse -= size;
  std::free(block);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }
