// Materials and their images.
#include <algorithm>
#include <cmath>

#include "butai/core/input_error.hpp"
#include "gltf_file.hpp"
#include "text/strings.hpp"

namespace butai::assets {
namespace {

constexpr float kMaxEmissiveStrength = 100;

constexpr const char* kSpecularGlossiness = "KHR_materials_pbrSpecularGlossiness";
// The specular colour of most materials that are not metal.
constexpr float kDielectricSpecular = 0.04f;

// The numbers of one field of an object; none if it is absent.
std::vector<double> FieldNumbers(const tinygltf::Value& object, const char* field) {
  if (!object.Has(field)) return {};
  const tinygltf::Value& value = object.Get(field);
  if (value.IsNumber()) return {value.GetNumberAsDouble()};
  std::vector<double> numbers;
  for (int i = 0; i < static_cast<int>(value.ArrayLen()) && value.Get(i).IsNumber(); ++i) {
    numbers.push_back(value.Get(i).GetNumberAsDouble());
  }
  return numbers;
}

std::vector<double> ExtensionNumbers(const tinygltf::ExtensionMap& extensions, const char* extension,
                                     const char* field) {
  const auto found = extensions.find(extension);
  return found != extensions.end() ? FieldNumbers(found->second, field) : std::vector<double>{};
}

// tinygltf leaves a texture within an extension as plain JSON.
tinygltf::TextureInfo TextureInfoIn(const tinygltf::Value& object, const char* field) {
  tinygltf::TextureInfo info;
  if (!object.Has(field)) return info;
  const tinygltf::Value& value = object.Get(field);
  const auto whole = [&](const char* name, int fallback) {
    return value.Has(name) && value.Get(name).IsInt() ? value.Get(name).Get<int>() : fallback;
  };
  info.index = whole("index", -1);
  info.texCoord = whole("texCoord", 0);
  if (value.Has("extensions") && value.Get("extensions").IsObject()) {
    info.extensions = value.Get("extensions").Get<tinygltf::Value::Object>();
  }
  return info;
}

// What is drawn of either workflow: metallic-roughness, or specular-glossiness, which wins where a material has both.
struct BaseLayer {
  std::vector<double> color;
  tinygltf::TextureInfo texture;
  float gloss;
};

BaseLayer BaseLayerOf(const tinygltf::Material& source) {
  const auto found = source.extensions.find(kSpecularGlossiness);
  if (found == source.extensions.end()) {
    const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
    const auto smoothness = static_cast<float>(1 - std::clamp(pbr.roughnessFactor, 0.0, 1.0));
    return {pbr.baseColorFactor, pbr.baseColorTexture, smoothness * smoothness};
  }
  const tinygltf::Value& fields = found->second;
  const std::vector<double> specular = FieldNumbers(fields, "specularFactor");
  const float brightest = std::max({NumberAt(specular, 0, 1), NumberAt(specular, 1, 1), NumberAt(specular, 2, 1)});
  const float smoothness = std::clamp(NumberAt(FieldNumbers(fields, "glossinessFactor"), 0, 1), 0.0f, 1.0f);
  const float gloss = smoothness * smoothness * std::clamp(brightest / kDielectricSpecular, 0.0f, 1.0f);
  // With a map, which is not read, the factors are usually 1 and would polish the whole surface.
  return {FieldNumbers(fields, "diffuseFactor"), TextureInfoIn(fields, "diffuseTexture"),
          fields.Has("specularGlossinessTexture") ? 0 : gloss};
}

TextureMapping MappingOf(const tinygltf::TextureInfo& texture) {
  const auto number = [&](const char* field, std::size_t index, float fallback) {
    return NumberAt(ExtensionNumbers(texture.extensions, "KHR_texture_transform", field), index, fallback);
  };
  const float cosine = std::cos(number("rotation", 0, 0)), sine = std::sin(number("rotation", 0, 0));
  return {static_cast<int>(std::clamp(number("texCoord", 0, static_cast<float>(texture.texCoord)), 0.0f, 99.0f)),
          Vec2{cosine, -sine} * number("scale", 0, 1),
          Vec2{sine, cosine} * number("scale", 1, 1),
          {number("offset", 0, 0), number("offset", 1, 0)}};
}

Wrap WrapOf(int mode) {
  if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::Clamp;
  return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::Mirror : Wrap::Repeat;
}

Color SrgbColor(const std::vector<double>& linear, float fallback, float strength) {
  const auto part = [&](std::size_t index) { return LinearToSrgb(NumberAt(linear, index, fallback) * strength); };
  return {part(0), part(1), part(2), std::clamp(NumberAt(linear, 3, 1), 0.0f, 1.0f)};
}

class MaterialReader {
 public:
  MaterialReader(GltfFile& file, ModelData& model) : file_(file), model_(model) {}

