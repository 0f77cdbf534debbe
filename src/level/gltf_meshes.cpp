#include "gltf_meshes.hpp"

#include <optional>

namespace butai::level {
namespace {

struct GltfPrimitive {
  int mode;
  Node positions, indices;

  [[nodiscard]] std::size_t CountTriangles(const GltfBuffers& buffers) const {
    const std::size_t corners = buffers.Count(indices ? indices : positions);
    if (mode == assets::kTriangleList && corners % 3 != 0) {
      assets::RefuseGltf("it has " + std::to_string(corners) + " corners, which don't make whole triangles");
    }
    return assets::CountTriangles(corners, mode);
  }
};

// Leaves out points and lines.
template <class Visit>
void ForEachPrimitive(const GltfList& meshes, const MeshScene& scene, int node, const Visit& visit) {
  const int mesh = scene.nodes[node].mesh;
  InGltfPart(meshes[mesh], NodeLabel(scene, node) + ": mesh " + std::to_string(mesh), [&] {
    const std::vector<Node> primitives = ItemsOf(meshes[mesh].Required("primitives"));
    for (std::size_t i = 0; i < primitives.size(); ++i) {
      const Node json = primitives[i];
      InGltfPart(json, "primitive " + std::to_string(i), [&] {
        const int mode =
            json["mode"] ? static_cast<int>(json["mode"].Integer(0, assets::kTriangleFan)) : assets::kTriangleList;
        if (mode >= assets::kTriangleList)
          visit(GltfPrimitive{mode, json.Required("attributes").Required("POSITION"), json["indices"]});
      });
    }
  });
}

// By mesh. Each use of a mesh counts toward the limit.
std::vector<std::optional<std::size_t>> CountMeshTriangles(const GltfList& meshes, const GltfBuffers& buffers,
                                                           const MeshScene& scene) {
  std::vector<std::optional<std::size_t>> counts(meshes.Size());
  std::uint64_t total = 0;
  for (const int node : scene.order) {
    const int mesh = scene.nodes[node].mesh;
    if (mesh == -1) continue;
    std::uint64_t count = counts[mesh].value_or(0);
    if (!counts[mesh])
      ForEachPrimitive(meshes, scene, node,
                       [&](const GltfPrimitive& primitive) { count += primitive.CountTriangles(buffers); });
    total += count;
    if (total > collision::TriangleMesh::kMaxTriangles) {
      throw InputError(scene.nodes[node].object.where,
                       "with " + NodeLabel(scene, node) + ", the file has " + kTooManyTriangles);
    }
    counts[mesh] = static_cast<std::size_t>(count);
  }
  return counts;
}

void AppendPrimitive(const GltfPrimitive& primitive, GltfBuffers& buffers,
                     std::vector<collision::Triangle>& triangles) {
  const std::vector<float>& positions = buffers.Positions(primitive.positions);
  const std::vector<std::uint32_t> indices =
      primitive.indices ? buffers.Indices(primitive.indices, positions.size() / 3) : std::vector<std::uint32_t>();
  const auto corner = [&](std::size_t at) {
    const float* point = &positions[3 * (primitive.indices ? indices[at] : at)];
    return Vec3{point[0], point[1], point[2]};
  };
  const std::size_t count = primitive.CountTriangles(buffers);
  for (std::size_t i = 0; i < count; ++i) {
    const auto [a, b, c] = assets::CornersOfTriangle(i, primitive.mode);
    triangles.push_back({corner(a), corner(b), corner(c)});
  }
}

}  // namespace

void ReadGltfMeshes(const GltfList& meshes, GltfBuffers& buffers, MeshScene& scene) {
  std::vector<std::optional<std::size_t>> unread = CountMeshTriangles(meshes, buffers, scene);
  scene.meshes.resize(meshes.Size());
  for (const int node : scene.order) {
    const int mesh = scene.nodes[node].mesh;
    if (mesh == -1 || !unread[mesh]) continue;
    scene.meshes[mesh].reserve(*unread[mesh]);
    unread[mesh].reset();
    ForEachPrimitive(meshes, scene, node,
                     [&](const GltfPrimitive& primitive) { AppendPrimitive(primitive, buffers, scene.meshes[mesh]); });
  }
}

}  // namespace butai::level
