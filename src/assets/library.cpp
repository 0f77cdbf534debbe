#include "assets/library.hpp"

#include <mutex>

#include "assets/pose.hpp"
#include "gltf.hpp"
#include "platform/files.hpp"
#include "platform/log.hpp"
#include "text/assets.hpp"

namespace butai::assets {
namespace {

// A chequered box of one metre. It reaches both above and below the origin, so that a floor never hides it.
ModelData PlaceholderModel() {
  Part box;
  for (int face = 0; face < 6; ++face) {
    Vec3 normal{0, 0, 0}, across{0, 0, 0};
    normal[face / 2] = face % 2 == 0 ? 1 : -1;
    across[(face / 2 + 1) % 3] = 1;
    for (const Vec2 uv : {Vec2{0, 0}, Vec2{1, 0}, Vec2{1, 1}, Vec2{0, 1}}) {
      const Vec3 corner = normal * 0.5f + across * (uv.x - 0.5f) + Cross(normal, across) * (uv.y - 0.5f);
      box.vertices.push_back({corner + kUp * 0.25f, normal, uv});
    }
    for (const int corner : {0, 1, 2, 0, 2, 3}) box.indices.push_back(4 * face + corner);
  }
  ModelData model;
  model.nodes.emplace_back();
  model.bones.emplace_back();
  model.parts.push_back(std::move(box));
  model.images.push_back(PlaceholderBitmap());
  ModelMaterial& material = model.materials.emplace_back();
  material.colorTexture.image = material.emissiveTexture.image = 0;
  material.emissive = colors::kGray;
  model.isPlaceholder = true;
  ComputeBounds(model);
  return model;
}

ModelData ReadModel(const std::string& name) {
  try {
    const std::string bytes = text::ReadAsset(name);
    const std::string folder = platform::ToUtf8(platform::ToPath(text::FindAsset(name).value_or(name)).parent_path());
    std::vector<std::string> warnings;
    ModelData model = ReadGltf(bytes, folder, warnings);
    model.file = name;
    for (const std::string& warning : warnings) platform::WarnOnce(std::string(name).append(": ").append(warning));
    return model;
  } catch (const InputError& error) {
    platform::WarnOnce(name + ": " + error.Cause());
  } catch (const std::bad_alloc&) {
    platform::WarnOnce(name + ": there is not enough memory for this model");
  }
  return PlaceholderModel();
}

}  // namespace

const ModelData& GetModel(AssetName file) {
  static std::mutex mutex;
  static std::map<AssetName, ModelData> models;
  const std::scoped_lock lock(mutex);
  const auto found = models.find(file);
  return found != models.end() ? found->second
                               : models.emplace(file, ReadModel(std::string(file.Text()))).first->second;
}

Bitmap ReadBitmap(AssetName file) {
  const std::string name(file.Text());
  try {
    return DecodeBitmap(text::ReadAsset(name));
  } catch (const InputError& error) {
    platform::WarnOnce(name + ": " + error.Cause());
    return PlaceholderBitmap();
  }
}

}  // namespace butai::assets
