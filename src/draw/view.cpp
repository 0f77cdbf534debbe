#include "butai/draw/view.hpp"

#include <algorithm>

namespace butai {
namespace {

float TanHalfFieldOfView(const Camera& camera) {
  return Tan(std::clamp(camera.fieldOfView, Radians(1), Radians(170)) / 2);
}

}  // namespace

detail::ViewAxes detail::AxesAlong(Vec3 direction, Vec3 up) {
  Vec3 forward = Normalize(direction);
  if (!(LengthSquared(forward) > 0.5f)) forward = {0, 0, 1};
  Vec3 right = Cross(forward, Normalize(up));
  if (!(LengthSquared(right) > 1e-10f)) right = Cross(forward, std::abs(forward.y) > 0.5f ? Vec3{0, 0, -1} : kUp);
  right = Normalize(right);
  return {right, Cross(right, forward), forward};
}

Vec3 Camera::Right() const { return detail::AxesAlong(target - eye, up).right; }

Vec3 Camera::DirectionThrough(Vec2 point) const {
  const detail::ViewAxes axes = detail::AxesAlong(target - eye, up);
  return Normalize(axes.forward + (axes.right * point.x + axes.up * point.y) * TanHalfFieldOfView(*this));
}

std::optional<Vec3> Camera::GroundUnder(Vec2 point, float height) const {
  const Vec3 direction = DirectionThrough(point);
  const float distance = (height - eye.y) / direction.y;
  if (!(distance >= 0 && distance < 1e6f)) return std::nullopt;
  return FromGround(ToGround(eye + direction * distance), height);
}

std::optional<Vec2> Camera::Project(Vec3 position) const {
  const detail::ViewAxes axes = detail::AxesAlong(target - eye, up);
  const Vec3 offset = position - eye;
  const float depth = Dot(offset, axes.forward);
  if (!(depth > 1e-6f)) return std::nullopt;
  return Vec2(Dot(offset, axes.right), Dot(offset, axes.up)) / (depth * TanHalfFieldOfView(*this));
}

}  // namespace butai
