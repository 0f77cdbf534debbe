#pragma once

#include <array>
#include <map>

#include "butai/level/builder.hpp"
#include "pieces.hpp"

namespace butai::level {

/// One file of a kit, placed many times. Pieces of the same proportions share a mesh and a picture.
class KitModel {
 public:
  /// Reads the file. In a map, objects have no heights of their own. Throws InputError.
  KitModel(const Stage& stage, const std::string& file, const PieceOptions& options, bool isInMap);

  /// Throws InputError.
  Piece PieceFor(const Object& object);
  [[nodiscard]] const MeshScene& GetScene() const { return *scene_; }

 private:
  [[nodiscard]] Vec3 StretchFor(const Object& object) const;
  const Piece& Stretched(Vec3 stretch, const Object& object);

  std::shared_ptr<const MeshScene> scene_;
  assets::Bounds bounds_;
  bool fits_;
  bool isInMap_;
  std::map<std::array<float, 3>, Piece> byStretch_;
  std::size_t triangles_ = 0;
};

/// Reads a glTF or OBJ file through the stage, and prints its warnings. Throws InputError.
std::shared_ptr<const MeshScene> LoadScene(const Stage& stage, const std::string& path, const ReadOptions& options);

}  // namespace butai::level
