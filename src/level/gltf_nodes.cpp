#include "gltf_nodes.hpp"

#include <algorithm>
#include <array>

#include "assets/pose.hpp"
#include "layers.hpp"

namespace butai::level {
namespace {

// `numbers` are the defaults.
template <std::size_t Count>
std::array<float, Count> NumbersIn(Node list, std::array<float, Count> numbers) {
  if (!list) return numbers;
  const std::vector<Node> items = ItemsOf(list);
  if (items.size() != Count) list.Refuse("but must have " + std::to_string(Count) + " numbers");
  for (std::size_t i = 0; i < Count; ++i) numbers[i] = static_cast<float>(items[i].Number());
  return numbers;
}

assets::Affine LocalTransformOf(Node node) {
  if (node["matrix"]) {
    const auto m = NumbersIn<16>(node["matrix"], {});
    return {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
  }
  const auto t = NumbersIn<3>(node["translation"], {0, 0, 0});
  const auto r = NumbersIn<4>(node["rotation"], {0, 0, 0, 1});
  const auto s = NumbersIn<3>(node["scale"], {1, 1, 1});
  const Vec4 q = assets::UnitRotation({r[0], r[1], r[2], r[3]});
  return assets::Affine::From({{t[0], t[1], t[2]}, {q.w, q.x, q.y, q.z}, {s[0], s[1], s[2]}});
}

class GltfNodeReader {
 public:
  GltfNodeReader(ReadContext& context, Node root, const GltfList& meshes, MeshScene& scene)
      : context_(context), root_(root), list_(root, "nodes", "node"), meshes_(meshes), scene_(scene) {}

  void Read() {
    CheckObjectCount(list_.Size(), root_["nodes"].Where());
    scene_.nodes.resize(list_.Size());
    children_.resize(list_.Size());
    // In the file's order, in which finding each line and column costs one pass in all.
    for (int index = 0; index < static_cast<int>(list_.Size()); ++index) ReadNode(index);
    MarkBones();
    const std::vector<int> all = ParentsFirst();
    PlaceInWorld(all);
    KeepDefaultScene(all);
  }

 private:
  void ReadNode(int index) {
    const Node json = list_[index];
    SceneNode& node = scene_.nodes[index];
    node.object.where = json.Where();
    node.object.name = json["name"].Text();
    InGltfPart(json, NodeLabel(scene_, index), [&] {
      node.world = LocalTransformOf(json);
      if (json["mesh"]) node.mesh = meshes_.IndexIn(json["mesh"]);
      node.isSkinned = static_cast<bool>(json["skin"]);
      node.isEquipment = json["camera"] || json["extensions"]["KHR_lights_punctual"];
      if (const Node extras = json["extras"]; extras.Type() == NodeType::Object) {
        for (const Node member : extras.Children())
          AddJsonProperty(context_, node.object.properties, std::string(member.Name()), member);
      }
      for (const Node child : ItemsOf(json["children"])) AddChild(index, child);
    });
  }

  void AddChild(int parent, Node reference) {
    const int child = list_.IndexIn(reference);
    if (scene_.nodes[child].parent != -1)
      reference.Fail("its child, node " + std::to_string(child) + ", has two parents");
    scene_.nodes[child].parent = parent;
    children_[parent].push_back(child);
  }

  void MarkBones() {
    for (const Node skin : ItemsOf(root_["skins"])) {
      for (const Node joint : ItemsOf(skin["joints"])) scene_.nodes[list_.IndexIn(joint)].isEquipment = true;
    }
  }

  [[noreturn]] void Refuse(int node, const std::string& why) const { list_[node].Fail(NodeLabel(scene_, node) + why); }

  // No node has two parents, so those that can't be reached from a root hang from a cycle.
  [[nodiscard]] std::vector<int> ParentsFirst() const {
    std::vector<int> order;
    for (int index = 0; index < static_cast<int>(list_.Size()); ++index) {
      if (scene_.nodes[index].parent == -1) order.push_back(index);
    }
    std::vector<bool> reached(list_.Size());
    for (std::size_t i = 0; i < order.size(); ++i) {
      const int node = order[i];
      reached[node] = true;
      order.insert(order.end(), children_[node].begin(), children_[node].end());
    }
    if (order.size() == list_.Size()) return order;
    auto node = static_cast<int>(std::find(reached.begin(), reached.end(), false) - reached.begin());
    for (; !reached[node]; node = scene_.nodes[node].parent) reached[node] = true;
    Refuse(node, " is its own ancestor");
  }

  void PlaceInWorld(const std::vector<int>& order) {
    std::vector<int> depths(list_.Size());
    for (const int index : order) {
      SceneNode& node = scene_.nodes[index];
      const bool isRoot = node.parent == -1;
      node.world = (isRoot ? Scaling(Vec3(scene_.scale)) : scene_.nodes[node.parent].world) * node.world;
      if (!isRoot && scene_.nodes[node.parent].isEquipment) node.isEquipment = true;
      // Bones don't count, since a rope may have hundreds in a row.
      depths[index] = (isRoot ? 0 : depths[node.parent]) + (node.isEquipment ? 0 : 1);
      if (depths[index] > kMaxNesting) Refuse(index, " is nested deeper than the limit of 64");
    }
  }

  void KeepDefaultScene(const std::vector<int>& order) {
    const GltfList scenes(root_, "scenes", "scene");
    std::vector<bool> shown(list_.Size(), scenes.Size() == 0);
    if (scenes.Size() > 0) {
      const Node scene = scenes[root_["scene"] ? scenes.IndexIn(root_["scene"]) : 0];
      for (const Node top : ItemsOf(scene["nodes"])) shown[list_.IndexIn(top)] = true;
    }
    for (const int index : order) {
      const int parent = scene_.nodes[index].parent;
      if (parent != -1 && shown[parent]) shown[index] = true;
      if (shown[index]) scene_.order.push_back(index);
    }
  }

  ReadContext& context_;
  Node root_;
  GltfList list_;
  const GltfList& meshes_;
  MeshScene& scene_;
  std::vector<std::vector<int>> children_;
};

}  // namespace

void ReadGltfNodes(ReadContext& context, Node root, const GltfList& meshes, MeshScene& scene) {
  GltfNodeReader(context, root, meshes, scene).Read();
}

}  // namespace butai::level
