#include "core_distance.hpp"

#include <optional>
#include <span>

namespace butai::collision::detail {
namespace {

// How far a normal may be from an axis and still be that of a face.
constexpr double kFaceNormalTolerance = 1e-12;
constexpr Basis kWorldBasis;

DVec3 Clamp(const DVec3& point, const DVec3& half) {
  return {std::min(std::max(point.x, -half.x), half.x), std::min(std::max(point.y, -half.y), half.y),
          std::min(std::max(point.z, -half.z), half.z)};
}

}  // namespace

// Along the segment, the squared distance to the box has a slope that only rises, and is straight between the planes
// of the box's faces. So narrow down to the straight piece where it crosses zero, and solve that.
Closest ClosestOnSegment(const DVec3& center, const DVec3& halfSegment, const DVec3& half) {
  const auto slopeAt = [&](double t) {
    const DVec3 point = center + halfSegment * t;
    return Dot(point - Clamp(point, half), halfSegment);
  };
  const auto closestAt = [&](double t) {
    const DVec3 point = center + halfSegment * t;
    const DVec3 onBox = Clamp(point, half);
    return Closest{point, onBox, Dot(point - onBox, point - onBox)};
  };
  double low = -1, high = 1;
  double lowSlope = slopeAt(low), highSlope = slopeAt(high);
  if (lowSlope >= 0) return closestAt(highSlope <= 0 ? 0 : low);
  if (highSlope <= 0) return closestAt(high);
  for (int axis = 0; axis < 3; ++axis) {
    if (halfSegment[axis] == 0) continue;
    for (const double plane : {-half[axis], half[axis]}) {
      const double t = (plane - center[axis]) / halfSegment[axis];
      if (t <= low || t >= high) continue;
      const double slope = slopeAt(t);
      (slope < 0 ? low : high) = t;
      (slope < 0 ? lowSlope : highSlope) = slope;
    }
  }
  return closestAt(low + (high - low) * lowSlope / (lowSlope - highSlope));
}

namespace {

Closest ClosestOnEdges(const DVec3& center, const Basis& basis, const DVec3& extent, const DVec3& half) {
  Closest best;
  for (int along = 0; along < 3; ++along) {
    const DVec3 halfSegment = basis.axes[along] * extent[along];
    const DVec3 u = basis.axes[(along + 1) % 3] * extent[(along + 1) % 3];
    const DVec3 v = basis.axes[(along + 2) % 3] * extent[(along + 2) % 3];
    for (const DVec3& offset : {u + v, u - v, v - u, -u - v}) {
      const Closest closest = ClosestOnSegment(center + offset, halfSegment, half);
      if (closest.squared < best.squared) best = closest;
    }
  }
  return best;
}

Basis Transposed(const Basis& basis) {
  return {{basis.ToLocal(kWorldBasis.axes[0]), basis.ToLocal(kWorldBasis.axes[1]), basis.ToLocal(kWorldBasis.axes[2])}};
}

// Of two boxes that are apart, one has a closest point on an edge.
Closest ClosestOnBox(const DVec3& center, const Basis& basis, const DVec3& extent, const DVec3& half) {
  const Closest first = ClosestOnEdges(center, basis, extent, half);
  const Closest second = ClosestOnEdges(basis.ToLocal(-center), Transposed(basis), half, extent);
  if (first.squared <= second.squared) return first;
  return {center + basis.FromLocal(second.onSecond), center + basis.FromLocal(second.onFirst), second.squared};
}

// The separating axis test. The widest gap over these axes is the exact depth of an overlap, and otherwise no more
// than the distance. The core has the given axes, and `extent` along them. The point is left unset.
Separation BestSeparatingAxis(const DVec3& center, std::span<const DVec3> axes, const DVec3& extent,
                              const DVec3& half) {
  Separation best{.distance = -kInfinity};
  const auto tryAxis = [&](const DVec3& normal) {
    const double offset = Dot(center, normal);
    double distance = std::abs(offset) - Dot(Abs(normal), half);
    for (int i = 0; i < static_cast<int>(axes.size()); ++i) distance -= std::abs(Dot(axes[i], normal)) * extent[i];
    // Faces come first and win a tie, because their contact point is quick to find.
    if (distance > best.distance + kTieTolerance) best = {distance, normal * SignOf(offset), {}};
  };
  for (const DVec3& axis : kWorldBasis.axes) tryAxis(axis);
  if (axes.size() == 3) {
    for (const DVec3& axis : axes) tryAxis(axis);
  }
  for (const DVec3& first : axes) {
    for (const DVec3& second : kWorldBasis.axes) {
      const DVec3 across = Cross(first, second);
      const double squared = Dot(across, across);
      if (squared > kParallelTolerance) tryAxis(across / std::sqrt(squared));
    }
  }
  return best;
}

// If `normal` is that of one of the box's faces, and the middle of the core's lowest corner, edge or face lies over
// that face, returns the point beneath it.
std::optional<DVec3> ContactOnFace(const DVec3& center, const Basis& basis, const DVec3& extent, const DVec3& half,
                                   const DVec3& normal) {
  DVec3 contact = center;
  for (int axis = 0; axis < 3; ++axis) {
    const double rise = Dot(basis.axes[axis], normal) * extent[axis];
    if (std::abs(rise) > kTieTolerance) contact -= basis.axes[axis] * (extent[axis] * SignOf(rise));
  }
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(normal[axis]) > 0.5) {
      contact[axis] = half[axis] * SignOf(normal[axis]);
    } else if (std::abs(contact[axis]) > half[axis]) {
      return std::nullopt;
    }
  }
  const DVec3 size = Abs(normal);
  if (size.x + size.y + size.z > 1 + kFaceNormalTolerance) return std::nullopt;
  return contact;
}

}  // namespace

Separation SegmentToBox(const DVec3& center, const DVec3& halfSegment, const DVec3& half) {
  const Closest closest = ClosestOnSegment(center, halfSegment, half);
  if (closest.squared > kMinDistance * kMinDistance) return SeparationOf(closest);
  const double length = std::sqrt(Dot(halfSegment, halfSegment));
  const DVec3 axis = halfSegment / length;
  Separation gap = BestSeparatingAxis(center, {&axis, 1}, {length, 0, 0}, half);
  gap.point = ClosestOnSegment(center + Depenetration(gap), halfSegment, half).onSecond;
  return gap;
}

Separation BoxToBox(const DVec3& center, const Basis& basis, const DVec3& extent, const DVec3& half) {
  const Separation gap = BestSeparatingAxis(center, basis.axes, extent, half);
  if (const auto contact = ContactOnFace(center, basis, extent, half, gap.normal))
    return {gap.distance, gap.normal, *contact};
  if (const auto contact =
          ContactOnFace(basis.ToLocal(-center), Transposed(basis), half, extent, basis.ToLocal(-gap.normal))) {
    return {gap.distance, gap.normal, center + basis.FromLocal(*contact) - gap.normal * gap.distance};
  }
  if (gap.distance > kMinDistance) return SeparationOf(ClosestOnBox(center, basis, extent, half));
  return {gap.distance, gap.normal, ClosestOnBox(center + Depenetration(gap), basis, extent, half).onSecond};
}

}  // namespace butai::collision::detail
