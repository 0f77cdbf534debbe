// How shapes and models alike are lit.
#pragma once

#include <string>
#include <string_view>

#include "render/settings.hpp"

namespace butai::render {

/// FINE_DETAIL widens the shadow filter, and LIGHTS adds point lights.
inline std::string LightingDefines(const Quality& quality, bool lights) {
  // The bias is in texels, and must cover the reach of the filter.
  std::string defines =
      quality.fineDetail ? "#define FINE_DETAIL\n#define SHADOW_BIAS 1.8\n" : "#define SHADOW_BIAS 0.8\n";
  return lights ? defines + "#define LIGHTS\n" : defines;
}

// The start of a fragment shader. With BOX, faces are flat.
inline constexpr std::string_view kLightingSource = R"(
uniform highp sampler2DShadow uShadows;
in vec3 vOffset;

float Sunlight(vec3 normal) {
  vec3 lit = vOffset * uSunAxes;
  vec2 inner = abs(lit.xy - uCascades[0].xy) * uCascades[0].z;
  bool outer = max(inner.x, inner.y) > uShadow.w;
  vec4 cascade = outer ? uCascades[1] : uCascades[0];
  lit += normal * uSunAxes * cascade.w * SHADOW_BIAS;
  vec2 place = (lit.xy - cascade.xy) * cascade.z;
  // The two maps lie side by side.
  vec3 at = vec3(place.x * 0.25 + (outer ? 0.75 : 0.25), place.y * 0.5 + 0.5, (lit.z - uShadow.x) * uShadow.y * 0.5 + 0.5);
#ifdef FINE_DETAIL
  vec2 texel = cascade.w * cascade.z * vec2(0.25, 0.5) * (outer ? 0.6 : 1.1);
  float light = 0.0;
  for (int y = -1; y <= 1; ++y) {
    for (int x = -1; x <= 1; ++x) light += texture(uShadows, at + vec3(vec2(x, y) * texel, 0.0)) / 9.0;
  }
#else
  float light = texture(uShadows, at);
#endif
  float fade = outer ? clamp((0.98 - max(abs(place.x), abs(place.y))) * 8.0, 0.0, 1.0) : 1.0;
  return mix(1.0, light, fade * uShadow.z);
}

vec3 PointLights(vec3 normal) {
  vec3 sum = vec3(0.0);
  for (int i = 0; i < int(uLens.w); ++i) {
    vec3 toLight = uLightPlaces[i].xyz - vOffset;
    float squared = dot(toLight, toLight) + 1e-6;
    float falloff = max(1.0 - squared * uLightPlaces[i].w, 0.0);
    float facing = max(dot(normal, toLight) * inversesqrt(squared) * 0.8 + 0.2, 0.0);
    sum += uLightColors[i].rgb * (2.0 * falloff * falloff * facing);
  }
  return sum;
}

// Leaves the darker tones alone and rolls the highlights off toward white; then encodes for display.
vec3 ToneMap(vec3 light) {
  vec3 over = max(light - 0.7, 0.0);
  return sqrt(light - over + over * 0.3 / (over + 0.3));
}

// The linear light that leaves a surface. `foot` rises to 1 where it meets the ground.
vec3 Reflected(vec3 color, vec3 normal, vec3 toEye, float gloss, float foot) {
  vec3 toSun = -uSunAxes[2];
  float facing = dot(normal, toSun);
  float sun = Sunlight(normal) * clamp(facing * 6.0, 0.0, 1.0);
  // Light from the sky above, warmer light off the ground, and less of both at the foot of a shape.
  vec3 ambient = uAmbient.rgb * mix(vec3(0.85, 0.66, 0.48), vec3(1.0), normal.y * 0.5 + 0.5);
  float openness = 1.0 - 0.4 * foot * foot * (1.0 - max(normal.y, 0.0));
  vec3 light = (ambient * (1.0 + 0.14 * facing) + uSunColor.rgb * (sun * (facing * 0.66 + 0.14))) * openness;
#ifdef LIGHTS
  light += PointLights(normal);
#endif

  float highlight = max(dot(normal, normalize(toSun + toEye)), 0.0);
  highlight /= mix(24.0 + 200.0 * gloss, 1.0, highlight);  // Schlick's stand-in for a power
  vec3 shine = uSunColor.rgb * (highlight * highlight * sun * gloss * 1.3);
#ifdef BOX
  shine *= gloss;  // a flat face shines all at once
#else
  float grazing = 1.0 - max(dot(normal, toEye), 0.0);
  shine += uAmbient.rgb * (grazing * grazing * grazing * (0.15 + gloss * 0.7) * (normal.y * 0.5 + 0.5));
#endif
  return color * color * light + shine;
}
)";

}  // namespace butai::render
