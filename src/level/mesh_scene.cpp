#include "mesh_scene.hpp"

#include <cmath>
#include <utility>

#include "text/strings.hpp"

namespace butai::level {
namespace {

static_assert(collision::TriangleMesh::kMaxTriangles == 4'000'000, "kTooManyTriangles states it");

bool IsInMeshRange(Vec3 point) {
  constexpr float kMax = collision::TriangleMesh::kMaxCoordinate;
  return std::abs(point.x) <= kMax && std::abs(point.y) <= kMax && std::abs(point.z) <= kMax;
}

void AppendTriangles(const MeshScene& scene, int node, const assets::Affine& transform,
                     std::vector<collision::Triangle>& triangles) {
  const assets::Affine matrix = transform * scene.nodes[node].world;
  const bool mirrors = matrix.Determinant() < 0;
  for (const collision::Triangle& local : scene.meshes[scene.nodes[node].mesh]) {
    collision::Triangle placed{matrix.Apply(local.a), matrix.Apply(local.b), matrix.Apply(local.c)};
    if (!IsInMeshRange(placed.a) || !IsInMeshRange(placed.b) || !IsInMeshRange(placed.c)) {
      throw InputError(scene.nodes[node].object.where,
                       NodeLabel(scene, node) + " reaches past the limit of 10,000 km from the origin");
    }
    if (mirrors) std::swap(placed.b, placed.c);  // Cell maps tell the back of a wall by its winding.
    triangles.push_back(placed);
  }
}

}  // namespace

std::string NodeLabel(const MeshScene& scene, int node) {
  const std::string& name = scene.nodes[node].object.name;
  if (!scene.hasOrigins) return name.empty() ? "the mesh" : "the group " + text::Quote(name);
  return "node " + std::to_string(node) + (name.empty() ? "" : ' ' + text::Quote(name));
}

SharedMesh BakeMesh(const MeshScene& scene, std::span<const int> nodes, const assets::Affine& transform) {
  std::size_t count = 0;
  for (const int node : nodes) count += scene.nodes[node].Collides() ? scene.meshes[scene.nodes[node].mesh].size() : 0;
  if (count == 0) return nullptr;
  std::vector<collision::Triangle> triangles;
  triangles.reserve(count);
  for (const int node : nodes) {
    if (scene.nodes[node].Collides()) AppendTriangles(scene, node, transform, triangles);
  }
  return std::make_shared<const collision::TriangleMesh>(std::move(triangles));
}

assets::Bounds BoundsOfNodes(const MeshScene& scene, std::span<const int> nodes) {
  assets::Bounds bounds;
  for (const int index : nodes) {
    const SceneNode& node = scene.nodes[index];
    if (node.mesh == -1) continue;
    for (const collision::Triangle& triangle : scene.meshes[node.mesh]) {
      for (const Vec3 corner : {triangle.a, triangle.b, triangle.c}) bounds.Add(node.world.Apply(corner));
    }
  }
  return bounds;
}

assets::Bounds BoundsOfTriangles(std::span<const collision::Triangle> triangles) {
  assets::Bounds bounds;
  for (const collision::Triangle& triangle : triangles) {
    for (const Vec3 corner : {triangle.a, triangle.b, triangle.c}) bounds.Add(corner);
  }
  return bounds;
}

}  // namespace butai::level
