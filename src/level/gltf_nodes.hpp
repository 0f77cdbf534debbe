#pragma once

#include "gltf_json.hpp"
#include "mesh_scene.hpp"
#include "read_context.hpp"

namespace butai::level {

/// Fills the scene's nodes and their order from the file's default scene.
void ReadGltfNodes(ReadContext& context, Node root, const GltfList& meshes, MeshScene& scene);

}  // namespace butai::level
