// What a piece of work costs.
#pragma once

#include <cstddef>
#include <ctime>

namespace butai::bench {

/// The processor time that `work` takes, in microseconds. Unlike wall time, it leaves out other programs' turns.
template <class Work>
double Microseconds(Work work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) * 1e6 / CLOCKS_PER_SEC;
}

/// All that `new` has given and `delete` has not taken back.
std::size_t BytesInUse();

}  // namespace butai::bench
