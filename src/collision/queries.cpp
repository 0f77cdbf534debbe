#include "butai/collision/queries.hpp"

#include "cores.hpp"

namespace butai::collision {
namespace detail {
namespace {

// A sweep aims to stop this far short, so that the normal is always found from outside.
constexpr double kStandOff = 1e-6;
// Motion at a smaller angle than this to a touching surface, in radians, is along it.
constexpr double kAlong = 1e-4;
constexpr int kMaxSweepSteps = 64;

// True if the shape's core lies along the world's axes.
bool IsSquare(const Shape& shape) {
  return shape.kind == ShapeKind::Sphere ||
         (shape.kind == ShapeKind::Capsule ? IsUpright(shape.rotation) : IsUnturned(shape.rotation));
}

// Two shapes, set up once in the frame of the one with the larger core, to be measured at many offsets.
class Pair {
 public:
  Pair(const Shape& a, const Shape& b) : swapped_(a.kind > b.kind), radiusA_(a.radius), radiusB_(b.radius) {
    const Shape& core = swapped_ ? b : a;
    const Shape& base = swapped_ ? a : b;
    origin_ = base.center;
    offset_ = Wide(core.center) - origin_;
    extent_ = core.halfSize;
    half_ = base.halfSize;
    if (!IsSquare(base)) frame_ = Frame::Of(base.rotation);

    const bool aligned = extent_ == Wide(0) || core.rotation == base.rotation || (IsSquare(core) && !frame_) ||
                         (core.kind == ShapeKind::Capsule && IsUpright(core.rotation) && IsUpright(base.rotation));
    if (aligned) return;
    kind_ = core.kind;
    coreFrame_ = Frame::Of(core.rotation);
    if (!frame_) return;
    for (Wide& axis : coreFrame_->axes) axis = frame_->ToLocal(axis);
  }

  // With the first shape moved by `shift`. The result is in the world.
  [[nodiscard]] Gap At(const Wide& shift) const {
    const Wide offset = swapped_ ? offset_ - shift : offset_ + shift;
    Gap gap = BetweenCores(frame_ ? frame_->ToLocal(offset) : offset);
    if (frame_) {
      gap.normal = frame_->FromLocal(gap.normal);
      gap.point = frame_->FromLocal(gap.point);
    }
    if (swapped_) {
      gap.point += shift + gap.normal * gap.distance;
      gap.normal = -gap.normal;
    }
    return {gap.distance - radiusA_ - radiusB_, gap.normal, origin_ + gap.point + gap.normal * radiusB_};
  }

 private:
  [[nodiscard]] Gap BetweenCores(const Wide& center) const {
    if (!coreFrame_) return AlignedToBox(center, extent_, half_);
    if (kind_ == ShapeKind::Capsule) return SegmentToBox(center, coreFrame_->axes[1] * extent_.y, half_);
    return BoxToBox(center, *coreFrame_, extent_, half_);
  }

