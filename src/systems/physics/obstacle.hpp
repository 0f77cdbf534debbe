// One convex piece near a body, and the tests between the two.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "static_collider.hpp"

namespace butai::detail {

// A body's shape, with what each test needs of it.
class MovingShape {
 public:
  explicit MovingShape(const collision::Shape& shape);

  [[nodiscard]] const collision::Shape& Get() const { return shape_; }
  [[nodiscard]] collision::Shape At(Vec3 position) const {
    return {shape_.kind, position, shape_.rotation, shape_.halfSize, shape_.radius};
  }
  [[nodiscard]] collision::Aabb BoundsAt(Vec3 position) const {
    return {position - halfBounds_, position + halfBounds_};
  }
  [[nodiscard]] Vec3 HalfBounds() const { return halfBounds_; }
  // The radius of the largest sphere inside it.
  [[nodiscard]] float InnerRadius() const { return innerRadius_; }
  // A sphere or an upright capsule, which turning about Y doesn't change.
  [[nodiscard]] bool IsRound() const { return isRound_; }
  // From its centre to the middle of its part that reaches farthest along a unit direction.
  [[nodiscard]] Vec3 Support(Vec3 direction) const;
  [[nodiscard]] float Reach(Vec3 direction) const {
    return isRound_ ? std::abs(direction.y) * shape_.halfSize.y + shape_.radius : Dot(Support(direction), direction);
  }

 private:
  collision::Shape shape_;
  Vec3 halfBounds_{};
  float innerRadius_ = 0;
  bool isRound_ = false;
};

struct ObstacleContact {
  const StaticCollider* collider = nullptr;
  float distance = 0;  // Below 0 in an overlap.
  Vec3 normal{};
  Vec3 point{};
};

// A shape, or one triangle of a mesh.
struct Obstacle {
  static constexpr std::uint32_t kIsTriangle = 0xFFFFFFFF;

  Obstacle(const StaticCollider& owner, bool solid, const collision::Aabb& box, std::uint32_t shapeIndex)
      : bounds(box), shape(shapeIndex), collider(&owner), isSolid(solid) {}
  Obstacle(const StaticCollider& owner, bool solid, const collision::Triangle& corners)
      : bounds(corners.Bounds()), collider(&owner), triangle(corners), isSolid(solid) {
    constexpr float kSliverRatio = 1e-3f;  // Of its width to its length.
    const Vec3 first = corners.b - corners.a;
    const Vec3 second = corners.c - corners.a;
    const Vec3 across = Cross(first, second);
    const float length = Length(across);
    normal = length > 1e-12f ? across * (1 / length) : kUp;
    const Vec3 heights{Dot(normal, corners.a), Dot(normal, corners.b), Dot(normal, corners.c)};
    low = std::min(std::min(heights.x, heights.y), heights.z);
    high = std::max(std::max(heights.x, heights.y), heights.z);
    hasFace = length > 1e-12f + kSliverRatio * std::max(LengthSquared(first), LengthSquared(second)) &&
              high - low < collision::kTouchDistance;
  }

  collision::Aabb bounds;
  // It lies between two planes with this normal. For a triangle they are one plane, but for rounding. For a shape they
  // are far apart.
  Vec3 normal{};
  float low = -1e30f;
  float high = 1e30f;
  std::uint32_t shape = kIsTriangle;  // In ObstacleScratch::shapes.
  const StaticCollider* collider = nullptr;
  collision::Triangle triangle;
  bool isSolid = false;
  bool hasFace = false;  // It is a triangle for which IsOverFace can be trusted.

  [[nodiscard]] bool IsOverFace(Vec3 point) const {
    const auto side = [&](Vec3 from, Vec3 to) { return Dot(Cross(to - from, point - from), normal); };
    return std::min({side(triangle.a, triangle.b), side(triangle.b, triangle.c), side(triangle.c, triangle.a)}) >= 0;
  }
};

// The gap between a shape and the plane of a triangle. The two are at least this far apart.
struct FaceGap {
  Vec3 normal;  // Toward the shape.
  float distance;
};

inline FaceGap GapToFace(const Obstacle& obstacle, const MovingShape& shape, Vec3 position) {
  const float height = Dot(obstacle.normal, position);
  const float above = height - obstacle.high;
  const float below = obstacle.low - height;
  return {obstacle.normal * std::copysign(1.0f, above - below), std::max(above, below) - shape.Reach(obstacle.normal)};
}

// As collision::Measure, but quicker for a sphere or an upright capsule.
collision::Proximity MeasureTriangle(const Obstacle& obstacle, const MovingShape& shape, Vec3 position);
collision::Proximity MeasureShape(const collision::Shape& other, const MovingShape& shape, Vec3 position);

}  // namespace butai::detail
