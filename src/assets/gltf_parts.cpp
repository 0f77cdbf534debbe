// Meshes and skins. Every vertex follows bones, so one draw call can show all the nodes that share a material.
#include <algorithm>
#include <numeric>

#include "assets/pose.hpp"
#include "gltf_file.hpp"
#include "opacity.hpp"
#include "text/strings.hpp"
#include "vertex_repair.hpp"

namespace butai::assets {
namespace {

constexpr std::size_t kMaxBones = 65535;
// About the memory that a part takes besides its vertices.
constexpr std::size_t kBytesPerPrimitive = 1024;
// A joint with a smaller weight than this is ignored.
constexpr float kMinJointWeight = 1e-6f;

int AttributeOf(const tinygltf::Primitive& primitive, const std::string& name) {
  const auto found = primitive.attributes.find(name);
  return found != primitive.attributes.end() ? found->second : -1;
}

std::vector<std::uint32_t> AsTriangles(const std::vector<std::uint32_t>& corners, int mode) {
  std::vector<std::uint32_t> triangles;
  const std::size_t count = CountTriangles(corners.size(), mode);
  triangles.reserve(3 * count);
  for (std::size_t i = 0; i < count; ++i) {
    for (const std::size_t at : CornersOfTriangle(i, mode)) triangles.push_back(corners[at]);
  }
  return triangles;
}

void ComputeFlatNormals(Part& part) {
  std::vector<Vertex> corners;
  corners.reserve(part.indices.size());
  for (const std::uint32_t index : part.indices) corners.push_back(part.vertices[index]);
  for (std::size_t i = 0; i < corners.size(); i += 3) {
    const Vec3 first = corners[i].position;
    const Vec3 normal = Cross(Normalize(corners[i + 1].position - first), Normalize(corners[i + 2].position - first));
    corners[i].normal = corners[i + 1].normal = corners[i + 2].normal = Normalize(normal);
  }
  part.vertices = std::move(corners);
  std::iota(part.indices.begin(), part.indices.end(), 0U);
}

// Keeps the four largest weights, in falling order.
void AddInfluence(Vertex& vertex, std::uint16_t bone, float weight) {
  for (int slot = 0; slot < 4; ++slot) {
    if (weight <= vertex.weights[slot]) continue;
    std::swap(weight, vertex.weights[slot]);
    std::swap(bone, vertex.bones[slot]);
  }
}

class PartReader {
 public:
  PartReader(GltfFile& file, const NodeOrder& order, ModelData& model) : file_(file), order_(order), model_(model) {
    PoseNodes(model, {}, rest_);
  }

  void ReadNode(int node) {
    const tinygltf::Node& source = file_.json.nodes[order_.fileIndices[node]];
    if (source.mesh == -1) return;
    const tinygltf::Mesh& mesh = ItemAt(file_.json.meshes, source.mesh, "mesh");
    meshName_ = "mesh " + (mesh.name.empty() ? std::to_string(source.mesh) : text::Quote(mesh.name));
    // Artists know a mesh by the name of its object. A mesh that many share gets one warning, which names the first.
    const std::string& object = firstObjects_.try_emplace(source.mesh, source.name).first->second;
    if (!object.empty() && object != mesh.name) meshName_ += " of object " + text::Quote(object);
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
      file_.CountMemory(1, kBytesPerPrimitive);
      if (!primitive.targets.empty())
        file_.Warn("morph targets are not supported, so its meshes keep their basic shape");
      if (primitive.mode < TINYGLTF_MODE_TRIANGLES || primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
        file_.Warn("its points and lines are left out, as only triangles are drawn");
      } else if (AttributeOf(primitive, "POSITION") != -1) {
        ReadPart(primitive, node, source.skin);
      }
    }
    if (const std::string report = repair_.TakeReport(); !report.empty()) file_.Warn(meshName_ + ": " + report);
  }

  [[nodiscard]] bool HasLostPart() const { return hasLostPart_; }

