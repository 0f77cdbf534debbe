#pragma once

#include <string_view>

namespace butai::render {

// With SHADOW_PASS it draws into the shadow map uCascade.
inline constexpr std::string_view kShapeVertexShader = R"(
layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec3 aNormal;
layout(location = 2) in vec2 aTurnAndEnd;
layout(location = 3) in vec3 aOffset;
layout(location = 4) in vec4 aRotation;
layout(location = 5) in vec3 aSize;
layout(location = 6) in vec4 aColor;
layout(location = 7) in vec4 aSurface;  // pattern, glow, gloss, eyes

#ifdef SHADOW_PASS
uniform int uCascade;
#else
out vec3 vOffset;
out vec3 vNormal;
out vec4 vPlace;  // on the pattern, in metres; then on the face, in eye widths
out vec2 vSide;   // height as a share of the shaded band at the foot; whether eyes show here
flat out vec4 vColor;
flat out vec3 vSurface;
flat out vec2 vFaceSize;
#endif

vec3 Rotate(vec3 v) { return v + 2.0 * cross(aRotation.xyz, cross(aRotation.xyz, v) + aRotation.w * v); }

void main() {
  float turn = aTurnAndEnd.x, end = aTurnAndEnd.y;
  vec3 scale = aSize;
  if (end != 0.0) scale.y = min(min(aSize.x, aSize.z), aSize.y);
  vec3 local = aPosition * scale + vec3(0.0, end * (aSize.y - scale.y) * 0.5, 0.0);
  vec3 offset = aOffset + Rotate(local);

#ifdef SHADOW_PASS
  vec3 lit = offset * uSunAxes;
  vec4 cascade = uCascades[uCascade];
  gl_Position = vec4((lit.xy - cascade.xy) * cascade.z, (lit.z - uShadow.x) * uShadow.y, 1.0);
#else
  gl_Position = ToClip(offset);
  vOffset = offset;
  vNormal = Rotate(normalize(aNormal / scale));
  vColor = aColor;
  vSurface = vec3(floor(aSurface.x * 255.0 + 0.5), aSurface.yz);

  // Patterns start at a corner, so that boxes of whole metres line up with each other and with cell maps.
  vec3 corner = local + aSize * 0.5;
  vec3 facing = abs(aNormal);
  if (turn >= 0.0) {
    vPlace.xy = vec2(turn * max(1.0, floor((aSize.x + aSize.z) * 1.571 + 0.5)), corner.y);
  } else {
    vPlace.xy = facing.y > 0.5 ? corner.xz : facing.x > 0.5 ? corner.zy : corner.xy;
  }
  vFaceSize = facing.y > 0.5 ? aSize.xz : facing.x > 0.5 ? aSize.zy : aSize.xy;

  float eyes = floor(aSurface.w * 255.0 + 0.5);
  float head = min(aSize.x, aSize.y) * 0.5;
  float eyeHeight = eyes > 1.5 ? aSize.y * -0.2 : aSize.y * 0.5 - head * 0.72;
  vPlace.zw = vec2(local.x, local.y - eyeHeight) / (head * (eyes > 1.5 ? 0.7 : 1.0));
  vSide = vec2(corner.y / min(aSize.y, 0.6), eyes > 0.5 ? aNormal.z : -1.0);
#endif
}
)";

inline constexpr std::string_view kDepthOnlyFragmentShader = "void main() {}\n";

// BOX adds bright edges, and FINE_DETAIL a wider shadow filter. EYES and LIGHTS are left out of frames that have
// none, because a driver that draws with the processor pays for both sides of every branch.
inline constexpr std::string_view kShapeFragmentShader = R"(
uniform highp sampler2DArray uPatterns;
uniform highp sampler2DShadow uShadows;

in vec3 vOffset;
in vec3 vNormal;
in vec4 vPlace;
in vec2 vSide;
flat in vec4 vColor;
flat in vec3 vSurface;
flat in vec2 vFaceSize;
out vec4 oColor;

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

vec3 WithEyes(vec3 color) {
  vec2 eye = vec2(abs(vPlace.z) - 0.35, vPlace.w * 0.8);
  float blur = fwidth(vPlace.z) + 1e-4;
  float shown = step(0.01, vSide.y);
  float white = clamp((0.25 - length(eye)) / blur, 0.0, 1.0) * shown;
  float pupil = clamp((0.14 - length(eye + vec2(0.04, 0.02))) / blur, 0.0, 1.0);
  return mix(color, mix(vec3(1.15), vec3(0.08, 0.08, 0.14), pupil), white);
}

// Leaves the darker tones alone and rolls the highlights off toward white; then encodes for display.
vec3 ToneMap(vec3 light) {
  vec3 over = max(light - 0.7, 0.0);
  return sqrt(light - over + over * 0.3 / (over + 0.3));
}

void main() {
  vec3 color = vColor.rgb * texture(uPatterns, vec3(vPlace.xy * 0.25, vSurface.x)).rgb * 1.25;
#ifdef EYES
  color = WithEyes(color);
#endif
  float range = length(vOffset);
  vec3 toEye = vOffset / -range;
  vec3 toSun = -uSunAxes[2];
#ifdef BOX
  vec3 normal = vNormal;
  vec2 margin = min(vPlace.xy, vFaceSize - vPlace.xy);
  float rim = min(0.035, min(vFaceSize.x, vFaceSize.y) * 0.1);
  float pixel = range * uLens.y * 2.0 / uScreen.y;
  color *= 1.0 + 0.14 * clamp((rim - min(margin.x, margin.y)) / max(pixel, rim * 0.5), 0.0, 1.0);
#else
  vec3 normal = normalize(vNormal);
#endif

  float facing = dot(normal, toSun);
  float sun = Sunlight(normal) * clamp(facing * 6.0, 0.0, 1.0);
  // Light from the sky above, warmer light off the ground, and less of both at the foot of a shape.
  vec3 ambient = uAmbient.rgb * mix(vec3(0.85, 0.66, 0.48), vec3(1.0), normal.y * 0.5 + 0.5);
  float foot = 1.0 - clamp(vSide.x, 0.0, 1.0);
  float openness = 1.0 - 0.4 * foot * foot * (1.0 - max(normal.y, 0.0));
  vec3 light = (ambient * (1.0 + 0.14 * facing) + uSunColor.rgb * (sun * (facing * 0.66 + 0.14))) * openness;
#ifdef LIGHTS
  light += PointLights(normal);
#endif

  float gloss = vSurface.z;
  float highlight = max(dot(normal, normalize(toSun + toEye)), 0.0);
  highlight /= mix(24.0 + 200.0 * gloss, 1.0, highlight);  // Schlick's stand-in for a power
  vec3 shine = uSunColor.rgb * (highlight * highlight * sun * gloss * 1.3);
#ifdef BOX
  shine *= gloss;  // a flat face shines all at once
#else
  float grazing = 1.0 - max(dot(normal, toEye), 0.0);
  shine += uAmbient.rgb * (grazing * grazing * grazing * (0.15 + gloss * 0.7) * (normal.y * 0.5 + 0.5));
#endif

  vec3 shown = mix(ToneMap(color * color * light + shine), color, vSurface.y);
  oColor = vec4(mix(uFog.rgb, shown, Visibility(range)), 1.0) * vColor.a;
}
)";

}  // namespace butai::render
