#include "sky_pass.hpp"

#include <string>

#include "patterns.hpp"

namespace butai::render {
namespace {

constexpr std::string_view kSkyVertexShader = R"(
layout(location = 0) in vec2 aCorner;
out vec3 vRay;

void main() {
  vRay = uViewAxes * vec3(aCorner * uLens.xy, 1.0);
  gl_Position = vec4(aCorner, 1.0, 1.0);
}
)";

constexpr std::string_view kSkyFragmentShader = R"(
uniform highp sampler2DArray uPatterns;
in vec3 vRay;
out vec4 oColor;

// How quickly the fog's colour turns into the sky's, above the horizon and below it.
const float kGradientAbove = 3.5, kGradientBelow = 1.2, kGradientMiddle = 0.7;
const float kCloudCurvature = 0.12, kCloudScale = 0.22, kCloudOpacity = 0.85;
const vec2 kCloudFade = vec2(0.01, 0.2);  // the heights between which clouds fade in
const vec3 kCloudMix = vec3(0.75, 0.1, 0.07);  // of the fog's colour, the sun's, and the fog's brightness
// Sizes are 1 minus the cosine of the angle from the sun.
const float kHaloStrength = 0.002, kHaloSize = 0.01, kSunSize = 0.0006, kSunSharpness = 5000.0;

void main() {
  vec3 ray = normalize(vRay);
  // A stage often floats in the air, so the sky goes on below the horizon, though paler.
  float height = abs(ray.y) * (ray.y > 0.0 ? kGradientAbove : kGradientBelow);
  vec3 color = mix(uFog.rgb, uSky.rgb, height / (height + kGradientMiddle));
#ifdef CLOUDS
  float cloud = texture(uPatterns, vec3(ray.xz / (abs(ray.y) + kCloudCurvature) * kCloudScale, CLOUDS)).r;
  color = mix(color, uFog.rgb * kCloudMix.x + uSunColor.rgb * kCloudMix.y + dot(uFog.rgb, vec3(kCloudMix.z)),
              cloud * smoothstep(kCloudFade.x, kCloudFade.y, abs(ray.y)) * kCloudOpacity);
#endif
  float away = 1.0 + dot(ray, uSunAxes[2]);
  color += uSunColor.rgb * (kHaloStrength / (away + kHaloSize) + clamp((kSunSize - away) * kSunSharpness, 0.0, 1.0));
  oColor = vec4(color, 1.0);
}
)";

}  // namespace

SkyPass::SkyPass(const Quality& quality, Statistics& statistics)
    : quad_(statistics, {}, kSkyVertexShader, kSkyFragmentShader,
            quality.fineDetail ? "#define CLOUDS " + std::to_string(kCloudPattern) + ".0\n" : "") {}

}  // namespace butai::render
