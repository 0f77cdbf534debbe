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

void main() {
  vec3 ray = normalize(vRay);
  // A stage often floats in the air, so the sky goes on below the horizon, though paler.
  float height = abs(ray.y) * (ray.y > 0.0 ? 3.5 : 1.2);
  vec3 color = mix(uFog.rgb, uSky.rgb, height / (height + 0.7));
#ifdef CLOUDS
  float cloud = texture(uPatterns, vec3(ray.xz / (abs(ray.y) + 0.12) * 0.22, CLOUDS)).r;
  color = mix(color, uFog.rgb * 0.75 + uSunColor.rgb * 0.1 + dot(uFog.rgb, vec3(0.07)),
              cloud * smoothstep(0.01, 0.2, abs(ray.y)) * 0.85);
#endif
  float away = 1.0 + dot(ray, uSunAxes[2]);
  color += uSunColor.rgb * (0.002 / (away + 0.01) + clamp((0.0006 - away) * 5000.0, 0.0, 1.0));
  oColor = vec4(color, 1.0);
}
)";

}  // namespace

SkyPass::SkyPass(const Quality& quality, Statistics& statistics)
    : quad_(statistics, {}, kSkyVertexShader, kSkyFragmentShader,
            quality.fineDetail ? "#define CLOUDS " + std::to_string(kCloudPattern) + ".0\n" : "") {}

}  // namespace butai::render
