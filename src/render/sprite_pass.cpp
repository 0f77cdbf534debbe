#include "sprite_pass.hpp"

namespace butai::render {
namespace {

constexpr Attribute kSpriteFields[] = {{4}, {4}, {4}, {4, gl::kUnsignedByte}, {4, gl::kUnsignedByte}};
static_assert(sizeof(Sprite) == 56);

constexpr std::string_view kSpriteVertexShader = R"(
layout(location = 0) in vec2 aCorner;
layout(location = 1) in vec4 aBox;
layout(location = 2) in vec4 aSource;
layout(location = 3) in vec4 aDepthKindAngleAndOpacity;
layout(location = 4) in vec4 aColor;
layout(location = 5) in vec4 aBorder;
uniform vec4 uPicture;
out vec4 vCoords;  // in the quad, and in the atlas or image
flat out vec4 vColor;
flat out vec4 vBorder;
flat out vec4 vSource;
flat out vec2 vKindAndOpacity;

void main() {
  vec2 fromCenter = aCorner * (aBox.zw - aBox.xy) * 0.5;
  float angle = aDepthKindAngleAndOpacity.z;
  if (angle != 0.0) fromCenter = fromCenter * cos(angle) + vec2(-fromCenter.y, fromCenter.x) * sin(angle);
  vec2 pixel = (aBox.xy + aBox.zw) * 0.5 + fromCenter;
  gl_Position = vec4((pixel / uPicture.xy * 2.0 - 1.0) * vec2(1.0, -1.0), aDepthKindAngleAndOpacity.x, 1.0);
  vCoords = vec4(aCorner, mix(aSource.xy, aSource.zw, aCorner * 0.5 + 0.5));
  vColor = vec4(aColor.rgb, 1.0) * aColor.a;
  vBorder = vec4(aBorder.rgb, 1.0) * aBorder.a;
  vSource = aSource;
  vKindAndOpacity = aDepthKindAngleAndOpacity.yw;
}
)";

// Colours are premultiplied, so light is added by having no alpha. Kinds are numbered as in SpriteKind.
constexpr std::string_view kSpriteFragmentShader = R"(
uniform sampler2D uGlyphs, uImage;
in vec4 vCoords;
flat in vec4 vColor;
flat in vec4 vBorder;
flat in vec4 vSource;
flat in vec2 vKindAndOpacity;
out vec4 oColor;

void main() {
  float kind = vKindAndOpacity.x;
#if defined(GLYPHS)
  vec2 glyph = textureLod(uGlyphs, vCoords.zw, 0.0).rg;
  oColor = vColor * (kind < 3.5 ? glyph.g : glyph.r);
#elif defined(IMAGE)
  // Kept half a texel inside the part, so that the next picture of a sheet doesn't bleed in.
  vec2 halfRange = max(abs(vSource.zw - vSource.xy) * 0.5 - 0.5 / vec2(textureSize(uImage, 0)), 0.0);
  vec2 middle = (vSource.xy + vSource.zw) * 0.5;
  oColor = vColor * texture(uImage, clamp(vCoords.zw, middle - halfRange, middle + halfRange));
  oColor.a *= vKindAndOpacity.y;
#else
  float falloff = max(1.0 - dot(vCoords.xy, vCoords.xy), 0.0);
  if (kind < 0.5) {
    vec2 beyond = abs(vCoords.xy) * (vSource.xy + 0.5) - vSource.xy + vSource.z;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - vSource.z;
    oColor = mix(vBorder, vColor, clamp(0.5 - outside - vSource.w, 0.0, 1.0)) * clamp(0.5 - outside, 0.0, 1.0);
  } else if (kind < 1.5) {
    float glow = falloff * falloff * vColor.a;
    const float kWhiteCore = 0.25, kGlowOpacity = 0.6;
    // Covering a little of the background keeps the hue on a bright floor, where pure addition would give white.
    oColor = vec4(vColor.rgb * falloff * falloff + glow * glow * glow * kWhiteCore, glow * kGlowOpacity);
  } else {
    oColor = vColor * (falloff * falloff * (3.0 - 2.0 * falloff));
  }
#endif
}
)";

}  // namespace

SpritePass::SpritePass(Statistics& statistics, Textures& textures)
    : textures_(textures),
      layout_(atlas_, textures),
      plain_(statistics, kSpriteFields, kSpriteVertexShader, kSpriteFragmentShader),
      glyphs_(statistics, kSpriteFields, kSpriteVertexShader, kSpriteFragmentShader, "#define GLYPHS\n"),
      images_(statistics, kSpriteFields, kSpriteVertexShader, kSpriteFragmentShader, "#define IMAGE\n") {}

void SpritePass::Build(const DrawList& list, const Viewpoint& view) {
  layout_.Build(list, view);
  for (const QuadPass* quads : {&plain_, &glyphs_, &images_}) quads->Set("uPicture", Vec4(view.size, 0, 0));
}

void SpritePass::Draw(const SpriteList& list) {
  using Source = SpriteList::Source;
  atlas_.Bind();
  std::span<const Sprite> rest = list.sprites;
  for (const SpriteList::Run& run : list.runs) {
    QuadPass* quads = run.source == Source::Glyphs ? &glyphs_ : &plain_;
    if (!run.image.IsEmpty()) {
      textures_.Get(run.image).Bind(TextureUnit::Image,
                                    {assets::Wrap::Clamp, assets::Wrap::Clamp, run.source == Source::Image});
      quads = &images_;
    }
    quads->Draw(rest.first(run.count));
    rest = rest.subspan(run.count);
  }
}

}  // namespace butai::render
