#pragma once

#include <cstddef>

namespace butai::render {

/// The settings that trade speed for picture quality.
struct Quality {
  /// Anti-aliasing samples a pixel.
  int samples = 4;
  /// The side of each of the two shadow maps.
  int shadowMapSize = 2048;
  /// A wide shadow filter, sharp textures at low angles, and clouds.
  bool fineDetail = true;
  /// A larger scene is drawn at this many pixels and stretched, under sharp text; 0 for no limit.
  int maxScenePixels = 0;
};

/// Fast enough for a software renderer.
inline constexpr Quality kLowQuality{
    .samples = 1, .shadowMapSize = 1024, .fineDetail = false, .maxScenePixels = 1280 * 720};

/// The work that the last frame needed.
struct Statistics {
  int drawCalls = 0;
  /// In all passes, shadows too.
  std::size_t triangles = 0;
  /// Shapes in view.
  std::size_t shapesDrawn = 0;
  std::size_t shapesCulled = 0;
  std::size_t modelsDrawn = 0;
};

}  // namespace butai::render
