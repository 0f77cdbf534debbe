#include "gltf_precheck.hpp"

#include <nlohmann/json.hpp>

#include "gltf_file.hpp"

namespace butai::assets {
namespace {

constexpr int kMaxJsonDepth = 64;

// tinygltf copies nested values by recursion, so deep JSON would overflow the stack. The scan is by hand because
// nlohmann's parser with a callback is quadratic: 2.6 s for an array of 50,000 objects, against 0.02 s without one.
void CheckNesting(std::string_view json) {
  int depth = 0;
  bool inString = false;
  for (std::size_t at = 0; at < json.size(); ++at) {
    const char c = json[at];
    if (c == '"') inString = !inString;
    if (inString) {
      at += c == '\\' ? 1 : 0;
    } else if (c == '[' || c == '{') {
      if (++depth > kMaxJsonDepth) RefuseGltf("its JSON is nested deeper than the limit of 64");
    } else if (c == ']' || c == '}') {
      --depth;
    }
  }
}

// The item of the root's `list` whose index is a field of `from`; null if anything is wrong, which tinygltf reports.
const nlohmann::json* Follow(const nlohmann::json& root, const char* list, const nlohmann::json* from,
                             const char* field) {
  if (from == nullptr || !from->contains(field) || !from->at(field).is_number_integer()) return nullptr;
  const auto index = static_cast<std::size_t>(from->at(field).get<int>());
  return root.contains(list) && root.at(list).is_array() && index < root.at(list).size() ? &root.at(list)[index]
                                                                                         : nullptr;
}

std::uint64_t BytesIn(const nlohmann::json& item, const char* field) {
  return item.contains(field) && item.at(field).is_number_unsigned() ? item.at(field).get<std::uint64_t>() : 0;
}

// tinygltf indexes the buffer at an image's offset, which ends the program where the standard library checks indices.
void CheckImageOffsets(const nlohmann::json& root) {
  if (!root.contains("images")) return;
  for (const nlohmann::json& image : root.at("images")) {
    const nlohmann::json* view = Follow(root, "bufferViews", &image, "bufferView");
    const nlohmann::json* buffer = Follow(root, "buffers", view, "buffer");
    if (buffer != nullptr && BytesIn(*view, "byteOffset") >= BytesIn(*buffer, "byteLength")) {
      RefuseGltf("an image starts past the end of its buffer");
    }
  }
}

}  // namespace

void PrecheckGltf(std::string_view json) {
  CheckNesting(json);
  CheckImageOffsets(nlohmann::json::parse(json, nullptr, false));
}

}  // namespace butai::assets
