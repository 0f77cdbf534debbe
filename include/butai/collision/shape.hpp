#pragma once

#include <cmath>

#include "butai/collision/aabb.hpp"
#include "butai/math/rotation.hpp"
#include "butai/math/vector.hpp"

namespace butai::collision {

enum class ShapeKind { Sphere, Capsule, Box };

/// Every point within `radius` of a core: a point, a segment along local Y, or a box.
struct Shape {
  ShapeKind kind = ShapeKind::Sphere;
  Vec3 center{};
  Quat rotation = kNoRotation;
  /// Half the core's extent along each local axis: zero for a sphere, and only Y for a capsule.
  Vec3 halfSize{};
  /// Zero for a box.
  float radius = 0;

  static Shape Sphere(Vec3 center, float radius) { return {ShapeKind::Sphere, center, kNoRotation, Vec3{}, radius}; }
  /// `height` runs from tip to tip, and is never less than the diameter.
  static Shape Capsule(Vec3 center, float radius, float height, Quat rotation = kNoRotation) {
    const float half = height / 2 - radius;
    return {ShapeKind::Capsule, center, rotation, {0, half > 0 ? half : 0, 0}, radius};
  }
  /// `size` is the full extent. Its signs are ignored, as a mirrored box is the same box.
  static Shape Box(Vec3 center, Vec3 size, Quat rotation = kNoRotation) {
    return {ShapeKind::Box, center, rotation, Vec3{std::abs(size.x), std::abs(size.y), std::abs(size.z)} / 2.0f, 0};
  }

  bool operator==(const Shape&) const = default;
};

/// The bounding box of a shape.
Aabb Bounds(const Shape& shape);

}  // namespace butai::collision
