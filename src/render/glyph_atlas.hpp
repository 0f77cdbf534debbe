#pragma once

#include <unordered_map>

#include "butai/math/vector.hpp"
#include "render/font.hpp"
#include "render/gl_objects.hpp"

namespace butai::render {

/// The characters in use, at each size in use, in one texture: the letter in red and its dark outline in green.
class GlyphAtlas {
 public:
  static constexpr int kMaxGlyphSize = 128;

  struct Glyph {
    /// Corners as (left, top, right, bottom), in pixels from the pen and in the texture.
    Vec4 box{}, source{};
    float advance = 0;
  };

  GlyphAtlas();

  /// Once the atlas is full, new characters are blank until Reset.
  const Glyph& Get(char32_t character, int size);
  [[nodiscard]] bool IsFull() const { return full_; }
  void Reset();
  void Bind() const { BindTexture(TextureUnit::Glyphs, gl::kTexture2D, texture_); }

 private:
  Glyph Add(const GlyphBitmap& bitmap, int size);

  Font font_;
  GlTexture texture_;
  std::unordered_map<std::uint32_t, Glyph> glyphs_;
  // Glyphs fill rows from left to right.
  int x_ = 0, y_ = 0, rowHeight_ = 0;
  bool full_ = false;
};

}  // namespace butai::render
