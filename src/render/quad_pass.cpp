#include "quad_pass.hpp"

namespace butai::render {

QuadPass::QuadPass(Statistics& statistics, std::span<const Attribute> layout, std::string_view vertex,
                   std::string_view fragment, std::string_view defines)
    : statistics_(statistics), program_(vertex, fragment, defines) {
  constexpr float kCorners[] = {-1, -1, 1, -1, -1, 1, 1, 1};
  constexpr Attribute kCornerLayout[] = {{2}};
  gl::bindVertexArray(vertexArray_);
  gl::bindBuffer(gl::kArrayBuffer, corners_);
  gl::bufferData(gl::kArrayBuffer, sizeof kCorners, kCorners, gl::kStaticDraw);
  SetAttributes(0, kCornerLayout, AttributeRate::PerVertex);
  gl::bindBuffer(gl::kArrayBuffer, instances_);
  SetAttributes(1, layout, AttributeRate::PerInstance);
}

void QuadPass::Draw(const void* instances, std::size_t count, std::size_t stride) {
  if (count == 0) return;
  program_.Use();
  gl::bindVertexArray(vertexArray_);
  gl::bindBuffer(gl::kArrayBuffer, instances_);
  gl::bufferData(gl::kArrayBuffer, static_cast<std::ptrdiff_t>(count * stride), instances, gl::kStreamDraw);
  gl::drawArraysInstanced(gl::kTriangleStrip, 0, 4, static_cast<int>(count));
  ++statistics_.drawCalls;
  statistics_.triangles += 2 * count;
}

}  // namespace butai::render
