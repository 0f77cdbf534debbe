// A glTF or OBJ file as Butai keeps it. Every index in it has been checked, and every number is finite.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "assets/affine.hpp"
#include "assets/bitmap.hpp"
#include "assets/skeleton.hpp"
#include "butai/draw/color.hpp"

namespace butai::assets {

/// What a vertex follows: a joint of a skin, or the node of a mesh that has no skin.
struct Bone {
  int node = 0;
  Affine inverseBind;
  /// Of the vertices that it moves, in the bind pose.
  Bounds bounds;
};

struct Vertex {
  Vec3 position{}, normal{};
  Vec2 uv{};
  /// In sRGB.
  std::array<std::uint8_t, 4> color{255, 255, 255, 255};
  /// The largest weight first. The weights add up to 1.
  std::array<std::uint16_t, 4> bones{};
  Vec4 weights{1, 0, 0, 0};
  /// For a material with `emissiveUsesSecondUv`.
  Vec2 secondUv{};
};

/// The triangles that one node draws with one material.
struct Part {
  int node = 0;
  int material = 0;
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;
};

enum class Wrap : std::uint8_t { Repeat, Clamp, Mirror };

struct Sampling {
  Wrap across = Wrap::Repeat, down = Wrap::Repeat;
  bool smooth = true;
};

struct TextureRef {
  /// Among the model's images, or -1.
  int image = -1;
  Sampling sampling;
};

enum class AlphaMode : std::uint8_t { Opaque, Mask, Blend };

/// From this alpha up, a blended surface counts as opaque.
inline constexpr float kOpaqueAlpha = 0.99f;

/// A glTF material. Its colours are sRGB.
struct ModelMaterial {
  Color color;
  Color emissive = colors::kBlack;
  TextureRef colorTexture, emissiveTexture;
  float gloss = 0;
  AlphaMode alphaMode = AlphaMode::Opaque;
  float alphaCutoff = 0.5f;
  bool doubleSided = false;
  bool unlit = false;
  /// The emissive texture has its own set of UVs, or its own transform.
  bool emissiveUsesSecondUv = false;
};

/// Tells whether a file has been saved since it was read.
struct FileStamp {
  std::filesystem::path path;
  std::filesystem::file_time_type time;
};

struct ModelData : Skeleton {
  std::vector<Bone> bones;
  std::vector<Part> parts;
  std::vector<ModelMaterial> materials;
  std::vector<Bitmap> images;
  /// In the rest pose.
  Bounds bounds;
  /// The materials, images and buffers that were looked for on the disk.
  std::vector<FileStamp> otherFiles;
  /// For a section of another model: that model, whose images it uses.
  std::shared_ptr<const ModelData> whole;
};

}  // namespace butai::assets
