#pragma once

#include <functional>
#include <optional>

#include "gl_objects.hpp"
#include "lighting.hpp"
#include "render/settings.hpp"
#include "shape_batches.hpp"
#include "textures.hpp"

namespace butai::render {

/// Draws shapes and their shadows.
class ShapePass {
 public:
  ShapePass(const Quality& quality, Statistics& statistics, Textures& textures);

  /// Fills the shadow maps, and leaves their framebuffer bound. `drawOthers` is called for each map.
  void DrawShadows(const ShapeBatches& batches, const std::function<void(int cascade)>& drawOthers);
  void DrawOpaque(const ShapeBatches& batches, LightLoop lights);
  void DrawTranslucent(const ShapeBatches& batches, LightLoop lights);

 private:
  void UseProgram(int mesh, const ShapeBatches::TiledImage& tiledImage, const ShapeBatches& batches, LightLoop lights);
  void Draw(int mesh, std::span<const ShapeInstance> instances);

  Statistics& statistics_;
  Textures& textures_;
  Quality quality_;
  Program shadowProgram_;
  /// One for each set of features, compiled when first needed.
  std::array<std::optional<Program>, 48> programs_;
  std::array<Meshes::Range, kMeshCount> ranges_;
  GlVertexArray vertexArray_;
  GlBuffer vertices_, indices_, instances_;
  GlTexture shadowMap_;
  GlFramebuffer shadowFramebuffer_;
};

}  // namespace butai::render
