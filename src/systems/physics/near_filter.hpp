// The innermost loop of the neighbour search.
#pragma once

#include <array>
#include <cstdint>

namespace butai::detail {

// The arrays must be readable this far past their last sphere.
inline constexpr std::uint32_t kNearFilterPadding = 8;

struct NearSearch {
  const float* xs;
  const float* ys;
  const float* zs;
  const float* radii;
  std::uint32_t self;
  float reach;  // From its centre to the other's surface.
};

// Left uninitialised: clearing it would cost as much as filling it.
struct NearList {
  static constexpr std::uint32_t kCapacity = 64;
  std::uint32_t count = 0;
  std::array<std::uint32_t, kCapacity + kNearFilterPadding> ranks;
};

// Appends the spheres from `first` to `last` that are in reach, in order, until the list is full.
inline void FilterNear(const NearSearch& search, std::uint32_t first, std::uint32_t last, NearList& found) {
  const float x = search.xs[search.self];
  const float y = search.ys[search.self];
  const float z = search.zs[search.self];
  std::uint32_t count = found.count;
  for (std::uint32_t at = first; at < last && count < NearList::kCapacity; ++at) {
    const float dx = search.xs[at] - x;
    const float dy = search.ys[at] - y;
    const float dz = search.zs[at] - z;
    const float reach = search.radii[at] + search.reach;
    found.ranks[count] = at;
    count += dx * dx + dy * dy + dz * dz < reach * reach ? 1 : 0;
  }
  found.count = count;
}

}  // namespace butai::detail
