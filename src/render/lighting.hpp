// The lighting of both shapes and models.
#pragma once

#include <string>
#include <string_view>

#include "render/settings.hpp"

namespace butai::render {

/// Which of the frame's point lights a pixel goes through: those of its cluster, or all of them in a loop that is short
/// enough for the driver to unroll.
enum class LightLoop { None, Unrolled, Clustered };
inline constexpr int kUnrolledLights = 8;

/// FINE_DETAIL widens the shadow filter, and LIGHTS adds point lights.
inline std::string LightingDefines(const Quality& quality, LightLoop lights) {
  // The bias is in texels, and must cover the radius of the filter.
  std::string defines =
      quality.fineDetail ? "#define FINE_DETAIL\n#define SHADOW_BIAS 1.8\n" : "#define SHADOW_BIAS 0.8\n";
  if (lights != LightLoop::None) defines += "#define LIGHTS\n";
  if (lights == LightLoop::Unrolled) defines += "#define UNROLLED " + std::to_string(kUnrolledLights) + "\n";
  if (lights == LightLoop::Clustered) defines += "#define CLUSTERED\n";
  return defines;
}

// The start of a fragment shader. With BOX, faces are flat.
inline constexpr std::string_view kLightingSource = R"(
uniform highp sampler2DShadow uShadows;
in vec3 vOffset;

// The outer shadow map fades out toward this fraction of its radius, over 1 / kShadowFadeRate of it.
const float kShadowFadeEnd = 0.98, kShadowFadeRate = 8.0;
// The spacing of the shadow filter's samples, in texels.
const float kInnerFilterStep = 1.1, kOuterFilterStep = 0.6;
// Wrapped diffuse: the light is N.L times the first number, plus the second.
const vec2 kSunWrap = vec2(0.66, 0.14), kPointWrap = vec2(0.8, 0.2);
const float kPointIntensity = 2.0;
// Sunlight fades in while N.L goes from 0 to 1 / this.
const float kTerminatorSharpness = 6.0;
// Tone mapping starts at the knee, and has this range above it.
const float kToneKnee = 0.7, kToneRange = 0.3;
const vec3 kGroundTint = vec3(0.85, 0.66, 0.48);
const float kAmbientTowardSun = 0.14, kGroundOcclusion = 0.4;
const float kMinShininess = 24.0, kShininessPerGloss = 200.0, kSpecularStrength = 1.3;
const float kMinRimLight = 0.15, kRimLightPerGloss = 0.7;

float ShadowFactor(vec3 normal) {
  vec3 sunSpace = vOffset * uSunAxes;
  vec2 inner = abs(sunSpace.xy - uCascades[0].xy) * uCascades[0].z;
  bool outer = max(inner.x, inner.y) > uShadow.w;
  vec4 cascade = outer ? uCascades[1] : uCascades[0];
  sunSpace += normal * uSunAxes * cascade.w * SHADOW_BIAS;
  vec2 inMap = (sunSpace.xy - cascade.xy) * cascade.z;
  // The two maps lie side by side.
  vec3 at = vec3(inMap.x * 0.25 + (outer ? 0.75 : 0.25), inMap.y * 0.5 + 0.5, (sunSpace.z - uShadow.x) * uShadow.y * 0.5 + 0.5);
#ifdef FINE_DETAIL
  vec2 texel = cascade.w * cascade.z * vec2(0.25, 0.5) * (outer ? kOuterFilterStep : kInnerFilterStep);
  float light = 0.0;
  for (int y = -1; y <= 1; ++y) {
    for (int x = -1; x <= 1; ++x) light += texture(uShadows, at + vec3(vec2(x, y) * texel, 0.0)) / 9.0;
  }
#else
  float light = texture(uShadows, at);
#endif
  float fade = outer ? clamp((kShadowFadeEnd - max(abs(inMap.x), abs(inMap.y))) * kShadowFadeRate, 0.0, 1.0) : 1.0;
  return mix(1.0, light, fade * uShadow.z);
}

vec3 PointLight(int i, vec3 normal) {
  vec3 toLight = uLightPositions[i].xyz - vOffset;
  float squared = dot(toLight, toLight) + 1e-6;
  float falloff = max(1.0 - squared * uLightPositions[i].w, 0.0);
  float nDotL = max(dot(normal, toLight) * inversesqrt(squared) * kPointWrap.x + kPointWrap.y, 0.0);
  return uLightColors[i].rgb * (kPointIntensity * falloff * falloff * nDotL);
}

// Clears the lowest bit that is set, and returns its number. GLSL ES 3.00 has no findLSB, so it takes the exponent of
// the bit as a float.
int TakeLowestBit(inout uvec4 mask) {
  int word = mask.x != 0u ? 0 : mask.y != 0u ? 1 : mask.z != 0u ? 2 : 3;
  uvec4 bit = mask & (~mask + 1u) & (uvec4(equal(ivec4(word), ivec4(0, 1, 2, 3))) * 0xFFFFFFFFu);
  mask ^= bit;
  return 32 * word + (floatBitsToInt(float(bit.x | bit.y | bit.z | bit.w)) >> 23) - 127;
}

vec3 PointLights(vec3 normal) {
  vec3 sum = vec3(0.0);
#ifdef CLUSTERED
  float slice = log2(max(dot(vOffset, vOffset), 1.0)) * kSlicesPerOctave;
  ivec3 at = clamp(ivec3(gl_FragCoord.xy / uScreen.xy * vec2(kClusters.xy), slice), ivec3(0), kClusters - 1);
  uvec4 mask = uLightColumns[at.x] & uLightRows[at.y] & uLightSlices[at.z];
  while (mask != uvec4(0u)) sum += PointLight(TakeLowestBit(mask), normal);
#elif defined(UNROLLED)
  for (int i = 0; i < UNROLLED && i < int(uLens.w); ++i) sum += PointLight(i, normal);
#endif
  return sum;
}

// Leaves the darker tones alone and rolls the highlights off toward white; then encodes for display.
vec3 ToneMap(vec3 light) {
  vec3 over = max(light - kToneKnee, 0.0);
  return sqrt(light - over + over * kToneRange / (over + kToneRange));
}

// The linear light that leaves a surface. `nearGround` rises to 1 where it meets the ground.
vec3 Shade(vec3 color, vec3 normal, vec3 toEye, float gloss, float nearGround) {
  vec3 toSun = -uSunAxes[2];
  float nDotL = dot(normal, toSun);
  float sun = ShadowFactor(normal) * clamp(nDotL * kTerminatorSharpness, 0.0, 1.0);
  // Light from the sky above, warmer light off the ground, and less of both at the bottom of a shape.
  vec3 ambient = uAmbient.rgb * mix(kGroundTint, vec3(1.0), normal.y * 0.5 + 0.5);
  float occlusion = 1.0 - kGroundOcclusion * nearGround * nearGround * (1.0 - max(normal.y, 0.0));
  vec3 direct = uSunColor.rgb * (sun * (nDotL * kSunWrap.x + kSunWrap.y));
  vec3 light = (ambient * (1.0 + kAmbientTowardSun * nDotL) + direct) * occlusion;
#ifdef LIGHTS
  light += PointLights(normal);
#endif

  float highlight = max(dot(normal, normalize(toSun + toEye)), 0.0);
  highlight /= mix(kMinShininess + kShininessPerGloss * gloss, 1.0, highlight);  // Schlick's approximation of a power
  vec3 specular = uSunColor.rgb * (highlight * highlight * sun * gloss * kSpecularStrength);
#ifdef BOX
  specular *= gloss;  // weaker, because the highlight covers the whole of a flat face
#else
  float grazing = 1.0 - max(dot(normal, toEye), 0.0);
  float rimLight = grazing * grazing * grazing * (kMinRimLight + gloss * kRimLightPerGloss);
  specular += uAmbient.rgb * (rimLight * (normal.y * 0.5 + 0.5));
#endif
  return color * color * light + specular;
}
)";

}  // namespace butai::render
