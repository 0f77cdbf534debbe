// Clustered shading: a pixel is shaded only by the lights that reach its cluster of the view.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "light_selection.hpp"

namespace butai::render {

/// One bit for each light, as a uvec4.
using LightMask = std::array<std::uint32_t, 4>;
static_assert(kMaxLights == 8 * sizeof(LightMask));

/// A cluster is where a column and a row of the picture cross a slice of distance from the eye, and its lights are
/// those that all three have. So the tables fit in a uniform block, and no cluster can overflow.
struct LightClusters {
  static constexpr int kColumns = 80, kRows = 48, kSlices = 96;
  /// The slice of a distance in metres is log2 of its square times this, so the last starts near 4 km.
  static constexpr int kSlicesPerOctave = 4;

  LightClusters() = default;
  LightClusters(std::span<const PointLight> lights, const Viewpoint& view);

  /// The most lights that any one column and row share.
  [[nodiscard]] int MostLightsOnAPixel() const;

  /// From the left, from the bottom, and from the eye.
  std::array<LightMask, kColumns> columns{};
  std::array<LightMask, kRows> rows{};
  std::array<LightMask, kSlices> slices{};
};

}  // namespace butai::render
