#pragma once

#include <vector>

#include "butai/draw/asset_name.hpp"
#include "butai/math/vector.hpp"
#include "render/rgba.hpp"

namespace butai::render {

enum class SpriteKind { Rect, Glow, Disc, Outline, Letter, Image, UnfilteredImage };

/// A quad in screen space, as the vertex shader reads it.
struct Sprite {
  /// Corners as (left, top, right, bottom), in pixels of the picture, and as UVs of the atlas or image.
  /// In place of a source, a rectangle has half its size, the radius of its corners and the width of its border.
  Vec4 box{}, source{};
  float depth = -1;
  float kind = 0;
  /// Clockwise about its centre.
  float angle = 0;
  /// 1 to cover what is behind it, and 0 to add to that.
  float opacity = 1;
  Rgba color{}, border{};
};

/// Sprites in the order of drawing, as runs that each take one draw call.
struct SpriteList {
  /// Each has a program of its own, because a software renderer pays for every branch.
  enum class Source { Nothing, Glyphs, Image, UnfilteredImage };
  struct Run {
    Source source;
    AssetName image;
    std::size_t count;
  };

  void Clear() {
    sprites.clear();
    runs.clear();
  }
  void Add(SpriteKind kind, Sprite sprite, AssetName image = {});
  /// Its edges are smoothed over one pixel.
  void AddRect(Vec2 center, Vec2 size, const Color& color, float depth = -1, float radius = 0, float border = 0,
               const Color& borderColor = {});

  std::vector<Sprite> sprites;
  std::vector<Run> runs;
};

}  // namespace butai::render
