#pragma once

#include <cstdint>

#include "butai/draw/color.hpp"

namespace butai::render {

/// 0 to 1 as 0 to 255. Anything else, NaN too, is clamped.
inline std::uint8_t ToByte(float value) {
  const float clamped = value > 0 ? (value < 1 ? value : 1) : 0;
  return static_cast<std::uint8_t>(clamped * 255 + 0.5f);  // NOLINT(bugprone-incorrect-roundings): never negative
}

struct Rgba {
  std::uint8_t r = 0, g = 0, b = 0, a = 0;

  bool operator==(const Rgba&) const = default;
};

inline Rgba ToRgba(const Color& color) { return {ToByte(color.r), ToByte(color.g), ToByte(color.b), ToByte(color.a)}; }

}  // namespace butai::render
