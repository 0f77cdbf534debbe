#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace butai::platform {

// Asks the system to map a block with large pages, where a program can do that with no special rights.
void AdviseLargePages(void* block, std::size_t bytes);

template <class T>
struct LargePageAllocator {
  using value_type = T;  // NOLINT(readability-identifier-naming): these names are the standard's.

  LargePageAllocator() = default;
  template <class Other>
  LargePageAllocator(const LargePageAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) {  // NOLINT(readability-identifier-naming)
    T* const block = std::allocator<T>().allocate(count);
    AdviseLargePages(block, count * sizeof(T));
    return block;
  }
  void deallocate(T* block, std::size_t count) {  // NOLINT(readability-identifier-naming)
    std::allocator<T>().deallocate(block, count);
  }
  bool operator==(const LargePageAllocator&) const = default;
};

// For an array of many megabytes that is read at random. With small pages, most reads would miss the TLB.
template <class T>
using LargeVector = std::vector<T, LargePageAllocator<T>>;

}  // namespace butai::platform
