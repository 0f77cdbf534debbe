#pragma once

#include <map>
#include <unordered_map>

#include "butai/math/vector.hpp"
#include "gl_objects.hpp"
#include "render/font.hpp"

namespace butai::render {

/// The characters in use, at each size in use, in one texture: the letter in red and its dark outline in green.
class GlyphAtlas {
 public:
  struct Glyph {
    /// Corners as (left, top, right, bottom), in pixels from the pen and in the texture.
    Vec4 box{}, source{};
    float advance = 0;
  };

  GlyphAtlas() { Allocate(); }

  /// Once the atlas is full, new characters are blank until Reset.
  const Glyph& Get(char32_t character, int size, AssetName font);
  [[nodiscard]] bool IsFull() const { return full_; }
  /// Larger text is stretched from this size.
  [[nodiscard]] int LargestGlyph() const { return largestGlyph_; }
  void Reset();
  /// For a frame whose text doesn't fit: resets it with a larger texture, or else smaller glyphs. False if it can't.
  bool MakeRoom();
  void Bind() const { BindTexture(TextureUnit::Glyphs, gl::kTexture2D, texture_); }

 private:
  void Allocate();
  Glyph Add(const GlyphBitmap& bitmap, int size);

  Font font_;
  GlTexture texture_;
  std::map<AssetName, std::unordered_map<std::uint32_t, Glyph>> glyphs_;
  int side_ = 2048;
  int largestGlyph_ = 512;
  // Glyphs fill rows from left to right.
  int x_ = 0, y_ = 0, rowHeight_ = 0;
  bool full_ = false;
};

}  // namespace butai::render
