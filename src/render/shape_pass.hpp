#pragma once

#include <optional>

#include "render/gl_objects.hpp"
#include "render/settings.hpp"
#include "render/shape_batches.hpp"

namespace butai::render {

/// Draws shapes and their shadows.
class ShapePass {
 public:
  ShapePass(const Quality& quality, Statistics& statistics);

  /// Fills the shadow maps, and leaves their framebuffer bound.
  void DrawShadows(const ShapeBatches& batches);
  void DrawOpaque(const ShapeBatches& batches, bool lights);
  void DrawTranslucent(const ShapeBatches& batches, bool lights);

 private:
  void UseProgram(int mesh, const ShapeBatches& batches, bool lights);
  void Draw(int mesh, std::span<const ShapeInstance> instances);

  Statistics& statistics_;
  Quality quality_;
  Program shadowProgram_;
  /// One for each set of features, compiled when first needed.
  std::array<std::optional<Program>, 8> programs_;
  std::array<Meshes::Range, kMeshCount> ranges_;
  GlVertexArray vertexArray_;
  GlBuffer vertices_, indices_, instances_;
  GlTexture shadowMap_;
  GlFramebuffer shadowFramebuffer_;
};

}  // namespace butai::render
