// Tests between two shapes. Each works relative to one shape's centre, so it is as exact far from the origin as near
// it.
#pragma once

#include <optional>

#include "butai/collision/shape.hpp"

namespace butai::collision {

/// Surfaces within this many metres of each other are touching.
inline constexpr float kTouchDistance = 1e-4f;

/// The signed distance between two shapes, and where they are closest.
struct Proximity {
  /// The gap between them; when they overlap, minus the length of the shortest move that separates them.
  float distance = 0;
  /// Of length 1, from the second shape toward the first. Moving the first by `-distance * normal` makes them touch.
  Vec3 normal{};
  /// Where they would then touch, on the surface of the second.
  Vec3 point{};
};

/// Where a moving shape or a ray first meets an obstacle.
struct Hit {
  /// The part of the motion that is free, from 0 to 1.
  float fraction = 0;
  /// Of length 1, out of the obstacle.
  Vec3 normal{};
  /// On the obstacle's surface.
  Vec3 point{};
};

/// Finite for any finite shapes, even with the same centre.
Proximity Measure(const Shape& a, const Shape& b);

/// True if the distance between the shapes is below zero.
bool Overlaps(const Shape& a, const Shape& b);

/// Moves a shape by `motion`, without turning it, and finds its first contact however thin the obstacle.
/// A shape that starts touching or overlapping hits at 0 if it moves in, and not at all if it moves along or away.
/// A grazing contact that would go no deeper than kTouchDistance is no hit, so shapes slide over the seams of a floor.
std::optional<Hit> Sweep(const Shape& moving, Vec3 motion, const Shape& obstacle);

/// Follows the line between two points. One that starts inside the shape hits at 0.
std::optional<Hit> Raycast(Vec3 from, Vec3 to, const Shape& shape);

/// The point of the solid shape that is nearest to `point`: itself if it is inside.
Vec3 ClosestPoint(const Shape& shape, Vec3 point);

}  // namespace butai::collision
