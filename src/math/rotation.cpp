#include "butai/math/rotation.hpp"

#include "butai/math/scalar.hpp"

namespace butai {

Quat AxisAngle(Vec3 axis, float radians) {
  const Vec3 unit = Normalize(axis);
  if (unit == Vec3(0)) return kNoRotation;
  const Vec3 part = unit * Sin(radians / 2);
  return {Cos(radians / 2), part.x, part.y, part.z};
}

Quat Yaw(float radians) { return {Cos(radians / 2), 0, Sin(radians / 2), 0}; }

Quat Euler(Vec3 radians) { return Yaw(radians.y) * AxisAngle({1, 0, 0}, radians.x) * AxisAngle({0, 0, 1}, radians.z); }

Quat LookRotation(Vec3 direction) {
  return Euler({-Atan2(direction.y, Length(ToGround(direction))), HeadingOf(direction), 0});
}

float HeadingOf(Vec3 direction) { return Atan2(direction.x, direction.z); }

Quat Lerp(const Quat& from, const Quat& to, float t) {
  const auto dot = [](Quat a, Quat b) { return a.w * b.w + a.x * b.x + a.y * b.y + a.z * b.z; };
  const Quat mixed = from * (1 - t) + to * (dot(from, to) < 0 ? -t : t);
  return mixed / std::sqrt(dot(mixed, mixed));
}

}  // namespace butai
