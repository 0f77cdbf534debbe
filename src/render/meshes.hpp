#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "butai/draw/material.hpp"
#include "butai/math/vector.hpp"

namespace butai::render {

/// A vertex of a primitive that fills the unit cube.
struct MeshVertex {
  Vec3 position;
  Vec3 normal;
  /// The fraction of a full turn about the Y axis, from 0 to 1; or -1 on a flat face.
  float longitude;
  /// 1 on the upper half of a capsule and -1 on the lower, which are moved apart and not stretched; otherwise 0.
  float end;
};

/// Round primitives come in this many levels of detail, 0 being the finest.
inline constexpr int kDetailLevels = 5;
/// The box is the last mesh, because floors and walls are best drawn after what is in front of them.
inline constexpr int kBoxMesh = 4 * kDetailLevels;
inline constexpr int kMeshCount = kBoxMesh + 1;

/// Below each of these radii on the screen, in pixels, the next level is used.
inline constexpr std::array<float, kDetailLevels - 1> kLodPixels{48, 14, 6, 2.5f};

/// The coarsest mesh that looks round with a radius of `pixels`.
inline int ChooseMesh(Primitive primitive, float pixels) {
  if (primitive < Primitive::Sphere || primitive > Primitive::Cone) return kBoxMesh;
  const int level =
      (pixels < kLodPixels[0]) + (pixels < kLodPixels[1]) + (pixels < kLodPixels[2]) + (pixels < kLodPixels[3]);
  return (static_cast<int>(primitive) - static_cast<int>(Primitive::Sphere)) * kDetailLevels + level;
}

/// Every mesh, in one pair of buffers.
struct Meshes {
  struct Range {
    int firstIndex = 0, indexCount = 0;
  };

  Meshes();

  std::vector<MeshVertex> vertices;
  std::vector<std::uint16_t> indices;
  std::array<Range, kMeshCount> ranges;
};

}  // namespace butai::render
