#pragma once

#include "gl_objects.hpp"

namespace butai::render {

/// One step of depth peeling: the depth of the nearest translucent layer at each pixel, which shaders read as
/// uPeelDepth. It takes no memory until it is used.
class PeelDepth {
 public:
  /// Clears it, and sends depth to it.
  void Begin(const RenderTarget& scene);
  /// Goes back to drawing translucent things in the scene.
  void End(const RenderTarget& scene) const;

 private:
  GlTexture depth_;
  GlFramebuffer framebuffer_;
  int width_ = 0, height_ = 0;
};

}  // namespace butai::render
