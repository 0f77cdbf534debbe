#include "render/glyph_atlas.hpp"

#include <algorithm>

namespace butai::render {
namespace {

constexpr int kAtlasSize = 2048;

// Two bytes a pixel, with `margin` added on each side: the coverage, and the coverage spread by `reach` pixels.
std::vector<std::uint8_t> WithOutline(const GlyphBitmap& bitmap, float reach, int margin) {
  const int width = bitmap.width + 2 * margin;
  std::vector<std::uint8_t> pixels(std::size_t{2} * width * (bitmap.height + 2 * margin));
  for (int dy = 1 - margin; dy < margin; ++dy) {
    for (int dx = 1 - margin; dx < margin; ++dx) {
      const int weight = static_cast<int>(256 * std::clamp(reach + 1 - Length(Vec2(dx, dy)), 0.0f, 1.0f));
      for (int y = 0; y < bitmap.height && weight > 0; ++y) {
        for (int x = 0; x < bitmap.width; ++x) {
          const std::uint8_t coverage = bitmap.coverage[y * bitmap.width + x];
          std::uint8_t* pixel = &pixels[2 * ((y + dy + margin) * width + x + dx + margin)];
          if (dx == 0 && dy == 0) pixel[0] = coverage;
          pixel[1] = std::max(pixel[1], static_cast<std::uint8_t>(coverage * weight / 256));
        }
      }
    }
  }
  return pixels;
}

}  // namespace

GlyphAtlas::GlyphAtlas() {
  Bind();
  gl::texImage2D(gl::kTexture2D, 0, gl::kRg8, kAtlasSize, kAtlasSize, 0, gl::kRg, gl::kUnsignedByte, nullptr);
  SetSmoothClampedSampling();
}

const GlyphAtlas::Glyph& GlyphAtlas::Get(char32_t character, int size) {
  const auto [entry, isNew] = glyphs_.try_emplace(static_cast<std::uint32_t>(character) << 8 | size);
  if (isNew) entry->second = Add(font_.Rasterize(character, size), size);
  return entry->second;
}

void GlyphAtlas::Reset() {
  glyphs_.clear();
  x_ = y_ = rowHeight_ = 0;
  full_ = false;
}

GlyphAtlas::Glyph GlyphAtlas::Add(const GlyphBitmap& bitmap, int size) {
  const Glyph blank{.advance = bitmap.advance};
  if (bitmap.coverage.empty() || full_) return blank;
  const float reach = std::min(0.5f + static_cast<float>(size) / 22, 2.9f);
  const int margin = static_cast<int>(reach) + 2;
  const int width = bitmap.width + 2 * margin, height = bitmap.height + 2 * margin;
  if (x_ + width > kAtlasSize) {
    y_ += rowHeight_;
    x_ = rowHeight_ = 0;
  }
  full_ = y_ + height > kAtlasSize;
  if (full_) return blank;

  Bind();
  gl::pixelStorei(gl::kUnpackAlignment, 1);
  gl::texSubImage2D(gl::kTexture2D, 0, x_, y_, width, height, gl::kRg, gl::kUnsignedByte,
                    WithOutline(bitmap, reach, margin).data());
  // Inset by half a pixel, so that filtering never reads a neighbour.
  const Vec4 extent = Vec4(0, 0, width, height) + Vec4(0.5f, 0.5f, -0.5f, -0.5f);
  const Glyph glyph{extent + Vec4(bitmap.left, bitmap.top, bitmap.left, bitmap.top) - static_cast<float>(margin),
                    (extent + Vec4(x_, y_, x_, y_)) / float{kAtlasSize}, bitmap.advance};
  x_ += width;
  rowHeight_ = std::max(rowHeight_, height);
  return glyph;
}

}  // namespace butai::render
