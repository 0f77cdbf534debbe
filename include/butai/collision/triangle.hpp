// Tests against one triangle. A triangle has no thickness and no inside, and both of its sides are alike.
#pragma once

#include <optional>

#include "butai/collision/queries.hpp"

namespace butai::collision {

/// Three corners, in either order.
struct Triangle {
  Vec3 a{};
  Vec3 b{};
  Vec3 c{};

  [[nodiscard]] Aabb Bounds() const { return Union(Union({a, a}, {b, b}), {c, c}); }
  /// As from the shape to another shape. It is finite for a triangle with no area too.
  [[nodiscard]] Proximity Measure(const Shape& shape) const;
  /// As against a shape.
  [[nodiscard]] std::optional<Hit> Sweep(const Shape& moving, Vec3 motion) const;
  /// No ray slips between two triangles that share an edge. A ray that starts on the triangle doesn't hit it.
  [[nodiscard]] std::optional<Hit> Raycast(Vec3 from, Vec3 to) const;
  bool operator==(const Triangle&) const = default;
};

}  // namespace butai::collision
