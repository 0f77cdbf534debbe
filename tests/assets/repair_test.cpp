// Vertices in which an exporter wrote values that are not numbers.
#include <limits>

#include "assets/checks.hpp"
#include "butai/math/random.hpp"

namespace butai::test {
namespace {

constexpr float kNotANumber = std::numeric_limits<float>::quiet_NaN();

struct Repaired {
  explicit Repaired(const std::string& bytes) : model(assets::ReadGltf(bytes, "", warnings)) {}

  std::vector<std::string> warnings;
  assets::ModelData model;
};

TEST(Repair, AVertexWithNoWeightsMovesWithTheNearestAndTheWarningSaysWhatToDo) {
  for (const float bad : {kNotANumber, std::numeric_limits<float>::infinity(), -1e30f}) {
    GltfWriter file = Arm().With("'WEIGHTS_0':2", "'WEIGHTS_0':7").With("'primitives'", "'name':'Arm','primitives'");
    file.Add(4, {1, 0, 0, 0, bad, 0, 0, 0, 0.5f, 0.5f, 0, 0, 0.5f, 0.5f, 0, 0, 1, 0, 0, 0, bad, bad, bad, bad});
    const Repaired read(file.Glb());
    const std::vector<ClipTime> bent{{"Bend", 1, 1, false}};
    EXPECT_EQ(Corners(read.model, bent), Corners(ReadClean(Arm().Glb()), bent));
    EXPECT_TRUE(IsOneMessageWith(read.warnings,
                                 "mesh \"Arm\" of object \"Skin\": the skin weights of 2 vertices are not numbers, so "
                                 "they move with the nearest vertices; in your modelling program, give each a weight "
                                 "for a bone, normalize all weights, and export it again"));
  }
}

TEST(Repair, AMeshGetsOneWarningForAllItsFieldsPrimitivesAndObjects) {
  GltfWriter file;
  file.Add(3, {0, 0, 0, 1, 0, 0, 0, 3, 0});
  file.Add(3, {0, 0, 1, 0, kNotANumber, 1, 0, 0, 1});
  file.Add(2, {0.25f, 0.5f, kNotANumber, 1, 1, 1});
  file.Add(3, {0, 1, 0, 1, 0, kNotANumber, 1, 0, 0});
  const std::string primitive = "{'attributes':{'POSITION':0,'NORMAL':1,'TEXCOORD_0':2,'COLOR_0':3},'material':0}";
  file.rest = "'nodes':[{'name':'A','mesh':0},{'name':'B','mesh':0}],'materials':[{}],'meshes':[{'primitives':[" +
              primitive + "," + primitive + "]}]";
  const Repaired read(file.Glb());
  const assets::Vertex& vertex = read.model.parts.at(3).vertices.at(1);
  EXPECT_TRUE(IsAt(vertex.normal, {0, 0, 1}));
  EXPECT_EQ(vertex.uv, Vec2(0.25f, 0.5f));
  EXPECT_EQ(vertex.color, (std::array<std::uint8_t, 4>{0, 255, 0, 255}));
  for (const char* words : {"mesh 0 of object \"A\"", "normals of 2 vertices", "UVs of 2", "colours of 2"}) {
    EXPECT_TRUE(IsOneMessageWith(read.warnings, words));
  }
}

TEST(Repair, AVertexWithNoPositionTakesOnlyItsOwnTrianglesAway) {
  GltfWriter file = Square().With("'POSITION':0", "'POSITION':3");
  file.Add(3, {5, 5, 0, 6, 5, 0, 6, 6, 0, kNotANumber, 6, 0});
  const Repaired read(file.With("'POSITION'", "'NORMAL':0,'POSITION'").Glb());
  EXPECT_EQ(Corners(read.model), (std::vector<Vec3>{{5, 5, 0}, {6, 5, 0}, {6, 6, 0}}));
  EXPECT_EQ(read.model.bounds.low, Vec3(5, 5, 0));
  EXPECT_TRUE(IsOneMessageWith(read.warnings, "positions of 1 vertex are not numbers"));
}

TEST(Repair, AnyShareOfTheWeightsMayBeDamaged) {
  Random random(3);
  for (int round = 0; round < 100; ++round) {
    GltfWriter file = Arm().With("'WEIGHTS_0':2", "'WEIGHTS_0':7");
    std::vector<float> weights(24);
    for (float& weight : weights) weight = random.Chance(static_cast<float>(round) / 99) ? kNotANumber : random.Float();
    file.Add(4, weights);
    const Repaired read(file.Glb());
    for (const assets::Vertex& vertex : read.model.parts.at(0).vertices) {
      EXPECT_NEAR(vertex.weights.x + vertex.weights.y + vertex.weights.z + vertex.weights.w, 1, 1e-5f) << round;
    }
  }
}

TEST(Repair, TheCrabKeepsItsShapeInEveryClip) {
  SKIP_WITHOUT_DATA("models/Crab.glb");
  const Repaired read(platform::ReadFile(platform::ToUtf8(DataPath("models/Crab.glb"))));
  EXPECT_TRUE(IsOneMessageWith(read.warnings, "mesh \"Crab\": the skin weights of 6 vertices are not numbers"));
  ASSERT_FALSE(read.model.clips.empty());
  // A vertex that followed the wrong joint would pull away from its neighbour, into a spike.
  const std::vector<assets::Vertex>& vertices = read.model.parts[0].vertices;
  const auto gap = [&](std::size_t damaged, const std::vector<ClipTime>& pose) {
    const std::vector<assets::Affine> transforms = Posed(read.model, pose);
    return Distance(SkinnedPosition(read.model, transforms, vertices.at(damaged)),
                    SkinnedPosition(read.model, transforms, vertices.at(1222)));
  };
  for (const assets::Clip& clip : read.model.clips) {
    for (const std::size_t damaged : {1223, 1258, 1260, 1276, 1277, 1278}) {
      EXPECT_LT(gap(damaged, {{clip.name, 1, clip.seconds / 2}}), 1.25f * gap(damaged, {})) << clip.name;
    }
  }
}

}  // namespace
}  // namespace butai::test
