// The number of lanes is chosen at run time, for the processor. No result depends on it.
#pragma once

#include <cstddef>
#include <vector>

namespace butai::simd {

inline constexpr std::size_t kMaxLanes = 8;

// The lanes that vector code has now.
std::size_t CurrentWidth();
// Those that this build can use on this processor, the widest first.
std::vector<std::size_t> AvailableWidths();

// For tests and benchmarks. It holds for all threads, so no stage may be in a tick when it begins or ends.
class ScopedWidth {
 public:
  explicit ScopedWidth(std::size_t lanes);
  ScopedWidth(const ScopedWidth&) = delete;
  ScopedWidth& operator=(const ScopedWidth&) = delete;
  ~ScopedWidth();
};

}  // namespace butai::simd
