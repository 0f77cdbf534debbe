#include "peel_depth.hpp"

namespace butai::render {
namespace {

// The depth bias, with which the nearest layer passes the test against its own depth. A driver may
// place a vertex only to a sixteenth of a pixel.
constexpr float kPeelSlopeBias = 0.0625f;
constexpr float kPeelConstantBias = 8;

}  // namespace

void PeelDepth::Begin(const RenderTarget& scene) {
  gl::bindFramebuffer(gl::kFramebuffer, framebuffer_);
  if (width_ != scene.Width() || height_ != scene.Height()) {
    width_ = scene.Width();
    height_ = scene.Height();
    BindTexture(TextureUnit::PeelDepth, gl::kTexture2D, depth_);
    MakeDepthOnlyTarget(depth_, width_, height_);
    gl::texParameteri(gl::kTexture2D, gl::kTextureMinFilter, gl::kNearest);
    gl::texParameteri(gl::kTexture2D, gl::kTextureMagFilter, gl::kNearest);
  }
  gl::depthMask(true);
  gl::clear(gl::kDepthBufferBit);
  gl::enable(gl::kPolygonOffsetFill);
  gl::polygonOffset(kPeelSlopeBias, kPeelConstantBias);
}

void PeelDepth::End(const RenderTarget& scene) const {
  gl::disable(gl::kPolygonOffsetFill);
  gl::depthMask(false);
  scene.Bind();
  BindTexture(TextureUnit::PeelDepth, gl::kTexture2D, depth_);
}

}  // namespace butai::render