 private:
  void ReadPart(const tinygltf::Primitive& primitive, int node, int skin) {
    Part part{node, static_cast<int>(model_.materials.size()) - 1, {}, {}};
    damage_ = {};
    part.vertices = ReadVertices(primitive);
    if (primitive.material != -1) {
      const MaterialMappings mappings = MappingsOf(ItemAt(file_.json.materials, primitive.material, "material"));
      part.material = primitive.material;
      ReadUvs(primitive, mappings.first, &Vertex::uv, part);
      if (mappings.second != mappings.first) ReadUvs(primitive, mappings.second, &Vertex::secondUv, part);
    }
    std::vector<std::uint32_t> corners;
    if (primitive.indices != -1) {
      corners = file_.Indices(primitive.indices, 1, part.vertices.size(), "vertex");
    } else {
      corners.resize(part.vertices.size());
      std::iota(corners.begin(), corners.end(), 0U);
    }
    file_.CountMemory(corners.size(), 3 * sizeof(std::uint32_t));
    part.indices = AsTriangles(corners, primitive.mode);
    if (part.indices.empty()) return;

    if (skin != -1 && AttributeOf(primitive, "JOINTS_0") != -1) {
      ReadInfluences(primitive, skin, part.vertices);
    } else {
      const std::uint16_t bone = BoneFor(-1, node, node, {});
      for (Vertex& vertex : part.vertices) vertex.bones.fill(bone);
    }
    repair_.Repair(part, damage_);
    hasLostPart_ |= part.indices.empty();
    if (part.indices.empty()) return;
    if (AttributeOf(primitive, "NORMAL") == -1) {
      file_.CountMemory(part.indices.size(), sizeof(Vertex));
      ComputeFlatNormals(part);
    }
    FixMirroredWinding(part);
    model_.parts.push_back(std::move(part));
  }

  // Empty if the mesh lacks it.
  std::vector<float> Attribute(const tinygltf::Primitive& primitive, const std::string& name, int width,
                               std::size_t vertices, VertexField field) {
    if (AttributeOf(primitive, name) == -1) return {};
    std::vector<float> numbers = file_.FloatsOrNan(AttributeOf(primitive, name), width);
    if (numbers.size() != vertices * width) RefuseGltf("a mesh has more or fewer of " + name + " than of POSITION");
    damage_.Find(field, numbers, width, field == VertexField::Color ? 1 : 0);
    return numbers;
  }

  std::vector<Vertex> ReadVertices(const tinygltf::Primitive& primitive) {
    const int positionAccessor = AttributeOf(primitive, "POSITION");
    const tinygltf::Accessor& accessor = ItemAt(file_.json.accessors, positionAccessor, "accessor");
    // With no buffer view, nothing else would limit its size before it is allocated.
    if (accessor.bufferView == -1) file_.CountMemory(accessor.count, sizeof(Vertex));
    std::vector<float> positions = file_.FloatsOrNan(positionAccessor, 3);
    damage_.Find(VertexField::Position, positions, 3, 0);
    const std::size_t count = positions.size() / 3;
    file_.CountMemory(count, sizeof(Vertex));
    const int colorAccessor = AttributeOf(primitive, "COLOR_0");
    const int colorWidth = colorAccessor != -1 && file_.WidthOf(colorAccessor) == 3 ? 3 : 4;
    const std::vector<float> normals = Attribute(primitive, "NORMAL", 3, count, VertexField::Normal);
    const std::vector<float> colors = Attribute(primitive, "COLOR_0", colorWidth, count, VertexField::Color);
    std::vector<Vertex> vertices(count);
    for (std::size_t i = 0; i < count; ++i) {
      Vertex& vertex = vertices[i];
      vertex.position = {positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]};
      if (!normals.empty()) vertex.normal = Normalize(Vec3{normals[3 * i], normals[3 * i + 1], normals[3 * i + 2]});
      for (int part = 0; part < colorWidth && !colors.empty(); ++part) {
        const float linear = std::clamp(colors[i * colorWidth + part], 0.0f, 1.0f);
        vertex.color[part] = static_cast<std::uint8_t>(std::lround(255 * (part < 3 ? LinearToSrgb(linear) : linear)));
      }
    }
    return vertices;
  }

  void ReadUvs(const tinygltf::Primitive& primitive, const TextureMapping& mapping, Vec2 Vertex::* field, Part& part) {
    std::string name = "TEXCOORD_" + std::to_string(mapping.set);
    if (AttributeOf(primitive, name) == -1) {
      const ModelMaterial& material = model_.materials[part.material];
      if (material.colorTexture.image != -1 || material.emissiveTexture.image != -1) {
        file_.Warn(meshName_ + " lacks UV map number " + std::to_string(mapping.set + 1) + " (" + name +
                   "), which a texture of its material uses; export it with that map");
      }
      name = "TEXCOORD_0";
    }
    const std::vector<float> uvs = Attribute(primitive, name, 2, part.vertices.size(), VertexField::Uv);
    for (std::size_t i = 0; i < uvs.size(); i += 2) part.vertices[i / 2].*field = mapping.Apply({uvs[i], uvs[i + 1]});
  }

