#include "glyph_atlas.hpp"

#include <algorithm>

namespace butai::render {
namespace {

// When the atlas is full it grows up to this size, and then its glyphs shrink down to this size.
constexpr int kMaxAtlasSide = 4096;
constexpr int kMinLargestGlyph = 32;

// In pixels. It grows more slowly for large text.
float OutlineRadius(int size) {
  return std::min(0.5f + static_cast<float>(size) / 22, 1.9f + static_cast<float>(size) / 56);
}

// Two bytes a pixel, with `margin` added on each side: the coverage, and the coverage dilated by `radius` pixels.
std::vector<std::uint8_t> WithOutline(const GlyphBitmap& bitmap, float radius, int margin) {
  const int width = bitmap.width + 2 * margin;
  std::vector<std::uint8_t> pixels(std::size_t{2} * width * (bitmap.height + 2 * margin));
  std::vector<std::pair<int, int>> kernel;  // Offsets in `pixels`, and their weights.
  for (int dy = 1 - margin; dy < margin; ++dy) {
    for (int dx = 1 - margin; dx < margin; ++dx) {
      const int weight = static_cast<int>(256 * std::clamp(radius + 1 - Length(Vec2(dx, dy)), 0.0f, 1.0f));
      if (weight > 0) kernel.emplace_back(2 * (dy * width + dx) + 1, weight);
    }
  }
  const auto isSolid = [&](int x, int y) {
    return x >= 0 && y >= 0 && x < bitmap.width && y < bitmap.height && bitmap.coverage[y * bitmap.width + x] == 255;
  };
  for (int y = 0; y < bitmap.height; ++y) {
    for (int x = 0; x < bitmap.width; ++x) {
      const std::uint8_t coverage = bitmap.coverage[y * bitmap.width + x];
      std::uint8_t* pixel = &pixels[2 * ((y + margin) * width + x + margin)];
      pixel[0] = coverage;
      pixel[1] = std::max(pixel[1], coverage);
      // Only the edge of a stroke can spread beyond it.
      if (coverage == 0 || (isSolid(x - 1, y) && isSolid(x + 1, y) && isSolid(x, y - 1) && isSolid(x, y + 1))) continue;
      for (const auto& [step, weight] : kernel) {
        pixel[step] = std::max(pixel[step], static_cast<std::uint8_t>(coverage * weight / 256));
      }
    }
  }
  return pixels;
}

}  // namespace

void GlyphAtlas::Allocate() {
  Bind();
  gl::texImage2D(gl::kTexture2D, 0, gl::kRg8, side_, side_, 0, gl::kRg, gl::kUnsignedByte, nullptr);
  SetSmoothClampedSampling();
}

const GlyphAtlas::Glyph& GlyphAtlas::Get(char32_t character, int size, AssetName font) {
  const auto [entry, isNew] = glyphs_[font].try_emplace(static_cast<std::uint32_t>(character) << 10 | size);
  if (isNew) entry->second = Add(font_.Rasterize(character, size, font), size);
  return entry->second;
}

bool GlyphAtlas::MakeRoom() {
  if (side_ < kMaxAtlasSide) {
    side_ *= 2;
    Allocate();
  } else if (largestGlyph_ > kMinLargestGlyph) {
    largestGlyph_ /= 2;
  } else {
    return false;
  }
  Reset();
  return true;
}

void GlyphAtlas::Reset() {
  glyphs_.clear();
  x_ = y_ = rowHeight_ = 0;
  full_ = false;
}

GlyphAtlas::Glyph GlyphAtlas::Add(const GlyphBitmap& bitmap, int size) {
  const Glyph blank{.advance = bitmap.advance};
  if (bitmap.coverage.empty() || full_) return blank;
  const float radius = OutlineRadius(size);
  const int margin = static_cast<int>(radius) + 2;
  const int width = bitmap.width + 2 * margin, height = bitmap.height + 2 * margin;
  if (x_ + width > side_) {
    y_ += rowHeight_;
    x_ = rowHeight_ = 0;
  }
  full_ = y_ + height > side_ || width > side_;
  if (full_) return blank;

  Bind();
  gl::pixelStorei(gl::kUnpackAlignment, 1);
  gl::texSubImage2D(gl::kTexture2D, 0, x_, y_, width, height, gl::kRg, gl::kUnsignedByte,
                    WithOutline(bitmap, radius, margin).data());
  // Inset by half a pixel, so that filtering never reads a neighbour.
  const Vec4 extent = Vec4(0, 0, width, height) + Vec4(0.5f, 0.5f, -0.5f, -0.5f);
  const Glyph glyph{extent + Vec4(bitmap.left, bitmap.top, bitmap.left, bitmap.top) - static_cast<float>(margin),
                    (extent + Vec4(x_, y_, x_, y_)) / static_cast<float>(side_), bitmap.advance};
  x_ += width;
  rowHeight_ = std::max(rowHeight_, height);
  return glyph;
}

}  // namespace butai::render
