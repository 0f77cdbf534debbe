// The uniforms that all shaders share. The struct and the block must match, field for field.
#pragma once

#include <array>
#include <string_view>

#include "butai/draw/draw_list.hpp"
#include "light_clusters.hpp"
#include "lighting.hpp"
#include "shadow_view.hpp"

namespace butai::render {

struct FrameUniforms {
  FrameUniforms(const DrawList& list, const Viewpoint& view, const ShadowView& sun);

  /// The one that costs least.
  [[nodiscard]] LightLoop ChooseLightLoop() const;

  std::array<Vec4, 3> viewAxes{};
  Vec4 lens{};
  Vec4 screen{};
  std::array<Vec4, 3> sunAxes{};
  std::array<Vec4, 2> cascades{};
  Vec4 shadow{};
  Vec4 sunColor{}, ambient{}, sky{}, fog{};
  Vec4 fogRange{};
  std::array<Vec4, kMaxLights> lightPositions{}, lightColors{};
  LightClusters clusters;
};
static_assert(sizeof(FrameUniforms) <= 16384, "the largest uniform block that every driver allows");
static_assert(kMaxLights == 128 && LightClusters::kColumns == 80 && LightClusters::kRows == 48 &&
                  LightClusters::kSlices == 96 && LightClusters::kSlicesPerOctave == 4,
              "the block below has these numbers too");

inline constexpr std::string_view kFrameUniformsSource = R"(
const int kMaxLights = 128;
const ivec3 kClusters = ivec3(80, 48, 96);
const float kSlicesPerOctave = 4.0;

layout(std140) uniform Frame {
  mat3 uViewAxes;        // right, up, forward
  vec4 uLens;            // tangents of the half angles; near plane; number of lights
  vec4 uScreen;          // size in pixels; scale of the UI
  mat3 uSunAxes;
  vec4 uCascades[2];     // centre; 1 / radius; texel
  vec4 uShadow;          // middle depth; 1 / half the depth range; strength; inner fraction
  vec4 uSunColor, uAmbient;  // linear
  vec4 uSky, uFog;           // sRGB
  vec4 uFogRange;        // start; 1 / half distance
  vec4 uLightPositions[kMaxLights];  // offset from the eye; 1 / range squared
  vec4 uLightColors[kMaxLights];
  uvec4 uLightColumns[kClusters.x], uLightRows[kClusters.y], uLightSlices[kClusters.z];
};

vec4 ToClip(vec3 offset) {
  vec3 local = offset * uViewAxes;
  return vec4(local.xy / uLens.xy, local.z - 2.0 * uLens.z, local.z);
}

vec4 ToShadowClip(vec3 offset, int map) {
  vec3 lit = offset * uSunAxes;
  return vec4((lit.xy - uCascades[map].xy) * uCascades[map].z, (lit.z - uShadow.x) * uShadow.y, 1.0);
}

// The fog factor at this distance: 1 for no fog, and 0 for fog only.
float FogFactor(float range) {
  float depth = max(range - uFogRange.x, 0.0) * uFogRange.y;
  return exp2(-depth * sqrt(depth));
}
)";

}  // namespace butai::render
