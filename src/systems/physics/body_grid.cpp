#include "body_grid.hpp"

#include <array>
#include <bit>
#include <utility>

#include "simd/width.hpp"

namespace butai::detail {
namespace {

constexpr std::size_t kItemsPerSegment = 4096;
constexpr int kMinBinShift = 12;
// One more bin holds the large bodies.
constexpr int kMaxBinBits = 6;
constexpr std::uint32_t kNoBucket = 0xFFFFFFFF;

}  // namespace

void BodyGrid::ChooseCells(std::span<const Item> items) {
  const float mean = size() > 0 ? static_cast<float>(summary_.totalRadius / size()) : 0;
  commonRadius_ = summary_.largestRadius;
  if (summary_.largestRadius > 2 * mean) {
    std::uint32_t largeBodies = 0;
    float common = 0;
    for (const Item& item : items) {
      largeBodies += item.radius > 2 * mean ? 1 : 0;
      if (item.radius <= 2 * mean) common = std::max(common, item.radius);
    }
    if (largeBodies <= kMaxLargeBodies) commonRadius_ = common;
  }

  cellsPerMetre_ = 1 / std::max(4 * mean, 0.25f);
  buckets_ = std::bit_ceil(std::max(2 * size(), 64U));
  // One body far away must not make the rows so long that those of the crowd share their buckets.
  const std::uint32_t rows = Cell(summary_.high.y - summary_.low.y) + 1;
  const std::uint32_t longest = std::max(1U << (std::bit_width(buckets_) / 2), buckets_ / rows);
  stride_ = std::min({Cell(summary_.high.x - summary_.low.x) + 8, longest, buckets_ / 8}) | 1;
}

// The first half of a radix sort. Each segment of the items has its own range in each bin, which keeps their order.
void BodyGrid::SortIntoBins(platform::JobSystem& jobs, std::span<const Item> items, int binShift) {
  const std::size_t bins = (buckets_ >> binShift) + 1;
  const std::size_t segments = (items.size() + kItemsPerSegment - 1) / kItemsPerSegment;
  using BinCounts = std::array<std::uint32_t, (1 << kMaxBinBits) + 1>;
  const auto endOf = [&](std::size_t segment) { return std::min(items.size(), (segment + 1) * kItemsPerSegment); };
  std::vector<std::uint32_t>& buckets = indices_;  // Its memory is free until the second half.
  segmentCounts_.resize(segments * bins);
  jobs.ForEachIndex(segments, [&](std::size_t segment) {
    BinCounts counts{};
    for (std::size_t index = segment * kItemsPerSegment, end = endOf(segment); index < end; ++index) {
      const Item& item = items[index];
      const std::uint32_t bucket =
          IsLarge(item.radius) ? buckets_
                               : Bucket(Cell(item.center.x - summary_.low.x), Cell(item.center.z - summary_.low.y));
      buckets[index] = item.radius < 0 ? kNoBucket : bucket;
      counts[bucket >> binShift] += item.radius < 0 ? 0 : 1;
    }
    std::copy_n(counts.begin(), bins, &segmentCounts_[segment * bins]);
  });

  binStarts_.resize(bins + 1);
  std::uint32_t total = 0;
  for (std::size_t bin = 0; bin < bins; ++bin) {
    binStarts_[bin] = total;
    for (std::size_t at = bin; at < segmentCounts_.size(); at += bins) {
      const std::uint32_t count = std::exchange(segmentCounts_[at], total);
      total += count;
    }
  }
  binStarts_[bins] = total;

  jobs.ForEachIndex(segments, [&](std::size_t segment) {
    BinCounts next;
    std::copy_n(&segmentCounts_[segment * bins], bins, next.begin());
    for (std::size_t index = segment * kItemsPerSegment, end = endOf(segment); index < end; ++index) {
      if (const std::uint32_t bucket = buckets[index]; bucket != kNoBucket)
        binned_[next[bucket >> binShift]++] = {bucket, static_cast<std::uint32_t>(index)};
    }
  });
}

// A counting sort. Filling each bucket from its end leaves its start in `starts_`.
void BodyGrid::SortBin(std::span<const Item> items, std::uint32_t bin, int binShift) {
  constexpr std::uint32_t kPrefetchAhead = 16;
  const std::uint32_t first = binStarts_[bin];
  const std::uint32_t last = binStarts_[bin + 1];
  const std::span<std::uint32_t> starts =
      std::span(starts_).subspan(bin << binShift, std::min(1U << binShift, buckets_ + 1 - (bin << binShift)));
  std::ranges::fill(starts, 0);
  for (std::uint32_t at = first; at < last; ++at) ++starts_[binned_[at].bucket];
  std::uint32_t end = first;
  for (std::uint32_t& start : starts) start = end += start;
  for (std::uint32_t at = last; at-- > first;) indices_[--starts_[binned_[at].bucket]] = binned_[at].index;

  for (std::uint32_t rank = first; rank < last; ++rank) {
    Prefetch(&items[indices_[std::min(rank + kPrefetchAhead, last - 1)]]);
    const Item item = items[indices_[rank]];
    spheres_.x[rank] = item.center.x;
    spheres_.y[rank] = item.center.y;
    spheres_.z[rank] = item.center.z;
    spheres_.radius[rank] = item.radius;
  }
}

void BodyGrid::Sort(platform::JobSystem& jobs, std::span<const Item> items, const Summary& summary) {
  summary_ = summary;
  ChooseCells(items);
  starts_.resize(buckets_ + 1);
  indices_.resize(items.size());
  binned_.resize(size());
  for (std::vector<float>* values : {&spheres_.x, &spheres_.y, &spheres_.z, &spheres_.radius})
    values->resize(size() + simd::kMaxLanes);

  const int bucketBits = std::countr_zero(buckets_);
  const int binShift = std::min(bucketBits, std::max(kMinBinShift, bucketBits - kMaxBinBits));
  SortIntoBins(jobs, items, binShift);
  jobs.ForEachIndex(binStarts_.size() - 1,
                    [&](std::size_t bin) { SortBin(items, static_cast<std::uint32_t>(bin), binShift); });
}

// In doubles, since a ray may be millions of cells long.
BodyGrid::Line BodyGrid::LineThroughCells(Vec2 from, Vec2 to, Vec2 reach) const {
  if (to.y < from.y) std::swap(from, to);
  const glm::dvec2 corner(summary_.low);
  const Vec2 size = summary_.high - summary_.low;
  // The cells of the bodies were found in floats.
  const double rounding = 1e-3 + 1e-6 * std::max(size.x, size.y);
  Line line{glm::dvec2(from) - corner, glm::dvec2(to) - corner, glm::dvec2(reach) + (commonRadius_ + rounding), 0, 0};
  const double top = line.from.y - line.reach.y;
  const double bottom = line.to.y + line.reach.y;
  if (bottom < 0 || top > size.y) return line;
  line.firstRow = Cell(static_cast<float>(top));
  line.lastRow = Cell(static_cast<float>(std::min<double>(bottom, size.y))) + 1;
  return line;
}

std::pair<std::uint32_t, std::uint32_t> BodyGrid::ColumnsOf(const Line& line, std::uint32_t row) const {
  double first = line.from.x;
  double second = line.to.x;
  // The last row holds all that lies beyond it too.
  if (const glm::dvec2 along = line.to - line.from; along.y > 0 && line.lastRow > line.firstRow + 1) {
    const auto columnAt = [&](double y) {
      return line.from.x + along.x * std::clamp((y - line.from.y) / along.y, 0.0, 1.0);
    };
    first = columnAt(row / static_cast<double>(cellsPerMetre_) - line.reach.y);
    if (row < kLastCell) second = columnAt((row + 1) / static_cast<double>(cellsPerMetre_) + line.reach.y);
  }
  const double left = std::min(first, second) - line.reach.x;
  const double right = std::min<double>(std::max(first, second) + line.reach.x, summary_.high.x - summary_.low.x);
  if (right < 0 || left > right) return {0, 0};
  const std::uint32_t column = Cell(static_cast<float>(left));
  return {column, Cell(static_cast<float>(right)) - column + 1};
}

}  // namespace butai::detail
