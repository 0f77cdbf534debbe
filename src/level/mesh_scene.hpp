// A glTF or OBJ file as the simulation sees it: a tree of nodes, with their triangles.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "assets/affine.hpp"
#include "assets/model_source.hpp"
#include "assets/node_name.hpp"
#include "butai/collision/triangle_mesh.hpp"
#include "butai/level/object.hpp"

namespace butai::detail {

struct SceneNode {
  int parent = -1;
  /// Into the level's space, in metres.
  assets::Affine world{};
  /// Among the scene's meshes, or -1.
  int mesh = -1;
  /// Its own mark, or else the nearest above it.
  assets::NodeUse use = assets::NodeUse::Unmarked;
  /// It has a skin, so its triangles don't stay where the file has them.
  bool isSkinned = false;
  /// It is a camera, a light, a bone, or something on a bone.
  bool isEquipment = false;
  /// It is among the level's objects, whatever kinds the game builds.
  bool isPlaced = false;
  /// What it is as an object. With no kind, it can't become one.
  level::Object object{};

  [[nodiscard]] bool Collides() const { return mesh != -1 && use != assets::NodeUse::Decoration && !isSkinned; }
  [[nodiscard]] bool IsDrawn() const { return mesh != -1 && use != assets::NodeUse::CollisionOnly; }
};

struct MeshScene {
  std::string file{};
  /// Metres in a unit of the file.
  float scale = 1;
  /// OBJ has no origins, so there the middle of a group stands for one.
  bool hasOrigins = true;
  /// As the file numbers them.
  std::vector<SceneNode> nodes{};
  /// The nodes that are in the scene, with parents before their children.
  std::vector<int> order{};
  std::vector<std::vector<collision::Triangle>> meshes{};
  std::shared_ptr<const assets::ModelSource> source{};
};

}  // namespace butai::detail

namespace butai::level {

using detail::MeshScene;
using detail::SceneNode;
using SharedMesh = std::shared_ptr<const collision::TriangleMesh>;

inline constexpr const char* kTooManyTriangles = "more than the limit of 4,000,000 triangles";

inline assets::Affine Scaling(Vec3 by) { return {{by.x, 0, 0}, {0, by.y, 0}, {0, 0, by.z}}; }

/// Whether the node's parent is a group of the same kind as the node.
inline bool RepeatsItsGroup(const MeshScene& scene, const SceneNode& node) {
  return node.parent != -1 && scene.nodes[node.parent].mesh == -1 &&
         scene.nodes[node.parent].object.kind == node.object.kind;
}

/// `node 3 "Wall"`, for messages.
std::string NodeLabel(const MeshScene& scene, int node);

/// The colliding triangles of some nodes, under a transform from the level's space. Null if there are none.
/// Throws InputError for one that ends up out of range.
SharedMesh BakeMesh(const MeshScene& scene, std::span<const int> nodes, const assets::Affine& transform);
/// The box round all the triangles of some nodes, in the level's space.
assets::Bounds BoundsOfNodes(const MeshScene& scene, std::span<const int> nodes);
assets::Bounds BoundsOfTriangles(std::span<const collision::Triangle> triangles);

}  // namespace butai::level
