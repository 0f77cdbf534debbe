#pragma once

#include <optional>
#include <string>
#include <vector>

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
  /// A PNG or JPEG file that takes the place of `texture`.
  AssetName image{};
  /// The metres that the image's width covers before it repeats; 0 stretches it once over each face.
  float imageSize = 1;
  /// A .gltf, .glb or .obj file to show in place of a shape. `color` tints it, and `glow` floods it with that colour.
  AssetName file{};
  /// From the object's centre to the model's origin, which for a character is usually between its feet.
  Vec3 offset{0, 0, 0};
  float scale = 1;
  /// About Y, in radians, for a model that doesn't face +Z.
  float turn = 0;
  /// Nodes of the file that are left out, with all that hangs from them.
  AssetNames hidden{};
  /// Other glTF files, whose clips it has too. Their joints must have the names of its own.
  AssetNames clipFiles{};
};

/// What a model's file holds.
struct ModelInfo {
  struct Clip {
    std::string name;
    float seconds = 0;
  };

  /// False if the rest describes the placeholder.
  bool isLoaded = false;
  /// Opposite corners of the box round it at rest.
  Vec3 low{}, high{};
  std::size_t triangles = 0;
  std::vector<Clip> clips;
  std::vector<std::string> nodes;
};

/// Loads a model now, where its first frame otherwise would. Use the answer only in tools and in OnDraw: replays don't
/// hold models, so a game whose logic depends on one stops replaying when the file changes.
ModelInfo LoadModel(AssetName file);

}  // namespace butai
