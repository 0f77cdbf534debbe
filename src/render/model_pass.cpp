#include "model_pass.hpp"

#include <algorithm>
#include <utility>

#include "model_shaders.hpp"

namespace butai::render {
namespace {

constexpr Attribute kModelVertexLayout[] = {{3}, {3}, {2}, {4, gl::kUnsignedByte}, {4, gl::kUnsignedShort}, {4}, {2}};
constexpr Attribute kModelInstanceLayout[] = {{3}, {4}, {3}, {4, gl::kUnsignedByte}, {4, gl::kUnsignedByte}};
static_assert(sizeof(assets::Vertex) == 68 && sizeof(ModelInstance) == 48 && sizeof(assets::Affine) == 48);

constexpr int kBonesInRow = 512;
// Each clears a depth buffer. With more batches that blend, the farthest share one.
constexpr std::ptrdiff_t kMaxPeels = 4;
// A layer that is as good as clear must not take the place of the nearest one that shows.
constexpr float kMinPeeledAlpha = 0.02f;

}  // namespace

ModelPass::GpuMesh::GpuMesh(const assets::Mesh& mesh, gl::Id instances) : ranges(mesh.ranges) {
  isSkinned = std::any_of(mesh.vertices.begin(), mesh.vertices.end(),
                          [](const assets::Vertex& vertex) { return vertex.weights.y > 0; });
  gl::bindVertexArray(vertexArray);
  Upload<std::uint32_t>(gl::kElementArrayBuffer, indices, mesh.indices, gl::kStaticDraw);
  Upload<assets::Vertex>(gl::kArrayBuffer, vertices, mesh.vertices, gl::kStaticDraw);
  SetAttributes(0, kModelVertexLayout, AttributeRate::PerVertex);
  gl::bindBuffer(gl::kArrayBuffer, instances);
  SetAttributes(7, kModelInstanceLayout, AttributeRate::PerInstance);
}

void ModelPass::Begin(const ModelBatches& batches, LightLoop lights) {
  frame_ = &batches;
  lights_ = lights;
  for (const ModelBatches::Batch* batch : batches.droppedBatches) meshes_.erase(batch);
  for (const assets::ModelData* model : batches.droppedModels) textures_.erase(model);
  if (batches.bones.empty()) return;
  const auto count = static_cast<int>(batches.bones.size());
  const int fullRows = count / kBonesInRow, rest = count % kBonesInRow;
  BindTexture(TextureUnit::Bones, gl::kTexture2D, bones_);
  gl::texParameteri(gl::kTexture2D, gl::kTextureMinFilter, gl::kNearest);
  gl::texParameteri(gl::kTexture2D, gl::kTextureMagFilter, gl::kNearest);
  gl::texImage2D(gl::kTexture2D, 0, gl::kRgba32F, 3 * kBonesInRow, fullRows + (rest > 0 ? 1 : 0), 0, gl::kRgba,
                 gl::kFloat, nullptr);
  gl::texSubImage2D(gl::kTexture2D, 0, 0, 0, 3 * kBonesInRow, fullRows, gl::kRgba, gl::kFloat, batches.bones.data());
  if (rest == 0) return;
  gl::texSubImage2D(gl::kTexture2D, 0, 0, fullRows, 3 * rest, 1, gl::kRgba, gl::kFloat, &batches.bones[count - rest]);
}

void ModelPass::DrawShadows(int cascade) {
  cascade_ = cascade;
  for (const ModelBatches::Batch* batch : frame_->batches) Draw(*batch, batch->casters[cascade], Layer::Shadow);
}

void ModelPass::DrawOpaque() {
  // The nearest first, so that what they cover is not shaded.
  std::for_each(frame_->batches.rbegin(), frame_->batches.rend(),
                [&](const ModelBatches::Batch* batch) { Draw(*batch, batch->solid, Layer::Opaque); });
}

void ModelPass::DrawTranslucent(const RenderTarget& scene) {
  const std::span<ModelBatches::Batch* const> batches = frame_->batches;
  const auto blends = [&](const ModelBatches::Batch* batch) { return Blends(*batch); };
  std::ptrdiff_t blendingLeft = std::count_if(batches.begin(), batches.end(), blends);
  std::size_t drawn = 0;
  for (std::size_t i = 0; i < batches.size(); ++i) {
    if (!blends(batches[i]) || --blendingLeft >= kMaxPeels) continue;
    Peel(batches.subspan(drawn, i + 1 - drawn), scene);
    while (drawn <= i) DrawTranslucentBatch(*batches[drawn++]);
  }
  for (const ModelBatches::Batch* batch : batches.subspan(drawn)) DrawTranslucentBatch(*batch);
}

bool ModelPass::IsInLayer(const assets::ModelMaterial& material, Layer layer) {
  if (layer == Layer::Shadow) return true;
  const bool blends = material.alphaMode == assets::AlphaMode::Blend;
  return layer == Layer::Opaque ? !blends || material.color.a >= assets::kOpaqueAlpha : blends;
}

bool ModelPass::Blends(const ModelBatches::Batch& batch) {
  if (batch.solid.empty() && batch.faded.empty()) return false;
  const std::vector<assets::Mesh::Range>& ranges = MeshOf(batch).ranges;
  return std::any_of(ranges.begin(), ranges.end(), [&](const assets::Mesh::Range& range) {
    return IsInLayer(batch.model->materials[range.material], Layer::Nearest);
  });
}

void ModelPass::Peel(std::span<ModelBatches::Batch* const> batches, const RenderTarget& scene) {
  peelDepth_.Begin(scene);
  for (const ModelBatches::Batch* batch : batches) {
    Draw(*batch, batch->solid, Layer::PeelDepth);
    Draw(*batch, batch->faded, Layer::PeelDepth);
  }
  peelDepth_.End(scene);
}

void ModelPass::DrawTranslucentBatch(const ModelBatches::Batch& batch) {
  Draw(batch, batch.solid, Layer::Behind);
  Draw(batch, batch.solid, Layer::Nearest);
  if (batch.faded.empty()) return;
  // A depth pre-pass, so that a fading character shows its outside only, and not its limbs through each other.
  gl::colorMask(false, false, false, false);
  gl::depthMask(true);
  Draw(batch, batch.faded, Layer::Opaque);
  gl::colorMask(true, true, true, true);
  gl::depthMask(false);
  for (const Layer layer : {Layer::Opaque, Layer::Behind, Layer::Nearest}) Draw(batch, batch.faded, layer);
}

void ModelPass::Draw(const ModelBatches::Batch& batch, std::span<const ModelInstance> instances, Layer layer) {
  if (instances.empty()) return;
  const GpuMesh& mesh = MeshOf(batch);
  bool uploaded = false;
  for (const assets::Mesh::Range& range : mesh.ranges) {
    const assets::ModelMaterial& material = batch.model->materials[range.material];
    if (!IsInLayer(material, layer)) continue;
    gl::bindVertexArray(mesh.vertexArray);
    if (!std::exchange(uploaded, true)) Upload(gl::kArrayBuffer, instances_, instances, gl::kStreamDraw);
    UseMaterial(*batch.model, material, mesh.isSkinned, layer);
    if (material.doubleSided) gl::disable(gl::kCullFace);
    gl::drawElementsInstanced(gl::kTriangles, static_cast<int>(range.indexCount), gl::kUnsignedInt,
                              BufferOffset(range.firstIndex * sizeof(std::uint32_t)),
                              static_cast<int>(instances.size()));
    gl::enable(gl::kCullFace);
    ++statistics_.drawCalls;
    statistics_.triangles += instances.size() * (range.indexCount / 3);
  }
}

const Program& ModelPass::ProgramFor(const std::string& defines, bool depthOnly) {
  if (const auto found = programs_.find(defines); found != programs_.end()) return found->second;
  const std::string fragment = std::string(depthOnly ? "" : kLightingSource).append(kModelFragmentShader);
  return programs_.try_emplace(defines, kModelVertexShader, fragment, defines).first->second;
}

void ModelPass::UseMaterial(const assets::ModelData& model, const assets::ModelMaterial& material, bool skinned,
                            Layer layer) {
  const bool depthOnly = layer == Layer::Shadow || layer == Layer::PeelDepth;
  const bool solid = material.alphaMode == assets::AlphaMode::Opaque;
  const bool image = material.colorTexture.image != -1 && !(depthOnly && solid);
  const bool emissiveImage = material.emissiveTexture.image != -1 && !depthOnly;
  std::string defines = depthOnly ? "#define DEPTH_ONLY\n" : LightingDefines(quality_, lights_);
  if (layer == Layer::Shadow) defines += "#define SHADOW_PASS\n";
  if (skinned) defines += "#define SKINNED\n";
  if (image) defines += "#define IMAGE\n";
  if (emissiveImage) defines += "#define EMISSIVE_IMAGE\n";
  if (emissiveImage && material.emissiveUsesSecondUv) defines += "#define SECOND_UV\n";
  if (!solid) defines += layer == Layer::Behind || layer == Layer::Nearest ? "#define BLEND\n" : "#define MASK\n";
  float cutoff = material.alphaCutoff;
  if (material.alphaMode == assets::AlphaMode::Blend && layer != Layer::Shadow) {
    cutoff = layer == Layer::PeelDepth ? kMinPeeledAlpha : assets::kOpaqueAlpha;
  }
  const Program& program = ProgramFor(defines, depthOnly);
  program.Use();
  program.Set("uCascade", cascade_);
  program.Set("uColor", Vec4{material.color.r, material.color.g, material.color.b, material.color.a});
  program.Set("uEmissive", Vec4{material.emissive.r, material.emissive.g, material.emissive.b, 0});
  program.Set("uMaterial", Vec4{material.gloss, cutoff, material.unlit ? 1 : 0, layer == Layer::Nearest ? 1 : -1});
  const auto bind = [&](const assets::TextureRef& use, TextureUnit unit) {
    TexturesOf(model.whole ? *model.whole : model)[use.image].Bind(unit, use.sampling);
  };
  if (emissiveImage) bind(material.emissiveTexture, TextureUnit::EmissiveImage);
  if (image) bind(material.colorTexture, TextureUnit::Image);
}

const ModelPass::GpuMesh& ModelPass::MeshOf(const ModelBatches::Batch& batch) {
  if (const auto found = meshes_.find(&batch); found != meshes_.end()) return found->second;
  return meshes_.try_emplace(&batch, assets::BuildMesh(*batch.model, batch.hidden, batch.cell), instances_)
      .first->second;
}

const std::deque<ImageTexture>& ModelPass::TexturesOf(const assets::ModelData& model) {
  std::deque<ImageTexture>& textures = textures_[&model];
  while (textures.size() < model.images.size()) textures.emplace_back(model.images[textures.size()], quality_);
  return textures;
}

}  // namespace butai::render
