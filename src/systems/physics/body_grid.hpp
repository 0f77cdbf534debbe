// Sorts moving bodies by cell, so that the neighbours of each lie in a few runs of packed arrays.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "butai/math/vector.hpp"
#include "near_filter.hpp"

namespace butai::detail {

class BodyGrid {
 public:
  static constexpr std::uint32_t kNoRank = 0xFFFFFFFF;

  // A bounding sphere. One with a negative radius is left out.
  struct Item {
    Vec3 center{};
    float radius = -1;
  };

  // Gives each item its rank, which is its index in the sorted order.
  // Place must then be called for each, from any thread.
  void Sort(std::span<const Item> items);
  void Place(std::uint32_t rank, const Item& item) {
    xs_[rank] = item.center.x;
    ys_[rank] = item.center.y;
    zs_[rank] = item.center.z;
    radii_[rank] = item.radius;
  }
  [[nodiscard]] std::uint32_t RankOf(std::size_t item) const { return ranks_[item]; }
  [[nodiscard]] std::uint32_t size() const { return count_; }
  [[nodiscard]] float RadiusAt(std::uint32_t rank) const { return radii_[rank]; }

  // Calls visit(first, last) for runs of ranks that hold, once each, every sphere that reaches into a rectangle.
  template <class Visit>
  void ForEachRun(Vec2 low, Vec2 high, const Visit& visit) const {
    const std::uint32_t left = Cell(low.x - commonRadius_ - origin_.x);
    const std::uint32_t top = Cell(low.y - commonRadius_ - origin_.y);
    const std::uint32_t width = Cell(high.x + commonRadius_ - origin_.x) - left + 1;
    const std::uint32_t rows = Cell(high.y + commonRadius_ - origin_.y) - top + 1;
    if (width > stride_ || std::uint64_t{rows} * stride_ > buckets_) {
      visit(0U, count_);
      return;
    }
    for (std::uint32_t row = top; row < top + rows; ++row) {
      const std::uint32_t first = Bucket(left, row);
      visit(starts_[first], starts_[std::min(first + width, buckets_)]);
      if (first + width > buckets_) visit(0U, starts_[first + width - buckets_]);
    }
    if (starts_[buckets_] < count_) visit(starts_[buckets_], count_);
  }

  // The spheres within `margin` of the one at `rank`, itself included. However many there are, the work is bounded.
  void FindNear(std::uint32_t rank, float margin, NearList& found) const;

 private:
  // Far-off bodies share the outermost cells, so the world has no edge.
  [[nodiscard]] std::uint32_t Cell(float offset) const {
    return static_cast<std::uint32_t>(static_cast<int>(std::min(std::max(0.0f, offset * cellsPerMetre_), 1e9f)));
  }
  // Rows follow each other round one ring of buckets. Cells that share a bucket only add candidates.
  [[nodiscard]] std::uint32_t Bucket(std::uint32_t column, std::uint32_t row) const {
    return (row * stride_ + column) & (buckets_ - 1);
  }
  float ChooseCells(std::span<const Item> items);

  std::vector<std::uint32_t> ranks_;
  std::vector<std::uint32_t> starts_;  // Of each bucket, and then of the few large bodies, which every search includes.
  std::vector<float> xs_, ys_, zs_, radii_;
  Vec2 origin_{};
  float cellsPerMetre_ = 1;
  float commonRadius_ = 0;  // The largest but for the large bodies.
  std::uint32_t stride_ = 1;
  std::uint32_t buckets_ = 1;
  std::uint32_t count_ = 0;
};

}  // namespace butai::detail
