#pragma once

#include <cstdint>

#include "butai/draw/asset_name.hpp"
#include "butai/draw/color.hpp"

namespace butai {

/// The built-in shapes. Capsules and cylinders stand along Y, and a cone points up.
enum class Primitive : std::uint8_t { Box, Sphere, Capsule, Cylinder, Cone };

/// Built-in patterns. They tile per metre on a shape of any size, and take the material's colour.
enum class Texture : std::uint8_t { Plain, Checker, Tiles, Bricks, Planks, Grass, Stone };

/// How a surface looks.
struct Material {
  Color color = colors::kWhite;
  Texture texture = Texture::Plain;
  /// Draws two eyes on the +Z side, which show the way that a character faces.
  bool eyes = false;
  /// From 0, lit by the scene, to 1, shining with its own colour.
  float glow = 0;
  /// From 0, matt, to 1, polished.
  float gloss = 0.25f;
  bool castsShadow = true;
  /// A PNG or JPEG file that takes the place of `texture`.
  AssetName image{};
  /// The metres that the image's width covers before it repeats; 0 stretches it once over each face.
  float imageSize = 1;
  /// An unlit colour that covers it, whatever its own colours are, as in a hit flash. Its alpha is how much.
  Color flash = colors::kWhite.WithAlpha(0);

  bool operator==(const Material&) const = default;
};

}  // namespace butai