  bool swapped_;
  ShapeKind kind_ = ShapeKind::Sphere;
  double radiusA_;
  double radiusB_;
  Wide origin_{};
  Wide offset_{};
  Wide extent_{};
  Wide half_{};
  std::optional<Frame> frame_;      // none for the world's axes
  std::optional<Frame> coreFrame_;  // none if the cores are aligned
};

struct Moment {
  double time = 0;
  Gap gap;
};

// Advances until the distance falls to `level`, unless it never does by `until`. The signed distance of convex shapes
// is convex in time, so Newton's method comes to its first root from before, and cannot step over it.
bool AdvanceTo(const Pair& pair, const Wide& motion, double level, double until, Moment& moment) {
  for (int step = 0; step < kMaxSweepSteps && moment.gap.distance > level + kStandOff; ++step) {
    const double closing = -Dot(moment.gap.normal, motion);
    const double left = moment.gap.distance - level;
    if (!(left <= closing * (until - moment.time))) return false;
    moment.time += left / closing;
    moment.gap = pair.At(motion * moment.time);
  }
  return true;
}

bool MovesInto(const Gap& gap, const Wide& motion) {
  const double closing = -Dot(gap.normal, motion);
  return closing > 0 && closing * closing > kAlong * kAlong * Dot(motion, motion);
}

std::optional<Moment> FirstContact(const Pair& pair, const Gap& start, const Wide& motion) {
  Moment moment{0, start};
  const bool hits = start.distance > kTouchDistance ? AdvanceTo(pair, motion, kStandOff, 1, moment)
                                                    : start.distance <= kTouchDistance && MovesInto(start, motion);
  return hits ? std::optional(moment) : std::nullopt;
}

Hit HitAt(const Moment& moment) {
  auto fraction = static_cast<float>(moment.time);
  if (fraction > moment.time) fraction = std::nextafter(fraction, 0.0f);
  return {fraction, Vec3(moment.gap.normal), Vec3(moment.gap.point)};
}

// How deep a point can lie in the shape.
float Depth(const Shape& shape) {
  return shape.radius + std::min({shape.halfSize.x, shape.halfSize.y, shape.halfSize.z});
}

}  // namespace
}  // namespace detail

Aabb Bounds(const Shape& shape) {
  Vec3 reach = shape.halfSize;
  if (!detail::IsSquare(shape)) reach = Vec3(detail::Frame::Of(shape.rotation).Reach(shape.halfSize));
  reach += shape.radius;
  return {shape.center - reach, shape.center + reach};
}

Proximity Measure(const Shape& a, const Shape& b) {
  using detail::Wide;
  if (detail::IsSquare(a) && detail::IsSquare(b)) {  // a character on a floor: by far the commonest case
    const Wide origin = b.center;
    const detail::Gap gap = detail::AlignedToBox(Wide(a.center) - origin, a.halfSize, b.halfSize);
    return {static_cast<float>(gap.distance - a.radius - b.radius), Vec3(gap.normal),
            Vec3(origin + gap.point + gap.normal * static_cast<double>(b.radius))};
  }
  const detail::Gap gap = detail::Pair(a, b).At(Wide(0));
  return {static_cast<float>(gap.distance), Vec3(gap.normal), Vec3(gap.point)};
}

bool Overlaps(const Shape& a, const Shape& b) { return Measure(a, b).distance < 0; }

std::optional<Hit> Sweep(const Shape& moving, Vec3 motion, const Shape& obstacle) {
  if (!IsFinite(motion)) return std::nullopt;
  const detail::Pair pair(moving, obstacle);
  const auto contact = detail::FirstContact(pair, pair.At(detail::Wide(0)), motion);
  if (!contact) return std::nullopt;

  // Shapes too thin to sink into each other have no graze, or they would pass through.
  if (detail::Depth(moving) + detail::Depth(obstacle) > 2 * kTouchDistance && contact->gap.distance > -kTouchDistance) {
    detail::Moment deeper = *contact;
    if (!detail::AdvanceTo(pair, motion, -kTouchDistance, 1e30, deeper)) return std::nullopt;
  }
  return detail::HitAt(*contact);
}

std::optional<Hit> Raycast(Vec3 from, Vec3 to, const Shape& shape) {
  const Vec3 motion = to - from;
  if (!IsFinite(motion)) return std::nullopt;
  const detail::Pair pair(Shape::Sphere(from, 0), shape);
  const detail::Gap start = pair.At(detail::Wide(0));
  if (start.distance < -kTouchDistance) return detail::HitAt({0, start});
  const auto contact = detail::FirstContact(pair, start, motion);
  return contact ? std::optional(detail::HitAt(*contact)) : std::nullopt;
}

Vec3 ClosestPoint(const Shape& shape, Vec3 point) {
  const Proximity proximity = Measure(Shape::Sphere(point, 0), shape);
  return proximity.distance > 0 ? proximity.point : point;
}

}  // namespace butai::collision
