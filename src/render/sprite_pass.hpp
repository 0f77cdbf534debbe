#pragma once

#include "quad_pass.hpp"
#include "sprite_layout.hpp"

namespace butai::render {

/// Draws all 2D and camera-facing items.
class SpritePass {
 public:
  SpritePass(Statistics& statistics, Textures& textures);

  /// `view` has the size of the finished picture.
  void Build(const DrawList& list, const Viewpoint& view);
  /// Those with a depth test.
  void DrawInScene() { Draw(layout_.inScene); }
  /// Those over the finished scene.
  void DrawOverlay() { Draw(layout_.overlay); }

 private:
  void Draw(const SpriteList& list);

  Textures& textures_;
  GlyphAtlas atlas_;
  SpriteLayout layout_;
  QuadPass plain_, glyphs_, images_;
};

}  // namespace butai::render
