#include "triangle_pass.hpp"

namespace butai::render {
namespace {

constexpr Attribute kTriangleLayout[] = {
    {3}, {3}, {3}, {4, gl::kUnsignedByte}, {4, gl::kUnsignedByte}, {4, gl::kUnsignedByte}};

// The quad's last two corners are the same point.
constexpr std::string_view kTriangleVertexShader = R"(
layout(location = 0) in vec2 aCorner;
layout(location = 1) in vec3 aFirst;
layout(location = 2) in vec3 aSecond;
layout(location = 3) in vec3 aThird;
layout(location = 4) in vec4 aFirstColor;
layout(location = 5) in vec4 aSecondColor;
layout(location = 6) in vec4 aThirdColor;
out vec4 vColor;

void main() {
  vec3 offset = aCorner.y > 0.0 ? aThird : aCorner.x > 0.0 ? aSecond : aFirst;
  vec4 color = aCorner.y > 0.0 ? aThirdColor : aCorner.x > 0.0 ? aSecondColor : aFirstColor;
  const float kTowardEye = 0.998;  // against z-fighting with a surface that it lies on
  gl_Position = ToClip(offset * kTowardEye);
  vColor = vec4(color.rgb, 1.0) * (color.a * FogFactor(length(offset)));
}
)";

constexpr std::string_view kTriangleFragmentShader = R"(
in vec4 vColor;
out vec4 oColor;

void main() { oColor = vColor; }
)";

}  // namespace

TrianglePass::TrianglePass(Statistics& statistics)
    : quads_(statistics, kTriangleLayout, kTriangleVertexShader, kTriangleFragmentShader) {}

void TrianglePass::Draw(std::span<const DrawList::Triangle> triangles, const Viewpoint& view) {
  instances_.clear();
  for (const auto& [corners, colors] : triangles) {
    if (!view.Sees(corners[0] - view.eye, Distance(corners[0], corners[1]) + Distance(corners[0], corners[2])))
      continue;
    instances_.push_back({{corners[0] - view.eye, corners[1] - view.eye, corners[2] - view.eye},
                          {ToRgba(colors[0]), ToRgba(colors[1]), ToRgba(colors[2])}});
  }
  quads_.Draw(instances_);
}

}  // namespace butai::render
