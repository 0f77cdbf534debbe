// Checked access to the JSON of a glTF level. tinygltf, which reads models, is not used for levels: it passes over a
// value of the wrong type, so a damaged position would become 0, and it knows no lines or columns.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "document.hpp"

namespace butai::level {

/// One of the lists at the root, such as "nodes", whose items are referred to by number.
class GltfList {
 public:
  /// `itemName` is for messages.
  GltfList(Node root, std::string_view key, const char* itemName);

  [[nodiscard]] std::size_t Size() const { return items_.size(); }
  Node operator[](std::size_t index) const { return items_[index]; }
  /// The number in `reference`, which must be that of an item.
  [[nodiscard]] int IndexIn(Node reference) const;

 private:
  std::vector<Node> items_;
  const char* itemName_;
};

/// The items of an array; none for a missing value.
std::vector<Node> ItemsOf(Node array);
/// A count, length or offset.
std::size_t SizeIn(Node value);
inline std::size_t SizeOrZeroIn(Node value) { return value ? SizeIn(value) : 0; }

/// Runs `read`, and puts `part` before the cause of any InputError. One that has no position gets that of `json`.
template <class Read>
auto InGltfPart(Node json, const std::string& part, const Read& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw InputError(error.Where().file.empty() ? json.Where() : error.Where(),
                     (part.empty() ? "" : part + ": ") + error.Cause());
  }
}

}  // namespace butai::level
