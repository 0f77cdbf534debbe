#include "opacity.hpp"

#include <algorithm>

namespace butai::assets {
namespace {

float LowestAlpha(const Bitmap& image) {
  std::uint8_t lowest = 255;
  for (std::size_t at = 3; at < image.bytes.size(); at += 4) lowest = std::min(lowest, image.bytes[at]);
  return static_cast<float>(lowest) / 255;
}

}  // namespace

void MarkOpaqueMaterials(ModelData& model) {
  std::vector<std::uint8_t> vertexAlphas(model.materials.size(), 255);
  for (const Part& part : model.parts) {
    std::uint8_t& lowest = vertexAlphas[part.material];
    for (const Vertex& vertex : part.vertices) lowest = std::min(lowest, vertex.color[3]);
  }
  std::vector<std::optional<float>> imageAlphas(model.images.size());
  for (std::size_t i = 0; i < model.materials.size(); ++i) {
    ModelMaterial& material = model.materials[i];
    if (material.alphaMode != AlphaMode::Blend) continue;
    float lowest = material.color.a * static_cast<float>(vertexAlphas[i]) / 255;
    if (const int image = material.colorTexture.image; image != -1) {
      if (!imageAlphas[image]) imageAlphas[image] = LowestAlpha(model.images[image]);
      lowest *= *imageAlphas[image];
    }
    if (lowest >= kOpaqueAlpha) material.alphaMode = AlphaMode::Opaque;
  }
}

}  // namespace butai::assets
