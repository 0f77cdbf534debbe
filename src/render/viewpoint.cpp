#include "render/viewpoint.hpp"

namespace butai::render {
namespace {

// The near plane moves out with the camera's distance, which keeps the depth buffer precise at the target.
constexpr float kMinNearPlane = 0.05f;
constexpr float kNearPlanePerDistance = 0.012f;

}  // namespace

Basis Basis::Along(Vec3 direction, Vec3 up) {
  const detail::ViewAxes axes = detail::AxesAlong(direction, up);
  return {axes.right, axes.up, axes.forward};
}

Viewpoint::Viewpoint(const Camera& camera, int width, int height)
    : eye(camera.eye),
      axes(Basis::Along(camera.target - camera.eye, camera.up)),
      size(width, height),
      targetDistance(Distance(camera.eye, camera.target)),
      nearPlane(std::max(kMinNearPlane, targetDistance * kNearPlanePerDistance)) {
  slope.y = std::tan(std::clamp(camera.fieldOfView, Radians(1), Radians(170)) / 2);
  slope.x = slope.y * size.x / size.y;
  secant = {std::sqrt(1 + slope.x * slope.x), std::sqrt(1 + slope.y * slope.y)};
  focalLength = size.y / (2 * slope.y);
}

Vec2 Viewpoint::ToPixel(Vec3 offset) const {
  const Vec3 local = axes.ToLocal(offset);
  return size * 0.5f + Vec2{local.x, -local.y} * (focalLength / local.z);
}

Vec3 Viewpoint::RayThrough(Vec2 pixel) const {
  const Vec2 across = (pixel - size * 0.5f) / focalLength;
  return Normalize(axes.forward + axes.right * across.x - axes.up * across.y);
}

}  // namespace butai::render
