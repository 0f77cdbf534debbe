#include "sprite_list.hpp"

#include <algorithm>

namespace butai::render {

void SpriteList::Add(SpriteKind kind, Sprite sprite, AssetName image) {
  Source source = Source::Nothing;
  if (kind == SpriteKind::Outline || kind == SpriteKind::Letter) source = Source::Glyphs;
  if (kind == SpriteKind::Image) source = Source::Image;
  if (kind == SpriteKind::UnfilteredImage) source = Source::UnfilteredImage;
  if (runs.empty() || runs.back().source != source || runs.back().image != image) runs.push_back({source, image, 0});
  ++runs.back().count;
  sprite.kind = static_cast<float>(kind);
  sprites.push_back(sprite);
}

void SpriteList::AddRect(Vec2 center, Vec2 size, const Color& color, float depth, float radius, float border,
                         const Color& borderColor) {
  const Vec2 half = size * 0.5f;
  Add(SpriteKind::Rect, {.box = {center - half - 0.5f, center + half + 0.5f},
                         .source = {half, radius > 0 ? std::min({radius, half.x, half.y}) : 0, border},
                         .depth = depth,
                         .color = ToRgba(color),
                         .border = ToRgba(border > 0 ? borderColor : color)});
}

}  // namespace butai::render
