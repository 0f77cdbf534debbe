// Tells whether a mesh was exported with Z up.
#pragma once

#include "butai/collision/triangle_mesh.hpp"

namespace butai::tool {

/// True only in a clear case: a wall, or a street between tall walls, also faces mostly along Z.
bool LiesOnItsSide(const collision::TriangleMesh& mesh);

}  // namespace butai::tool
