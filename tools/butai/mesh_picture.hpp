// A level's mesh from above, as a floor plan.
#pragma once

#include "butai/collision/triangle_mesh.hpp"
#include "picture.hpp"

namespace butai::tool {

/// Floors are shaded by height, and walls are lines. Ceilings are left out, so that rooms can be seen.
/// So is all that lies above the height `top`.
void DrawMesh(Picture& picture, const collision::TriangleMesh& mesh, float top);
void AddMeshToKey(Picture& picture, const collision::TriangleMesh& mesh, float top);

/// Tells where a mesh has the ceilings that DrawMesh leaves out.
class Ceilings {
 public:
  /// It refers to the mesh, which must outlive it.
  explicit Ceilings(const collision::TriangleMesh& mesh);
  /// True if a ceiling lies within `range` above or below the point, and no floor does.
  [[nodiscard]] bool IsAt(Vec3 point, float range) const;

 private:
  const collision::TriangleMesh& mesh_;
  float up_;
};

}  // namespace butai::tool
