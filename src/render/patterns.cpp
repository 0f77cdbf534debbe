#include "patterns.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "butai/math/vector.hpp"

namespace butai::render {
namespace {

constexpr int kPatternSize = 512;
constexpr int kPeriod = 4;  // metres
// The texel value that leaves a colour unchanged, so that a pattern can also brighten it.
constexpr float kNeutralTexel = 0.8f;

// Not Random's mixer: these exact values are the look of the built-in textures in released games.
float Hash(int x, int y, int seed = 0) {
  std::uint32_t h = static_cast<std::uint32_t>(x) * 0x9E3779B1u + static_cast<std::uint32_t>(y) * 0x85EBCA77u +
                    static_cast<std::uint32_t>(seed + 1) * 0xC2B2AE3Du;
  h = (h ^ h >> 15) * 0x2C1B3C6Du;
  h = (h ^ h >> 13) * 0x297A2D39u;
  return static_cast<float>(h >> 8) * 0x1p-23f - 1;
}

// Value noise from -1 to 1, with the given number of cells to a metre, that repeats with the pattern.
float Noise(Vec2 at, int perMetreX, int perMetreY) {
  const float x = at.x * static_cast<float>(perMetreX), y = at.y * static_cast<float>(perMetreY);
  const int column = static_cast<int>(x), row = static_cast<int>(y);
  const int nextColumn = (column + 1) % (perMetreX * kPeriod), nextRow = (row + 1) % (perMetreY * kPeriod);
  const float s = glm::smoothstep(0.0f, 1.0f, x - static_cast<float>(column));
  return Lerp(Lerp(Hash(column, row, perMetreX), Hash(nextColumn, row, perMetreX), s),
              Lerp(Hash(column, nextRow, perMetreX), Hash(nextColumn, nextRow, perMetreX), s),
              glm::smoothstep(0.0f, 1.0f, y - static_cast<float>(row)));
}
float Noise(Vec2 at, int perMetre) { return Noise(at, perMetre, perMetre); }

// One of a grid of blocks, each of whose rows is shifted by `stagger` of a block.
struct Block {
  Block(Vec2 at, Vec2 size, float stagger) {
    row = static_cast<int>(at.y / size.y);
    const float x = at.x / size.x + stagger * static_cast<float>(row);
    column = static_cast<int>(x) % static_cast<int>(std::lround(kPeriod / size.x));
    const Vec2 inside = Vec2{x - std::floor(x), at.y / size.y - static_cast<float>(row)} * size;
    edge = std::min({inside.x, size.x - inside.x, inside.y, size.y - inside.y});
  }
  // A brightness near 1 and a slight warm or cool tint, the same all over the block.
  [[nodiscard]] Vec3 Tint(float amount) const {
    return Vec3(1 + amount * Hash(column, row)) + Vec3{0.25f, 0, -0.35f} * (amount * Hash(column, row, 1));
  }