  ModelMaterial Read(const tinygltf::Material& source) {
    const BaseLayer base = BaseLayerOf(source);
    const MaterialMappings mappings = MappingsOf(source);
    const float strength =
        NumberAt(ExtensionNumbers(source.extensions, "KHR_materials_emissive_strength", "emissiveStrength"), 0, 1);
    ModelMaterial material;
    material.color = SrgbColor(base.color, 1, 1);
    material.emissive = SrgbColor(source.emissiveFactor, 0, std::min(strength, kMaxEmissiveStrength));
    material.colorTexture = Use(base.texture.index);
    material.emissiveTexture = Use(source.emissiveTexture.index);
    material.emissiveUsesSecondUv = mappings.second != mappings.first;
    material.gloss = base.gloss;
    if (source.alphaMode == "MASK") material.alphaMode = AlphaMode::Mask;
    if (source.alphaMode == "BLEND") material.alphaMode = AlphaMode::Blend;
    if (source.alphaMode == "MASK") material.alphaCutoff = NumberAt({source.alphaCutoff}, 0, 0);
    material.doubleSided = source.doubleSided;
    material.unlit = source.extensions.contains("KHR_materials_unlit");
    return material;
  }

 private:
  TextureRef Use(int index) {
    if (index == -1) return {};
    const tinygltf::Texture& texture = ItemAt(file_.json.textures, index, "texture");
    if (texture.source == -1) return {};
    TextureRef use{ImageFor(texture.source), {}};
    if (texture.sampler != -1) {
      const tinygltf::Sampler& sampler = ItemAt(file_.json.samplers, texture.sampler, "sampler");
      use.sampling = {WrapOf(sampler.wrapS), WrapOf(sampler.wrapT),
                      sampler.magFilter != TINYGLTF_TEXTURE_FILTER_NEAREST};
    }
    return use;
  }

  int ImageFor(int source) {
    const tinygltf::Image& image = ItemAt(file_.json.images, source, "image");
    const auto [entry, isNew] = images_.try_emplace(source, static_cast<int>(model_.images.size()));
    if (!isNew) return entry->second;
    try {
      model_.images.push_back(file_.DecodeImage(source));
    } catch (const InputError& error) {
      file_.Warn("image " + (image.uri.empty() ? std::to_string(source) : text::Quote(image.uri)) + ": " +
                 error.Cause());
      model_.images.push_back(PlaceholderBitmap());
    }
    file_.CountMemory(model_.images.back().bytes.size(), 1);
    return entry->second;
  }

  GltfFile& file_;
  ModelData& model_;
  std::map<int, int> images_;
};

}  // namespace

MaterialMappings MappingsOf(const tinygltf::Material& source) {
  const tinygltf::TextureInfo base = BaseLayerOf(source).texture;
  const tinygltf::TextureInfo& emissive = source.emissiveTexture;
  return {MappingOf(base.index != -1 ? base : emissive), MappingOf(emissive.index != -1 ? emissive : base)};
}

void ReadMaterials(GltfFile& file, ModelData& model) {
  MaterialReader reader(file, model);
  for (const tinygltf::Material& source : file.json.materials) model.materials.push_back(reader.Read(source));
  model.materials.emplace_back();
}

}  // namespace butai::assets
