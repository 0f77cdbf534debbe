#include <tiny_gltf.h>

#include <algorithm>
#include <cstring>
#include <sstream>
#include <stdexcept>

#include "figure.hpp"
#include "scene.hpp"

namespace art {
namespace {

template <class Container>
int LastIndex(const Container& items) {
  return static_cast<int>(items.size()) - 1;
}

void AddBufferView(tinygltf::Model& model, const void* data, std::size_t size, int target) {
  std::vector<unsigned char>& bytes = model.buffers[0].data;
  tinygltf::BufferView& view = model.bufferViews.emplace_back();
  view.buffer = 0;
  view.byteOffset = bytes.size();
  view.byteLength = size;
  view.target = target;
  bytes.resize((bytes.size() + size + 3) / 4 * 4);
  std::memcpy(&bytes[view.byteOffset], data, size);
}

// Returns the accessor's index.
template <class T>
int AddAccessor(tinygltf::Model& model, const std::vector<T>& items, int type,
                int componentType = TINYGLTF_COMPONENT_TYPE_FLOAT, int target = 0) {
  AddBufferView(model, items.data(), items.size() * sizeof(T), target);
  tinygltf::Accessor& accessor = model.accessors.emplace_back();
  accessor.bufferView = LastIndex(model.bufferViews);
  accessor.count = items.size();
  accessor.type = type;
  accessor.componentType = componentType;
  return LastIndex(model.accessors);
}

// An image lies on each face as it is seen along the nearest axis.
Vec2 ImagePointOf(const Vertex& vertex) {
  const Vec3 at = vertex.position / 2.0f;
  if (std::abs(vertex.normal.y) > 0.7f) return {at.x, at.z};
  return {std::abs(vertex.normal.x) > std::abs(vertex.normal.z) ? at.z : at.x, -at.y};
}

// To the last mesh.
void AddSurface(tinygltf::Model& model, const Surface& surface, Vec3 glow, bool isSkinned, int texture = -1) {
  if (surface.indices.empty()) return;
  tinygltf::Material& material = model.materials.emplace_back();
  material.pbrMetallicRoughness.metallicFactor = 0;
  material.pbrMetallicRoughness.roughnessFactor = 0.8;
  material.pbrMetallicRoughness.baseColorTexture.index = texture;
  material.emissiveFactor = {glow.x, glow.y, glow.z};

  tinygltf::Primitive& primitive = model.meshes.back().primitives.emplace_back();
  primitive.mode = TINYGLTF_MODE_TRIANGLES;
  primitive.material = LastIndex(model.materials);
  primitive.indices = AddAccessor(model, surface.indices, TINYGLTF_TYPE_SCALAR, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT,
                                  TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER);
  const auto attribute = [&](const char* name, int type, int componentType, auto valueOf) {
    std::vector<decltype(valueOf(Vertex{}))> values;
    values.reserve(surface.vertices.size());
    for (const Vertex& vertex : surface.vertices) values.push_back(valueOf(vertex));
    primitive.attributes[name] = AddAccessor(model, values, type, componentType, TINYGLTF_TARGET_ARRAY_BUFFER);
  };
  constexpr int kFloat = TINYGLTF_COMPONENT_TYPE_FLOAT;
  attribute("POSITION", TINYGLTF_TYPE_VEC3, kFloat, [](const Vertex& v) { return v.position; });
  for (int axis = 0; axis < 3; ++axis) {
    const auto [low, high] =
        std::minmax_element(surface.vertices.begin(), surface.vertices.end(),
                            [&](const Vertex& a, const Vertex& b) { return a.position[axis] < b.position[axis]; });
    model.accessors.back().minValues.push_back(low->position[axis]);
    model.accessors.back().maxValues.push_back(high->position[axis]);
  }
  attribute("NORMAL", TINYGLTF_TYPE_VEC3, kFloat, [](const Vertex& v) { return v.normal; });
  attribute("COLOR_0", TINYGLTF_TYPE_VEC3, kFloat, [](const Vertex& v) { return v.color; });
  if (texture >= 0) attribute("TEXCOORD_0", TINYGLTF_TYPE_VEC2, kFloat, ImagePointOf);
  if (!isSkinned) return;
  attribute("WEIGHTS_0", TINYGLTF_TYPE_VEC4, kFloat, [](const Vertex& v) { return Vec4(1 - v.bend, v.bend, 0, 0); });
  attribute("JOINTS_0", TINYGLTF_TYPE_VEC4, TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE, [](const Vertex& v) {
    return std::array<std::uint8_t, 4>{static_cast<std::uint8_t>(v.bend < 1 ? v.joint : 0),
                                       static_cast<std::uint8_t>(v.bend > 0 ? v.bentJoint : 0)};
  });
}

// The joints are the first nodes, so that their numbers are the same as nodes and in the skin.
void AddSkeleton(tinygltf::Model& model, const std::vector<Joint>& joints) {
  tinygltf::Skin skin;
  std::vector<std::array<float, 16>> inverseBinds;
  for (const Joint& joint : joints) {
    const Vec3 offset = joint.parent < 0 ? joint.at : joint.at - joints[joint.parent].at;
    tinygltf::Node& node = model.nodes.emplace_back();
    node.name = joint.name;
    node.translation = {offset.x, offset.y, offset.z};
    (joint.parent < 0 ? model.scenes[0].nodes : model.nodes[joint.parent].children).push_back(LastIndex(model.nodes));
    skin.joints.push_back(LastIndex(model.nodes));
    inverseBinds.push_back({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -joint.at.x, -joint.at.y, -joint.at.z, 1});
  }
  skin.inverseBindMatrices = AddAccessor(model, inverseBinds, TINYGLTF_TYPE_MAT4);
  model.skins.push_back(skin);
}

void AddClip(tinygltf::Model& model, const Clip& clip, const std::vector<Joint>& joints) {
  constexpr int kSteps = 20;
  std::vector<float> times;
  std::vector<Vec3> places;
  std::vector<std::vector<Vec4>> turns(joints.size());
  for (int step = 0; step <= kSteps; ++step) {
    const float t = static_cast<float>(step) / kSteps;
    const Pose pose = clip.poseAt(t);
    times.push_back(t * clip.seconds);
    places.push_back(joints[0].at + pose.shift);
    for (std::size_t joint = 0; joint < joints.size(); ++joint) {
      const Quat q = Turn(pose.turn[joint]);
      turns[joint].emplace_back(q.x, q.y, q.z, q.w);
    }
  }
  const int input = AddAccessor(model, times, TINYGLTF_TYPE_SCALAR);
  model.accessors.back().minValues = {0};
  model.accessors.back().maxValues = {clip.seconds};

  tinygltf::Animation& animation = model.animations.emplace_back();
  animation.name = clip.name;
  const auto addChannel = [&](std::size_t node, const char* path, int output) {
    tinygltf::AnimationSampler& sampler = animation.samplers.emplace_back();
    sampler.input = input;
    sampler.output = output;
    tinygltf::AnimationChannel& channel = animation.channels.emplace_back();
    channel.sampler = LastIndex(animation.samplers);
    channel.target_node = static_cast<int>(node);
    channel.target_path = path;
  };
  addChannel(0, "translation", AddAccessor(model, places, TINYGLTF_TYPE_VEC3));
  for (std::size_t joint = 0; joint < joints.size(); ++joint) {
    addChannel(joint, "rotation", AddAccessor(model, turns[joint], TINYGLTF_TYPE_VEC4));
  }
}

tinygltf::Model NewModel() {
  tinygltf::Model model;
  model.asset.version = "2.0";
  model.asset.generator = "Butai quest_art";
  model.buffers.resize(1);
  model.scenes.resize(1);
  model.defaultScene = 0;
  return model;
}

std::string BytesOf(tinygltf::Model& model) {
  std::ostringstream bytes;
  if (!tinygltf::TinyGLTF().WriteGltfSceneToStream(&model, bytes, false, true)) {
    throw std::runtime_error("tinygltf could not write a model");
  }
  return bytes.str();
}

}  // namespace

std::string ToGlb(const Scene& scene) {
  tinygltf::Model model = NewModel();
  std::map<std::string, int> textures{{"", -1}};
  for (const auto& [name, png] : scene.images) {
    AddBufferView(model, png.data(), png.size(), 0);
    tinygltf::Image& image = model.images.emplace_back();
    image.bufferView = LastIndex(model.bufferViews);
    image.mimeType = "image/png";
    textures[name] = model.textures.emplace_back().source = LastIndex(model.images);
  }
  for (const Node& part : scene.nodes) {
    tinygltf::Node& node = model.nodes.emplace_back();
    const Quat turn = Turn({0, part.heading, 0});
    node.name = part.name;
    node.translation = {part.at.x, part.at.y, part.at.z};
    if (part.heading != 0) node.rotation = {turn.x, turn.y, turn.z, turn.w};
    if (part.scale != Vec3(1)) node.scale = {part.scale.x, part.scale.y, part.scale.z};
    (part.parent < 0 ? model.scenes[0].nodes : model.nodes[part.parent].children).push_back(LastIndex(model.nodes));
    if (part.mesh.lit.indices.empty() && part.mesh.glowing.indices.empty()) continue;
    model.meshes.emplace_back();
    node.mesh = LastIndex(model.meshes);
    AddSurface(model, part.mesh.lit, Vec3(0), false, textures.at(part.image));
    AddSurface(model, part.mesh.glowing, part.mesh.glowColor, false);
  }
  return BytesOf(model);
}

std::string ToGlb(const Figure& figure) {
  const bool isSkinned = !figure.joints.empty();
  tinygltf::Model model = NewModel();
  model.meshes.resize(1);
  AddSurface(model, figure.mesh.lit, Vec3(0), isSkinned);
  AddSurface(model, figure.mesh.glowing, figure.mesh.glowColor, isSkinned);
  if (isSkinned) AddSkeleton(model, figure.joints);
  for (const Clip& clip : figure.clips) AddClip(model, clip, figure.joints);

  tinygltf::Node& node = model.nodes.emplace_back();
  node.name = "mesh";
  node.mesh = 0;
  node.skin = isSkinned ? 0 : -1;
  model.scenes[0].nodes.push_back(LastIndex(model.nodes));
  return BytesOf(model);
}

}  // namespace art
