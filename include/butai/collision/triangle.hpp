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

  bool operator==(const Triangle&) const = default;
};

inline Aabb Bounds(const Triangle& triangle) {
  return Union(Union({triangle.a, triangle.a}, {triangle.b, triangle.b}), {triangle.c, triangle.c});
}

/// As between two shapes. It is finite for a triangle with no area too.
Proximity Measure(const Shape& shape, const Triangle& triangle);

/// As against a shape.
std::optional<Hit> Sweep(const Shape& moving, Vec3 motion, const Triangle& obstacle);

/// No ray slips between two triangles that share an edge. A ray that starts on the triangle doesn't hit it.
std::optional<Hit> Raycast(Vec3 from, Vec3 to, const Triangle& triangle);

}  // namespace butai::collision
