#pragma once

#include "butai/math/rotation.hpp"
#include "butai/math/scalar.hpp"

namespace butai::detail {

// Short of straight down, where the picture would spin.
inline constexpr float kMaxElevation = Radians(89);
// Keeps the near edge of the view out of walls too.
inline constexpr float kEyeRadius = 0.15f;

// From the pivot toward the eye.
inline Vec3 ArmDirection(float yaw, float elevation) { return Yaw(yaw) * Vec3(0, Sin(elevation), -Cos(elevation)); }

}  // namespace butai::detail
