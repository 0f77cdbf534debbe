#pragma once

#include "mesh_scene.hpp"
#include "read_context.hpp"

namespace butai::level {

/// The rotation of a transform as an object has it. A mirror counts as one along the transform's own X.
Vec3 DegreesOf(const assets::Affine& transform);

/// Finishes a scene that a reader has filled with names, properties, transforms and meshes: gives each node its use,
/// kind and place, adds the empty nodes to the level's objects, and hands the scene to the level.
void AddScene(ReadContext& context, MeshScene scene);

}  // namespace butai::level
