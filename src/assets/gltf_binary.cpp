#include "assets/gltf_binary.hpp"

#include <tiny_gltf.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <limits>

#include "butai/core/input_error.hpp"
#include "text/strings.hpp"

namespace butai::assets {
namespace {

// Lights are never shown, but Blender marks their extension as required.
constexpr std::array<std::string_view, 6> kKnownExtensions{
    "KHR_lights_punctual", "KHR_materials_emissive_strength", "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit", "KHR_mesh_quantization",           "KHR_texture_transform"};

std::uint64_t WordAt(std::string_view bytes, std::uint64_t at) {
  if (at + 4 > bytes.size()) RefuseGltf("the file is cut short");
  std::uint64_t word = 0;
  for (int i = 3; i >= 0; --i) word = word << 8 | static_cast<unsigned char>(bytes[static_cast<std::size_t>(at) + i]);
  return word;
}

template <class Stored>
double LoadComponent(const char* at, bool normalized) {
  Stored value{};
  std::memcpy(&value, at, sizeof value);
  if (!normalized) return value;
  return std::max(static_cast<double>(value) / std::numeric_limits<Stored>::max(), -1.0);
}

}  // namespace

void RefuseGltf(const std::string& cause) { throw InputError({}, cause); }

// The chunks' sizes are checked by hand, because tinygltf lets the binary chunk end eight bytes past the file.
GlbChunks SplitGlb(std::string_view bytes) {
  if (WordAt(bytes, 4) != 2) RefuseGltf("this is not version 2 of glTF; export it again as glTF 2.0");
  const std::uint64_t length = WordAt(bytes, 8), jsonEnd = 20 + WordAt(bytes, 12);
  if (length > bytes.size()) {
    RefuseGltf("the file is cut short: it has " + std::to_string(bytes.size()) + " of its " + std::to_string(length) +
               " bytes");
  }
  if (jsonEnd > length || (jsonEnd < length && jsonEnd + 8 + WordAt(bytes, jsonEnd) > length)) {
    RefuseGltf("a chunk runs past the end of the file");
  }
  const auto part = [&](std::uint64_t start, std::uint64_t size) {
    return bytes.substr(static_cast<std::size_t>(start), static_cast<std::size_t>(size));
  };
  return {part(20, jsonEnd - 20), jsonEnd < length ? part(jsonEnd + 8, WordAt(bytes, jsonEnd)) : ""};
}

std::optional<std::string> DecodeDataUri(std::string_view uri) {
  std::vector<unsigned char> bytes;
  std::string type;
  if (!tinygltf::DecodeDataURI(&bytes, type, std::string(uri), 0, false)) return std::nullopt;
  return std::string(bytes.begin(), bytes.end());
}

std::vector<std::string> UnknownExtensions(std::vector<std::string> extensions) {
  std::erase_if(extensions, [](const std::string& name) {
    return std::find(kKnownExtensions.begin(), kKnownExtensions.end(), name) != kKnownExtensions.end();
  });
  return extensions;
}

void CheckRequiredExtensions(std::vector<std::string> required) {
  if (const std::vector<std::string> needed = UnknownExtensions(std::move(required)); !needed.empty()) {
    RefuseGltf("it needs the unsupported glTF extension " + text::QuoteList(needed) + "; export it without that");
  }
}

std::size_t CountTriangles(std::size_t corners, int mode) {
  return mode == kTriangleList ? corners / 3 : std::max<std::size_t>(corners, 2) - 2;
}

std::array<std::size_t, 3> CornersOfTriangle(std::size_t triangle, int mode) {
  if (mode == kTriangleList) return {3 * triangle, 3 * triangle + 1, 3 * triangle + 2};
  if (mode == kTriangleFan) return {0, triangle + 1, triangle + 2};
  return {triangle, triangle + 1 + triangle % 2, triangle + 2 - triangle % 2};
}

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

void ElementArray::Check() {
  const std::size_t size = reader.size * width;
  if (stride == 0) stride = size;
  if (stride < size) RefuseGltf(name + " has elements wider than their stride");
  if (count == 0) return;
  if (offset > bytes.size() || size > bytes.size() - offset || count - 1 > (bytes.size() - offset - size) / stride) {
    RefuseGltf(name + " runs past the end of its buffer view");
  }
}

void ElementArray::RefuseElement(std::size_t element) const {
  RefuseGltf(name + " holds a number that is out of range, or is not a number, in element " + std::to_string(element));
}

}  // namespace butai::assets
