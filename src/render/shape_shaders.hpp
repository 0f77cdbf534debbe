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
out vec2 vUv;
uniform vec4 uImageRepeats;  // in a metre, across and up; or 0 for once over each face
#endif

vec3 Rotate(vec3 v) { return v + 2.0 * cross(aRotation.xyz, cross(aRotation.xyz, v) + aRotation.w * v); }

void main() {
  float turn = aTurnAndEnd.x, end = aTurnAndEnd.y;
  vec3 scale = aSize;
  if (end != 0.0) scale.y = min(min(aSize.x, aSize.z), aSize.y);
  vec3 local = aPosition * scale + vec3(0.0, end * (aSize.y - scale.y) * 0.5, 0.0);
  vec3 offset = aOffset + Rotate(local);

#ifdef SHADOW_PASS
  gl_Position = ToShadowClip(offset, uCascade);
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
#ifdef IMAGE
  // Upright, and not mirrored on any side.
  vec2 repeats = uImageRepeats.x > 0.0 ? uImageRepeats.xy : 1.0 / vFaceSize;
  if (turn >= 0.0) {
    vUv = vec2(turn * max(1.0, floor((aSize.x + aSize.z) * 1.571 * uImageRepeats.x + 0.5)),
               corner.y * (uImageRepeats.x > 0.0 ? uImageRepeats.y : 1.0 / aSize.y));
  } else {
    bool reversed = facing.y > 0.5 ? aNormal.y > 0.0 : aNormal.x > 0.5 || aNormal.z < -0.5;
    vUv = vec2(reversed ? vFaceSize.x - vPlace.x : vPlace.x, vPlace.y) * repeats;
  }
  vUv.y = 1.0 - vUv.y;
#endif

  float eyes = floor(aSurface.w * 255.0 + 0.5);
  float head = min(aSize.x, aSize.y) * 0.5;
  float eyeHeight = eyes > 1.5 ? aSize.y * -0.2 : aSize.y * 0.5 - head * 0.72;
  vPlace.zw = vec2(local.x, local.y - eyeHeight) / (head * (eyes > 1.5 ? 0.7 : 1.0));
  vSide = vec2(corner.y / min(aSize.y, 0.6), eyes > 0.5 ? aNormal.z : -1.0);
#endif
}
)";

inline constexpr std::string_view kDepthOnlyFragmentShader = "void main() {}\n";

// Follows kLightingSource. BOX adds bright edges. EYES is left out of frames that have none, because a driver that
// draws with the processor pays for both sides of every branch.
inline constexpr std::string_view kShapeFragmentShader = R"(
uniform highp sampler2DArray uPatterns;
uniform sampler2D uImage;

in vec3 vNormal;
in vec4 vPlace;
in vec2 vSide;
flat in vec4 vColor;
flat in vec3 vSurface;
flat in vec2 vFaceSize;
in vec2 vUv;
out vec4 oColor;

vec3 WithEyes(vec3 color) {
  vec2 eye = vec2(abs(vPlace.z) - 0.35, vPlace.w * 0.8);
  float blur = fwidth(vPlace.z) + 1e-4;
  float shown = step(0.01, vSide.y);
  float white = clamp((0.25 - length(eye)) / blur, 0.0, 1.0) * shown;
  float pupil = clamp((0.14 - length(eye + vec2(0.04, 0.02))) / blur, 0.0, 1.0);
  return mix(color, mix(vec3(1.15), vec3(0.08, 0.08, 0.14), pupil), white);
}

void main() {
#ifdef IMAGE
  vec4 texel = texture(uImage, vUv);
#ifdef MASK
  if (texel.a < 0.5) discard;
#endif
  vec3 color = vColor.rgb * texel.rgb / texel.a;
#else
  vec3 color = vColor.rgb * texture(uPatterns, vec3(vPlace.xy * 0.25, vSurface.x)).rgb * 1.25;
#endif
#ifdef EYES
  color = WithEyes(color);
#endif
  float range = length(vOffset);
#ifdef BOX
  vec3 normal = vNormal;
  vec2 margin = min(vPlace.xy, vFaceSize - vPlace.xy);
  float rim = min(0.035, min(vFaceSize.x, vFaceSize.y) * 0.1);
  float pixel = range * uLens.y * 2.0 / uScreen.y;
  color *= 1.0 + 0.14 * clamp((rim - min(margin.x, margin.y)) / max(pixel, rim * 0.5), 0.0, 1.0);
#else
  vec3 normal = normalize(vNormal);
#endif

  float foot = 1.0 - clamp(vSide.x, 0.0, 1.0);
  vec3 shown = mix(ToneMap(Reflected(color, normal, vOffset / -range, vSurface.z, foot)), color, vSurface.y);
  oColor = vec4(mix(uFog.rgb, shown, Visibility(range)), 1.0) * vColor.a;
}
)";

}  // namespace butai::render
