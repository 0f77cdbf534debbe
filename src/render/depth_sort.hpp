// Translucent things must be drawn from back to front, and each change of mesh or image costs a draw call.
#pragma once

#include <algorithm>
#include <set>
#include <vector>

namespace butai::render {

inline constexpr std::size_t kMaxRuns = 32;

/// Sorts from back to front by `distance`, and equals by `order`. If `kind` would then change more than kMaxRuns
/// times, the order is kept between slices of depth, and within a slice only for each kind.
template <class Item>
void SortIntoRuns(std::vector<Item>& items) {
  const auto behind = [](const Item& a, const Item& b) {
    return a.distance != b.distance ? a.distance > b.distance : a.order < b.order;
  };
  std::sort(items.begin(), items.end(), behind);
  std::set<decltype(Item::kind)> kinds;
  std::size_t runs = 0;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0 && items[i].kind == items[i - 1].kind) continue;
    kinds.insert(items[i].kind);
    ++runs;
  }
  if (runs <= kMaxRuns) return;
  const std::size_t slices = std::max<std::size_t>(kMaxRuns / kinds.size(), 1);
  const auto sliceStart = [&](std::size_t slice) {
    return items.begin() + static_cast<std::ptrdiff_t>(items.size() * slice / slices);
  };
  for (std::size_t slice = 0; slice < slices; ++slice) {
    std::sort(sliceStart(slice), sliceStart(slice + 1),
              [&](const Item& a, const Item& b) { return a.kind != b.kind ? b.kind < a.kind : behind(a, b); });
  }
}

}  // namespace butai::render
