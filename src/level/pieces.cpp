#include "pieces.hpp"

#include <algorithm>

#include "assets/library.hpp"
#include "butai/stage/mesh_collider.hpp"
#include "butai/stage/model.hpp"

namespace butai::level {
namespace {

bool IsUniformScaling(const assets::Affine& matrix) {
  const float scale = matrix.x.x;
  return scale > 0 && matrix.x == Vec3{scale, 0, 0} && matrix.y == Vec3{0, scale, 0} && matrix.z == Vec3{0, 0, scale} &&
         matrix.origin == Vec3(0);
}

}  // namespace

Piece MakePicture(const MeshScene& scene, std::span<const int> nodes, assets::Section section,
                  const assets::Affine& transform) {
  const auto isDrawn = [&](int node) {
    return scene.nodes[node].IsDrawn() && !scene.meshes[scene.nodes[node].mesh].empty();
  };
  if (std::none_of(nodes.begin(), nodes.end(), isDrawn)) return {};
  section.file = scene.file;
  section.transform = transform * Scaling(Vec3(scene.scale));
  if (section.root == -1 && section.without.empty() && IsUniformScaling(section.transform)) {
    return {.picture = section.file, .pictureScale = section.transform.x.x};
  }
  return {.picture = assets::NameSection(std::move(section))};
}

Piece MakePiece(const MeshScene& scene, std::span<const int> nodes, assets::Section section,
                const assets::Affine& transform) {
  Piece piece = MakePicture(scene, nodes, std::move(section), transform);
  piece.mesh = BakeMesh(scene, nodes, transform);
  return piece;
}

GameObject& AddPiece(Stage& stage, std::string_view name, const Piece& piece) {
  GameObject& object = stage.AddGameObject();
  object.SetName(name);
  object.GetComponent<Transform>() = piece.place;
  if (!piece.picture.IsEmpty()) object.AddComponent(Model{.file = piece.picture, .scale = piece.pictureScale});
  if (piece.mesh) object.AddComponent(MeshCollider{.mesh = piece.mesh});
  return object;
}

std::optional<collision::Aabb> BoundsOfPiece(const Piece& piece) {
  if (!piece.mesh) return std::nullopt;
  const collision::Aabb box = piece.mesh->Bounds();
  return collision::Bounds(collision::Shape::Box(piece.place.Apply((box.low + box.high) / 2.0f),
                                                 (box.high - box.low) * piece.place.scale, piece.place.rotation));
}

void PublishPicture(const MeshScene& scene) { assets::SetModelSource(scene.file, scene.source); }

}  // namespace butai::level
