#include "frame_uniforms.hpp"

#include <utility>
#include <vector>

namespace butai::render {
namespace {

Vec4 Srgb(const Color& c) { return {c.r, c.g, c.b, 1}; }

// Squaring approximates the sRGB curve here and in the shaders, as its inverse is one instruction.
Vec4 Linear(const Color& c) { return Srgb(c) * Srgb(c); }

std::array<Vec4, 3> Columns(const Basis& axes) {
  return {Vec4(axes.right, 0), Vec4(axes.up, 0), Vec4(axes.forward, 0)};
}

std::vector<const DrawList::Light*> NearestLights(const DrawList& list, const Viewpoint& view) {
  std::vector<const DrawList::Light*> lights;
  for (const DrawList::Light& light : list.Lights()) {
    if (light.range > 0 && light.color.a > 0 && view.Sees(light.position - view.eye, light.range)) {
      lights.push_back(&light);
    }
  }
  std::sort(lights.begin(), lights.end(), [target = list.camera.target](const auto* a, const auto* b) {
    return std::pair(LengthSquared(a->position - target), a) < std::pair(LengthSquared(b->position - target), b);
  });
  lights.resize(std::min<std::size_t>(lights.size(), kMaxLights));
  return lights;
}

}  // namespace

FrameUniforms::FrameUniforms(const DrawList& list, const Viewpoint& view, const ShadowView& sun)
    : viewAxes(Columns(view.axes)), screen(view.size, view.UiScale(), 0), sunAxes(Columns(sun.axes)) {
  for (std::size_t i = 0; i < cascades.size(); ++i) {
    cascades[i] = {sun.cascades[i].center, 1 / sun.cascades[i].radius, sun.cascades[i].texel};
  }
  shadow = {sun.depthCenter, 1 / sun.depthRadius, sun.castsShadows ? 1 : 0, ShadowView::kInnerFraction};

  const Environment& environment = list.environment;
  sunColor = Linear(environment.sunColor);
  ambient = Linear(environment.ambient);
  sky = Srgb(environment.sky);
  fog = Srgb(environment.fog);
  fogRange = {view.targetDistance,
              environment.fogDistance > 0 ? 1 / (environment.fogDistance * view.DistanceScale()) : 0, 0, 0};

  const std::vector<const DrawList::Light*> lights = NearestLights(list, view);
  for (std::size_t i = 0; i < lights.size(); ++i) {
    lightPositions[i] = {lights[i]->position - view.eye, 1 / (lights[i]->range * lights[i]->range)};
    lightColors[i] = Linear(lights[i]->color) * lights[i]->color.a;
  }
  lens = {view.slope, view.nearPlane, static_cast<float>(lights.size())};
}

}  // namespace butai::render
