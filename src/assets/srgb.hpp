#pragma once

#include <algorithm>
#include <cmath>

namespace butai::assets {

/// Converts one channel. It doesn't clamp at 1, as GLM's does, because an emissive colour may be brighter.
inline float LinearToSrgb(float linear) {
  return linear <= 0.0031308f ? std::max(linear, 0.0f) * 12.92f : 1.055f * std::pow(linear, 1 / 2.4f) - 0.055f;
}

}  // namespace butai::assets
