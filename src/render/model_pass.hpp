#pragma once

#include <deque>
#include <map>

#include "assets/mesh.hpp"
#include "model_batches.hpp"
#include "textures.hpp"

namespace butai::render {

/// Draws glTF models and their shadows, skinned by the vertex shader.
class ModelPass {
 public:
  ModelPass(const Quality& quality, Statistics& statistics) : quality_(quality), statistics_(statistics) {}

  /// Uploads the frame's bones. `batches` must last until the frame is drawn.
  void Begin(const ModelBatches& batches, bool lights);
  /// Into the shadow map that is bound.
  void DrawShadows(int cascade);
  void DrawOpaque();
  void DrawTranslucent();

 private:
  struct GpuMesh {
    explicit GpuMesh(const assets::Mesh& mesh, gl::Id instances);

    GlVertexArray vertexArray;
    GlBuffer vertices, indices;
    std::vector<assets::Mesh::Range> ranges;
    bool isSkinned = false;
  };
  enum class MaterialFilter { Opaque, Blended, All };
  static constexpr int kNoCascade = -1;

  void Draw(const ModelBatches::Batch& batch, std::span<const ModelInstance> instances, MaterialFilter which,
            int cascade);
  void UseMaterial(const assets::ModelData& model, const assets::ModelMaterial& material, bool skinned, int cascade);
  const GpuMesh& MeshOf(const ModelBatches::Batch& batch);
  const std::deque<ImageTexture>& TexturesOf(const assets::ModelData& model);

  Quality quality_;
  Statistics& statistics_;
  const ModelBatches* frame_ = nullptr;
  bool lights_ = false;
  /// By their defines.
  std::map<std::string, Program> programs_;
  std::map<const ModelBatches::Batch*, GpuMesh> meshes_;
  std::map<const assets::ModelData*, std::deque<ImageTexture>> textures_;
  GlBuffer instances_;
  GlTexture bones_;
};

}  // namespace butai::render
