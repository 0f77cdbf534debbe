#pragma once

#include <string_view>

namespace butai::render {

// With SHADOW_PASS it draws into the shadow map uCascade.
inline constexpr std::string_view kShapeVertexShader = R"(
layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec3 aNormal;
layout(location = 2) in vec2 aLongitudeAndEnd;
layout(location = 3) in vec3 aOffset;
layout(location = 4) in vec4 aRotation;
layout(location = 5) in vec3 aSize;
layout(location = 6) in vec4 aColor;
layout(location = 7) in vec4 aMaterial;  // pattern, glow, gloss, eyes
layout(location = 8) in vec4 aFlash;

#ifdef SHADOW_PASS
uniform int uCascade;
#else
out vec3 vOffset;
out vec3 vNormal;
out vec4 vCoords;  // on the pattern, in metres; then on the face, in eye widths
out vec2 vSide;   // height as a fraction of the dark band at the bottom; whether eyes show here
flat out vec4 vColor, vFlash;
flat out vec3 vMaterial;
flat out vec2 vFaceSize;
out vec2 vUv;
uniform vec4 uImageRepeats;  // in a metre, across and up; or 0 for once over each face

const float kHalfPi = 1.571;  // times the sum of two diameters: about the circumference
const float kDarkBandHeight = 0.6;
// Eyes are below the top by this much of the head's radius. A cone's are smaller, and below its centre.
const float kEyeDrop = 0.72, kConeEyeHeight = -0.2, kConeEyeScale = 0.7;
#endif

vec3 Rotate(vec3 v) { return v + 2.0 * cross(aRotation.xyz, cross(aRotation.xyz, v) + aRotation.w * v); }

void main() {
  float longitude = aLongitudeAndEnd.x, end = aLongitudeAndEnd.y;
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
  vFlash = aFlash;
  vMaterial = vec3(floor(aMaterial.x * 255.0 + 0.5), aMaterial.yz);

  // Patterns start at a corner, so that boxes of whole metres line up with each other and with cell maps.
  vec3 corner = local + aSize * 0.5;
  vec3 facing = abs(aNormal);
  if (longitude >= 0.0) {
    vCoords.xy = vec2(longitude * max(1.0, floor((aSize.x + aSize.z) * kHalfPi + 0.5)), corner.y);
  } else {
    vCoords.xy = facing.y > 0.5 ? corner.xz : facing.x > 0.5 ? corner.zy : corner.xy;
  }
  vFaceSize = facing.y > 0.5 ? aSize.xz : facing.x > 0.5 ? aSize.zy : aSize.xy;
#ifdef IMAGE
  // Upright, and not mirrored on any side.
  vec2 repeats = uImageRepeats.x > 0.0 ? uImageRepeats.xy : 1.0 / vFaceSize;
  if (longitude >= 0.0) {
    vUv = vec2(longitude * max(1.0, floor((aSize.x + aSize.z) * kHalfPi * uImageRepeats.x + 0.5)),
               corner.y * (uImageRepeats.x > 0.0 ? uImageRepeats.y : 1.0 / aSize.y));
  } else {
    bool reversed = facing.y > 0.5 ? aNormal.y > 0.0 : aNormal.x > 0.5 || aNormal.z < -0.5;
    vUv = vec2(reversed ? vFaceSize.x - vCoords.x : vCoords.x, vCoords.y) * repeats;
  }
  vUv.y = 1.0 - vUv.y;
#endif

  float eyes = floor(aMaterial.w * 255.0 + 0.5);
  float head = min(aSize.x, aSize.y) * 0.5;
  float eyeHeight = eyes > 1.5 ? aSize.y * kConeEyeHeight : aSize.y * 0.5 - head * kEyeDrop;
  vCoords.zw = vec2(local.x, local.y - eyeHeight) / (head * (eyes > 1.5 ? kConeEyeScale : 1.0));
  vSide = vec2(corner.y / min(aSize.y, kDarkBandHeight), eyes > 0.5 ? aNormal.z : -1.0);
#endif
}
)";

inline constexpr std::string_view kDepthOnlyFragmentShader = "void main() {}\n";

// Follows kLightingSource. BOX adds bright edges. EYES is left out of frames that have none, because a software
// renderer pays for both sides of every branch.
inline constexpr std::string_view kShapeFragmentShader = R"(
uniform highp sampler2DArray uPatterns;
uniform sampler2D uImage;

in vec3 vNormal;
in vec4 vCoords;
in vec2 vSide;
flat in vec4 vColor, vFlash;
flat in vec3 vMaterial;
flat in vec2 vFaceSize;
in vec2 vUv;
out vec4 oColor;

const float kEyeSpacing = 0.35, kEyeAspect = 0.8, kEyeRadius = 0.25, kPupilRadius = 0.14;
const vec2 kPupilOffset = vec2(0.04, 0.02);
const vec3 kEyeWhite = vec3(1.15), kPupilColor = vec3(0.08, 0.08, 0.14);
// The inverses of kPeriod and kNeutralTexel in patterns.cpp.
const float kPatternsPerMetre = 0.25, kPatternScale = 1.25;
// A box's bright edge is so many metres wide, and at most this fraction of its face.
const float kEdgeWidth = 0.035, kMaxEdgeFraction = 0.1, kEdgeBrightness = 0.14;

vec3 WithEyes(vec3 color) {
  vec2 eye = vec2(abs(vCoords.z) - kEyeSpacing, vCoords.w * kEyeAspect);
  float blur = fwidth(vCoords.z) + 1e-4;
  float shown = step(0.01, vSide.y);
  float white = clamp((kEyeRadius - length(eye)) / blur, 0.0, 1.0) * shown;
  float pupil = clamp((kPupilRadius - length(eye + kPupilOffset)) / blur, 0.0, 1.0);
  return mix(color, mix(kEyeWhite, kPupilColor, pupil), white);
}

void main() {
#ifdef IMAGE
  vec4 texel = texture(uImage, vUv);
#ifdef MASK
  if (texel.a < 0.5) discard;
#endif
  vec3 color = vColor.rgb * texel.rgb / texel.a;
#else
  vec3 color = vColor.rgb * texture(uPatterns, vec3(vCoords.xy * kPatternsPerMetre, vMaterial.x)).rgb * kPatternScale;
#endif
#ifdef EYES
  color = WithEyes(color);
#endif
  float range = length(vOffset);
#ifdef BOX
  vec3 normal = vNormal;
  vec2 margin = min(vCoords.xy, vFaceSize - vCoords.xy);
  float edgeWidth = min(kEdgeWidth, min(vFaceSize.x, vFaceSize.y) * kMaxEdgeFraction);
  float pixel = range * uLens.y * 2.0 / uScreen.y;
  color *= 1.0 + kEdgeBrightness * clamp((edgeWidth - min(margin.x, margin.y)) / max(pixel, edgeWidth * 0.5), 0.0, 1.0);
#else
  vec3 normal = normalize(vNormal);
#endif

  float nearGround = 1.0 - clamp(vSide.x, 0.0, 1.0);
  vec3 shown = mix(ToneMap(Shade(color, normal, vOffset / -range, vMaterial.z, nearGround)), color, vMaterial.y);
  shown = mix(shown, vFlash.rgb, vFlash.a);
  oColor = vec4(mix(uFog.rgb, shown, FogFactor(range)), 1.0) * vColor.a;
}
)";

}  // namespace butai::render
