#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "butai/math/vector.hpp"

namespace butai::assets {

/// Cuts polygons into triangles by ear clipping. It keeps its memory from one to the next.
class Triangulator {
 public:
  using Corners = std::array<std::size_t, 3>;
  /// The time for a concave polygon grows with the square of its corners.
  static constexpr std::size_t kMaxConcaveCorners = 4096;

  /// Two triangles fewer than there are corners, wound as the polygon is, even if it crosses itself or has no area.
  /// None for a concave polygon that is past the limit. The result lasts until the next call.
  std::span<const Corners> Cut(std::span<const Vec3> polygon);

 private:
  struct Corner {
    double x = 0, y = 0;
    std::size_t previous = 0, next = 0;
    bool isEar = false;
  };

  void Project(std::span<const Vec3> polygon);
  /// Above 0 if the way from a by b to c turns as the polygon does.
  [[nodiscard]] double Turn(std::size_t a, std::size_t b, std::size_t c) const;
  [[nodiscard]] double TurnAt(std::size_t at) const { return Turn(ring_[at].previous, at, ring_[at].next); }
  [[nodiscard]] bool IsConvex() const;
  [[nodiscard]] bool IsEar(std::size_t at) const;
  [[nodiscard]] std::size_t NextToClip(std::size_t from) const;
  void ClipEars();

  std::vector<Corner> ring_;
  std::vector<Corners> triangles_;
};

}  // namespace butai::assets
