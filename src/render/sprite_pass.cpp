#include "render/sprite_pass.hpp"

#include "render/text_layout.hpp"

namespace butai::render {
namespace {

constexpr float kLineHeight = 1.3f;
constexpr float kBaseline = 1.0f;
constexpr float kSmallestText = 5;  // pixels

constexpr Attribute kSpriteLayout[] = {{4}, {4}, {2}, {4, gl::kUnsignedByte}};

constexpr std::string_view kSpriteVertexShader = R"(
layout(location = 0) in vec2 aCorner;
layout(location = 1) in vec4 aBox;
layout(location = 2) in vec4 aSource;
layout(location = 3) in vec2 aDepthAndKind;
layout(location = 4) in vec4 aColor;
out vec4 vPlace;  // in the quad, and in the atlas
flat out vec4 vColor;
flat out vec4 vPlateAndKind;

void main() {
  vec2 along = aCorner * 0.5 + 0.5;
  gl_Position = vec4((mix(aBox.xy, aBox.zw, along) * 2.0 - 1.0) * vec2(1.0, -1.0), aDepthAndKind.x, 1.0);
  vPlace = vec4(aCorner, mix(aSource.xy, aSource.zw, along));
  vColor = aColor;
  vPlateAndKind = vec4(aSource.xyz, aDepthAndKind.y);
}
)";

// Colours are premultiplied, so a glow is added by having no alpha.
constexpr std::string_view kSpriteFragmentShader = R"(
uniform sampler2D uGlyphs;
in vec4 vPlace;
flat in vec4 vColor;
flat in vec4 vPlateAndKind;
out vec4 oColor;

void main() {
  float kind = vPlateAndKind.w;
  if (kind < 0.5) {
    vec2 beyond = abs(vPlace.xy) * (vPlateAndKind.xy + 0.5) - vPlateAndKind.xy + vPlateAndKind.z;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - vPlateAndKind.z;
    oColor = vec4(vColor.rgb, 1.0) * (vColor.a * clamp(0.5 - outside, 0.0, 1.0));
  } else if (kind < 1.5) {
    float glow = max(1.0 - dot(vPlace.xy, vPlace.xy), 0.0);
    glow *= glow * vColor.a;
    // Covering a little of the background keeps the hue on a bright floor, where pure addition would give white.
    oColor = vec4(vColor.rgb * glow + glow * glow * glow * 0.25, glow * 0.6);
  } else {
    vec2 glyph = textureLod(uGlyphs, vPlace.zw, 0.0).rg;
    oColor = vec4(vColor.rgb, 1.0) * (vColor.a * (kind < 2.5 ? glyph.g : glyph.r));
  }
}
)";

Vec2 PivotOf(Anchor anchor) { return Vec2(static_cast<int>(anchor) % 3, static_cast<int>(anchor) / 3) * 0.5f; }

// Dark round light letters and light round dark ones, so that text can be read on any background.
Color OutlineColor(const Color& text) {
  const bool dark = 0.3f * text.r + 0.6f * text.g + 0.1f * text.b < 0.25f;
  return (dark ? colors::kWhite : Color{0.06f, 0.07f, 0.12f}).WithAlpha(text.a * 0.8f);
}

bool InFront(const Viewpoint& view, Vec3 offset, float radius) {
  return view.Sees(offset, radius) && view.Depth(offset) > view.nearPlane;
}

}  // namespace

SpritePass::SpritePass(Statistics& statistics)
    : quads_(statistics, kSpriteLayout, kSpriteVertexShader, kSpriteFragmentShader) {}

void SpritePass::Build(const DrawList& list, const Viewpoint& view) {
  pictureSize_ = view.size;
  AddAll(list, view);
  if (atlas_.IsFull()) {
    atlas_.Reset();
    AddAll(list, view);
  }
}

void SpritePass::DrawInScene() {
  atlas_.Bind();
  quads_.Draw(inScene_);
}

void SpritePass::DrawOverlay() {
  atlas_.Bind();
  quads_.Draw(overlay_);
}

