#include "butai/collision/triangle.hpp"

#include <algorithm>
#include <array>

#include "convex_sweep.hpp"

namespace butai::collision {
namespace detail {
namespace {

// A triangle relative to a core at the origin. `normal` follows the winding, and is zero if there is no area.
struct Corners {
  std::array<DVec3, 3> points;
  DVec3 normal;

  [[nodiscard]] DVec3 Edge(int index) const { return points[(index + 1) % 3] - points[index]; }
  [[nodiscard]] bool HasArea() const { return normal != DVec3(0); }
  [[nodiscard]] Corners Shifted(const DVec3& shift) const {
    return {{points[0] + shift, points[1] + shift, points[2] + shift}, normal};
  }
  // Whether `point` lies over the face.
  [[nodiscard]] bool Covers(const DVec3& point) const {
    for (int index = 0; index < 3; ++index) {
      if (Dot(Cross(Edge(index), point - points[index]), normal) < 0) return false;
    }
    return HasArea();
  }
  // The normal on the core's side. For a core that is centred on the plane, it is the upper side.
  [[nodiscard]] DVec3 NormalTowardCore() const {
    const double height = -Dot(normal, points[0]);
    return normal * SignOf(std::abs(height) > kMinDistance ? height : normal.y);
  }
};

// The separating axis test. `support(axis)` is how far the core reaches along a unit axis.
template <class Support>
void TryAxis(const Corners& corners, const DVec3& direction, const Support& support, Separation& best) {
  const double squared = Dot(direction, direction);
  if (squared <= kParallelTolerance) return;
  const DVec3 axis = direction / std::sqrt(squared);
  const auto [low, high] =
      std::minmax({Dot(axis, corners.points[0]), Dot(axis, corners.points[1]), Dot(axis, corners.points[2])});
  const bool isReversed = low > -high + kMinDistance;
  const double distance = (isReversed ? low : -high) - support(axis);
  if (distance > best.distance + kTieTolerance) best = {distance, isReversed ? -axis : axis, {}};
}

// Between the segment from `-half` to `half`, and the one from `start` to `start + edge`.
Closest ClosestOnSegments(const DVec3& half, const DVec3& start, const DVec3& edge) {
  const double halfSquared = Dot(half, half);
  const double edgeSquared = Dot(edge, edge);
  const double mixed = Dot(half, edge);
  const double halfStart = Dot(half, start);
  const double edgeStart = Dot(edge, start);
  const double determinant = halfSquared * edgeSquared - mixed * mixed;
  const bool isSkew = determinant > 1e-14 * halfSquared * edgeSquared;
  double s = isSkew ? std::clamp((halfStart * edgeSquared - edgeStart * mixed) / determinant, -1.0, 1.0) : 0;
  const double t = edgeSquared > 0 ? std::clamp((s * mixed - edgeStart) / edgeSquared, 0.0, 1.0) : 0;
  if (halfSquared > 0) s = std::clamp((halfStart + t * mixed) / halfSquared, -1.0, 1.0);
  const DVec3 onCore = half * s;
  const DVec3 onEdge = start + edge * t;
  return {onCore, onEdge, Dot(onCore - onEdge, onCore - onEdge)};
}

// The segment runs from `-half` to `half`, and may be a point.
Closest ClosestToSegment(const Corners& corners, const DVec3& half) {
  const DVec3 normal = corners.NormalTowardCore();
  const double height = -Dot(normal, corners.points[0]);
  const double rise = Dot(normal, half);
  const bool crosses = std::abs(rise) > height && rise != 0;
  const DVec3 lowest = half * (crosses ? -height / rise : std::abs(rise) > kTieTolerance ? -SignOf(rise) : 0);
  if (corners.Covers(lowest)) {
    const double gap = height + Dot(normal, lowest);
    return {lowest, lowest - normal * gap, gap * gap};
  }
  Closest best;
  for (int index = 0; index < 3; ++index) {
    const Closest closest = ClosestOnSegments(half, corners.points[index], corners.Edge(index));
    if (closest.squared < best.squared) best = closest;
  }
  return best;
}

Separation SegmentToTriangle(const Corners& corners, const DVec3& half) {
  const Closest closest = ClosestToSegment(corners, half);
  if (closest.squared > kMinDistance * kMinDistance) return SeparationOf(closest);
  const auto support = [&](const DVec3& axis) { return std::abs(Dot(axis, half)); };
  Separation gap{.distance = -kInfinity};
  TryAxis(corners, corners.NormalTowardCore(), support, gap);
  for (int index = 0; index < 3; ++index) TryAxis(corners, Cross(corners.Edge(index), half), support, gap);
  // All lies on one line.
  if (gap.distance == -kInfinity) {
    for (const DVec3& axis : Basis().axes) {
      TryAxis(corners, Cross(corners.Edge(0) + half, axis), support, gap);
      TryAxis(corners, axis, support, gap);
    }
  }
  gap.point = ClosestToSegment(corners.Shifted(-Depenetration(gap)), half).onSecond + Depenetration(gap);
  return gap;
}

// The middle of the box's corner, edge or face that is lowest along `normal`, if it lies over the triangle's face.
std::optional<DVec3> LowestOverFace(const Corners& corners, const DVec3& half, const DVec3& normal) {
  DVec3 lowest{};
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(normal[axis]) > kTieTolerance) lowest[axis] = -half[axis] * SignOf(normal[axis]);
  }
  return corners.Covers(lowest) ? std::optional(lowest) : std::nullopt;
}

// The box's closest point is on one of the triangle's edges, unless LowestOverFace finds it.
Closest ClosestToBoxOnEdges(const Corners& corners, const DVec3& half) {
  Closest best;
  for (int index = 0; index < 3; ++index) {
    const DVec3 halfEdge = corners.Edge(index) / 2.0;
    const Closest closest = ClosestOnSegment(corners.points[index] + halfEdge, halfEdge, half);
    if (closest.squared < best.squared) best = {closest.onSecond, closest.onFirst, closest.squared};
  }
  return best;
}

Separation BoxToTriangle(const Corners& corners, const DVec3& half) {
  const auto support = [&](const DVec3& axis) { return Dot(Abs(axis), half); };
  const DVec3 normal = corners.NormalTowardCore();
  Separation gap{.distance = -kInfinity};
  TryAxis(corners, normal, support, gap);
  const std::optional<DVec3> lowest = LowestOverFace(corners, half, normal);
  const Separation face{gap.distance, normal, lowest ? *lowest - normal * gap.distance : DVec3(0)};
  if (lowest && face.distance >= 0) return face;

  for (const DVec3& axis : Basis().axes) TryAxis(corners, axis, support, gap);
  for (int index = 0; index < 3 && gap.distance <= kMinDistance; ++index) {
    for (const DVec3& axis : Basis().axes) TryAxis(corners, Cross(corners.Edge(index), axis), support, gap);
  }
  if (gap.distance > kMinDistance) return SeparationOf(ClosestToBoxOnEdges(corners, half));
  if (lowest && gap.distance == face.distance) return face;
  gap.point = ClosestToBoxOnEdges(corners.Shifted(-Depenetration(gap)), half).onSecond + Depenetration(gap);
  return gap;
}

// A shape and a triangle, set up once to be measured at many offsets.
class TrianglePair {
 public:
  TrianglePair(const Shape& shape, const Triangle& triangle)
      : origin_(shape.center), half_(shape.halfSize), radius_(shape.radius), isBox_(shape.kind == ShapeKind::Box) {
    corners_.points = {DVec3(triangle.a) - origin_, DVec3(triangle.b) - origin_, DVec3(triangle.c) - origin_};
    if (!IsAxisAligned(shape)) {
      basis_ = Basis::Of(shape.rotation);
      for (DVec3& point : corners_.points) point = basis_->ToLocal(point);
    }
    const DVec3 across = Cross(corners_.Edge(0), corners_.Edge(1));
    const double squared = Dot(across, across);
    // Below this the normal is mostly rounding, and the edges alone describe the triangle well.
    const double least = 1e-22 * Dot(corners_.Edge(0), corners_.Edge(0)) * Dot(corners_.Edge(1), corners_.Edge(1));
    corners_.normal = squared > least ? across / std::sqrt(squared) : DVec3(0);
  }

