#include "render/shape_pass.hpp"

#include <string>

#include "render/shape_shaders.hpp"

namespace butai::render {
namespace {

constexpr Attribute kMeshLayout[] = {{3}, {3}, {2}};
constexpr Attribute kShapeLayout[] = {{3}, {4}, {3}, {4, gl::kUnsignedByte}, {4, gl::kUnsignedByte}};
static_assert(sizeof(MeshVertex) == 32 && sizeof(ShapeInstance) == 48);

template <class T>
void Upload(gl::Enum target, gl::Id buffer, std::span<const T> data, gl::Enum usage) {
  gl::bindBuffer(target, buffer);
  gl::bufferData(target, static_cast<std::ptrdiff_t>(data.size_bytes()), data.data(), usage);
}

}  // namespace

ShapePass::ShapePass(const Quality& quality, Statistics& statistics)
    : statistics_(statistics),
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
  gl::texImage2D(gl::kTexture2D, 0, gl::kDepthComponent24, 2 * size, size, 0, gl::kDepthComponent, gl::kUnsignedInt,
                 nullptr);
  SetSmoothClampedSampling();
  gl::texParameteri(gl::kTexture2D, gl::kTextureCompareMode, gl::kCompareRefToTexture);
  gl::texParameteri(gl::kTexture2D, gl::kTextureCompareFunc, gl::kLessOrEqual);
  gl::bindFramebuffer(gl::kFramebuffer, shadowFramebuffer_);
  gl::framebufferTexture2D(gl::kFramebuffer, gl::kDepthAttachment, gl::kTexture2D, shadowMap_, 0);
  const gl::Enum noColor = 0;
  gl::drawBuffers(1, &noColor);
  gl::readBuffer(noColor);
}

void ShapePass::DrawShadows(const ShapeBatches& batches) {
  gl::bindFramebuffer(gl::kFramebuffer, shadowFramebuffer_);
  gl::clear(gl::kDepthBufferBit);
  gl::enable(gl::kPolygonOffsetFill);
  gl::polygonOffset(1.2f, 4);
  shadowProgram_.Use();
  const int size = quality_.shadowMapSize;
  for (int cascade = 0; cascade < 2; ++cascade) {
    gl::viewport(cascade * size, 0, size, size);
    shadowProgram_.Set("uCascade", cascade);
    for (int mesh = 0; mesh < kMeshCount; ++mesh) Draw(mesh, batches.casters[cascade][mesh]);
  }
  gl::disable(gl::kPolygonOffsetFill);
}

void ShapePass::DrawOpaque(const ShapeBatches& batches, bool lights) {
  BindTexture(TextureUnit::Shadows, gl::kTexture2D, shadowMap_);
  for (int mesh = 0; mesh < kMeshCount; ++mesh) {
    if (batches.opaque[mesh].empty()) continue;
    UseProgram(mesh, batches, lights);
    Draw(mesh, batches.opaque[mesh]);
  }
}

void ShapePass::DrawTranslucent(const ShapeBatches& batches, bool lights) {
  std::span<const ShapeInstance> rest = batches.translucent;
  for (const ShapeBatches::Run& run : batches.translucentRuns) {
    UseProgram(run.mesh, batches, lights);
    Draw(run.mesh, rest.first(run.count));
    rest = rest.subspan(run.count);
  }
}

void ShapePass::UseProgram(int mesh, const ShapeBatches& batches, bool lights) {
  const bool box = mesh == kBoxMesh;
  const bool eyes = !box || batches.boxesHaveEyes;
  std::optional<Program>& program = programs_[box + 2 * eyes + 4 * lights];
  if (!program) {
    // The bias is in texels, and must cover the reach of the filter.
    std::string defines =
        quality_.fineDetail ? "#define FINE_DETAIL\n#define SHADOW_BIAS 1.8\n" : "#define SHADOW_BIAS 0.8\n";
    if (box) defines += "#define BOX\n";
    if (eyes) defines += "#define EYES\n";
    if (lights) defines += "#define LIGHTS\n";
    program.emplace(kShapeVertexShader, kShapeFragmentShader, defines);
  }
  program->Use();
}

void ShapePass::Draw(int mesh, std::span<const ShapeInstance> instances) {
  if (instances.empty()) return;
  gl::bindVertexArray(vertexArray_);
  // Giving the buffer new storage lets the driver keep the old for draws that are still in flight.
  Upload(gl::kArrayBuffer, instances_, instances, gl::kStreamDraw);
  const Meshes::Range range = ranges_[mesh];
  gl::drawElementsInstanced(gl::kTriangles, range.indexCount, gl::kUnsignedShort,
                            BufferOffset(range.firstIndex * sizeof(std::uint16_t)), static_cast<int>(instances.size()));
  ++statistics_.drawCalls;
  statistics_.triangles += instances.size() * (range.indexCount / 3);
}

}  // namespace butai::render
