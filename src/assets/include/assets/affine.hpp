#pragma once

#include <algorithm>

#include "butai/math/rotation.hpp"

namespace butai::assets {

/// A transform relative to a parent: scale, then rotation, then translation.
struct Trs {
  Vec3 translation{0, 0, 0};
  Quat rotation = kNoRotation;
  Vec3 scale{1, 1, 1};
};

/// The columns of a matrix whose last row is 0, 0, 0, 1.
struct Affine {
  Vec3 x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1}, origin{0, 0, 0};

  static Affine From(const Trs& trs);
  /// Any shear is lost.
  [[nodiscard]] Trs ToTrs() const;

  [[nodiscard]] Vec3 ApplyToVector(Vec3 v) const {
    return {x.x * v.x + y.x * v.y + z.x * v.z, x.y * v.x + y.y * v.y + z.y * v.z, x.z * v.x + y.z * v.y + z.z * v.z};
  }
  [[nodiscard]] Vec3 Apply(Vec3 point) const { return ApplyToVector(point) + origin; }
  [[nodiscard]] float Determinant() const { return Dot(x, Cross(y, z)); }
  /// No length grows by more than this factor.
  [[nodiscard]] float Stretch() const;
  Affine operator*(const Affine& inner) const {
    return {ApplyToVector(inner.x), ApplyToVector(inner.y), ApplyToVector(inner.z), Apply(inner.origin)};
  }
};

/// The bounding box of some points.
struct Bounds {
  Vec3 low{1e30f}, high{-1e30f};

  void Add(Vec3 point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
  }
  [[nodiscard]] bool IsEmpty() const { return low.x > high.x; }
  [[nodiscard]] Vec3 Center() const { return (low + high) * 0.5f; }
  [[nodiscard]] float Radius() const { return Distance(low, high) / 2; }
};

}  // namespace butai::assets
