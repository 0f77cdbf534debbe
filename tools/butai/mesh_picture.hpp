// A level's mesh from above, as a floor plan.
#pragma once

#include "butai/collision/triangle_mesh.hpp"
#include "picture.hpp"

namespace butai::tool {

/// Floors are shaded by height, and walls are lines. Ceilings are left out, so that rooms can be seen.
void DrawMesh(Picture& picture, const collision::TriangleMesh& mesh);
void AddMeshToKey(Picture& picture, const collision::TriangleMesh& mesh);

}  // namespace butai::tool
