#include "shape_pass.hpp"

#include <string>

#include "shape_shaders.hpp"

namespace butai::render {
namespace {

// The depth bias of the shadow maps, against shadow acne.
constexpr float kShadowSlopeBias = 1.2f;
constexpr float kShadowConstantBias = 4;

constexpr Attribute kMeshLayout[] = {{3}, {3}, {2}};
constexpr Attribute kShapeLayout[] = {
    {3}, {4}, {3}, {4, gl::kUnsignedByte}, {4, gl::kUnsignedByte}, {4, gl::kUnsignedByte}};
static_assert(sizeof(MeshVertex) == 32 && sizeof(ShapeInstance) == 52);

}  // namespace

ShapePass::ShapePass(const Quality& quality, Statistics& statistics, Textures& textures)
    : statistics_(statistics),
      textures_(textures),
      quality_(quality),
      shadowProgram_(kShapeVertexShader, kDepthOnlyFragmentShader, "#define SHADOW_PASS\n") {
  const Meshes meshes;
  ranges_ = meshes.ranges;
  gl::bindVertexArray(vertexArray_);
  Upload<std::uint16_t>(gl::kElementArrayBuffer, indices_, meshes.indices, gl::kStaticDraw);
  Upload<MeshVertex>(gl::kArrayBuffer, vertices_, meshes.vertices, gl::kStaticDraw);
  SetAttributes(0, kMeshLayout, AttributeRate::PerVertex);
  gl::bindBuffer(gl::kArrayBuffer, instances_);
  SetAttributes(3, kShapeLayout, AttributeRate::PerInstance);

  const int size = quality_.shadowMapSize;
  BindTexture(TextureUnit::Shadows, gl::kTexture2D, shadowMap_);
  gl::bindFramebuffer(gl::kFramebuffer, shadowFramebuffer_);
  MakeDepthOnlyTarget(shadowMap_, 2 * size, size);
  SetSmoothClampedSampling();
  gl::texParameteri(gl::kTexture2D, gl::kTextureCompareMode, gl::kCompareRefToTexture);
  gl::texParameteri(gl::kTexture2D, gl::kTextureCompareFunc, gl::kLessOrEqual);
}

void ShapePass::DrawShadows(const ShapeBatches& batches, const std::function<void(int cascade)>& drawOthers) {
  gl::bindFramebuffer(gl::kFramebuffer, shadowFramebuffer_);
  gl::clear(gl::kDepthBufferBit);
  gl::enable(gl::kPolygonOffsetFill);
  gl::polygonOffset(kShadowSlopeBias, kShadowConstantBias);
  const int size = quality_.shadowMapSize;
  for (int cascade = 0; cascade < 2; ++cascade) {
    gl::viewport(cascade * size, 0, size, size);
    shadowProgram_.Use();
    shadowProgram_.Set("uCascade", cascade);
    for (int mesh = 0; mesh < kMeshCount; ++mesh) Draw(mesh, batches.casters[cascade][mesh]);
    drawOthers(cascade);
  }
  gl::disable(gl::kPolygonOffsetFill);
  BindTexture(TextureUnit::Shadows, gl::kTexture2D, shadowMap_);
}

void ShapePass::DrawOpaque(const ShapeBatches& batches, LightLoop lights) {
  const auto drawAll = [&](const InstancesByMesh& instances, const ShapeBatches::TiledImage& tiledImage) {
    for (int mesh = 0; mesh < kMeshCount; ++mesh) {
      if (instances[mesh].empty()) continue;
      UseProgram(mesh, tiledImage, batches, lights);
      Draw(mesh, instances[mesh]);
    }
  };
  drawAll(batches.opaque, {});
  for (const auto& [tiledImage, instances] : batches.opaqueWithImage) drawAll(instances, tiledImage);
}

void ShapePass::DrawTranslucent(const ShapeBatches& batches, LightLoop lights) {
  std::span<const ShapeInstance> rest = batches.translucent;
  for (const ShapeBatches::Run& run : batches.translucentRuns) {
    UseProgram(run.mesh, run.tiledImage, batches, lights);
    Draw(run.mesh, rest.first(run.count));
    rest = rest.subspan(run.count);
  }
}

void ShapePass::UseProgram(int mesh, const ShapeBatches::TiledImage& tiledImage, const ShapeBatches& batches,
                           LightLoop lights) {
  const bool box = mesh == kBoxMesh;
  const bool eyes = !box || batches.boxesHaveEyes;
  const ImageTexture* image = tiledImage.first.IsEmpty() ? nullptr : &textures_.Get(tiledImage.first);
  const bool mask = image && image->hasAlpha;
  std::optional<Program>& program =
      programs_[box + 2 * eyes + 4 * (image != nullptr) + 8 * mask + 16 * static_cast<int>(lights)];
  if (!program) {
    std::string defines = LightingDefines(quality_, lights);
    if (box) defines += "#define BOX\n";
    if (eyes) defines += "#define EYES\n";
    if (image) defines += "#define IMAGE\n";
    if (mask) defines += "#define MASK\n";
    program.emplace(kShapeVertexShader, std::string(kLightingSource).append(kShapeFragmentShader), defines);
  }
  program->Use();
  if (!image) return;
  image->Bind(TextureUnit::Image, {});
  const float across = tiledImage.second > 0 ? 1 / tiledImage.second : 0;
  program->Set("uImageRepeats", Vec4{across, across * image->size.x / image->size.y, 0, 0});
}

void ShapePass::Draw(int mesh, std::span<const ShapeInstance> instances) {
  if (instances.empty()) return;
  gl::bindVertexArray(vertexArray_);
  Upload(gl::kArrayBuffer, instances_, instances, gl::kStreamDraw);
  const Meshes::Range range = ranges_[mesh];
  gl::drawElementsInstanced(gl::kTriangles, range.indexCount, gl::kUnsignedShort,
                            BufferOffset(range.firstIndex * sizeof(std::uint16_t)), static_cast<int>(instances.size()));
  ++statistics_.drawCalls;
  statistics_.triangles += instances.size() * (range.indexCount / 3);
}

}  // namespace butai::render
