// Objects that are drawn and collide as a file has them: a level's own mesh, its moving parts, and the pieces of a kit.
#pragma once

#include <optional>
#include <string_view>

#include "butai/stage/stage.hpp"
#include "mesh_scene.hpp"

namespace butai::level {

struct Piece {
  Transform place{};
  /// Empty if nothing is drawn.
  AssetName picture{};
  float pictureScale = 1;
  SharedMesh mesh{};
};

/// Some nodes of a scene, under a transform from the level's space. `section` says which they are, for the picture;
/// its file and transform are filled in here.
Piece MakePiece(const MeshScene& scene, std::span<const int> nodes, assets::Section section,
                const assets::Affine& transform);
/// The same without the mesh.
Piece MakePicture(const MeshScene& scene, std::span<const int> nodes, assets::Section section,
                  const assets::Affine& transform);

GameObject& AddPiece(Stage& stage, std::string_view name, const Piece& piece);

/// In the world. Nothing if it doesn't collide.
std::optional<collision::Aabb> BoundsOfPiece(const Piece& piece);

/// From now on, the scene's file is drawn as the simulation has read it.
void PublishPicture(const MeshScene& scene);

}  // namespace butai::level
