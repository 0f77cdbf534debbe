#include "section.hpp"

#include <algorithm>
#include <bit>

#include "assets/node_name.hpp"
#include "assets/pose.hpp"
#include "butai/math/random.hpp"

namespace butai::assets {
namespace {

void RecomputeBounds(ModelData& model) {
  model.bounds = {};
  model.maxRadius = 0;
  for (Bone& bone : model.bones) bone.bounds = {};
  ComputeBounds(model);
  if (model.bounds.IsEmpty()) model.bounds.Add({0, 0, 0});
}

std::vector<bool> NodesInSection(const ModelData& model, const Section& section) {
  std::vector<bool> inside;
  inside.reserve(model.nodes.size());
  for (const Node& node : model.nodes) {
    const bool isBelowRoot = node.parent != -1 ? inside[node.parent] : section.root == -1;
    const bool isLeftOut = std::binary_search(section.without.begin(), section.without.end(), node.fileIndex);
    inside.push_back(node.fileIndex == section.root || (isBelowRoot && !isLeftOut));
  }
  return inside;
}

// The section has one node. Each bone that it uses takes its rest pose and the transform into its bind matrix.
void MoveBones(const ModelData& whole, const Affine& transform, ModelData& model) {
  std::vector<Affine> rest;
  PoseNodes(whole, {}, rest);
  constexpr std::uint16_t kUnused = 0xFFFF;
  std::vector<std::uint16_t> newIndices(whole.bones.size(), kUnused);
  const auto move = [&](std::uint16_t& index) {
    if (newIndices[index] == kUnused) {
      const Bone& bone = whole.bones[index];
      newIndices[index] = static_cast<std::uint16_t>(model.bones.size());
      model.bones.push_back({0, transform * rest[bone.node] * bone.inverseBind, {}});
    }
    index = newIndices[index];
  };
  for (Part& part : model.parts) {
    part.node = 0;
    for (Vertex& vertex : part.vertices) std::for_each(vertex.bones.begin(), vertex.bones.end(), move);
  }
}

void ReverseWinding(Part& part) {
  for (std::size_t i = 0; i < part.indices.size(); i += 3) std::swap(part.indices[i + 1], part.indices[i + 2]);
}

}  // namespace

void RemoveCollisionOnlyParts(ModelData& model) {
  std::vector<NodeUse> uses;
  uses.reserve(model.nodes.size());
  for (const Node& node : model.nodes) {
    const NodeUse own = ParseNodeName(node.name).use;
    uses.push_back(own == NodeUse::Unmarked && node.parent != -1 ? uses[node.parent] : own);
  }
  const auto isCollisionOnly = [&](const Part& part) { return uses[part.node] == NodeUse::CollisionOnly; };
  if (std::erase_if(model.parts, isCollisionOnly) > 0) RecomputeBounds(model);
}

std::string SectionName(const Section& section) {
  std::uint64_t digest = 0;
  const auto add = [&](std::uint32_t value) { digest = Random(digest, value).State(); };
  for (const int node : section.without) add(static_cast<std::uint32_t>(node));
  const Affine& matrix = section.transform;
  for (const Vec3 column : {matrix.x, matrix.y, matrix.z, matrix.origin}) {
    for (const float value : {column.x, column.y, column.z}) add(std::bit_cast<std::uint32_t>(value));
  }
  return std::string(section.file.Text()) + '#' + std::to_string(section.root + 1) + '-' + std::to_string(digest);
}

std::shared_ptr<const ModelData> CutSection(std::shared_ptr<const ModelData> whole, const Section& section) {
  if (whole->isPlaceholder) return whole;
  ModelData model;
  model.file = whole->file;
  model.materials = whole->materials;
  model.nodes.emplace_back();
  const std::vector<bool> inside = NodesInSection(*whole, section);
  for (const Part& part : whole->parts) {
    if (inside[part.node]) model.parts.push_back(part);
  }
  MoveBones(*whole, section.transform, model);
  if (section.transform.Determinant() < 0) std::for_each(model.parts.begin(), model.parts.end(), ReverseWinding);
  RecomputeBounds(model);
  model.whole = std::move(whole);
  return std::make_shared<const ModelData>(std::move(model));
}

}  // namespace butai::assets
