// The tests run in doubles. They cost no more than floats here, and the direction between two surfaces a micron
// apart is still exact to nine digits.
#pragma once

#include <array>
#include <cmath>
#include <glm/ext/vector_double3.hpp>

#include "butai/math/rotation.hpp"

namespace butai::collision::detail {

using Wide = glm::dvec3;

inline double Dot(const Wide& a, const Wide& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Wide Cross(const Wide& a, const Wide& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline Wide Abs(const Wide& v) { return {std::abs(v.x), std::abs(v.y), std::abs(v.z)}; }
inline double SignOf(double value) { return value < 0 ? -1 : 1; }

/// Three axes at right angles.
struct Frame {
  std::array<Wide, 3> axes{Wide{1, 0, 0}, Wide{0, 1, 0}, Wide{0, 0, 1}};

  /// Takes a quaternion of any length, since a float one is never quite of length 1.
  static Frame Of(Quat rotation) {
    const double x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
    const double norm = x * x + y * y + z * z + w * w;
    const double s = norm > 0 ? 2 / norm : 0;
    return {{Wide{1 - s * (y * y + z * z), s * (x * y + w * z), s * (x * z - w * y)},
             Wide{s * (x * y - w * z), 1 - s * (x * x + z * z), s * (y * z + w * x)},
             Wide{s * (x * z + w * y), s * (y * z - w * x), 1 - s * (x * x + y * y)}}};
  }

  [[nodiscard]] Wide ToLocal(const Wide& v) const { return {Dot(axes[0], v), Dot(axes[1], v), Dot(axes[2], v)}; }
  [[nodiscard]] Wide FromLocal(const Wide& v) const { return axes[0] * v.x + axes[1] * v.y + axes[2] * v.z; }
  /// Half the size of the box that wraps a box of half size `half` in this frame.
  [[nodiscard]] Wide Reach(const Wide& half) const {
    return Abs(axes[0]) * half.x + Abs(axes[1]) * half.y + Abs(axes[2]) * half.z;
  }
};

inline bool IsUnturned(Quat q) { return q.x == 0 && q.y == 0 && q.z == 0; }
inline bool IsUpright(Quat q) { return q.x == 0 && q.z == 0; }

}  // namespace butai::collision::detail
