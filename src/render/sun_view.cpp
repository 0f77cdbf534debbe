#include "sun_view.hpp"

namespace butai::render {
namespace {

// In doubles, because the eye may be far from the origin and the result must fall on the world's grid of texels.
float SnapToTexel(Vec3 eye, Vec3 offset, Vec3 axis, double texel) {
  const double eyeAlong = double{eye.x} * axis.x + double{eye.y} * axis.y + double{eye.z} * axis.z;
  return static_cast<float>(std::round((eyeAlong + Dot(offset, axis)) / texel) * texel - eyeAlong);
}

Cascade FitCascade(const Viewpoint& view, const Basis& sun, float wantedRadius, int mapSize) {
  const float radius = std::exp2(std::ceil(std::log2(wantedRadius) * 3) / 3);
  const float texel = 2 * radius / static_cast<float>(mapSize);
  // More of the ground is in view beyond the target than before it.
  const Vec3 middle = view.axes.forward * view.armLength + Flatten(view.axes.forward) * (radius * 0.4f);
  return {
      {SnapToTexel(view.eye, middle, sun.right, texel), SnapToTexel(view.eye, middle, sun.up, texel)}, radius, texel};
}

}  // namespace

SunView::SunView(const Viewpoint& view, const Environment& environment, int mapSize)
    : axes(Basis::Along(environment.sunDirection, kUp)), castsShadows(environment.shadowDistance > 0) {
  const float range = castsShadows ? std::min(environment.shadowDistance, 1e4f) * view.Stretch() : 1;
  const float outer = (range + view.armLength) * 0.8f;
  const float inner = std::min(std::max(9.0f, view.armLength * 0.8f), outer / 2);
  cascades = {FitCascade(view, axes, inner, mapSize), FitCascade(view, axes, outer, mapSize)};
  depthCenter = Dot(view.axes.forward * view.armLength, axes.forward);
  depthRadius = cascades[1].radius * 4 + 200;
}

}  // namespace butai::render
