// The built-in textures, painted by code.
#pragma once

#include <bitset>

#include "butai/draw/material.hpp"
#include "gl_objects.hpp"
#include "render/image.hpp"
#include "render/settings.hpp"

namespace butai::render {

/// A layer for each Texture, and then one of clouds for the sky.
inline constexpr int kCloudPattern = static_cast<int>(Texture::Stone) + 1;
inline constexpr int kPatternCount = kCloudPattern + 1;
using PatternSet = std::bitset<kPatternCount>;

/// A square that repeats every four metres. It scales a material's colour, and 204 leaves that unchanged.
Image PaintPattern(int pattern);

/// The patterns as one array texture. Each is painted when it is first needed, which keeps start-up short.
class Patterns {
 public:
  explicit Patterns(const Quality& quality);

  void Bind(PatternSet needed);

 private:
  GlTexture texture_;
  PatternSet painted_;
};

}  // namespace butai::render
