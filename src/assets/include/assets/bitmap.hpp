#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace butai::assets {

inline constexpr int kMaxBitmapSide = 8192;

struct Bitmap {
  int width = 0, height = 0;
  /// Red, green, blue and alpha, row by row from the top.
  std::vector<std::uint8_t> bytes;
};

/// Reads a PNG or JPEG file. Throws InputError, with no file named.
Bitmap DecodeBitmap(std::string_view file);

/// Magenta and black squares, which replace an image that can't be read.
Bitmap PlaceholderBitmap();

}  // namespace butai::assets
