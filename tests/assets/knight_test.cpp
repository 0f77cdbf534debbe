// A character from Blender's exporter, against a calculation that shares no code with Butai's.
#include <cstring>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>

#include "assets/checks.hpp"
#include "assets/library.hpp"
#include "assets/mesh.hpp"

namespace butai::test {
namespace {

constexpr const char* kKnight = "models/Knight.glb";

// Knows only what this file uses: packed floats and bytes, and linear or stepped keys.
class Reference {
 public:
  explicit Reference(const std::string& bytes) {
    std::uint32_t length = 0;
    std::memcpy(&length, &bytes[12], 4);
    json = nlohmann::json::parse(bytes.substr(20, length));
    buffer_ = bytes.substr(28 + length);
  }

  void Pose(const nlohmann::json& animation, float time) {
    nlohmann::json nodes = json["nodes"];
    for (const auto& channel : animation["channels"]) {
      const auto& sampler = animation["samplers"][channel["sampler"].get<int>()];
      const std::string path = channel["target"]["path"];
      const std::size_t width = path == "rotation" ? 4 : 3;
      const auto times = Numbers<float>(sampler["input"], 1), values = Numbers<float>(sampler["output"], width);
      std::size_t key = 0;
      while (key + 1 < times.size() && times[key + 1] <= time) ++key;
      const bool holds = key + 1 == times.size() || time < times[0] || sampler.value("interpolation", "") == "STEP";
      const float share = holds ? 0 : (time - times[key]) / (times[key + 1] - times[key]);
      const float *a = &values[key * width], *b = holds ? a : a + width;
      auto& field = nodes[channel["target"]["node"].get<int>()][path];
      if (width == 4) {
        const Quat q = glm::slerp(Quat(a[3], a[0], a[1], a[2]), Quat(b[3], b[0], b[1], b[2]), share);
        field = {q.x, q.y, q.z, q.w};
      } else {
        field = {glm::mix(a[0], b[0], share), glm::mix(a[1], b[1], share), glm::mix(a[2], b[2], share)};
      }
    }
    places_.resize(nodes.size());
    for (const int root : json["scenes"][0]["nodes"]) Place(nodes, root, glm::mat4(1));
  }

  [[nodiscard]] std::vector<Vec3> Vertices(const std::string& name) const {
    std::size_t index = 0;
    while (json["nodes"][index]["name"] != name) ++index;
    const auto& node = json["nodes"][index];
    const auto& attributes = json["meshes"][node["mesh"].get<int>()]["primitives"][0]["attributes"];
    const auto positions = Numbers<float>(attributes["POSITION"], 3);
    std::vector<glm::mat4> matrices(positions.size() / 3, node.contains("skin") ? glm::mat4(0) : places_[index]);
    if (node.contains("skin")) {
      const std::vector<int> joints = json["skins"][0]["joints"];
      const auto binds = Numbers<float>(json["skins"][0]["inverseBindMatrices"], 16);
      const auto slots = Numbers<std::uint8_t>(attributes["JOINTS_0"], 4);
      const auto weights = Numbers<float>(attributes["WEIGHTS_0"], 4);
      for (std::size_t i = 0; i < slots.size(); ++i) {
        if (weights[i] > 0)
          matrices[i / 4] += places_[joints[slots[i]]] * glm::make_mat4(&binds[16 * slots[i]]) * weights[i];
      }
    }
    std::vector<Vec3> vertices(matrices.size());
    for (std::size_t i = 0; i < vertices.size(); ++i)
      vertices[i] = matrices[i] * Vec4(glm::make_vec3(&positions[3 * i]), 1);
    return vertices;
  }

  nlohmann::json json;

 private:
  template <class T>
  [[nodiscard]] std::vector<T> Numbers(int index, std::size_t width) const {
    const auto& accessor = json["accessors"][index];
    const std::size_t offset = json["bufferViews"][accessor["bufferView"].get<int>()].value("byteOffset", 0U);
    std::vector<T> numbers(accessor["count"].get<std::size_t>() * width);
    std::memcpy(numbers.data(), &buffer_[offset + accessor.value("byteOffset", 0U)], numbers.size() * sizeof(T));
    return numbers;
  }

  void Place(const nlohmann::json& nodes, int index, const glm::mat4& parent) {
    const auto& node = nodes[index];
    const auto t = node.value("translation", std::vector<float>{0, 0, 0}),
               s = node.value("scale", std::vector<float>{1, 1, 1}),
               r = node.value("rotation", std::vector<float>{0, 0, 0, 1});
    places_[index] = glm::scale(
        glm::translate(parent, {t[0], t[1], t[2]}) * glm::mat4_cast(Quat(r[3], r[0], r[1], r[2])), {s[0], s[1], s[2]});
    for (const int child : node.value("children", std::vector<int>{})) Place(nodes, child, places_[index]);
  }

  std::string buffer_;
  std::vector<glm::mat4> places_;
};

TEST(Knight, EveryVertexIsWhereAnIndependentCalculationPutsIt) {
  SKIP_WITHOUT_DATA(kKnight);
  const std::string bytes = platform::ReadFile(platform::ToUtf8(DataPath(kKnight)));
  const assets::ModelData model = ReadClean(bytes);
  Reference reference(bytes);
  ASSERT_EQ(model.clips.size(), 76u);
  for (const char* name : {"Idle", "Running_A", "1H_Melee_Attack_Chop", "2H_Melee_Attack_Spin", "Death_A"}) {
    const int clip = model.clipIndices.at(name);
    const float time = model.clips[clip].seconds * 0.537f;
    reference.Pose(reference.json["animations"][clip], time);
    const std::vector<assets::Affine> transforms = Posed(model, {{name, 1, time}});
    float worst = 0, farthest = 0;
    for (const assets::Part& part : model.parts) {
      const std::vector<Vec3> wanted = reference.Vertices(model.nodes[part.node].name);
      ASSERT_EQ(part.vertices.size(), wanted.size());
      for (std::size_t i = 0; i < wanted.size(); ++i) {
        worst = std::max(worst, Distance(SkinnedPosition(model, transforms, part.vertices[i]), wanted[i]));
        farthest = std::max(farthest, Length(wanted[i]));
      }
    }
    EXPECT_LT(worst, 1e-4f) << name;
    EXPECT_LT(farthest, model.maxRadius) << name;
  }
}

TEST(Knight, ASimplerMeshHasFewerTrianglesAndTheSameExtentInAnyPose) {
  SKIP_WITHOUT_DATA(kKnight);
  const assets::ModelData& model = assets::GetModel(platform::ToUtf8(DataPath(kKnight)));
  const std::vector<assets::Affine> transforms = Posed(model, {{"Running_A", 1, 0.2}});
  const auto boundsOf = [&](const assets::Mesh& mesh) {
    assets::Bounds bounds;
    for (const assets::Vertex& vertex : mesh.vertices) bounds.Add(SkinnedPosition(model, transforms, vertex));
    return bounds;
  };
  constexpr float kCell = 0.15f;
  const assets::Mesh whole = BuildMesh(model, {}, 0), simple = BuildMesh(model, {}, kCell);
  EXPECT_LT(simple.indices.size(), whole.indices.size() / 2);
  EXPECT_TRUE(IsAt(boundsOf(simple).low, boundsOf(whole).low, 2 * kCell));
  EXPECT_TRUE(IsAt(boundsOf(simple).high, boundsOf(whole).high, 2 * kCell));
}

}  // namespace
}  // namespace butai::test
