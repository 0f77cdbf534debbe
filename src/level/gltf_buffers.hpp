#pragma once

#include <map>
#include <string_view>

#include "assets/gltf_binary.hpp"
#include "assets/model_source.hpp"
#include "gltf_json.hpp"
#include "read_context.hpp"

namespace butai::level {

/// The numbers in a glTF file's buffers. A buffer is read when it is first needed.
class GltfBuffers {
 public:
  /// `binary` is the chunk of a .glb file. Files that are read go into `held`.
  GltfBuffers(ReadContext& context, Node root, std::string_view binary, assets::HeldFiles& held);

  /// The number of elements in the accessor that `reference` names, which reads no buffer.
  [[nodiscard]] std::size_t Count(Node reference) const;
  /// X, Y and Z of each element. Primitives often share them, so they are kept.
  const std::vector<float>& Positions(Node reference);
  /// Each is below `vertices`.
  std::vector<std::uint32_t> Indices(Node reference, std::size_t vertices);
  /// Reads all the files that the buffers name, since the picture needs them too.
  void ReadAllFiles();

 private:
  std::string_view BufferBytes(int index);
  std::string_view Open(int index);
  assets::ElementArray InView(Node place, assets::ElementArray array);
  template <class T>
  std::vector<T> Numbers(int index, std::string_view type, std::size_t width);

  ReadContext& context_;
  GltfList buffers_, views_, accessors_;
  std::string_view binary_;
  assets::HeldFiles& held_;
  std::map<int, std::string> embedded_;
  std::map<int, std::vector<float>> positions_;
  std::size_t vertices_ = 0;
};

}  // namespace butai::level
