// Use these rather than GLM's angleAxis and slerp, which call the C library's trigonometry.
#pragma once

#include <glm/ext/quaternion_float.hpp>

#include "butai/math/vector.hpp"

namespace butai {

/// A rotation. `q * v` turns a vector, and `a * b` turns by b and then by a.
using Quat = glm::quat;

inline constexpr Quat kNoRotation{1, 0, 0, 0};

/// A turn about `axis`, anticlockwise when the axis points at the viewer.
Quat AxisAngle(Vec3 axis, float radians);
/// A turn about Y. Objects face +Z, and a quarter turn makes them face +X.
Quat Yaw(float radians);
/// Turns about Z, then X, then Y.
Quat Euler(Vec3 radians);
/// The rotation that points +Z along `direction` with no roll; none for a zero direction.
Quat LookRotation(Vec3 direction);
/// The yaw that faces along `direction`, ignoring height.
float HeadingOf(Vec3 direction);
/// Blends two rotations the short way round.
Quat Lerp(const Quat& from, const Quat& to, float t);
/// The rotation that undoes `q`.
inline Quat Inverse(Quat q) { return {q.w, -q.x, -q.y, -q.z}; }

}  // namespace butai
