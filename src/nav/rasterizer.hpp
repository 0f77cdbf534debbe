// Cuts geometry into the columns of a grid. It is conservative: whatever passes through a cell leaves a fragment there.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "surface_tile.hpp"

namespace butai::nav::detail {

/// The part of one triangle that lies in one column.
struct Fragment {
  Height high;
  Height low;
  /// The same as `low`, or for a solid shape, the lowest point of that shape in the column.
  Height bottom;
  CellBox box;
  /// Which of 4 by 4 points of the cell it covers.
  std::uint16_t samples;
  std::uint16_t column : 15;
  std::uint16_t isWalkable : 1;
};

/// The box round one shape or all of them. `low` is above `high` if there is nothing, and NaN shows in both.
collision::Aabb BoundsOf(const Geometry& geometry);

/// Geometry as triangles, in parts that are rasterised whole: one loose triangle, or the faces of one shape.
class RasterInput {
 public:
  RasterInput(const Geometry& geometry, const SurfaceLayout& layout);

  [[nodiscard]] std::size_t PartCount() const { return loose_.size() + firstFace_.size() - 1; }
  [[nodiscard]] bool IsSolid(std::size_t part) const { return part >= loose_.size(); }
  [[nodiscard]] std::span<const collision::Triangle> TrianglesOf(std::size_t part) const;
  /// With a cell to spare, for rounding.
  [[nodiscard]] Block CellsOf(std::size_t part) const;
  /// Roughly the fragments that the part gives within `cells`.
  [[nodiscard]] double WorkFor(std::size_t part, const Block& cells) const;

 private:
  const SurfaceLayout& layout_;
  std::span<const collision::Triangle> loose_;
  std::vector<collision::Triangle> faces_;
  std::vector<std::size_t> firstFace_{0};
};

/// Vertices are first rounded to whole kCellUnits and millimetres. A cell's fragments are then computed from those
/// alone, with exactly rounded operations, so they are the same in every build and for every window that holds the
/// cell.
class Rasterizer {
 public:
  /// A tile and a border of one cell.
  static constexpr int kMaxWindow = kTileSide + 2;

  explicit Rasterizer(const SurfaceLayout& layout);

  /// Starts again, for a window of at most kMaxWindow cells a side.
  void Begin(const Block& window);
  void Add(const RasterInput& input, std::size_t part);
  /// Must come between the last Add and the first Column.
  void Finish();

  /// The fragments of a cell of the window, from the highest down.
  [[nodiscard]] std::span<const Fragment> Column(Node cell) const {
    const int column = (cell.y - window_.low.y) * kMaxWindow + cell.x - window_.low.x;
    return std::span(sorted_).subspan(first_[column], first_[column + 1] - first_[column]);
  }

 private:
  struct Vertex {
    double x;  // In cells of the world, each from a whole number to the next.
    double z;
    double y;  // In millimetres.
  };
  struct Polygon {
    std::array<Vertex, 6> vertices;
    int count = 0;
  };
  struct Extent {
    Vertex low;
    Vertex high;
  };

  void AddTriangle(const collision::Triangle& triangle);
  void AddRow(const Polygon& triangle, int row, bool isWalkable);
  void AddEdge(Vertex a, Vertex b, int first, int last);
  static Polygon Clip(const Polygon& polygon, double z, double side);
  void FillSolid(std::size_t firstFragment);

  const SurfaceLayout& layout_;
  double minNormalYSquared_;
  Block window_;
  Node corner_;  // The window's first cell, in the world.
  std::array<Extent, kMaxWindow> extents_{};
  std::vector<Fragment> fragments_;
  std::vector<Fragment> sorted_;
  std::vector<std::uint32_t> first_;
  std::vector<Height> bottoms_;
};

}  // namespace butai::nav::detail
