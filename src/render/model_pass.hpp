#pragma once

#include <deque>
#include <map>

#include "assets/mesh.hpp"
#include "lighting.hpp"
#include "model_batches.hpp"
#include "peel_depth.hpp"
#include "textures.hpp"

namespace butai::render {

/// Draws glTF models and their shadows, skinned by the vertex shader.
///
/// Instances share their triangles, so those can't be sorted. Instead, the opaque texels of a blended material are
/// drawn with the opaque materials, and of the rest, the nearest layer is drawn after those behind it.
class ModelPass {
 public:
  ModelPass(const Quality& quality, Statistics& statistics) : quality_(quality), statistics_(statistics) {}

  /// Uploads the frame's bones. `batches` must last until the frame is drawn.
  void Begin(const ModelBatches& batches, LightLoop lights);
  /// Into the shadow map that is bound.
  void DrawShadows(int cascade);
  void DrawOpaque();
  /// `scene` is the target that is bound.
  void DrawTranslucent(const RenderTarget& scene);

 private:
  struct GpuMesh {
    explicit GpuMesh(const assets::Mesh& mesh, gl::Id instances);

    GlVertexArray vertexArray;
    GlBuffer vertices, indices;
    std::vector<assets::Mesh::Range> ranges;
    bool isSkinned = false;
  };
  enum class Layer { Shadow, Opaque, PeelDepth, Behind, Nearest };

  static bool IsInLayer(const assets::ModelMaterial& material, Layer layer);
  bool Blends(const ModelBatches::Batch& batch);
  void Peel(std::span<ModelBatches::Batch* const> batches, const RenderTarget& scene);
  void DrawTranslucentBatch(const ModelBatches::Batch& batch);
  void Draw(const ModelBatches::Batch& batch, std::span<const ModelInstance> instances, Layer layer);
  const Program& ProgramFor(const std::string& defines, bool depthOnly);
  void UseMaterial(const assets::ModelData& model, const assets::ModelMaterial& material, bool skinned, Layer layer);
  const GpuMesh& MeshOf(const ModelBatches::Batch& batch);
  const std::deque<ImageTexture>& TexturesOf(const assets::ModelData& model);

  Quality quality_;
  Statistics& statistics_;
  const ModelBatches* frame_ = nullptr;
  LightLoop lights_ = LightLoop::None;
  int cascade_ = 0;
  /// By their defines.
  std::map<std::string, Program> programs_;
  std::map<const ModelBatches::Batch*, GpuMesh> meshes_;
  std::map<const assets::ModelData*, std::deque<ImageTexture>> textures_;
  GlBuffer instances_;
  GlTexture bones_;
  PeelDepth peelDepth_;
};

}  // namespace butai::render
