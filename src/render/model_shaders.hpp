#pragma once

#include <string_view>

namespace butai::render {

// A bone is twelve floats in three texels: the columns of its matrix. Without SKINNED each vertex has one bone.
inline constexpr std::string_view kModelVertexShader = R"(
layout(location = 0) in vec3 aPosition;
layout(location = 1) in vec3 aNormal;
layout(location = 2) in vec2 aUv;
layout(location = 3) in vec4 aVertexColor;
layout(location = 4) in vec4 aBones;
layout(location = 5) in vec4 aWeights;
layout(location = 6) in vec2 aSecondUv;
layout(location = 7) in vec3 aOffset;
layout(location = 8) in vec4 aRotation;
layout(location = 9) in vec3 aScaleGlowAndBone;
layout(location = 10) in vec4 aTint;
layout(location = 11) in vec4 aFlash;

uniform highp sampler2D uBones;
uniform int uCascade;
uniform vec4 uColor;
out vec2 vUv;
out vec4 vColor;
#ifndef DEPTH_ONLY
out vec2 vEmissiveUv;
out vec3 vOffset;
out vec3 vNormal;
flat out vec4 vTint;
flat out vec4 vCover;  // the glow with the flash over it, premultiplied
#endif

vec3 Rotate(vec3 v) { return v + 2.0 * cross(aRotation.xyz, cross(aRotation.xyz, v) + aRotation.w * v); }

mat3x4 Bone(float normalizedIndex) {
  int index = int(aScaleGlowAndBone.z) + int(normalizedIndex * 65535.0 + 0.5);
  ivec2 at = ivec2((index & 511) * 3, index >> 9);
  return mat3x4(texelFetch(uBones, at, 0), texelFetch(uBones, at + ivec2(1, 0), 0), texelFetch(uBones, at + ivec2(2, 0), 0));
}

void main() {
#ifdef SKINNED
  mat3x4 m = Bone(aBones.x) * aWeights.x + Bone(aBones.y) * aWeights.y + Bone(aBones.z) * aWeights.z + Bone(aBones.w) * aWeights.w;
#else
  mat3x4 m = Bone(aBones.x);
#endif
  mat3 axes = mat3(m[0].xyz, vec3(m[0].w, m[1].xy), vec3(m[1].zw, m[2].x));
  vec3 offset = aOffset + Rotate((axes * aPosition + m[2].yzw) * aScaleGlowAndBone.x);
  vUv = aUv;
  vColor = aVertexColor * uColor;
#ifdef SHADOW_PASS
  gl_Position = ToShadowClip(offset, uCascade);
#else
  gl_Position = ToClip(offset);
#endif
#ifndef DEPTH_ONLY
#ifdef SECOND_UV
  vEmissiveUv = aSecondUv;
#else
  vEmissiveUv = aUv;
#endif
  vOffset = offset;
  // The inverse transpose, apart from a scale factor.
  mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
  vec3 normal = cofactors * aNormal * (dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0);
  vNormal = Rotate(normal * inversesqrt(dot(normal, normal) + 1e-30));
  vTint = aTint;
  vCover = mix(vec4(aTint.rgb, 1.0) * aScaleGlowAndBone.y, vec4(aFlash.rgb, 1.0), aFlash.a);
#endif
}
)";

// MASK discards fragments whose alpha is below the cutoff, and BLEND those that reach it, leaving the rest translucent.
// BLEND also keeps to one side of uPeelDepth.
inline constexpr std::string_view kModelFragmentShader = R"(
uniform sampler2D uImage, uEmissiveImage, uPeelDepth;
uniform vec4 uEmissive;
uniform vec4 uMaterial;  // gloss; cutoff; 1 if unlit; 1 for the nearest layer alone, or -1 for the others
in vec2 vUv;
in vec4 vColor;
#ifndef DEPTH_ONLY
in vec2 vEmissiveUv;
in vec3 vNormal;
flat in vec4 vTint;
flat in vec4 vCover;
out vec4 oColor;
#endif

void main() {
  vec4 color = vColor;
#ifdef IMAGE
  color *= texture(uImage, vUv);
#endif
#ifndef DEPTH_ONLY
  vec3 emissive = uEmissive.rgb * vTint.rgb;
#ifdef EMISSIVE_IMAGE
  emissive *= texture(uEmissiveImage, vEmissiveUv).rgb;
#endif
#endif
#ifdef MASK
  if (color.a < uMaterial.y) discard;
#endif
#ifdef BLEND
  float side = gl_FragCoord.z <= texelFetch(uPeelDepth, ivec2(gl_FragCoord.xy), 0).r ? 1.0 : -1.0;
  if (color.a >= uMaterial.y || side != uMaterial.w) discard;
#endif
#ifndef DEPTH_ONLY
  color.rgb *= vTint.rgb;
  vec3 normal = vNormal * inversesqrt(dot(vNormal, vNormal) + 1e-12) * (gl_FrontFacing ? 1.0 : -1.0);
  float range = length(vOffset);
  vec3 lit = ToneMap(Shade(color.rgb, normal, vOffset / -range, uMaterial.x, 0.0) + emissive * emissive);
  vec3 shown = mix(lit, color.rgb, uMaterial.z) * (1.0 - vCover.a) + vCover.rgb;
  oColor = vec4(mix(uFog.rgb, shown, FogFactor(range)), 1.0) * vTint.a;
#ifdef BLEND
  oColor *= color.a;
#endif
#endif
}
)";

}  // namespace butai::render
