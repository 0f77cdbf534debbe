#include "obstacle.hpp"

#include <array>

namespace butai::detail {
namespace {

// Nearer than this to a shape's core, floats don't give a good normal.
constexpr float kMinCoreDistance = 0.01f;

// Tolerances and substeps are parts of the inner radius, so a flat box or a point needs one too.
constexpr float kMinInnerRadius = 0.004f;

float Clamp(float value, float low, float high) { return std::max(low, std::min(value, high)); }

Vec3 ClampToBox(Vec3 point, Vec3 half) {
  return {Clamp(point.x, -half.x, half.x), Clamp(point.y, -half.y, half.y), Clamp(point.z, -half.z, half.z)};
}

// The point of an edge that is closest to the upright segment from `-half` to `half`.
Vec3 ClosestOnEdge(Vec3 start, Vec3 end, float half) {
  const Vec3 edge = end - start;
  const float level = edge.x * edge.x + edge.z * edge.z;
  const float overhead = -(start.x * edge.x + start.z * edge.z) / std::max(level, 1e-20f);
  const Vec3 onCore{0, Clamp(start.y + overhead * edge.y, -half, half), 0};
  return start + edge * Clamp(Dot(onCore - start, edge) / (level + edge.y * edge.y), 0, 1);
}

}  // namespace

MovingShape::MovingShape(const collision::Shape& shape)
    : shape_(shape),
      innerRadius_(
          std::max(kMinInnerRadius, shape.radius + std::min({shape.halfSize.x, shape.halfSize.y, shape.halfSize.z}))),
      isRound_(shape.kind == collision::ShapeKind::Sphere ||
               (shape.kind == collision::ShapeKind::Capsule && shape.rotation.x == 0 && shape.rotation.z == 0)) {
  shape_.center = {};
  halfBounds_ = isRound_ ? shape.halfSize + shape.radius : collision::Bounds(shape_).high;
}

Vec3 MovingShape::Support(Vec3 direction) const {
  const auto end = [](float along, float half) {
    constexpr float kLevel = 1e-6f;
    return along > kLevel ? half : along < -kLevel ? -half : 0;
  };
  if (isRound_) return kUp * end(direction.y, shape_.halfSize.y) + direction * shape_.radius;
  const Vec3 local = Inverse(shape_.rotation) * direction;
  const Vec3 corner{end(local.x, shape_.halfSize.x), end(local.y, shape_.halfSize.y), end(local.z, shape_.halfSize.z)};
  return shape_.rotation * corner + direction * shape_.radius;
}

collision::Proximity MeasureTriangle(const Obstacle& obstacle, const MovingShape& shape, Vec3 position) {
  if (!shape.IsRound() || !obstacle.hasFace) return obstacle.triangle.Measure(shape.At(position));
  const float half = shape.Get().halfSize.y;
  const float radius = shape.Get().radius;
  const FaceGap gap = GapToFace(obstacle, shape, position);
  const float faceDistance = gap.distance + radius;  // From the core.
  if (faceDistance > kMinCoreDistance) {
    const Vec3 point = position + shape.Support(-gap.normal) - gap.normal * gap.distance;
    if (obstacle.IsOverFace(point)) return {gap.distance, gap.normal, point};
  } else {
    const float height = faceDistance + std::abs(gap.normal.y) * half;
    const float crossing = std::abs(gap.normal.y) > 1e-6f ? Clamp(-height / gap.normal.y, -half, half) : 0;
    if (obstacle.IsOverFace(position + kUp * crossing)) return obstacle.triangle.Measure(shape.At(position));
  }
  const Vec3 a = obstacle.triangle.a - position;
  const Vec3 b = obstacle.triangle.b - position;
  const Vec3 c = obstacle.triangle.c - position;
  const std::array points{ClosestOnEdge(a, b, half), ClosestOnEdge(b, c, half), ClosestOnEdge(c, a, half)};
  const auto toCore = [&](Vec3 point) { return kUp * Clamp(point.y, -half, half) - point; };
  const std::array squares{LengthSquared(toCore(points[0])), LengthSquared(toCore(points[1])),
                           LengthSquared(toCore(points[2]))};
  std::size_t nearest = squares[1] < squares[0] ? 1 : 0;
  nearest = squares[2] < squares[nearest] ? 2 : nearest;
  const float distance = std::sqrt(squares[nearest]);
  if (distance <= kMinCoreDistance) return obstacle.triangle.Measure(shape.At(position));
  return {distance - radius, toCore(points[nearest]) / distance, position + points[nearest]};
}

collision::Proximity MeasureShape(const collision::Shape& other, const MovingShape& shape, Vec3 position) {
  if (shape.IsRound() && other.kind == collision::ShapeKind::Box && other.rotation == kNoRotation) {
    const Vec3 center = position - other.center;
    const Vec3 outside = center - ClampToBox(center, other.halfSize + shape.Get().halfSize);
    if (const float distance = Length(outside); distance > kMinCoreDistance)
      return {distance - shape.Get().radius, outside / distance, other.center + ClampToBox(center, other.halfSize)};
  }
  return collision::Measure(shape.At(position), other);
}

}  // namespace butai::detail
