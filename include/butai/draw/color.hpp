#pragma once

#include <cstdint>

namespace butai {

/// An sRGB colour as a paint program shows it, each part from 0 to 1. An `a` below 1 is see-through.
struct Color {
  float r = 1;
  float g = 1;
  float b = 1;
  float a = 1;

  /// From 0xRRGGBB.
  static constexpr Color Hex(std::uint32_t rgb) {
    return {static_cast<float>(rgb >> 16 & 255) / 255, static_cast<float>(rgb >> 8 & 255) / 255,
            static_cast<float>(rgb & 255) / 255};
  }
  [[nodiscard]] constexpr Color WithAlpha(float alpha) const { return {r, g, b, alpha}; }

  bool operator==(const Color&) const = default;
};

/// `from` at 0 and `to` at 1.
constexpr Color Lerp(const Color& from, const Color& to, float t) {
  return {from.r + (to.r - from.r) * t, from.g + (to.g - from.g) * t, from.b + (to.b - from.b) * t,
          from.a + (to.a - from.a) * t};
}

/// A palette whose colours look good together under the default light.
namespace colors {
inline constexpr Color kWhite = Color::Hex(0xFFFFFF);
inline constexpr Color kGray = Color::Hex(0x9A9CA3);
inline constexpr Color kBlack = Color::Hex(0x000000);
inline constexpr Color kRed = Color::Hex(0xE5392F);
inline constexpr Color kOrange = Color::Hex(0xF58A2A);
inline constexpr Color kYellow = Color::Hex(0xFAD33C);
inline constexpr Color kGreen = Color::Hex(0x4CC35A);
inline constexpr Color kCyan = Color::Hex(0x45D0E0);
inline constexpr Color kBlue = Color::Hex(0x3585F0);
inline constexpr Color kPurple = Color::Hex(0x9A5FE0);
inline constexpr Color kBrown = Color::Hex(0xA87545);
inline constexpr Color kSand = Color::Hex(0xDCC9A3);
inline constexpr Color kGrass = Color::Hex(0x7FB257);
inline constexpr Color kStone = Color::Hex(0xBDB8AE);
inline constexpr Color kBrick = Color::Hex(0xC4765A);
inline constexpr Color kClear{0, 0, 0, 0};
}  // namespace colors

}  // namespace butai
