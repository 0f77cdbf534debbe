#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "butai/draw/asset_name.hpp"

namespace butai::render {

/// The font that BUTAI_FONT names, if any, and then those that systems come with, Japanese ones first.
std::vector<std::string> FontCandidates();

/// One character's coverage, from 0 to 255, row by row from the top.
struct GlyphBitmap {
  int width = 0, height = 0;
  /// From the pen, which is on the baseline, to the top left corner.
  int left = 0, top = 0;
  float advance = 0;
  std::vector<std::uint8_t> coverage;
};

/// Draws each character with the first of a list of font files that has it. A file is read when first needed.
/// If none can be read, it warns once and every character is blank.
class Font {
 public:
  explicit Font(std::vector<std::string> paths = FontCandidates());
  ~Font();

  /// `size` is the height of an em in pixels. `gameFont` is a game's own font, which is tried before the list.
  GlyphBitmap Rasterize(char32_t character, int size, AssetName gameFont = {});
  /// The bytes of the first font that can be read, or none.
  std::string_view FirstFile();

 private:
  struct Face;

  const Face* FindFace(std::size_t index);
  const Face* FindGameFace(AssetName file);

  std::vector<std::string> paths_;
  std::size_t pathsTried_ = 0;
  std::vector<std::unique_ptr<Face>> faces_;
  /// Null for one that can't be used.
  std::map<AssetName, std::unique_ptr<Face>> gameFaces_;
};

}  // namespace butai::render