  // With the shape moved by `shift`. The result is in the world.
  [[nodiscard]] Separation At(const DVec3& shift) const {
    const Corners corners = corners_.Shifted(basis_ ? -basis_->ToLocal(shift) : -shift);
    Separation gap = isBox_ ? BoxToTriangle(corners, half_) : SegmentToTriangle(corners, half_);
    if (basis_) {
      gap.normal = basis_->FromLocal(gap.normal);
      gap.point = basis_->FromLocal(gap.point);
    }
    return {gap.distance - radius_, gap.normal, origin_ + shift + gap.point};
  }

 private:
  DVec3 origin_;
  DVec3 half_;
  double radius_;
  bool isBox_;
  Corners corners_{};
  std::optional<Basis> basis_;  // none for the world's axes
};

}  // namespace
}  // namespace detail

Proximity Triangle::Measure(const Shape& shape) const {
  const detail::Separation gap = detail::TrianglePair(shape, *this).At(detail::DVec3(0));
  return {static_cast<float>(gap.distance), Vec3(gap.normal), Vec3(gap.point)};
}

std::optional<Hit> Triangle::Sweep(const Shape& moving, Vec3 motion) const {
  if (!IsFinite(motion)) return std::nullopt;
  return detail::SweepPair(detail::TrianglePair(moving, *this), motion, detail::InnerRadius(moving));
}

std::optional<Hit> Triangle::Raycast(Vec3 from, Vec3 to) const {
  using detail::Cross;
  using detail::Dot;
  using detail::DVec3;
  const DVec3 start = from;
  const DVec3 motion = DVec3(to) - start;
  const DVec3 toA = DVec3(a) - start;
  const DVec3 toB = DVec3(b) - start;
  const DVec3 toC = DVec3(c) - start;
  // Two triangles get exactly the same number, or its negative, for an edge that they share. The tolerance covers a
  // ray through a shared corner.
  const auto [low, high] =
      std::minmax({Dot(motion, Cross(toA, toB)), Dot(motion, Cross(toB, toC)), Dot(motion, Cross(toC, toA))});
  const double tolerance = 1e-9 * (high - low);
  if (low < -tolerance && high > tolerance) return std::nullopt;

  const DVec3 across = Cross(toB - toA, toC - toA);
  const double closing = Dot(across, motion);
  const double time = Dot(across, toA) / closing;
  if (!(time > 0 && time <= 1)) return std::nullopt;
  const DVec3 normal = across * (-detail::SignOf(closing) / std::sqrt(Dot(across, across)));
  if (-Dot(normal, toA) <= detail::kSweepMargin) return std::nullopt;
  return detail::HitAt({time, {0, normal, start + motion * time}});
}

}  // namespace butai::collision
