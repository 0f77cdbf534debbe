#include "gltf_json.hpp"

#include <limits>

namespace butai::level {

GltfList::GltfList(Node root, std::string_view key, const char* itemName)
    : items_(ItemsOf(root[key])), itemName_(itemName) {
  for (const Node item : items_) {
    if (item.Type() != NodeType::Object) item.Refuse(std::string("but each ") + itemName + " must be an object");
  }
}

int GltfList::IndexIn(Node reference) const {
  const std::size_t index = SizeIn(reference);
  if (index >= items_.size()) {
    reference.Fail("it refers to " + std::string(itemName_) + ' ' + std::to_string(index) + ", and the file has " +
                   std::to_string(items_.size()));
  }
  return static_cast<int>(index);
}

std::vector<Node> ItemsOf(Node array) {
  if (array && array.Type() != NodeType::Array) array.Refuse("but must be a list");
  return array.Children();
}

std::size_t SizeIn(Node value) {
  return static_cast<std::size_t>(value.Integer(0, std::numeric_limits<std::uint32_t>::max()));
}

}  // namespace butai::level
