// Checked access to a parsed glTF file. tinygltf checks the form of the JSON, but few of its indices and ranges.
#pragma once

#include <tiny_gltf.h>

#include <string>
#include <string_view>
#include <vector>

#include "assets/gltf_binary.hpp"
#include "assets/model_data.hpp"
#include "model_folder.hpp"
#include "srgb.hpp"

namespace butai::assets {

/// `what` is the kind of item, for the message.
template <class T>
const T& ItemAt(const std::vector<T>& items, int index, const char* what) {
  if (index < 0 || static_cast<std::size_t>(index) >= items.size()) {
    RefuseGltf("it refers to " + std::string(what) + ' ' + std::to_string(index) + ", and has " +
               std::to_string(items.size()));
  }
  return items[index];
}

/// A number of the JSON, or `fallback` if the list is too short.
float NumberAt(const std::vector<double>& numbers, std::size_t index, float fallback);

class GltfFile {
 public:
  GltfFile(std::string_view bytes, ModelFolder& folder, std::vector<std::string>& warnings);

  /// The numbers of an accessor of any component type, whose elements must have `width` numbers each.
  std::vector<float> Floats(int accessor, int width);
  /// The same, with NaN for each number that Floats would refuse.
  std::vector<float> FloatsOrNan(int accessor, int width);
  /// The same for whole numbers, which must be below `limit`.
  std::vector<std::uint32_t> Indices(int accessor, int width, std::size_t limit, const char* what);
  [[nodiscard]] int WidthOf(int accessor) const;
  /// Throws InputError.
  Bitmap DecodeImage(int image);
  /// Counts memory against the limit. A small file can ask for a great deal, by using one thing many times.
  void CountMemory(std::size_t count, std::size_t bytesEach);
  /// Repeats are dropped.
  void Warn(const std::string& warning);

  tinygltf::Model json;

 private:
  void Parse(std::string_view bytes);
  void CheckExtensions();
  [[nodiscard]] std::string_view ViewBytes(int view) const;
  template <class T>
  std::vector<T> Numbers(int index, int width, bool allowsNan);

  ModelFolder& folder_;
  std::vector<std::string>& warnings_;
  std::size_t bytesLeft_ = std::size_t{1} << 30;
};

/// The materials, with a default one at the end for meshes that name none, and their images.
void ReadMaterials(GltfFile& file, ModelData& model);

/// A texture's set of UVs, and their transform.
struct TextureMapping {
  int set = 0;
  Vec2 across{1, 0}, down{0, 1}, offset{0, 0};

  [[nodiscard]] Vec2 Apply(Vec2 uv) const { return offset + across * uv.x + down * uv.y; }
  bool operator==(const TextureMapping&) const = default;
};

/// For Vertex::uv and Vertex::secondUv. They differ only if the material has two textures that are mapped differently.
struct MaterialMappings {
  TextureMapping first, second;
};
MaterialMappings MappingsOf(const tinygltf::Material& source);

/// Maps between the file's node indices and the model's, where parents come first.
struct NodeOrder {
  /// By the model's index.
  std::vector<int> fileIndices;
  /// By the file's index.
  std::vector<int> modelIndices;
  /// By the model's index: whether it is in the scene that is shown.
  std::vector<bool> shown;
};

/// The parts and the bones that they follow.
void ReadParts(GltfFile& file, const NodeOrder& order, ModelData& model);
void ReadClips(GltfFile& file, const NodeOrder& order, ModelData& model);

}  // namespace butai::assets
