#pragma once

#include "gltf_buffers.hpp"
#include "mesh_scene.hpp"

namespace butai::level {

/// Reads the triangles of each mesh that the scene's nodes use. Too many are refused before any is read.
void ReadGltfMeshes(const GltfList& meshes, GltfBuffers& buffers, MeshScene& scene);

}  // namespace butai::level
