// The tests run in doubles. They cost no more than floats here, and the direction between two surfaces a micron
// apart is still exact to nine digits.
#pragma once

#include <array>
#include <cmath>
#include <glm/ext/vector_double3.hpp>

#include "butai/math/rotation.hpp"

namespace butai::collision::detail {

using DVec3 = glm::dvec3;

inline double Dot(const DVec3& a, const DVec3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline DVec3 Cross(const DVec3& a, const DVec3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline DVec3 Abs(const DVec3& v) { return {std::abs(v.x), std::abs(v.y), std::abs(v.z)}; }
inline double SignOf(double value) { return value < 0 ? -1 : 1; }

/// Three axes at right angles.
struct Basis {
  std::array<DVec3, 3> axes{DVec3{1, 0, 0}, DVec3{0, 1, 0}, DVec3{0, 0, 1}};

  /// Takes a quaternion of any length, since a float one is never quite of length 1.
  static Basis Of(Quat rotation) {
    const double x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
    const double norm = x * x + y * y + z * z + w * w;
    const double s = norm > 0 ? 2 / norm : 0;
    return {{DVec3{1 - s * (y * y + z * z), s * (x * y + w * z), s * (x * z - w * y)},
             DVec3{s * (x * y - w * z), 1 - s * (x * x + z * z), s * (y * z + w * x)},
             DVec3{s * (x * z + w * y), s * (y * z - w * x), 1 - s * (x * x + y * y)}}};
  }

  [[nodiscard]] DVec3 ToLocal(const DVec3& v) const { return {Dot(axes[0], v), Dot(axes[1], v), Dot(axes[2], v)}; }
  [[nodiscard]] DVec3 FromLocal(const DVec3& v) const { return axes[0] * v.x + axes[1] * v.y + axes[2] * v.z; }
  /// Half the size of the bounding box of a box of half size `half` along these axes.
  [[nodiscard]] DVec3 BoundingHalfSize(const DVec3& half) const {
    return Abs(axes[0]) * half.x + Abs(axes[1]) * half.y + Abs(axes[2]) * half.z;
  }
};

inline bool IsUnrotated(Quat q) { return q.x == 0 && q.y == 0 && q.z == 0; }
inline bool IsUpright(Quat q) { return q.x == 0 && q.z == 0; }

}  // namespace butai::collision::detail
