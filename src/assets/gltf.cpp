// The tree of nodes, and the order in which the rest is read.
#include "gltf.hpp"

#include "assets/pose.hpp"
#include "gltf_file.hpp"

namespace butai::assets {
namespace {

Node NodeFrom(const tinygltf::Node& source, int parent) {
  const auto vector = [](const std::vector<double>& numbers, std::size_t first, float fallback) {
    return Vec3{NumberAt(numbers, first, fallback), NumberAt(numbers, first + 1, fallback),
                NumberAt(numbers, first + 2, fallback)};
  };
  const auto fits = [](const std::vector<double>& numbers, std::size_t size) {
    return numbers.empty() || numbers.size() == size;
  };
  if (!fits(source.matrix, 16) || !fits(source.translation, 3) || !fits(source.rotation, 4) || !fits(source.scale, 3)) {
    RefuseGltf("a node's matrix, translation, rotation or scale has too many or too few numbers");
  }
  if (const std::vector<double>& m = source.matrix; !m.empty()) {
    const Affine matrix{vector(m, 0, 0), vector(m, 4, 0), vector(m, 8, 0), vector(m, 12, 0)};
    return {source.name, parent, matrix.ToTrs(), matrix};
  }
  const Vec4 q = UnitRotation({vector(source.rotation, 0, 0), NumberAt(source.rotation, 3, 1)});
  const Trs rest{vector(source.translation, 0, 0), {q.w, q.x, q.y, q.z}, vector(source.scale, 0, 1)};
  return {source.name, parent, rest, Affine::From(rest)};
}

std::vector<int> ParentsOf(const std::vector<tinygltf::Node>& nodes) {
  std::vector<int> parents(nodes.size(), -1);
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    for (const int child : nodes[node].children) {
      if (ItemAt(parents, child, "node") != -1) RefuseGltf("node " + std::to_string(child) + " has two parents");
      parents[child] = static_cast<int>(node);
    }
  }
  return parents;
}

NodeOrder ReadNodes(const tinygltf::Model& json, ModelData& model) {
  const std::vector<int> parents = ParentsOf(json.nodes);
  std::vector<int> inScene(json.nodes.size(), json.scenes.empty() ? 1 : 0);
  if (!json.scenes.empty()) {
    for (const int root : ItemAt(json.scenes, std::max(json.defaultScene, 0), "scene").nodes) {
      ItemAt(inScene, root, "node");
      inScene[root] = 1;
    }
  }
  NodeOrder order{{}, std::vector<int>(json.nodes.size(), -1), {}};
  for (std::size_t node = 0; node < parents.size(); ++node) {
    if (parents[node] == -1) order.fileIndices.push_back(static_cast<int>(node));
  }
  for (std::size_t index = 0; index < order.fileIndices.size(); ++index) {
    const int source = order.fileIndices[index];
    const int parent = parents[source] == -1 ? -1 : order.modelIndices[parents[source]];
    const tinygltf::Node& node = json.nodes[source];
    order.modelIndices[source] = static_cast<int>(index);
    order.shown.push_back(inScene[source] != 0 || (parent != -1 && order.shown[parent]));
    order.fileIndices.insert(order.fileIndices.end(), node.children.begin(), node.children.end());
    model.nodes.push_back(NodeFrom(node, parent));
    model.nodes.back().fileIndex = source;
    if (!node.name.empty()) model.nodeIndices.emplace(node.name, static_cast<int>(index));
  }
  if (order.fileIndices.size() < json.nodes.size()) RefuseGltf("a node is its own ancestor");
  return order;
}

}  // namespace

ModelData ReadGltf(std::string_view bytes, const std::string& folder, std::vector<std::string>& warnings,
                   const HeldFiles& held) {
  ModelFolder files(folder, held);
  GltfFile file(bytes, files, warnings);
  ModelData model;
  const NodeOrder order = ReadNodes(file.json, model);
  ReadMaterials(file, model);
  ReadParts(file, order, model);
  ReadClips(file, order, model);
  if (model.parts.empty()) RefuseGltf("its scene has no triangles");
  ComputeBounds(model);
  constexpr float kMaxModelRadius = 1e15f;
  if (!(model.maxRadius < kMaxModelRadius)) RefuseGltf("its positions and scales are too large to draw");
  model.otherFiles = files.Stamps();
  return model;
}

Skeleton ReadGltfSkeleton(std::string_view bytes, const FileReader& read) {
  const HeldFiles none;
  ModelFolder files(read, none);
  std::vector<std::string> warnings;  // The picture gives them.
  GltfFile file(bytes, files, warnings);
  ModelData model;
  ReadClips(file, ReadNodes(file.json, model), model);
  return std::move(static_cast<Skeleton&>(model));
}

}  // namespace butai::assets
