#pragma once

#include <array>
#include <cstdint>

#include "simd/width.hpp"

namespace butai::simd {

// For each set of lanes as bits, the numbers of those lanes in order.
inline constexpr auto kPackedLaneNumbers = [] {
  std::array<std::array<std::uint8_t, kMaxLanes>, 1 << kMaxLanes> table{};
  for (std::size_t bits = 0; bits < table.size(); ++bits) {
    std::size_t count = 0;
    for (std::uint8_t lane = 0; lane < kMaxLanes; ++lane) {
      if ((bits >> lane & 1) != 0) table[bits][count++] = lane;
    }
  }
  return table;
}();

}  // namespace butai::simd
