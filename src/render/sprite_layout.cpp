#include "sprite_layout.hpp"

#include "depth_sort.hpp"
#include "text_layout.hpp"

namespace butai::render {
namespace {

constexpr float kLineHeight = 1.3f;
constexpr float kBaseline = 1.0f;
constexpr float kMinTextSize = 5;       // pixels
constexpr float kMaxTextWidth = 0.94f;  // of the picture
constexpr int kLargestScalableGlyph = 128;
// A label fades in over this many pixels of size above the smallest.
constexpr float kLabelFadePixels = 3;
// These three are in units of the text's size.
constexpr float kLabelDepthBias = 4;
constexpr Vec2 kTextBackgroundPadding{1.2f, 0.5f};
constexpr float kTextBackgroundRadius = 0.45f;

constexpr Vec3 kLuminanceWeights{0.3f, 0.6f, 0.1f};
constexpr float kMaxDarkLuminance = 0.25f;
constexpr Color kDarkOutline{0.06f, 0.07f, 0.12f};
constexpr float kOutlineAlpha = 0.8f;

Vec2 PivotOf(Anchor anchor) { return Vec2(static_cast<int>(anchor) % 3, static_cast<int>(anchor) / 3) * 0.5f; }

Vec2 Rounded(Vec2 pixel) { return {std::round(pixel.x), std::round(pixel.y)}; }

// On whole pixels, so that edges are sharp and neighbours meet. `size` is in pixels of a window 720 high.
template <class Style>
Vec4 ScreenBox(const Style& style, Vec2 size, const Viewpoint& view) {
  const Vec2 corner = view.size * PivotOf(style.anchor) +
                      (style.offset - size * PivotOf(style.pivot.value_or(style.anchor))) * view.UiScale();
  const Vec2 from = Rounded(corner), to = Rounded(corner + size * view.UiScale());
  return {from, std::max(to.x, from.x + 1), std::max(to.y, from.y + 1)};
}

// A dark outline for light text and a light one for dark text, so that text can be read on any background.
Color OutlineColor(const Color& text) {
  const bool dark = Dot(kLuminanceWeights, {text.r, text.g, text.b}) < kMaxDarkLuminance;
  return (dark ? colors::kWhite : kDarkOutline).WithAlpha(text.a * kOutlineAlpha);
}

bool InFront(const Viewpoint& view, Vec3 offset, float radius) {
  return view.Sees(offset, radius) && view.Depth(offset) > view.nearPlane;
}

// A sprite for a sphere, at the depth of its near side, so that the floor beneath doesn't cut it off.
Sprite SphereSprite(const Viewpoint& view, Vec3 offset, Vec2 size, const Color& color) {
  const Vec2 center = view.ToPixel(offset), half = size * (view.PixelsPerMetre(view.Depth(offset)) / 2);
  return {.box = {center - half, center + half},
          .depth = view.DeviceDepth(std::max(view.Depth(offset) - std::min(size.x, size.y) / 2, view.nearPlane)),
          .color = ToRgba(color)};
}

}  // namespace

void SpriteLayout::Build(const DrawList& list, const Viewpoint& view) {
  AddAll(list, view);
  if (!atlas_.IsFull()) return;
  atlas_.Reset();
  AddAll(list, view);
  while (atlas_.IsFull() && atlas_.MakeRoom()) AddAll(list, view);
}

void SpriteLayout::AddAll(const DrawList& list, const Viewpoint& view) {
  inScene.Clear();
  overlay.Clear();
  AddBillboards(list.Billboards(), view);
  for (const DrawList::Glow& glow : list.Glows()) {
    const Vec3 offset = glow.position - view.eye;
    if (!(glow.size > 0) || !InFront(view, offset, glow.size / 2)) continue;
    inScene.Add(SpriteKind::Glow, SphereSprite(view, offset, Vec2(glow.size), glow.color));
  }
  for (const DrawList::Panel& panel : list.Panels()) {
    const Vec3 offset = panel.position - view.eye;
    if (!(panel.size.x > 0 && panel.size.y > 0)) continue;
    if (!InFront(view, offset, Length(panel.size) + Length(panel.offset))) continue;
    const float scale = view.PixelsPerMetre(view.Depth(offset));
    inScene.AddRect(view.ToPixel(offset) + panel.offset * Vec2{scale, -scale}, panel.size * scale, panel.color,
                    view.DeviceDepth(view.Depth(offset)));
  }
  for (const DrawList::Label& label : list.Labels()) AddLabel(label, view);
  AddScreen(list, view);
}

void SpriteLayout::AddBillboards(std::span<const DrawList::Billboard> billboards, const Viewpoint& view) {
  particles_.clear();
  for (std::size_t index = 0; index < billboards.size(); ++index) {
    const auto& [position, size, style] = billboards[index];
    if (!(size.x > 0 && size.y > 0) || !InFront(view, position - view.eye, Length(size) / 2)) continue;
    particles_.push_back({view.Depth(position - view.eye), style.image, index});
  }
  SortIntoRuns(particles_);
  for (const Particle& particle : particles_) {
    const auto& [position, size, style] = billboards[particle.order];
    Sprite sprite = SphereSprite(view, position - view.eye, size, style.color);
    sprite.source = {style.part.from, style.part.to};
    sprite.angle = style.turn;
    sprite.opacity = style.additive ? 0 : 1;
    const SpriteKind plain = style.additive ? SpriteKind::Glow : SpriteKind::Disc;
    inScene.Add(style.image.IsEmpty() ? plain : SpriteKind::Image, sprite, style.image);
  }
}

void SpriteLayout::AddLabel(const DrawList::Label& label, const Viewpoint& view) {
  const Vec3 offset = label.position - view.eye;
  const LabelStyle& style = label.style;
  const float scale = view.PixelsPerMetre(view.Depth(offset));
  const float size = style.worldSize > 0 ? style.worldSize * scale : style.size * view.UiScale();
  if (!InFront(view, offset, size / scale * static_cast<float>(label.text.size()))) return;
  TextPlacement placement{view.ToPixel(offset),        {0.5f, 0.5f}, size,
                          view.size.x * kMaxTextWidth, style.color,  style.font};
  if (style.worldSize > 0) {
    placement.color.a *= std::min((size - kMinTextSize) / kLabelFadePixels, 1.0f);
    placement.scalable = true;
    placement.maxWidth = 1e9f;
    // Brought forward, so that a label that lies on the floor isn't half hidden by it.
    placement.depth =
        view.DeviceDepth(std::max(view.Depth(offset) - kLabelDepthBias * style.worldSize, view.nearPlane));
  }
  AddText(style.worldSize > 0 ? inScene : overlay, label.text, placement);
}

void SpriteLayout::AddScreen(const DrawList& list, const Viewpoint& view) {
  auto texts = list.Texts();
  auto rects = list.Rects();
  auto images = list.Images();
  auto fades = list.Fades();
  const std::size_t count = texts.size() + rects.size() + images.size() + fades.size();
  for (std::size_t order = 0; order < count; ++order) {
    const auto take = [order](auto& items) {
      const auto* item = !items.empty() && items[0].order == order ? items.data() : nullptr;
      if (item) items = items.subspan(1);
      return item;
    };
    if (const auto* rect = take(rects)) AddRect(rect->style, view);
    if (const auto* image = take(images)) AddImage(*image, view);
    if (const auto* fade = take(fades); fade && fade->color.a > 0) {
      overlay.AddRect(view.size * 0.5f, view.size, fade->color);
    }
    if (const auto* text = take(texts)) {
      const TextStyle& style = text->style;
      AddText(overlay, text->text,
              {view.size * PivotOf(style.anchor) + style.offset * view.UiScale(),
               PivotOf(style.pivot.value_or(style.anchor)), style.size * view.UiScale(),
               style.width > 0 ? style.width * view.UiScale() : view.size.x * kMaxTextWidth, style.color, style.font,
               style.background, style.outlined});
    }
  }
}

void SpriteLayout::AddRect(const RectStyle& style, const Viewpoint& view) {
  if (!(style.size.x > 0 && style.size.y > 0)) return;
  const Vec4 box = ScreenBox(style, style.size, view);
  const Vec2 from{box.x, box.y}, to{box.z, box.w};
  const float border = style.outline > 0 ? std::max(std::round(style.outline * view.UiScale()), 1.0f) : 0;
  overlay.AddRect((from + to) * 0.5f, to - from, style.color, -1, style.radius * view.UiScale(), border,
                  style.outlineColor);
}

void SpriteLayout::AddImage(const DrawList::Image& image, const Viewpoint& view) {
  if (image.file.IsEmpty()) return;
  const ImageStyle& style = image.style;
  const Vec2 pixels = textures_.Get(image.file).size * (style.part.to - style.part.from);
  const Vec2 naturalSize{std::abs(pixels.x), std::abs(pixels.y)};
  Vec2 size = style.size == Vec2{0, 0} ? naturalSize : style.size;
  if (size.x == 0) size.x = size.y * naturalSize.x / naturalSize.y;
  if (size.y == 0) size.y = size.x * naturalSize.y / naturalSize.x;
  if (!(size.x > 0 && size.y > 0 && IsFinite(size))) return;
  overlay.Add(style.smooth ? SpriteKind::Image : SpriteKind::UnfilteredImage,
              {.box = ScreenBox(style, size, view),
               .source = {style.part.from, style.part.to},
               .angle = style.turn,
               .color = ToRgba(style.color)},
              image.file);
}

void SpriteLayout::AddText(SpriteList& sprites, std::string_view text, const TextPlacement& placement) {
  if (text.empty() || !(placement.size >= (placement.scalable ? kMinTextSize : 1) && placement.size < 1e5f)) return;
  const float wanted =
      placement.scalable ? std::exp2(std::ceil(std::log2(placement.size) * 2) / 2) : std::round(placement.size);
  const int glyphSize = std::min({static_cast<int>(wanted), atlas_.LargestGlyph(),
                                  placement.scalable ? kLargestScalableGlyph : atlas_.LargestGlyph()});
  const float size = placement.scalable ? placement.size : wanted;
  const float scale = size / static_cast<float>(glyphSize);
  const auto glyphOf = [&](char32_t character) -> auto& { return atlas_.Get(character, glyphSize, placement.font); };

  const std::vector<TextLine> lines =
      BreakLines(text, placement.maxWidth, [&](char32_t character) { return glyphOf(character).advance * scale; });
  Vec2 extent{0, size * kLineHeight * static_cast<float>(lines.size())};
  for (const TextLine& line : lines) extent.x = std::max(extent.x, line.width);
  const Vec2 corner = placement.position - extent * placement.pivot;
  if (placement.background.a > 0) {
    sprites.AddRect(corner + extent * 0.5f, extent + kTextBackgroundPadding * size, placement.background,
                    placement.depth, size * kTextBackgroundRadius);
  }

  // All outlines first, or one would cut into the letter before it.
  for (const SpriteKind kind : {SpriteKind::Outline, SpriteKind::Letter}) {
    if (kind == SpriteKind::Outline && !placement.outline) continue;
    const Rgba color = ToRgba(kind == SpriteKind::Letter ? placement.color : OutlineColor(placement.color));
    Vec2 pen{0, corner.y + size * kBaseline};
    for (const TextLine& line : lines) {
      pen.x = corner.x + (extent.x - line.width) * placement.pivot.x;
      for (const char32_t character : line.characters) {
        const GlyphAtlas::Glyph& glyph = glyphOf(character);
        if (glyph.box.z > glyph.box.x) {
          const Vec2 at = placement.scalable ? pen : Rounded(pen);
          sprites.Add(kind, {.box = Vec4(at, at) + glyph.box * scale,
                             .source = glyph.source,
                             .depth = placement.depth,
                             .color = color});
        }
        pen.x += glyph.advance * scale;
      }
      pen.y += size * kLineHeight;
    }
  }
}

}  // namespace butai::render
