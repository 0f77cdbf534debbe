#pragma once

#include <memory>

#include "butai/collision/triangle_mesh.hpp"
#include "butai/stage/collider.hpp"

namespace butai {

/// A solid surface of triangles, which is placed, turned and scaled with its object. It blocks bodies, and nothing
/// blocks it. An object has this or a Collider; to have both, put one on a child.
struct MeshCollider {
  /// In the object's own space. While it is null, nothing collides.
  std::shared_ptr<const collision::TriangleMesh> mesh{};
  /// As in a Collider.
  Layers layer = kDefaultLayer;
  Layers meets = kAllLayers;
  bool enabled = true;

  void Describe(Fields& fields) const;
  bool operator==(const MeshCollider&) const = default;
};

}  // namespace butai
