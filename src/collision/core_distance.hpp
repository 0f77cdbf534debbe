// Signed distances between cores. A core is a shape without its radius: a point, a segment or a box.
// The second core is always a box of half size `half`, at the origin and along the axes. A point and a segment are
// boxes with no thickness.
#pragma once

#include <algorithm>
#include <limits>

#include "basis.hpp"

namespace butai::collision::detail {

/// A gap on one axis that is smaller than this is only rounding.
inline constexpr double kAxisGapTolerance = 1e-12;

/// Nearer than this, the line between the closest points has no reliable direction.
inline constexpr double kMinDistance = 1e-8;
/// Distances that differ by less than this are equal.
inline constexpr double kTieTolerance = 1e-10;
/// Two edges are parallel if the squared length of their cross product is below this.
inline constexpr double kParallelTolerance = 1e-20;
inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// Proximity, in doubles.
struct Separation {
  double distance = 0;
  DVec3 normal{};
  DVec3 point{};
};

/// The closest points of two cores, and their squared distance.
struct Closest {
  DVec3 onFirst{};
  DVec3 onSecond{};
  double squared = kInfinity;
};

inline Separation SeparationOf(const Closest& closest) {
  const double distance = std::sqrt(closest.squared);
  return {distance, (closest.onFirst - closest.onSecond) / distance, closest.onSecond};
}

/// The translation that just separates an overlapping core. Its closest point is then the contact point.
inline DVec3 Depenetration(const Separation& gap) { return gap.normal * (kMinDistance - gap.distance); }

/// A core along the same axes. This covers a sphere against anything, and an upright capsule against a level box.
inline Separation AlignedToBox(const DVec3& center, const DVec3& extent, const DVec3& half) {
  const DVec3 apart = Abs(center) - extent - half;
  // The middle of the interval that both cores cover on an axis, or else the box's nearer end.
  const auto shared = [](double c, double e, double h) {
    return (std::min(std::max(c - e, -h), h) + std::min(std::max(c + e, -h), h)) / 2;
  };
  DVec3 point{shared(center.x, extent.x, half.x), shared(center.y, extent.y, half.y),
              shared(center.z, extent.z, half.z)};
  if (int{apart.x > kAxisGapTolerance} + int{apart.y > kAxisGapTolerance} + int{apart.z > kAxisGapTolerance} > 1) {
    const DVec3 out{std::max(apart.x, 0.0) * SignOf(center.x), std::max(apart.y, 0.0) * SignOf(center.y),
                    std::max(apart.z, 0.0) * SignOf(center.z)};
    const double distance = std::sqrt(Dot(out, out));
    return {distance, out * (1 / distance), point};
  }
  if (apart.y > apart.x && apart.y >= apart.z) {
    const double side = SignOf(center.y);
    return {apart.y, {0, side, 0}, {point.x, side * half.y, point.z}};
  }
  if (apart.x >= apart.z) {
    const double side = SignOf(center.x);
    return {apart.x, {side, 0, 0}, {side * half.x, point.y, point.z}};
  }
  const double side = SignOf(center.z);
  return {apart.z, {0, 0, side}, {point.x, point.y, side * half.z}};
}

/// The segment from `center - halfSegment` to `center + halfSegment`.
Closest ClosestOnSegment(const DVec3& center, const DVec3& halfSegment, const DVec3& half);
Separation SegmentToBox(const DVec3& center, const DVec3& halfSegment, const DVec3& half);

/// A box of half size `extent` along the axes of `basis`.
Separation BoxToBox(const DVec3& center, const Basis& basis, const DVec3& extent, const DVec3& half);

}  // namespace butai::collision::detail
