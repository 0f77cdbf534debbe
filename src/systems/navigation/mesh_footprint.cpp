// The cells that a mesh blocks. Each triangle is cut to the heights that count, and then to each row of cells.
#include <algorithm>
#include <array>
#include <cmath>

#include "footprint.hpp"
#include "physics/placed_mesh.hpp"

namespace butai::navigation {
namespace {

// What is left of a triangle after four cuts, each of which can add a corner. X and Z are in cells.
struct CutTriangle {
  std::array<Vec3, 8> corners{};
  std::size_t count = 0;

  void Add(Vec3 corner) {
    if (count < corners.size()) corners[count++] = corner;
  }

  // The part where `sign` times the distance past `limit` is not negative.
  [[nodiscard]] CutTriangle Cut(int axis, float limit, float sign) const {
    CutTriangle kept;
    for (std::size_t i = 0; i < count; ++i) {
      const Vec3 from = corners[i], to = corners[(i + 1) % count];
      const float a = (from[axis] - limit) * sign, b = (to[axis] - limit) * sign;
      if (a >= 0) kept.Add(from);
      if ((a < 0 && b > 0) || (a > 0 && b < 0)) kept.Add(Lerp(from, to, a / (a - b)));
    }
    return kept;
  }
  [[nodiscard]] CutTriangle Between(int axis, float low, float high) const {
    return Cut(axis, low, 1).Cut(axis, high, -1);
  }

  [[nodiscard]] Vec2 Extent(int axis) const {
    Vec2 extent(corners[0][axis]);
    for (std::size_t i = 1; i < count; ++i)
      extent = {std::min(extent.x, corners[i][axis]), std::max(extent.y, corners[i][axis])};
    return extent;
  }
};

struct CellSpan {
  int first = 0, last = -1;
};

// Touching a cell does not count, so a wall with no thickness on a line between cells would block neither. It blocks
// the one behind it, which for a closed mesh is the one inside.
CellSpan CellsOver(Vec2 extent, float normal, int cells) {
  const bool isThin = extent.y - extent.x <= 2 * kOverlapTolerance;
  const float behind = (extent.x + extent.y) / 2 + (normal > 0 ? -2 : 2) * kOverlapTolerance;
  const nav::Cell ends =
      nav::CellAt(isThin ? Vec2(behind) : Vec2{extent.x + kOverlapTolerance, extent.y - kOverlapTolerance});
  return {std::max(ends.x, 0), std::min(ends.y, cells - 1)};
}

void AddRowsOfTriangle(const CellSpace& space, const CutTriangle& whole, std::vector<nav::CellRect>& rows) {
  const Vec2 heights = whole.Extent(1);
  if (!(heights.y > space.bottom && heights.x < space.top)) return;
  const Vec3 normal = Cross(whole.corners[1] - whole.corners[0], whole.corners[2] - whole.corners[0]);
  const CutTriangle band = whole.Between(1, space.bottom, space.top);
  if (band.count == 0) return;
  const CellSpan span = CellsOver(band.Extent(2), normal.z, space.height);
  for (int y = span.first; y <= span.last; ++y) {
    // The outer rows also take what only touches the next, so that a wall almost along a line has no gap.
    constexpr float kReach = 4 * kOverlapTolerance;
    const auto edge = static_cast<float>(y);
    const CutTriangle row =
        band.Between(2, edge - (y == span.first ? kReach : 0), edge + 1 + (y == span.last ? kReach : 0));
    if (row.count == 0) continue;
    const CellSpan cells = CellsOver(row.Extent(0), normal.x, space.width);
    if (cells.first <= cells.last) rows.push_back({cells.first, y, cells.last - cells.first + 1, 1});
  }
}

// Joins the runs that overlap or touch.
void MergeRows(std::vector<nav::CellRect>& rows) {
  std::sort(rows.begin(), rows.end(), [](nav::CellRect a, nav::CellRect b) {
    return std::array{a.y, a.x, a.width} < std::array{b.y, b.x, b.width};
  });
  std::size_t count = 0;
  for (const nav::CellRect run : rows) {
    nav::CellRect* last = count > 0 ? &rows[count - 1] : nullptr;
    if (last != nullptr && last->y == run.y && run.x <= last->x + last->width) {
      last->width = std::max(last->width, run.x + run.width - last->x);
    } else {
      rows[count++] = run;
    }
  }
  rows.resize(count);
}

collision::Aabb BoundsOfSpace(const CellSpace& space) {
  constexpr float kRoundingMargin = 0.01f;
  const Vec3 corner = FromGround(Vec2(space.width, space.height) * space.cellSize, space.top);
  return collision::Expand({space.origin + kUp * space.bottom, space.origin + corner}, kRoundingMargin);
}

}  // namespace

void AddFootprint(const CellSpace& space, const detail::BlockingMesh& mesh, std::vector<nav::CellRect>& blocks) {
  // Merging now and then keeps the memory in proportion to the map, however many triangles there are.
  constexpr std::size_t kMinRowsToMerge = 1 << 16;
  if (!(mesh.place.scale > 0)) return;
  std::vector<std::uint32_t> candidates;
  mesh.mesh->Query(detail::PlacedMesh{mesh.mesh.get(), mesh.place}.ToLocal(BoundsOfSpace(space)), candidates);
  const Vec3 cellSize{space.cellSize, 1, space.cellSize};
  std::vector<nav::CellRect> rows;
  std::size_t nextMerge = kMinRowsToMerge;
  for (const std::uint32_t index : candidates) {
    const collision::Triangle& triangle = mesh.mesh->Triangles()[index];
    CutTriangle placed;
    for (const Vec3 corner : {triangle.a, triangle.b, triangle.c})
      placed.Add((mesh.place.Apply(corner) - space.origin) / cellSize);
    AddRowsOfTriangle(space, placed, rows);
    if (rows.size() < nextMerge) continue;
    MergeRows(rows);
    nextMerge = 2 * rows.size() + kMinRowsToMerge;
  }
  MergeRows(rows);
  blocks.insert(blocks.end(), rows.begin(), rows.end());
}

}  // namespace butai::navigation
