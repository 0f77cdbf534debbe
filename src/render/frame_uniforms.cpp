#include "frame_uniforms.hpp"

#include <vector>

namespace butai::render {
namespace {

// The unrolled loop costs about as much as this many lights from a cluster.
constexpr int kClusteredBreakEven = 3;

Vec4 Srgb(const Color& c) { return {c.r, c.g, c.b, 1}; }

// Squaring approximates the sRGB curve here and in the shaders, as its inverse is one instruction.
Vec4 Linear(const Color& c) { return Srgb(c) * Srgb(c); }

std::array<Vec4, 3> Columns(const Basis& axes) {
  return {Vec4(axes.right, 0), Vec4(axes.up, 0), Vec4(axes.forward, 0)};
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

  const std::vector<PointLight> lights = SelectLights(list, view);
  for (std::size_t i = 0; i < lights.size(); ++i) {
    lightPositions[i] = {lights[i].offset, 1 / (lights[i].range * lights[i].range)};
    lightColors[i] = {lights[i].color * lights[i].weight, 0};
  }
  lens = {view.slope, view.nearPlane, static_cast<float>(lights.size())};
  if (!lights.empty()) clusters = LightClusters(lights, view);
}

LightLoop FrameUniforms::ChooseLightLoop() const {
  if (lens.w == 0) return LightLoop::None;
  const bool overlap = lens.w <= kUnrolledLights && clusters.MostLightsOnAPixel() > kClusteredBreakEven;
  return overlap ? LightLoop::Unrolled : LightLoop::Clustered;
}

}  // namespace butai::render
