// Arrays of numbers, from buffers of any layout.
#include "gltf_file.hpp"

namespace butai::assets {

std::string_view GltfFile::ViewBytes(int view) const {
  const tinygltf::BufferView& range = ItemAt(json.bufferViews, view, "buffer view");
  const std::vector<unsigned char>& data = ItemAt(json.buffers, range.buffer, "buffer").data;
  if (range.byteOffset > data.size() || range.byteLength > data.size() - range.byteOffset) {
    RefuseGltf("buffer view " + std::to_string(view) + " runs past the end of its buffer");
  }
  return {reinterpret_cast<const char*>(data.data()) + range.byteOffset, range.byteLength};
}

int GltfFile::WidthOf(int accessor) const {
  return tinygltf::GetNumComponentsInType(ItemAt(json.accessors, accessor, "accessor").type);
}

template <class T>
std::vector<T> GltfFile::Numbers(int index, int width, bool allowsNan) {
  const tinygltf::Accessor& accessor = ItemAt(json.accessors, index, "accessor");
  const std::string name = "accessor " + std::to_string(index);
  if (WidthOf(index) != width) {
    RefuseGltf(name + " has " + std::to_string(WidthOf(index)) + " numbers an element, where " + std::to_string(width) +
               " are needed");
  }
  const auto arrayIn = [&](int view, std::size_t offset, std::size_t count, int type, int numbers, bool normalized) {
    const std::string_view bytes = ViewBytes(view);
    const std::size_t stride = json.bufferViews[view].byteStride;
    ElementArray array{name,           bytes,      offset,   stride, count, static_cast<std::size_t>(numbers),
                       ReaderOf(type), normalized, allowsNan};
    array.Check();
    return array;
  };
  std::optional<ElementArray> dense;
  if (accessor.bufferView != -1) {
    dense = arrayIn(accessor.bufferView, accessor.byteOffset, accessor.count, accessor.componentType, width,
                    accessor.normalized);
  }
  CountMemory(accessor.count, sizeof(T) * width);
  std::vector<T> numbers(accessor.count * width);
  for (std::size_t i = 0; dense && i < accessor.count; ++i) dense->Load(i, &numbers[i * width]);
  if (!accessor.sparse.isSparse) return numbers;

  const auto& sparse = accessor.sparse;
  const auto count = static_cast<std::size_t>(sparse.count);
  const ElementArray sparseIndices =
      arrayIn(sparse.indices.bufferView, sparse.indices.byteOffset, count, sparse.indices.componentType, 1, false);
  const ElementArray values = arrayIn(sparse.values.bufferView, sparse.values.byteOffset, count, accessor.componentType,
                                      width, accessor.normalized);
  ApplySparse(sparseIndices, values, numbers);
  return numbers;
}

std::vector<float> GltfFile::Floats(int accessor, int width) { return Numbers<float>(accessor, width, false); }

std::vector<float> GltfFile::FloatsOrNan(int accessor, int width) { return Numbers<float>(accessor, width, true); }

std::vector<std::uint32_t> GltfFile::Indices(int accessor, int width, std::size_t limit, const char* what) {
  std::vector<std::uint32_t> indices = Numbers<std::uint32_t>(accessor, width, false);
  for (const std::uint32_t index : indices) {
    if (index < limit) continue;
    RefuseGltf("accessor " + std::to_string(accessor) + " refers to " + what + ' ' + std::to_string(index) +
               ", and there are " + std::to_string(limit));
  }
  return indices;
}

}  // namespace butai::assets