  int column, row;
  float edge;  // metres to the nearest joint
};

// The numbers in these functions are the artwork itself: amplitudes, frequencies and widths of joints.

Vec3 PaintChecker(Vec2 at) {
  const Block block(at, {1, 1}, 0);
  return Vec3(((block.column + block.row) % 2 == 0 ? 1.04f : 0.92f) + 0.012f * Noise(at, 24));
}

Vec3 PaintTiles(Vec2 at) {
  const Block block(at, {1, 1}, 0);
  const float mottle = 1 + 0.025f * Noise(at, 3) + 0.018f * Noise(at, 11) + 0.015f * Noise(at, 40);
  const float rim = 1 + 0.05f * (1 - glm::smoothstep(0.02f, 0.06f, block.edge));
  return Lerp(Vec3(0.8f), block.Tint(0.045f) * (mottle * rim), glm::smoothstep(0.006f, 0.02f, block.edge));
}

Vec3 PaintBricks(Vec2 at) {
  const Block block(at, {0.5f, 0.25f}, 0.5f);
  const float grain = 1 + 0.04f * Noise(at, 9) + 0.03f * Noise(at, 36);
  const float worn = block.edge + 0.004f * Noise(at, 20);
  return Lerp(Vec3{0.66f, 0.68f, 0.70f}, block.Tint(0.09f) * (grain * 1.03f), glm::smoothstep(0.005f, 0.022f, worn));
}

Vec3 PaintPlanks(Vec2 at) {
  const Block block(at, {2, 0.25f}, 0.375f);
  const float grain = 1 + 0.06f * Noise(at, 1, 36) + 0.03f * Noise(at, 5, 60);
  return Lerp(Vec3(0.55f), block.Tint(0.09f) * (grain * 1.02f), glm::smoothstep(0.002f, 0.014f, block.edge));
}

Vec3 PaintGrass(Vec2 at) {
  const float patches = 0.6f * Noise(at, 1) + 0.4f * Noise(at, 3);
  const float blades = 0.035f * Noise(at, 13) + 0.045f * Noise(at, 29) + 0.04f * Noise(at, 56);
  return Vec3(1 + blades) + Vec3{0.075f, 0.04f, -0.01f} * patches;
}

// A Voronoi pattern: each point belongs to the nearest of a grid of scattered centres.
Vec3 PaintStone(Vec2 at) {
  constexpr int kPerMetre = 2, kCells = kPerMetre * kPeriod;
  const Vec2 point = at * float{kPerMetre};
  float nearest = 9, second = 9, shade = 0;
  for (int y = static_cast<int>(point.y) - 1; y <= static_cast<int>(point.y) + 1; ++y) {
    for (int x = static_cast<int>(point.x) - 1; x <= static_cast<int>(point.x) + 1; ++x) {
      const int column = (x + kCells) % kCells, row = (y + kCells) % kCells;
      const Vec2 center = Vec2(x, y) + 0.5f + Vec2{Hash(column, row), Hash(column, row, 1)} * 0.36f;
      const float distance = Distance(point, center);
      second = std::min(second, std::max(nearest, distance));
      if (distance < nearest) shade = Hash(column, row, 2);
      nearest = std::min(nearest, distance);
    }
  }
  const float face = 1.04f + 0.06f * shade - 0.06f * nearest + 0.025f * Noise(at, 12) + 0.02f * Noise(at, 40);
  return Vec3(Lerp(0.72f, face, glm::smoothstep(0.01f, 0.09f, second - nearest)));
}

Vec3 PaintClouds(Vec2 at) {
  const float density = 0.55f * Noise(at, 1) + 0.28f * Noise(at, 2) + 0.14f * Noise(at, 5) + 0.06f * Noise(at, 12);
  return Vec3(1.25f * glm::smoothstep(0.0f, 0.6f, density));
}

Vec3 PaintPlain(Vec2 /*at*/) { return Vec3(1); }

constexpr std::array<Vec3 (*)(Vec2), kPatternCount> kPainters = {PaintPlain,  PaintChecker, PaintTiles, PaintBricks,
                                                                 PaintPlanks, PaintGrass,   PaintStone, PaintClouds};

}  // namespace

Image PaintPattern(int pattern) {
  Image image{kPatternSize, kPatternSize, {}};
  image.pixels.reserve(std::size_t{kPatternSize} * kPatternSize);
  for (int y = 0; y < kPatternSize; ++y) {
    for (int x = 0; x < kPatternSize; ++x) {
      const Vec3 scale = kPainters[pattern]((Vec2(x, y) + 0.5f) * (float{kPeriod} / kPatternSize)) * kNeutralTexel;
      image.pixels.push_back(ToRgba({scale.x, scale.y, scale.z}));
    }
  }
  return image;
}

Patterns::Patterns(const Quality& quality) {
  BindTexture(TextureUnit::Patterns, gl::kTexture2DArray, texture_);
  for (int level = 0, size = kPatternSize; size > 0; ++level, size /= 2) {
    gl::texImage3D(gl::kTexture2DArray, level, gl::kRgba8, size, size, kPatternCount, 0, gl::kRgba, gl::kUnsignedByte,
                   nullptr);
  }
  gl::texParameteri(gl::kTexture2DArray, gl::kTextureMinFilter,
                    quality.fineDetail ? gl::kLinearMipmapLinear : gl::kLinearMipmapNearest);
  if (quality.fineDetail && HasAnisotropy()) {
    gl::texParameteri(gl::kTexture2DArray, gl::kTextureMaxAnisotropy, kAnisotropy);
  }
}

void Patterns::Bind(PatternSet needed) {
  BindTexture(TextureUnit::Patterns, gl::kTexture2DArray, texture_);
  for (int pattern = 0; pattern < kPatternCount; ++pattern) {
    if (!needed[pattern] || painted_[pattern]) continue;
    const Image image = PaintPattern(pattern);
    gl::texSubImage3D(gl::kTexture2DArray, 0, 0, 0, pattern, image.width, image.height, 1, gl::kRgba, gl::kUnsignedByte,
                      image.pixels.data());
  }
  if ((needed & ~painted_).any()) gl::generateMipmap(gl::kTexture2DArray);
  painted_ |= needed;
}

}  // namespace butai::render
