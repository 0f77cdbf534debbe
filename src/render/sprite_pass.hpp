#pragma once

#include "butai/draw/draw_list.hpp"
#include "render/glyph_atlas.hpp"
#include "render/quad_pass.hpp"
#include "render/rgba.hpp"
#include "render/viewpoint.hpp"

namespace butai::render {

/// Draws all that is flat to the screen: glows, panels, labels and text.
class SpritePass {
 public:
  explicit SpritePass(Statistics& statistics);

  /// `view` has the size of the finished picture.
  void Build(const DrawList& list, const Viewpoint& view);
  /// What walls hide.
  void DrawInScene();
  /// What goes over the finished scene.
  void DrawOverlay();

 private:
  enum class Kind { Plate, Glow, Outline, Letter };
  struct Sprite {
    /// Corners as (left, top, right, bottom), as shares of the picture and of the atlas.
    /// A plate has half its size and the radius of its corners, in pixels, in place of a source.
    Vec4 box, source;
    float depth, kind;
    Rgba color;
  };
  /// Text placed in pixels of the picture.
  struct TextPlacement {
    Vec2 position;
    /// The point of the text that is at `position`, from (0, 0) at its top left to (1, 1).
    Vec2 pivot;
    float size;
    Color color;
    Color background = colors::kClear;
    /// Text that changes size all the time is scaled from a few sizes, and not fitted to pixels.
    bool scalable = false;
    float depth = -1;
  };

  void AddAll(const DrawList& list, const Viewpoint& view);
  void AddLabel(const DrawList::Label& label, const Viewpoint& view);
  void AddText(std::vector<Sprite>& sprites, std::string_view text, const TextPlacement& placement);
  [[nodiscard]] Sprite MakeSprite(Kind kind, Vec4 box, Vec4 source, float depth, const Color& color) const;
  [[nodiscard]] Sprite MakePlate(Vec2 center, Vec2 size, float radius, float depth, const Color& color) const;

  QuadPass quads_;
  GlyphAtlas atlas_;
  Vec2 pictureSize_{};
  std::vector<Sprite> inScene_, overlay_;
};

}  // namespace butai::render
