#pragma once

#include <optional>

#include "butai/draw/material.hpp"
#include "butai/math/vector.hpp"

namespace butai {

/// How an object looks. Unless told otherwise it has the shape and size of the object's collider.
struct Model {
  Color color = colors::kWhite;
  Texture texture = Texture::Plain;
  /// Draws two eyes on its front.
  bool eyes = false;
  std::optional<Primitive> shape{};
  /// Full extents.
  std::optional<Vec3> size{};
  /// From 0, lit by the scene, to 1, shining with its own colour.
  float glow = 0;
  /// From 0, matt, to 1, polished.
  float gloss = 0.25f;
  bool castsShadow = true;
  bool visible = true;
};

}  // namespace butai
