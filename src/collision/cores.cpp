#include "cores.hpp"

#include <limits>
#include <optional>
#include <span>

namespace butai::collision::detail {
namespace {

// Nearer than this, the line between the closest points has no reliable direction.
constexpr double kNoGap = 1e-8;
constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr Frame kAxes;

Wide Clamp(const Wide& point, const Wide& half) {
  return {std::min(std::max(point.x, -half.x), half.x), std::min(std::max(point.y, -half.y), half.y),
          std::min(std::max(point.z, -half.z), half.z)};
}

struct Closest {
  Wide onCore{};
  Wide onBox{};
  double squared = kInfinity;
};

// Along the segment, the squared distance to the box has a slope that only rises, and is straight between the planes
// of the box's faces. So narrow down to the straight piece where it crosses zero, and solve that.
Closest ClosestOnSegment(const Wide& center, const Wide& arm, const Wide& half) {
  const auto slopeAt = [&](double t) {
    const Wide point = center + arm * t;
    return Dot(point - Clamp(point, half), arm);
  };
  const auto closestAt = [&](double t) {
    const Wide point = center + arm * t;
    const Wide onBox = Clamp(point, half);
    return Closest{point, onBox, Dot(point - onBox, point - onBox)};
  };
  double low = -1, high = 1;
  double lowSlope = slopeAt(low), highSlope = slopeAt(high);
  if (lowSlope >= 0) return closestAt(highSlope <= 0 ? 0 : low);
  if (highSlope <= 0) return closestAt(high);
  for (int axis = 0; axis < 3; ++axis) {
    if (arm[axis] == 0) continue;
    for (const double plane : {-half[axis], half[axis]}) {
      const double t = (plane - center[axis]) / arm[axis];
      if (t <= low || t >= high) continue;
      const double slope = slopeAt(t);
      (slope < 0 ? low : high) = t;
      (slope < 0 ? lowSlope : highSlope) = slope;
    }
  }
  return closestAt(low + (high - low) * lowSlope / (lowSlope - highSlope));
}

Closest ClosestOnEdges(const Wide& center, const Frame& frame, const Wide& extent, const Wide& half) {
  Closest best;
  for (int along = 0; along < 3; ++along) {
    const Wide arm = frame.axes[along] * extent[along];
    const Wide u = frame.axes[(along + 1) % 3] * extent[(along + 1) % 3];
    const Wide v = frame.axes[(along + 2) % 3] * extent[(along + 2) % 3];
    for (const Wide& offset : {u + v, u - v, v - u, -u - v}) {
      const Closest closest = ClosestOnSegment(center + offset, arm, half);
      if (closest.squared < best.squared) best = closest;
    }
  }
  return best;
}

Frame Transposed(const Frame& frame) {
  return {{frame.ToLocal(kAxes.axes[0]), frame.ToLocal(kAxes.axes[1]), frame.ToLocal(kAxes.axes[2])}};
}

// Of two boxes that are apart, one has a closest point on an edge.
Closest ClosestOnBox(const Wide& center, const Frame& frame, const Wide& extent, const Wide& half) {
  const Closest first = ClosestOnEdges(center, frame, extent, half);
  const Closest second = ClosestOnEdges(frame.ToLocal(-center), Transposed(frame), half, extent);
  if (first.squared <= second.squared) return first;
  return {center + frame.FromLocal(second.onBox), center + frame.FromLocal(second.onCore), second.squared};
}

Gap GapBetween(const Closest& closest) {
  const double distance = std::sqrt(closest.squared);
  return {distance, (closest.onCore - closest.onBox) / distance, closest.onBox};
}

// The separating axis test. The widest gap over these axes is the exact depth of an overlap, and otherwise no more
// than the distance. The core has the given axes, and `extent` along them. The point is left unset.
Gap WidestAxis(const Wide& center, std::span<const Wide> axes, const Wide& extent, const Wide& half) {
  Gap best{.distance = -kInfinity};
  const auto tryAxis = [&](const Wide& normal) {
    const double offset = Dot(center, normal);
    double distance = std::abs(offset) - Dot(Abs(normal), half);
    for (int i = 0; i < static_cast<int>(axes.size()); ++i) distance -= std::abs(Dot(axes[i], normal)) * extent[i];
    // Faces come first and keep a tie, as they have the quick way to a contact point.
    if (distance > best.distance + 1e-10) best = {distance, normal * SignOf(offset), {}};
  };
  for (const Wide& axis : kAxes.axes) tryAxis(axis);
  if (axes.size() == 3) {
    for (const Wide& axis : axes) tryAxis(axis);
  }
  for (const Wide& first : axes) {
    for (const Wide& second : kAxes.axes) {
      const Wide across = Cross(first, second);
      const double squared = Dot(across, across);
      if (squared > 1e-20) tryAxis(across / std::sqrt(squared));
    }
  }
  return best;
}

// If `normal` is that of one of the box's faces, and the middle of the core's lowest corner, edge or face lies over
// that face, returns the point beneath it.
std::optional<Wide> FootOnFace(const Wide& center, const Frame& frame, const Wide& extent, const Wide& half,
                               const Wide& normal) {
  Wide foot = center;
  for (int axis = 0; axis < 3; ++axis) {
    const double rise = Dot(frame.axes[axis], normal) * extent[axis];
    if (std::abs(rise) > 1e-10) foot -= frame.axes[axis] * (extent[axis] * SignOf(rise));
  }
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(normal[axis]) > 0.5) {
      foot[axis] = half[axis] * SignOf(normal[axis]);
    } else if (std::abs(foot[axis]) > half[axis]) {
      return std::nullopt;
    }
  }
  const Wide size = Abs(normal);
  if (size.x + size.y + size.z > 1 + 1e-12) return std::nullopt;
  return foot;
}

// The move that takes an overlapping core just clear, where its closest point is the contact.
Wide WayOut(const Gap& gap) { return gap.normal * (kNoGap - gap.distance); }

}  // namespace

Gap SegmentToBox(const Wide& center, const Wide& arm, const Wide& half) {
  const Closest closest = ClosestOnSegment(center, arm, half);
  if (closest.squared > kNoGap * kNoGap) return GapBetween(closest);
  const double length = std::sqrt(Dot(arm, arm));
  const Wide axis = arm / length;
  Gap gap = WidestAxis(center, {&axis, 1}, {length, 0, 0}, half);
  gap.point = ClosestOnSegment(center + WayOut(gap), arm, half).onBox;
  return gap;
}

Gap BoxToBox(const Wide& center, const Frame& frame, const Wide& extent, const Wide& half) {
  const Gap gap = WidestAxis(center, frame.axes, extent, half);
  if (const auto foot = FootOnFace(center, frame, extent, half, gap.normal)) return {gap.distance, gap.normal, *foot};
  if (const auto foot =
          FootOnFace(frame.ToLocal(-center), Transposed(frame), half, extent, frame.ToLocal(-gap.normal))) {
    return {gap.distance, gap.normal, center + frame.FromLocal(*foot) - gap.normal * gap.distance};
  }
  if (gap.distance > kNoGap) return GapBetween(ClosestOnBox(center, frame, extent, half));
  return {gap.distance, gap.normal, ClosestOnBox(center + WayOut(gap), frame, extent, half).onBox};
}

}  // namespace butai::collision::detail
