#include "assets/affine.hpp"

#include <glm/gtc/quaternion.hpp>

namespace butai::assets {

Affine Affine::From(const Trs& trs) {
  const float x = trs.rotation.x, y = trs.rotation.y, z = trs.rotation.z, w = trs.rotation.w;
  return {Vec3{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)} * trs.scale.x,
          Vec3{2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)} * trs.scale.y,
          Vec3{2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)} * trs.scale.z, trs.translation};
}

Trs Affine::ToTrs() const {
  const float mirror = Determinant() < 0 ? -1.0f : 1.0f;
  Trs trs{origin, kNoRotation, {Length(x) * mirror, Length(y), Length(z)}};
  const Vec3 right = Normalize(x) * mirror;
  const Vec3 forward = Normalize(Cross(right, Normalize(y)));
  if (LengthSquared(forward) > 0.5f) trs.rotation = glm::quat_cast(glm::mat3(right, Cross(forward, right), forward));
  return trs;
}

// Gershgorin's bound on the largest singular value, which is exact when the columns are at right angles.
float Affine::Stretch() const {
  const float xy = std::abs(Dot(x, y)), yz = std::abs(Dot(y, z)), zx = std::abs(Dot(z, x));
  return std::sqrt(std::max({Dot(x, x) + xy + zx, Dot(y, y) + xy + yz, Dot(z, z) + yz + zx}));
}

}  // namespace butai::assets
