#pragma once

#include "butai/draw/draw_list.hpp"
#include "glyph_atlas.hpp"
#include "render/viewpoint.hpp"
#include "sprite_list.hpp"
#include "textures.hpp"

namespace butai::render {

/// Turns all 2D and camera-facing items into sprites: glows, billboards, panels, labels, and the HUD.
class SpriteLayout {
 public:
  SpriteLayout(GlyphAtlas& atlas, Textures& textures) : atlas_(atlas), textures_(textures) {}

  /// `view` has the size of the finished picture.
  void Build(const DrawList& list, const Viewpoint& view);

  /// Those drawn with a depth test, and those drawn over the finished scene.
  SpriteList inScene, overlay;

 private:
  /// Text placed in pixels of the picture.
  struct TextPlacement {
    Vec2 position;
    /// The point of the text that is at `position`, from (0, 0) at its top left to (1, 1).
    Vec2 pivot;
    float size;
    float maxWidth;
    Color color;
    AssetName font;
    Color background = colors::kClear;
    bool outline = true;
    /// Text that changes size all the time is scaled from a few sizes, and not fitted to pixels.
    bool scalable = false;
    float depth = -1;
  };
  struct Particle {
    float distance;
    AssetName kind;
    std::size_t order;
  };

  void AddAll(const DrawList& list, const Viewpoint& view);
  void AddBillboards(std::span<const DrawList::Billboard> billboards, const Viewpoint& view);
  void AddLabel(const DrawList::Label& label, const Viewpoint& view);
  void AddScreen(const DrawList& list, const Viewpoint& view);
  void AddRect(const RectStyle& style, const Viewpoint& view);
  void AddImage(const DrawList::Image& image, const Viewpoint& view);
  void AddText(SpriteList& sprites, std::string_view text, const TextPlacement& placement);

  GlyphAtlas& atlas_;
  Textures& textures_;
  std::vector<Particle> particles_;
};

}  // namespace butai::render
