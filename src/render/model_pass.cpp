#include "model_pass.hpp"

#include <algorithm>
#include <utility>

#include "lighting.hpp"
#include "model_shaders.hpp"

namespace butai::render {
namespace {

constexpr Attribute kModelVertexLayout[] = {{3}, {3}, {2}, {4, gl::kUnsignedByte}, {4, gl::kUnsignedShort}, {4}};
constexpr Attribute kModelInstanceLayout[] = {{3}, {4}, {3}, {4, gl::kUnsignedByte}};
static_assert(sizeof(assets::Vertex) == 60 && sizeof(ModelInstance) == 44 && sizeof(assets::Affine) == 48);

constexpr int kBonesInRow = 512;

}  // namespace

ModelPass::GpuMesh::GpuMesh(const assets::Mesh& mesh, gl::Id instances) : ranges(mesh.ranges) {
  isSkinned = std::any_of(mesh.vertices.begin(), mesh.vertices.end(),
                          [](const assets::Vertex& vertex) { return vertex.weights.y > 0; });
  gl::bindVertexArray(vertexArray);
  Upload<std::uint32_t>(gl::kElementArrayBuffer, indices, mesh.indices, gl::kStaticDraw);
  Upload<assets::Vertex>(gl::kArrayBuffer, vertices, mesh.vertices, gl::kStaticDraw);
  SetAttributes(0, kModelVertexLayout, AttributeRate::PerVertex);
  gl::bindBuffer(gl::kArrayBuffer, instances);
  SetAttributes(6, kModelInstanceLayout, AttributeRate::PerInstance);
}

void ModelPass::Begin(const ModelBatches& batches, bool lights) {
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
  for (const ModelBatches::Batch* batch : frame_->batches)
    Draw(*batch, batch->casters[cascade], MaterialFilter::All, cascade);
}

void ModelPass::DrawOpaque() {
  // The nearest first, so that what they cover is not shaded.
  std::for_each(frame_->batches.rbegin(), frame_->batches.rend(), [&](const ModelBatches::Batch* batch) {
    Draw(*batch, batch->solid, MaterialFilter::Opaque, kNoCascade);
  });
}

void ModelPass::DrawTranslucent() {
  for (const ModelBatches::Batch* batch : frame_->batches) {
    Draw(*batch, batch->solid, MaterialFilter::Blended, kNoCascade);
    if (batch->faded.empty()) continue;
    // A depth pre-pass, so that a fading character shows its outside only, and not its limbs through each other.
    gl::colorMask(false, false, false, false);
    gl::depthMask(true);
    Draw(*batch, batch->faded, MaterialFilter::Opaque, kNoCascade);
    gl::colorMask(true, true, true, true);
    gl::depthMask(false);
    Draw(*batch, batch->faded, MaterialFilter::Opaque, kNoCascade);
    Draw(*batch, batch->faded, MaterialFilter::Blended, kNoCascade);
  }
}

void ModelPass::Draw(const ModelBatches::Batch& batch, std::span<const ModelInstance> instances, MaterialFilter which,
                     int cascade) {
  if (instances.empty()) return;
  const GpuMesh& mesh = MeshOf(batch);
  bool uploaded = false;
  for (const assets::Mesh::Range& range : mesh.ranges) {
    const assets::ModelMaterial& material = batch.model->materials[range.material];
    if (which == (material.alphaMode == assets::AlphaMode::Blend ? MaterialFilter::Opaque : MaterialFilter::Blended))
      continue;
    gl::bindVertexArray(mesh.vertexArray);
    if (!std::exchange(uploaded, true)) Upload(gl::kArrayBuffer, instances_, instances, gl::kStreamDraw);
    UseMaterial(*batch.model, material, mesh.isSkinned, cascade);
    if (material.doubleSided) gl::disable(gl::kCullFace);
    gl::drawElementsInstanced(gl::kTriangles, static_cast<int>(range.indexCount), gl::kUnsignedInt,
                              BufferOffset(range.firstIndex * sizeof(std::uint32_t)),
                              static_cast<int>(instances.size()));
    gl::enable(gl::kCullFace);
    ++statistics_.drawCalls;
    statistics_.triangles += instances.size() * (range.indexCount / 3);
  }
}

void ModelPass::UseMaterial(const assets::ModelData& model, const assets::ModelMaterial& material, bool skinned,
                            int cascade) {
  const bool shadow = cascade != kNoCascade;
  const bool solid = material.alphaMode == assets::AlphaMode::Opaque;
  const bool image = material.colorTexture.image != -1 && !(shadow && solid);
  const bool emissiveImage = material.emissiveTexture.image != -1 && !shadow;
  std::string defines = shadow ? "#define SHADOW_PASS\n" : LightingDefines(quality_, lights_);
  if (skinned) defines += "#define SKINNED\n";
  if (image) defines += "#define IMAGE\n";
  if (emissiveImage) defines += "#define EMISSIVE_IMAGE\n";
  if (!solid) defines += shadow || material.alphaMode == assets::AlphaMode::Mask ? "#define MASK\n" : "#define BLEND\n";
  auto entry = programs_.find(defines);
  if (entry == programs_.end()) {
    const std::string fragment = std::string(shadow ? "" : kLightingSource).append(kModelFragmentShader);
    entry = programs_.try_emplace(defines, kModelVertexShader, fragment, defines).first;
  }
  const Program& program = entry->second;
  program.Use();
  program.Set("uCascade", cascade);
  program.Set("uColor", Vec4{material.color.r, material.color.g, material.color.b, material.color.a});
  program.Set("uEmissive", Vec4{material.emissive.r, material.emissive.g, material.emissive.b, 0});
  program.Set("uMaterial", Vec4{material.gloss, material.alphaCutoff, material.unlit ? 1 : 0, 0});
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
