// Arrays of numbers, from buffers of any layout.
#include <algorithm>
#include <cstring>
#include <limits>

#include "gltf_file.hpp"

namespace butai::assets {
namespace {

template <class Stored>
double LoadComponent(const char* at, bool normalized) {
  Stored value{};
  std::memcpy(&value, at, sizeof value);
  if (!normalized) return value;
  return std::max(static_cast<double>(value) / std::numeric_limits<Stored>::max(), -1.0);
}

struct ComponentReader {
  std::size_t size;
  double (*load)(const char* at, bool normalized);
};

ComponentReader ReaderOf(int componentType) {
  switch (componentType) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return {1, LoadComponent<std::int8_t>};
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return {1, LoadComponent<std::uint8_t>};
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return {2, LoadComponent<std::int16_t>};
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return {2, LoadComponent<std::uint16_t>};
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      return {4, LoadComponent<std::uint32_t>};
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
      return {4, [](const char* at, bool) { return LoadComponent<float>(at, false); }};
    default:
      RefuseGltf("an accessor has the unknown component type " + std::to_string(componentType));
  }
}

// Elements of `width` numbers in some bytes.
struct ElementArray {
  std::string name;
  std::string_view bytes;
  std::size_t offset, stride, count, width;
  ComponentReader reader;
  bool normalized;

  void Check() {
    const std::size_t size = reader.size * width;
    if (stride == 0) stride = size;
    if (stride < size) RefuseGltf(name + " has elements wider than their stride");
    if (count == 0) return;
    if (offset > bytes.size() || size > bytes.size() - offset || count - 1 > (bytes.size() - offset - size) / stride) {
      RefuseGltf(name + " runs past the end of its buffer view");
    }
  }

  template <class T>
  void Load(std::size_t element, T* out) const {
    for (std::size_t part = 0; part < width; ++part) {
      const double value = reader.load(bytes.data() + offset + element * stride + part * reader.size, normalized);
      const bool fits = std::is_integral_v<T> ? value >= 0 && value <= 4294967295.0 : std::abs(value) < kMaxGltfNumber;
      if (!fits) RefuseGltf(name + " holds a number that is out of range, or is not a number");
      out[part] = static_cast<T>(value);
    }
  }
};

}  // namespace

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
std::vector<T> GltfFile::Numbers(int index, int width) {
  const tinygltf::Accessor& accessor = ItemAt(json.accessors, index, "accessor");
  const std::string name = "accessor " + std::to_string(index);
  if (WidthOf(index) != width) {
    RefuseGltf(name + " has " + std::to_string(WidthOf(index)) + " numbers an element, where " + std::to_string(width) +
               " are needed");
  }
  const auto arrayIn = [&](int view, std::size_t offset, std::size_t count, int type, int numbers, bool normalized) {
    const std::string_view bytes = ViewBytes(view);
    const std::size_t stride = json.bufferViews[view].byteStride;
    ElementArray array{name,           bytes,     offset, stride, count, static_cast<std::size_t>(numbers),
                       ReaderOf(type), normalized};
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
  if (count > accessor.count) RefuseGltf(name + " replaces more elements than it has");
  const ElementArray sparseIndices =
      arrayIn(sparse.indices.bufferView, sparse.indices.byteOffset, count, sparse.indices.componentType, 1, false);
  const ElementArray values = arrayIn(sparse.values.bufferView, sparse.values.byteOffset, count, accessor.componentType,
                                      width, accessor.normalized);
  for (std::size_t i = 0; i < count; ++i) {
    std::uint32_t element = 0;
    sparseIndices.Load(i, &element);
    if (element >= accessor.count) RefuseGltf(name + " replaces an element that it doesn't have");
    values.Load(i, &numbers[std::size_t{element} * width]);
  }
  return numbers;
}

std::vector<float> GltfFile::Floats(int accessor, int width) { return Numbers<float>(accessor, width); }

std::vector<std::uint32_t> GltfFile::Indices(int accessor, int width, std::size_t limit, const char* what) {
  std::vector<std::uint32_t> indices = Numbers<std::uint32_t>(accessor, width);
  for (const std::uint32_t index : indices) {
    if (index < limit) continue;
    RefuseGltf("accessor " + std::to_string(accessor) + " refers to " + what + ' ' + std::to_string(index) +
               ", and there are " + std::to_string(limit));
  }
  return indices;
}

}  // namespace butai::assets
