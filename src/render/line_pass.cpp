#include "line_pass.hpp"

namespace butai::render {
namespace {

// Lines are clipped this many times as far away as the near plane.
constexpr float kNearClipMargin = 1.1f;

constexpr Attribute kLineLayout[] = {{3}, {3}, {4, gl::kUnsignedByte}, {1}};

constexpr std::string_view kLineVertexShader = R"(
layout(location = 0) in vec2 aCorner;
layout(location = 1) in vec3 aFrom;
layout(location = 2) in vec3 aTo;
layout(location = 3) in vec4 aColor;
layout(location = 4) in float aWidth;
out vec2 vAcross;  // pixels from the middle times w, and w, which undoes the perspective
out vec3 vOffset;
flat out vec4 vColor;
flat out float vHalfWidth;

void main() {
  const float kTowardEye = 0.99;  // against z-fighting with a surface that it lies on
  vec4 from = ToClip(aFrom * kTowardEye), to = ToClip(aTo * kTowardEye);
  vec2 along = normalize((to.xy / to.w - from.xy / from.w) * uScreen.xy + vec2(1e-6, 0.0));
  vHalfWidth = max(aWidth * uScreen.z, 1.0) * 0.5 + 0.5;
  gl_Position = aCorner.x < 0.0 ? from : to;
  gl_Position.xy += vec2(-along.y, along.x) * (aCorner.y * vHalfWidth * 2.0 * gl_Position.w) / uScreen.xy;
  vAcross = vec2(aCorner.y * vHalfWidth, 1.0) * gl_Position.w;
  vOffset = aCorner.x < 0.0 ? aFrom : aTo;
  vColor = aColor;
}
)";

constexpr std::string_view kLineFragmentShader = R"(
in vec2 vAcross;
in vec3 vOffset;
flat in vec4 vColor;
flat in float vHalfWidth;
out vec4 oColor;

void main() {
  float coverage = clamp(vHalfWidth - abs(vAcross.x / vAcross.y), 0.0, 1.0);
  oColor = vec4(vColor.rgb, 1.0) * (vColor.a * coverage * FogFactor(length(vOffset)));
}
)";

}  // namespace

LinePass::LinePass(Statistics& statistics) : quads_(statistics, kLineLayout, kLineVertexShader, kLineFragmentShader) {}

void LinePass::Draw(std::span<const DrawList::Line> lines, const Viewpoint& view) {
  instances_.clear();
  const float nearest = view.nearPlane * kNearClipMargin;
  for (const DrawList::Line& line : lines) {
    Vec3 from = line.from - view.eye, to = line.to - view.eye;
    if (from == to || !view.Sees((from + to) * 0.5f, Distance(from, to) / 2)) continue;
    // An end behind the eye can't be projected, so the line is clipped.
    const float fromDepth = view.Depth(from), toDepth = view.Depth(to);
    if (fromDepth < nearest && toDepth < nearest) continue;
    if (fromDepth < nearest || toDepth < nearest) {
      (fromDepth < nearest ? from : to) = Lerp(from, to, (nearest - fromDepth) / (toDepth - fromDepth));
    }
    instances_.push_back({from, to, ToRgba(line.color), line.width});
  }
  quads_.Draw(instances_);
}

}  // namespace butai::render
