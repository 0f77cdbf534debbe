// Sorts moving bodies by cell, so that the neighbours of each lie in a few runs of packed arrays. A body's place in
// that order is its "rank". Avoidance, collision, contacts and the game's queries all search this one grid.
#pragma once

#include <algorithm>
#include <cstdint>
#include <glm/ext/vector_double2.hpp>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "butai/core/prefetch.hpp"
#include "butai/math/vector.hpp"
#include "platform/jobs.hpp"

namespace butai::detail {

class BodyGrid {
 public:
  static constexpr std::uint32_t kLastCell = 1'000'000'000;
  static constexpr std::uint32_t kMaxLargeBodies = 16;

  // A bounding sphere. One with a negative radius is left out.
  struct Item {
    Vec3 center{};
    float radius = -1;
  };

  // What the size of the cells is chosen from. Each chunk of items is summed up by the pass that fills it.
  struct Summary {
    Vec2 low{std::numeric_limits<float>::max()};
    Vec2 high{std::numeric_limits<float>::lowest()};
    float largestRadius = 0;
    double totalRadius = 0;
    std::uint32_t count = 0;

    void Add(const Summary& other) {
      low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y)};
      high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y)};
      largestRadius = std::max(largestRadius, other.largestRadius);
      totalRadius += other.totalRadius;
      count += other.count;
    }
  };

  // By rank. Each array can be read a whole vector past its end.
  struct Spheres {
    std::vector<float> x, y, z, radius;
  };

  void Sort(platform::JobSystem& jobs, std::span<const Item> items, const Summary& summary);

  [[nodiscard]] std::uint32_t size() const { return summary_.count; }
  // The index of the item.
  [[nodiscard]] std::uint32_t IndexAt(std::uint32_t rank) const { return indices_[rank]; }
  [[nodiscard]] Vec3 CenterAt(std::uint32_t rank) const {
    return {spheres_.x[rank], spheres_.y[rank], spheres_.z[rank]};
  }
  [[nodiscard]] float RadiusAt(std::uint32_t rank) const { return spheres_.radius[rank]; }
  [[nodiscard]] const Spheres& GetSpheres() const { return spheres_; }
  // From a body to the first in the cell one row on, or 0.
  [[nodiscard]] std::uint32_t RanksToNextRow(std::uint32_t rank) const {
    const Vec2 offset = ToGround(CenterAt(rank)) - summary_.low;
    return std::max(starts_[Bucket(Cell(offset.x), Cell(offset.y) + 1)], rank) - rank;
  }
  // For a pass in the order of ranks.
  BUTAI_ALWAYS_INLINE void PrefetchSpheres(std::uint32_t rank) const {
    for (const std::vector<float>* values : {&spheres_.x, &spheres_.y, &spheres_.z, &spheres_.radius})
      Prefetch(&(*values)[rank]);
    Prefetch(&indices_[rank]);
  }
  BUTAI_ALWAYS_INLINE void PrefetchBuckets(std::uint32_t first) const {
    constexpr std::uint32_t kRowsAhead = 4;
    Prefetch(&starts_[(first + kRowsAhead * stride_) & (buckets_ - 1)]);
  }
  // The few large bodies are in no cell, and every search includes them.
  [[nodiscard]] bool IsLarge(float radius) const { return radius > commonRadius_; }

  // From these, vector code finds the same runs as ForEachRun.
  struct Cells {
    Vec2 corner;
    float cellsPerMetre;
    float commonRadius;
    std::uint32_t stride;
    std::uint32_t buckets;
    const std::uint32_t* starts;
  };
  [[nodiscard]] Cells GetCells() const {
    return {summary_.low, cellsPerMetre_, commonRadius_, stride_, buckets_, starts_.data()};
  }

  // Calls visit(first, last) for runs of ranks that hold, once each, every sphere that reaches into a rectangle.
  // It is inlined so that `visit` can be too, whatever instruction set that is compiled for.
  template <class Visit>
  BUTAI_ALWAYS_INLINE void ForEachRun(Vec2 low, Vec2 high, const Visit& visit) const {
    const std::uint32_t left = Cell(low.x - commonRadius_ - summary_.low.x);
    const std::uint32_t top = Cell(low.y - commonRadius_ - summary_.low.y);
    const std::uint32_t columns = Cell(high.x + commonRadius_ - summary_.low.x) - left + 1;
    const std::uint32_t rows = Cell(high.y + commonRadius_ - summary_.low.y) - top + 1;
    if (columns > stride_ || std::uint64_t{rows} * stride_ > buckets_) return visit(0U, size());
    for (std::uint32_t row = top; row < top + rows; ++row) VisitRow(left, row, columns, visit);
    if (starts_[buckets_] < size()) visit(starts_[buckets_], size());
  }

  // The same for every sphere that comes within `reach` of a line, along each axis. Some may be given twice.
  template <class Visit>
  void ForEachRunAlong(Vec2 from, Vec2 to, Vec2 reach, const Visit& visit) const {
    if (size() == 0) return;
    if (starts_[buckets_] < size()) visit(starts_[buckets_], size());
    const Line line = LineThroughCells(from, to, reach);
    std::uint64_t cells = 0;
    for (std::uint32_t row = line.firstRow; row < line.lastRow; ++row) {
      const auto [left, width] = ColumnsOf(line, row);
      cells += width + 1;
      if (cells > buckets_) return visit(0U, starts_[buckets_]);
      VisitRow(left, row, width, visit);
    }
  }

 private:
  // Relative to the corner of the first cell, with `from` in the earlier row.
  struct Line {
    glm::dvec2 from;
    glm::dvec2 to;
    glm::dvec2 reach;
    std::uint32_t firstRow;
    std::uint32_t lastRow;
  };
  struct Entry {
    std::uint32_t bucket;
    std::uint32_t index;
  };

  // Far-off bodies share the outermost cells, so the world has no edge.
  [[nodiscard]] std::uint32_t Cell(float offset) const {
    const float cells = std::min(std::max(0.0f, offset * cellsPerMetre_), static_cast<float>(kLastCell));
    return static_cast<std::uint32_t>(static_cast<int>(cells));
  }
  // Rows follow each other round one ring of buckets. Cells that share a bucket only add candidates.
  [[nodiscard]] std::uint32_t Bucket(std::uint32_t column, std::uint32_t row) const {
    return (row * stride_ + column) & (buckets_ - 1);
  }
  template <class Visit>
  BUTAI_ALWAYS_INLINE void VisitRow(std::uint32_t left, std::uint32_t row, std::uint32_t columns,
                                    const Visit& visit) const {
    const std::uint32_t first = Bucket(left, row);
    visit(starts_[first], starts_[std::min(first + columns, buckets_)]);
    if (first + columns > buckets_) visit(0U, starts_[first + columns - buckets_]);
  }
  [[nodiscard]] Line LineThroughCells(Vec2 from, Vec2 to, Vec2 reach) const;
  // The first, and their number.
  [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> ColumnsOf(const Line& line, std::uint32_t row) const;

  void ChooseCells(std::span<const Item> items);
  void SortIntoBins(platform::JobSystem& jobs, std::span<const Item> items, int binShift);
  void SortBin(std::span<const Item> items, std::uint32_t bin, int binShift);

  std::vector<std::uint32_t> starts_;  // Of each bucket, and then of the large bodies.
  std::vector<std::uint32_t> indices_;
  Spheres spheres_;
  Summary summary_;
  float cellsPerMetre_ = 1;
  float commonRadius_ = 0;  // The largest but for the large bodies.
  std::uint32_t stride_ = 1;
  std::uint32_t buckets_ = 1;

  // For sorting. A bin is a range of buckets that one thread sorts.
  std::vector<Entry> binned_;
  std::vector<std::uint32_t> binStarts_;
  std::vector<std::uint32_t> segmentCounts_;
};

}  // namespace butai::detail
