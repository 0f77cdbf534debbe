#pragma once

#include <string>
#include <vector>

#include "render/rgba.hpp"

namespace butai::render {

struct Image {
  int width = 0, height = 0;
  /// Row by row from the top.
  std::vector<Rgba> pixels;

  [[nodiscard]] Rgba At(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
};

/// The bytes of an opaque PNG file.
std::string EncodePng(const Image& image);

}  // namespace butai::render
