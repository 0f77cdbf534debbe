#include "shadow_view.hpp"

namespace butai::render {
namespace {

// A map's radius grows in this many steps for each doubling.
constexpr float kRadiusStepsPerDoubling = 3;
// A map's centre is beyond the target by this fraction of its radius, because more of the ground is in view there.
constexpr float kCenterShift = 0.4f;
// A map's radius, as a fraction of the distance that it serves.
constexpr float kRadiusPerDistance = 0.8f;
constexpr float kMinInnerRadius = 9;
constexpr float kMaxShadowDistance = 1e4f;
// Half the range of depths: so many times the outer radius, and a margin in metres for tall casters.
constexpr float kDepthPerRadius = 4;
constexpr float kDepthMargin = 200;

// In doubles, because the eye may be far from the origin and the result must fall on the world's grid of texels.
float SnapToTexel(Vec3 eye, Vec3 offset, Vec3 axis, double texel) {
  const double eyeAlong = double{eye.x} * axis.x + double{eye.y} * axis.y + double{eye.z} * axis.z;
  return static_cast<float>(std::round((eyeAlong + Dot(offset, axis)) / texel) * texel - eyeAlong);
}

Cascade FitCascade(const Viewpoint& view, const Basis& sun, float wantedRadius, int mapSize) {
  const float radius =
      std::exp2(std::ceil(std::log2(wantedRadius) * kRadiusStepsPerDoubling) / kRadiusStepsPerDoubling);
  const float texel = 2 * radius / static_cast<float>(mapSize);
  const Vec3 middle = view.axes.forward * view.targetDistance + Flatten(view.axes.forward) * (radius * kCenterShift);
  return {
      {SnapToTexel(view.eye, middle, sun.right, texel), SnapToTexel(view.eye, middle, sun.up, texel)}, radius, texel};
}

}  // namespace

ShadowView::ShadowView(const Viewpoint& view, const Environment& environment, int mapSize)
    : axes(Basis::Along(environment.sunDirection, kUp)), castsShadows(environment.shadowDistance > 0) {
  const float range =
      castsShadows ? std::min(environment.shadowDistance, kMaxShadowDistance) * view.DistanceScale() : 1;
  const float outer = (range + view.targetDistance) * kRadiusPerDistance;
  const float inner = std::min(std::max(kMinInnerRadius, view.targetDistance * kRadiusPerDistance), outer / 2);
  cascades = {FitCascade(view, axes, inner, mapSize), FitCascade(view, axes, outer, mapSize)};
  depthCenter = Dot(view.axes.forward * view.targetDistance, axes.forward);
  depthRadius = cascades[1].radius * kDepthPerRadius + kDepthMargin;
}

}  // namespace butai::render