void SpritePass::AddAll(const DrawList& list, const Viewpoint& view) {
  inScene_.clear();
  overlay_.clear();
  for (const DrawList::Glow& glow : list.Glows()) {
    const Vec3 offset = glow.position - view.eye;
    if (!(glow.size > 0) || !InFront(view, offset, glow.size / 2)) continue;
    const Vec2 center = view.ToPixel(offset);
    const float radius = glow.size / 2 * view.PixelsPerMetre(view.Depth(offset));
    // At the depth of its near side, so that the floor beneath doesn't cut it off.
    const float depth = view.DeviceDepth(std::max(view.Depth(offset) - glow.size / 2, view.nearPlane));
    inScene_.push_back(MakeSprite(Kind::Glow, {center - radius, center + radius}, {}, depth, glow.color));
  }
  for (const DrawList::Panel& panel : list.Panels()) {
    const Vec3 offset = panel.position - view.eye;
    if (!(panel.size.x > 0 && panel.size.y > 0)) continue;
    if (!InFront(view, offset, Length(panel.size) + Length(panel.offset))) continue;
    const float scale = view.PixelsPerMetre(view.Depth(offset));
    inScene_.push_back(MakePlate(view.ToPixel(offset) + panel.offset * Vec2{scale, -scale}, panel.size * scale, 0,
                                 view.DeviceDepth(view.Depth(offset)), panel.color));
  }
  for (const DrawList::Label& label : list.Labels()) AddLabel(label, view);
  for (const auto& [text, style, order] : list.Texts()) {
    const Vec2 pivot = PivotOf(style.anchor);
    AddText(overlay_, text,
            {view.size * pivot + style.offset * view.UiScale(), pivot, style.size * view.UiScale(), style.color,
             style.background});
  }
}

void SpritePass::AddLabel(const DrawList::Label& label, const Viewpoint& view) {
  const Vec3 offset = label.position - view.eye;
  const LabelStyle& style = label.style;
  const float scale = view.PixelsPerMetre(view.Depth(offset));
  const float size = style.worldSize > 0 ? style.worldSize * scale : style.size * view.UiScale();
  if (!InFront(view, offset, size / scale * static_cast<float>(label.text.size()))) return;
  TextPlacement placement{view.ToPixel(offset), {0.5f, 0.5f}, size, style.color};
  if (style.worldSize > 0) {
    placement.color.a *= std::min((size - kSmallestText) / 3, 1.0f);
    placement.scalable = true;
    // Brought forward, so that a label that lies on the floor isn't half sunk in it.
    placement.depth = view.DeviceDepth(std::max(view.Depth(offset) - 4 * style.worldSize, view.nearPlane));
  }
  AddText(style.worldSize > 0 ? inScene_ : overlay_, label.text, placement);
}

void SpritePass::AddText(std::vector<Sprite>& sprites, std::string_view text, const TextPlacement& placement) {
  if (text.empty() || !(placement.size >= kSmallestText && placement.size < 1e5f)) return;
  const float wanted =
      placement.scalable ? std::exp2(std::ceil(std::log2(placement.size) * 2) / 2) : std::round(placement.size);
  const int glyphSize = std::min(static_cast<int>(wanted), GlyphAtlas::kMaxGlyphSize);
  const float size = placement.scalable ? placement.size : wanted;
  const float scale = size / static_cast<float>(glyphSize);
  const auto fit = [&](Vec2 p) { return placement.scalable ? p : Vec2{std::round(p.x), std::round(p.y)}; };

  const float maxWidth = placement.scalable ? 1e9f : pictureSize_.x * 0.94f;
  const std::vector<TextLine> lines =
      BreakLines(text, maxWidth, [&](char32_t character) { return atlas_.Get(character, glyphSize).advance * scale; });
  Vec2 extent{0, size * kLineHeight * static_cast<float>(lines.size())};
  for (const TextLine& line : lines) extent.x = std::max(extent.x, line.width);
  const Vec2 corner = placement.position - extent * placement.pivot;
  if (placement.background.a > 0) {
    sprites.push_back(MakePlate(corner + extent * 0.5f, extent + Vec2{1.2f, 0.5f} * size, size * 0.45f, placement.depth,
                                placement.background));
  }

  // All outlines first, or one would cut into the letter before it.
  for (const Kind kind : {Kind::Outline, Kind::Letter}) {
    const Color color = kind == Kind::Letter ? placement.color : OutlineColor(placement.color);
    Vec2 pen{0, corner.y + size * kBaseline};
    for (const TextLine& line : lines) {
      pen.x = corner.x + (extent.x - line.width) * placement.pivot.x;
      for (const char32_t character : line.characters) {
        const GlyphAtlas::Glyph& glyph = atlas_.Get(character, glyphSize);
        if (glyph.box.z > glyph.box.x) {
          const Vec4 box = Vec4(fit(pen), fit(pen)) + glyph.box * scale;
          sprites.push_back(MakeSprite(kind, box, glyph.source, placement.depth, color));
        }
        pen.x += glyph.advance * scale;
      }
      pen.y += size * kLineHeight;
    }
  }
}

SpritePass::Sprite SpritePass::MakeSprite(Kind kind, Vec4 box, Vec4 source, float depth, const Color& color) const {
  return {box / Vec4(pictureSize_, pictureSize_), source, depth, static_cast<float>(kind), ToRgba(color)};
}

SpritePass::Sprite SpritePass::MakePlate(Vec2 center, Vec2 size, float radius, float depth, const Color& color) const {
  const Vec2 half = size * 0.5f;
  return MakeSprite(Kind::Plate, {center - half - 0.5f, center + half + 0.5f}, {half, radius, 0}, depth, color);
}

}  // namespace butai::render
