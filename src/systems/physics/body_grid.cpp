#include "body_grid.hpp"

#include <bit>
#include <limits>
#include <numeric>

namespace butai::detail {

// Returns the radius above which an item is large, and is kept out of the cells.
float BodyGrid::ChooseCells(std::span<const Item> items) {
  constexpr float kHuge = std::numeric_limits<float>::max();
  constexpr int kMaxLargeBodies = 16;
  Vec2 low(kHuge);
  float right = -kHuge;
  float largest = 0;
  double total = 0;
  count_ = 0;
  for (const Item& item : items) {
    if (item.radius < 0) continue;
    low = {std::min(low.x, item.center.x), std::min(low.y, item.center.z)};
    right = std::max(right, item.center.x);
    largest = std::max(largest, item.radius);
    total += item.radius;
    ++count_;
  }
  const float mean = count_ > 0 ? static_cast<float>(total / count_) : 0;
  commonRadius_ = largest;
  if (largest > 2 * mean) {
    int largeBodies = 0;
    float common = 0;
    for (const Item& item : items) {
      largeBodies += item.radius > 2 * mean ? 1 : 0;
      if (item.radius <= 2 * mean) common = std::max(common, item.radius);
    }
    if (largeBodies <= kMaxLargeBodies) commonRadius_ = common;
  }

  origin_ = low;
  cellsPerMetre_ = 1 / std::max(4 * mean, 0.25f);
  buckets_ = std::bit_ceil(std::max(2 * count_, 64U));
  stride_ = std::min(Cell(right - low.x) + 8, buckets_ / 8) | 1;
  return commonRadius_;
}

void BodyGrid::Sort(std::span<const Item> items) {
  const float largeRadius = ChooseCells(items);
  ranks_.resize(items.size());
  starts_.assign(buckets_ + 3, 0);
  for (std::size_t index = 0; index < items.size(); ++index) {
    const Item& item = items[index];
    if (item.radius < 0) {
      ranks_[index] = kNoRank;
      continue;
    }
    ranks_[index] =
        item.radius > largeRadius ? buckets_ : Bucket(Cell(item.center.x - origin_.x), Cell(item.center.z - origin_.y));
    ++starts_[ranks_[index] + 2];
  }
  // A counting sort. Counts are stored two places ahead and used one place ahead, which leaves each start in its place.
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::uint32_t& rank : ranks_) {
    if (rank != kNoRank) rank = starts_[rank + 1]++;
  }
  for (std::vector<float>* values : {&xs_, &ys_, &zs_, &radii_}) values->resize(count_ + kNearFilterPadding);
}

void BodyGrid::FindNear(std::uint32_t rank, float margin, NearList& found) const {
  constexpr std::uint32_t kMaxRunLength = 96;
  NearSearch search{xs_.data(), ys_.data(), zs_.data(), radii_.data(), rank, radii_[rank] + margin};
  const Vec2 center{xs_[rank], zs_[rank]};
  found.count = 0;
  ForEachRun(center - search.reach, center + search.reach, [&](std::uint32_t first, std::uint32_t last) {
    // In a dense pile each body tests only the part of the run round its own rank, so every body is still tested by
    // some.
    if (last - first > kMaxRunLength && radii_[rank] <= commonRadius_) {
      first = std::clamp(rank, first + kMaxRunLength / 2, last - kMaxRunLength / 2) - kMaxRunLength / 2;
      last = first + kMaxRunLength;
    }
    FilterNear(search, first, last, found);
  });
}

}  // namespace butai::detail