  void ReadInfluences(const tinygltf::Primitive& primitive, int skin, std::vector<Vertex>& vertices) {
    const std::vector<int>& joints = ItemAt(file_.json.skins, skin, "skin").joints;
    const std::vector<Affine>& binds = InverseBindsOf(skin);
    const auto boneOf = [&](std::uint32_t joint) {
      const int node = ItemAt(order_.modelIndices, ItemAt(joints, static_cast<int>(joint), "joint"), "node");
      return BoneFor(skin, static_cast<int>(joint), node, binds[joint]);
    };
    for (Vertex& vertex : vertices) vertex.weights = Vec4(0);
    for (int set = 0; AttributeOf(primitive, "JOINTS_" + std::to_string(set)) != -1; ++set) {
      const std::string number = std::to_string(set);
      // An influence with a weight of 0 may name any joint.
      const auto indices = file_.Indices(AttributeOf(primitive, "JOINTS_" + number), 4, 65536, "joint");
      const std::vector<float> weights =
          Attribute(primitive, "WEIGHTS_" + number, 4, vertices.size(), VertexField::Weights);
      if (indices.size() != weights.size()) RefuseGltf("a mesh has more or fewer joints than weights");
      for (std::size_t i = 0; i < weights.size(); ++i) {
        if (weights[i] > kMinJointWeight) AddInfluence(vertices[i / 4], boneOf(indices[i]), weights[i]);
      }
    }
    for (Vertex& vertex : vertices) {
      if (vertex.weights.x == 0) AddInfluence(vertex, boneOf(0), 1);
      vertex.weights /= vertex.weights.x + vertex.weights.y + vertex.weights.z + vertex.weights.w;
      for (int slot = 1; slot < 4; ++slot) {
        if (vertex.weights[slot] == 0) vertex.bones[slot] = vertex.bones[0];
      }
    }
  }

  const std::vector<Affine>& InverseBindsOf(int index) {
    const tinygltf::Skin& skin = file_.json.skins[index];
    const auto [entry, isNew] = inverseBinds_.try_emplace(index, skin.joints.size());
    if (!isNew || skin.inverseBindMatrices == -1) return entry->second;
    const std::vector<float> numbers = file_.Floats(skin.inverseBindMatrices, 16);
    if (numbers.size() < 16 * skin.joints.size()) RefuseGltf("a skin has fewer bind matrices than joints");
    for (std::size_t joint = 0; joint < skin.joints.size(); ++joint) {
      const float* m = &numbers[16 * joint];
      entry->second[joint] = {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
    }
    return entry->second;
  }

  // Only what moves a vertex becomes a bone. With no skin, `joint` is the node.
  std::uint16_t BoneFor(int skin, int joint, int node, const Affine& inverseBind) {
    const auto [entry, isNew] = bones_.try_emplace({skin, joint}, static_cast<std::uint16_t>(model_.bones.size()));
    if (isNew && model_.bones.size() == kMaxBones) RefuseGltf("it has more joints and meshes than the limit of 65,535");
    if (isNew) model_.bones.push_back({node, inverseBind, {}});
    return entry->second;
  }

  // A mirroring transform reverses the winding order, so these triangles would face inward.
  void FixMirroredWinding(Part& part) const {
    for (std::size_t i = 0; i < part.indices.size(); i += 3) {
      const Bone& bone = model_.bones[part.vertices[part.indices[i]].bones[0]];
      const bool mirrored = (rest_[bone.node].Determinant() < 0) != (bone.inverseBind.Determinant() < 0);
      if (mirrored) std::swap(part.indices[i + 1], part.indices[i + 2]);
    }
  }

  GltfFile& file_;
  const NodeOrder& order_;
  ModelData& model_;
  std::vector<Affine> rest_;
  std::map<std::pair<int, int>, std::uint16_t> bones_;
  std::map<int, std::vector<Affine>> inverseBinds_;
  // The name of the first object that uses each mesh.
  std::map<int, std::string> firstObjects_;
  VertexRepair repair_;
  bool hasLostPart_ = false;
  // Of the mesh and the part that are being read.
  std::string meshName_;
  VertexDamage damage_;
};

}  // namespace

void ReadParts(GltfFile& file, const NodeOrder& order, ModelData& model) {
  PartReader reader(file, order, model);
  for (int node = 0; node < static_cast<int>(model.nodes.size()); ++node) {
    if (order.shown[node]) reader.ReadNode(node);
  }
  if (model.parts.empty() && reader.HasLostPart()) RefuseGltf("every triangle has a position that is not a number");
  MarkOpaqueMaterials(model);
}

}  // namespace butai::assets
