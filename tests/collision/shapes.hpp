// Random shapes, and slow answers about them that share no code with the library.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "butai/collision.hpp"
#include "butai/math.hpp"

namespace butai::collision::test {

inline constexpr ShapeKind kKinds[] = {ShapeKind::Sphere, ShapeKind::Capsule, ShapeKind::Box};

/// Half of all values fall on a coarse grid, so that faces are often flush and centres often equal.
inline float Coordinate(Random& random, float low, float high) {
  const float value = random.Float(low, high);
  return random.Chance(0.5f) ? value : std::round(value * 2) / 2;
}

inline Vec3 RandomVector(Random& random, float low, float high) {
  return {Coordinate(random, low, high), Coordinate(random, low, high), Coordinate(random, low, high)};
}

inline Quat RandomRotation(Random& random) {
  const Vec3 angles{random.Float(-kPi, kPi), random.Float(-kPi, kPi), random.Float(-kPi, kPi)};
  switch (random.Int(0, 5)) {
    case 0:
      return kNoRotation;
    case 1:
      return Yaw(angles.y);
    case 2:
      return Euler(Vec3{std::round(angles.x), std::round(angles.y), std::round(angles.z)} * (kPi / 2));
    case 3:
      return Euler(angles * 1e-5f);
    default:
      return Euler(angles);
  }
}

inline Shape RandomShape(Random& random, ShapeKind kind, float spread) {
  const Vec3 center = RandomVector(random, -spread, spread);
  const Vec3 size = RandomVector(random, 0.05f, 3);
  const Quat rotation = RandomRotation(random);
  if (kind == ShapeKind::Sphere) return Shape::Sphere(center, size.x / 3);
  if (kind == ShapeKind::Capsule) return Shape::Capsule(center, size.x / 5, size.y, rotation);
  return Shape::Box(center, size, rotation);
}

inline Shape Moved(Shape shape, Vec3 motion) {
  shape.center += motion;
  return shape;
}

/// How far the shape reaches from its centre along a unit direction.
inline float SupportDistance(const Shape& shape, Vec3 direction) {
  const Vec3 local = Inverse(shape.rotation) * direction;
  return Dot({std::abs(local.x), std::abs(local.y), std::abs(local.z)}, shape.halfSize) + shape.radius;
}

/// The gap between the shapes' projections on a line. Its greatest value over all directions is the signed distance.
inline float GapAlong(const Shape& a, const Shape& b, Vec3 direction) {
  return Dot(a.center - b.center, direction) - SupportDistance(a, direction) - SupportDistance(b, direction);
}

inline float DistanceToSurface(const Shape& shape, Vec3 point) {
  const Vec3 local = Inverse(shape.rotation) * (point - shape.center);
  const Vec3 q = Vec3{std::abs(local.x), std::abs(local.y), std::abs(local.z)} - shape.halfSize;
  const Vec3 outside{std::max(q.x, 0.0f), std::max(q.y, 0.0f), std::max(q.z, 0.0f)};
  return Length(outside) + std::min(std::max({q.x, q.y, q.z}), 0.0f) - shape.radius;
}

/// Calls `check(random, a, b)` for `count` pairs of each pairing, until a check fails.
template <class Check>
void ForRandomPairs(int count, float spread, Check check) {
  for (const ShapeKind first : kKinds) {
    for (const ShapeKind second : kKinds) {
      for (int seed = 0; seed < count; ++seed) {
        Random random(seed, static_cast<int>(first) * 3 + static_cast<int>(second));
        const Shape a = RandomShape(random, first, spread);
        const Shape b = RandomShape(random, second, spread);
        check(random, a, b);
        ASSERT_FALSE(testing::Test::HasFailure())
            << "kinds " << static_cast<int>(first) << " and " << static_cast<int>(second) << ", seed " << seed;
      }
    }
  }
}

}  // namespace butai::collision::test

#define EXPECT_VEC3_NEAR(actual, x, y, z) EXPECT_LT(::butai::Distance(actual, ::butai::Vec3(x, y, z)), 1e-4f)
