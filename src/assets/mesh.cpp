#include "assets/mesh.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "assets/pose.hpp"

namespace butai::assets {
namespace {

std::vector<bool> HiddenNodes(const ModelData& model, AssetNames names) {
  std::set<std::string_view> named;
  for (std::string_view rest = names.Text(); !rest.empty(); rest.remove_prefix(rest.find('\n') + 1)) {
    const std::string_view name = rest.substr(0, rest.find('\n'));
    if (FindNode(model, name) != -1) named.insert(name);
  }
  std::vector<bool> hidden;
  hidden.reserve(model.nodes.size());
  for (const Node& node : model.nodes) {
    hidden.push_back(named.contains(node.name) || (node.parent != -1 && hidden[node.parent]));
  }
  return hidden;
}

// Vertex clustering. A vertex takes its cluster's position and bones but keeps its own colour, normal and UV,
// so edges stay hard. A cluster has one main bone, or legs that touch in the rest pose would be joined.
class Clusters {
 public:
  Clusters(const ModelData& model, float cell) : model_(model), cell_(cell) { PoseNodes(model, {}, rest_); }

  std::vector<std::size_t> Add(const Part& part) {
    std::vector<std::size_t> found;
    found.reserve(part.vertices.size());
    for (const Vertex& vertex : part.vertices) {
      const Vec3 at = (SkinnedPosition(model_, rest_, vertex) - model_.bounds.low) / cell_;
      const auto cellOf = [](float along) { return along > 0 ? static_cast<int>(std::min(along, 1e6f)) : 0; };
      const std::array key{int{vertex.bones[0]}, cellOf(at.x), cellOf(at.y), cellOf(at.z)};
      const auto [entry, isNew] = indices_.try_emplace(key, clusters_.size());
      if (isNew) clusters_.push_back({&vertex, {0, 0, 0}, 0});
      clusters_[entry->second].sum += vertex.position;
      ++clusters_[entry->second].count;
      found.push_back(entry->second);
    }
    return found;
  }

  [[nodiscard]] Vertex Moved(Vertex vertex, std::size_t index) const {
    const Cluster& cluster = clusters_[index];
    vertex.position = cluster.sum / cluster.count;
    vertex.bones = cluster.first->bones;
    vertex.weights = cluster.first->weights;
    return vertex;
  }

 private:
  struct Cluster {
    const Vertex* first;
    Vec3 sum;
    float count;
  };

  const ModelData& model_;
  float cell_;
  std::vector<Affine> rest_;
  std::map<std::array<int, 4>, std::size_t> indices_;
  std::vector<Cluster> clusters_;
};

void AppendWhole(Mesh& mesh, const Part& part) {
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  mesh.vertices.insert(mesh.vertices.end(), part.vertices.begin(), part.vertices.end());
  for (const std::uint32_t index : part.indices) mesh.indices.push_back(first + index);
}

void AppendClustered(Mesh& mesh, const Part& part, const Clusters& clusters,
                     const std::vector<std::size_t>& clusterOf) {
  constexpr std::uint32_t kNotCopied = ~0U;
  std::vector<std::uint32_t> newIndices(part.vertices.size(), kNotCopied);
  for (std::size_t i = 0; i < part.indices.size(); i += 3) {
    const std::uint32_t a = part.indices[i], b = part.indices[i + 1], c = part.indices[i + 2];
    if (clusterOf[a] == clusterOf[b] || clusterOf[b] == clusterOf[c] || clusterOf[c] == clusterOf[a]) continue;
    for (const std::uint32_t corner : {a, b, c}) {
      if (newIndices[corner] == kNotCopied) {
        newIndices[corner] = static_cast<std::uint32_t>(mesh.vertices.size());
        mesh.vertices.push_back(clusters.Moved(part.vertices[corner], clusterOf[corner]));
      }
      mesh.indices.push_back(newIndices[corner]);
    }
  }
}

}  // namespace

Mesh BuildMesh(const ModelData& model, AssetNames hidden, float cell) {
  const std::vector<bool> isHidden = HiddenNodes(model, hidden);
  std::vector<const Part*> parts;
  for (const Part& part : model.parts) {
    if (!isHidden[part.node]) parts.push_back(&part);
  }
  std::sort(parts.begin(), parts.end(),
            [](const Part* a, const Part* b) { return std::pair(a->material, a) < std::pair(b->material, b); });
  Clusters clusters(model, cell);
  std::vector<std::vector<std::size_t>> clusterOf(parts.size());
  for (std::size_t i = 0; cell > 0 && i < parts.size(); ++i) clusterOf[i] = clusters.Add(*parts[i]);

  Mesh mesh;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (mesh.ranges.empty() || mesh.ranges.back().material != parts[i]->material) {
      mesh.ranges.push_back({parts[i]->material, mesh.indices.size(), 0});
    }
    if (cell > 0) {
      AppendClustered(mesh, *parts[i], clusters, clusterOf[i]);
    } else {
      AppendWhole(mesh, *parts[i]);
    }
    mesh.ranges.back().indexCount = mesh.indices.size() - mesh.ranges.back().firstIndex;
  }
  std::erase_if(mesh.ranges, [](const Mesh::Range& range) { return range.indexCount == 0; });
  return mesh;
}

}  // namespace butai::assets
