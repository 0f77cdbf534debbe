#include "butai/collision/queries.hpp"

#include "convex_sweep.hpp"

namespace butai::collision {
namespace detail {
namespace {

// Two shapes, set up once in the local space of the one with the larger core, to be measured at many offsets.
class ShapePair {
 public:
  ShapePair(const Shape& a, const Shape& b) : swapped_(a.kind > b.kind), radiusA_(a.radius), radiusB_(b.radius) {
    const Shape& core = swapped_ ? b : a;
    const Shape& base = swapped_ ? a : b;
    origin_ = base.center;
    offset_ = DVec3(core.center) - origin_;
    extent_ = core.halfSize;
    half_ = base.halfSize;
    if (!IsAxisAligned(base)) basis_ = Basis::Of(base.rotation);

    const bool aligned = extent_ == DVec3(0) || core.rotation == base.rotation || (IsAxisAligned(core) && !basis_) ||
                         (core.kind == ShapeKind::Capsule && IsUpright(core.rotation) && IsUpright(base.rotation));
    if (aligned) return;
    kind_ = core.kind;
    coreBasis_ = Basis::Of(core.rotation);
    if (!basis_) return;
    for (DVec3& axis : coreBasis_->axes) axis = basis_->ToLocal(axis);
  }

  // With the first shape moved by `shift`. The result is in the world.
  [[nodiscard]] Separation At(const DVec3& shift) const {
    const DVec3 offset = swapped_ ? offset_ - shift : offset_ + shift;
    Separation gap = BetweenCores(basis_ ? basis_->ToLocal(offset) : offset);
    if (basis_) {
      gap.normal = basis_->FromLocal(gap.normal);
      gap.point = basis_->FromLocal(gap.point);
    }
    if (swapped_) {
      gap.point += shift + gap.normal * gap.distance;
      gap.normal = -gap.normal;
    }
    return {gap.distance - radiusA_ - radiusB_, gap.normal, origin_ + gap.point + gap.normal * radiusB_};
  }

 private:
  [[nodiscard]] Separation BetweenCores(const DVec3& center) const {
    if (!coreBasis_) return AlignedToBox(center, extent_, half_);
    if (kind_ == ShapeKind::Capsule) return SegmentToBox(center, coreBasis_->axes[1] * extent_.y, half_);
    return BoxToBox(center, *coreBasis_, extent_, half_);
  }

  bool swapped_;
  ShapeKind kind_ = ShapeKind::Sphere;
  double radiusA_;
  double radiusB_;
  DVec3 origin_{};
  DVec3 offset_{};
  DVec3 extent_{};
  DVec3 half_{};
  std::optional<Basis> basis_;      // none for the world's axes
  std::optional<Basis> coreBasis_;  // none if the cores are aligned
};

}  // namespace
}  // namespace detail

Aabb Bounds(const Shape& shape) {
  Vec3 halfSize = shape.halfSize;
  if (!detail::IsAxisAligned(shape))
    halfSize = Vec3(detail::Basis::Of(shape.rotation).BoundingHalfSize(shape.halfSize));
  halfSize += shape.radius;
  return {shape.center - halfSize, shape.center + halfSize};
}

Proximity Measure(const Shape& a, const Shape& b) {
  using detail::DVec3;
  if (detail::IsAxisAligned(a) && detail::IsAxisAligned(b)) {  // a character on a floor: by far the commonest case
    const DVec3 origin = b.center;
    const detail::Separation gap = detail::AlignedToBox(DVec3(a.center) - origin, a.halfSize, b.halfSize);
    return {static_cast<float>(gap.distance - a.radius - b.radius), Vec3(gap.normal),
            Vec3(origin + gap.point + gap.normal * static_cast<double>(b.radius))};
  }
  const detail::Separation gap = detail::ShapePair(a, b).At(DVec3(0));
  return {static_cast<float>(gap.distance), Vec3(gap.normal), Vec3(gap.point)};
}

bool Overlaps(const Shape& a, const Shape& b) { return Measure(a, b).distance < 0; }

std::optional<Hit> Sweep(const Shape& moving, Vec3 motion, const Shape& obstacle) {
  if (!IsFinite(motion)) return std::nullopt;
  return detail::SweepPair(detail::ShapePair(moving, obstacle), motion,
                           detail::InnerRadius(moving) + detail::InnerRadius(obstacle));
}

std::optional<Hit> Raycast(Vec3 from, Vec3 to, const Shape& shape) {
  const Vec3 motion = to - from;
  if (!IsFinite(motion)) return std::nullopt;
  const detail::ShapePair pair(Shape::Sphere(from, 0), shape);
  const detail::Separation start = pair.At(detail::DVec3(0));
  if (start.distance < -kTouchDistance) return detail::HitAt({0, start});
  const auto contact = detail::FirstContact(pair, start, motion);
  return contact ? std::optional(detail::HitAt(*contact)) : std::nullopt;
}

Vec3 ClosestPoint(const Shape& shape, Vec3 point) {
  const Proximity proximity = Measure(Shape::Sphere(point, 0), shape);
  return proximity.distance > 0 ? proximity.point : point;
}

}  // namespace butai::collision
