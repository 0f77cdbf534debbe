#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "butai/collision/triangle.hpp"

namespace butai::collision {

/// Triangles in a bounding-volume tree. They may be open, doubled, thin or wound either way.
/// It never changes, so any number of colliders, snapshots and threads can share one.
class TriangleMesh {
 public:
  /// @private
  static constexpr std::size_t kMaxTriangles = 4'000'000;
  /// No coordinate may be farther than this from 0.
  /// @private
  static constexpr float kMaxCoordinate = 1e7f;

  TriangleMesh() = default;
  /// It is misuse to pass either limit, or to give a coordinate that is not a number.
  explicit TriangleMesh(std::vector<Triangle> triangles);

  /// In the order of the tree, which is the same on every machine. Those with no area are last, and never collide.
  [[nodiscard]] std::span<const Triangle> Triangles() const { return triangles_; }
  /// The box round all that collides.
  [[nodiscard]] Aabb Bounds() const { return nodes_.empty() ? Aabb{} : nodes_.front().bounds; }
  /// A digest of the triangles.
  /// @private
  [[nodiscard]] std::uint64_t Hash() const { return hash_; }

  /// Appends the index of each triangle whose bounding box overlaps or touches `box`, in rising order.
  void Query(const Aabb& box, std::vector<std::uint32_t>& found) const;
  /// The first triangle on the line between two points.
  [[nodiscard]] std::optional<Hit> Raycast(Vec3 from, Vec3 to) const;
  /// The first triangle that a shape meets as it moves. It slides over the edges between the triangles of a floor.
  [[nodiscard]] std::optional<Hit> Sweep(const Shape& moving, Vec3 motion) const;
  /// The nearest or most deeply overlapping triangle, if any is within `maxDistance` of the shape.
  /// A mesh has no inside: a shape within a closed mesh overlaps it only where it crosses a triangle.
  [[nodiscard]] std::optional<Proximity> Measure(const Shape& shape, float maxDistance = 0) const;

 private:
  struct Node {
    Aabb bounds;
    std::uint32_t first = 0;  // A leaf's first triangle, or else the first of two children that lie side by side.
    std::uint32_t count = 0;  // Of a leaf's triangles; otherwise 0.
  };

  template <class Visit>
  void ForEachOverlapping(const Aabb& box, const Visit& visit) const;
  template <class Test>
  std::optional<Hit> FirstHit(Vec3 center, Vec3 halfSize, Vec3 motion, const Test& test) const;

  std::vector<Triangle> triangles_;
  std::vector<Node> nodes_;
  std::uint64_t hash_ = 0;
};

}  // namespace butai::collision
