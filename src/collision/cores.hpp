// Signed distances between cores. The second core is always a box of half size `half`, at the origin and along the
// axes; a point and a segment are boxes with no thickness.
#pragma once

#include <algorithm>

#include "frame.hpp"

namespace butai::collision::detail {

/// Proximity, in doubles.
struct Gap {
  double distance = 0;
  Wide normal{};
  Wide point{};
};

/// A core along the same axes. This covers a sphere against anything, and an upright capsule against a level box.
inline Gap AlignedToBox(const Wide& center, const Wide& extent, const Wide& half) {
  const Wide apart = Abs(center) - extent - half;
  // The middle of the stretch that both cores cover on an axis, or else the box's nearer end.
  const auto shared = [](double c, double e, double h) {
    return (std::min(std::max(c - e, -h), h) + std::min(std::max(c + e, -h), h)) / 2;
  };
  Wide point{shared(center.x, extent.x, half.x), shared(center.y, extent.y, half.y),
             shared(center.z, extent.z, half.z)};
  if (int{apart.x > 1e-12} + int{apart.y > 1e-12} + int{apart.z > 1e-12} > 1) {
    const Wide out{std::max(apart.x, 0.0) * SignOf(center.x), std::max(apart.y, 0.0) * SignOf(center.y),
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

/// The segment from `center - arm` to `center + arm`.
Gap SegmentToBox(const Wide& center, const Wide& arm, const Wide& half);

/// A box of half size `extent` along the axes of `frame`.
Gap BoxToBox(const Wide& center, const Frame& frame, const Wide& extent, const Wide& half);

}  // namespace butai::collision::detail
