#pragma once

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
  void DrawOpaque(const ShapeBatches& batches);
  void DrawTranslucent(const ShapeBatches& batches);

 private:
  [[nodiscard]] const Program& ProgramFor(int mesh) const { return mesh == kBoxMesh ? boxProgram_ : roundProgram_; }
  void Draw(int mesh, std::span<const ShapeInstance> instances);

  Statistics& statistics_;
  int shadowMapSize_;
  Program shadowProgram_, boxProgram_, roundProgram_;
  std::array<Meshes::Range, kMeshCount> ranges_;
  GlVertexArray vertexArray_;
  GlBuffer vertices_, indices_, instances_;
  GlTexture shadowMap_;
  GlFramebuffer shadowFramebuffer_;
};

}  // namespace butai::render
