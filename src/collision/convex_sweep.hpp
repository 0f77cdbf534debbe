// Sweeps for any pair of convex things. A `Pair` has At(shift): their Separation with the first one moved by `shift`.
#pragma once

#include <optional>

#include "butai/collision/queries.hpp"
#include "core_distance.hpp"

namespace butai::collision::detail {

// A sweep aims to stop this far short, so that the normal is always found from outside.
inline constexpr double kSweepMargin = 1e-6;
// Motion at a smaller angle than this to a touching surface, in radians, counts as parallel to it.
inline constexpr double kParallelAngle = 1e-4;
inline constexpr int kMaxSweepSteps = 64;

// True if the shape's core lies along the world's axes.
inline bool IsAxisAligned(const Shape& shape) {
  return shape.kind == ShapeKind::Sphere ||
         (shape.kind == ShapeKind::Capsule ? IsUpright(shape.rotation) : IsUnrotated(shape.rotation));
}

struct SweepState {
  double time = 0;
  Separation gap;
};

// Conservative advancement: moves on until the distance falls to `targetDistance`; false if it doesn't by `maxTime`.
// The signed distance of convex shapes is convex in time, so Newton's method never steps over its first root.
template <class Pair>
bool AdvanceTo(const Pair& pair, const DVec3& motion, double targetDistance, double maxTime, SweepState& state) {
  for (int step = 0; step < kMaxSweepSteps && state.gap.distance > targetDistance + kSweepMargin; ++step) {
    const double closing = -Dot(state.gap.normal, motion);
    const double left = state.gap.distance - targetDistance;
    if (!(left <= closing * (maxTime - state.time))) return false;
    state.time += left / closing;
    state.gap = pair.At(motion * state.time);
  }
  return true;
}

inline bool MovesInto(const Separation& gap, const DVec3& motion) {
  const double closing = -Dot(gap.normal, motion);
  return closing > 0 && closing * closing > kParallelAngle * kParallelAngle * Dot(motion, motion);
}

template <class Pair>
std::optional<SweepState> FirstContact(const Pair& pair, const Separation& start, const DVec3& motion) {
  SweepState state{0, start};
  const bool hits = start.distance > kTouchDistance ? AdvanceTo(pair, motion, kSweepMargin, 1, state)
                                                    : start.distance <= kTouchDistance && MovesInto(start, motion);
  return hits ? std::optional(state) : std::nullopt;
}

inline Hit HitAt(const SweepState& state) {
  auto fraction = static_cast<float>(state.time);
  if (fraction > state.time) fraction = std::nextafter(fraction, 0.0f);
  return {fraction, Vec3(state.gap.normal), Vec3(state.gap.point)};
}

// How deep a point can lie in the shape.
inline float InnerRadius(const Shape& shape) {
  return shape.radius + std::min({shape.halfSize.x, shape.halfSize.y, shape.halfSize.z});
}

// `innerRadii` is the sum of both things' inner radii.
template <class Pair>
std::optional<Hit> SweepPair(const Pair& pair, const DVec3& motion, float innerRadii) {
  const auto contact = FirstContact(pair, pair.At(DVec3(0)), motion);
  if (!contact) return std::nullopt;

  // Ignore a grazing contact, unless the things are so thin that they would then pass through each other.
  if (innerRadii > 2 * kTouchDistance && contact->gap.distance > -kTouchDistance) {
    SweepState deeper = *contact;
    if (!AdvanceTo(pair, motion, -kTouchDistance, 1e30, deeper)) return std::nullopt;
  }
  return HitAt(*contact);
}

}  // namespace butai::collision::detail
