#include "butai/math/random.hpp"
#include "butai/math/scalar.hpp"
#include "mesh_files.hpp"

namespace butai::level::mesh_test {
namespace {

const std::string kCorners = "v 0 0 0\nv 0 0 1\nv 1 0 0\n";

std::uint64_t HashOfObj(const std::string& text) { return ReadText("a.obj", text).mesh->Hash(); }

// One face, in a tilted plane.
std::string ObjPolygon(const std::vector<Vec2>& corners, Quat tilt = kNoRotation) {
  std::string text, face = "f";
  for (std::size_t i = 0; i < corners.size(); ++i) {
    text += "v " + Replace(VectorText(tilt * FromGround(corners[i])), ",", " ") + '\n';
    face += ' ' + std::to_string(i + 1);
  }
  return text + face;
}

TEST(Obj, GivesAMeshAndNothingElse) {
  const Level level =
      ReadText("ステージ.OBJ", "mtllib missing.mtl\no Room\nusemtl Stone\n" + ObjBox({0, 0, 0}, {2, 3, 4}));
  EXPECT_EQ(level.format, "OBJ mesh");
  EXPECT_EQ(level.mesh->Triangles().size(), 12U);
  EXPECT_EQ(BoxText(level.mesh->Bounds()), "0,0,0 2,3,4");
  EXPECT_FLOAT_EQ(VolumeOf(*level.mesh), 24);
  EXPECT_TRUE(!level.grid && level.objects.empty() && level.warnings.empty());
}

TEST(Obj, EverySpellingGivesTheSameMesh) {
  const std::string clean = kCorners + "f 1 2 3\n";
  std::string utf16 = "\xFF\xFE";
  for (const char c : clean) utf16 += {c, '\0'};
  for (const std::string& text : std::vector<std::string>{
           "\xEF\xBB\xBF" + clean, Replace(clean, "\n", "\r\n"), Replace(clean, "\n", "\r"), utf16,
           Replace(clean, " ", " \t"), Replace(clean, " ", "　"), Replace(clean, "\n", " # note\n\n  "),
           "# C:\\levels\\\n" + clean, kCorners + "f 1 2 3", kCorners + "f -3 -2 -1\nv 9 9 9", "f 1 2 3\n" + kCorners,
           kCorners + "f 1 \\\n2\\\n 3\n", "v 0 0 \\\n0 1\nv 0.0 -0 +1 0.5 0.5 0.5\nv 1e0 0. .0\nf 1 2 3",
           kCorners + "vt 0\nvt 0 1 0\nvn 0 1 0\nf 1/1 2//1 3/-1/-1",
           kCorners + "s off\ng\nl 1 \\\n2\np 1\nf 1/ 2// 3"}) {
    EXPECT_EQ(HashOfObj(text), HashOfObj(clean)) << text;
  }
}

TEST(Obj, ConcaveFacesKeepTheirShape) {
  const std::vector<std::pair<std::vector<Vec2>, float>> polygons{
      {{{0, 0}, {2, 1}, {4, 0}, {2, 4}}, 6},
      {{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}}, 7},
      {{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 1}, {1, 2}, {0, 2}}, 3},
      {{{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}, {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1}}, 12}};
  for (auto [corners, area] : polygons) {
    for (std::size_t turn = 0; turn < 2 * corners.size(); ++turn) {
      std::rotate(corners.begin(), corners.begin() + 1, corners.end());
      if (turn == corners.size()) std::reverse(corners.begin(), corners.end());
      for (const Quat tilt : {kNoRotation, Euler({1.2f, 0.4f, 0.3f})}) {
        const Level level = ReadText("a.obj", ObjPolygon(corners, tilt));
        EXPECT_EQ(level.mesh->Triangles().size(), corners.size() - 2);
        EXPECT_NEAR(AreaOf(*level.mesh), area, 1e-4f) << ObjPolygon(corners, tilt);
      }
    }
  }
}

// Triangles that overlap or leave the polygon would add to its area.
TEST(Obj, RandomStarsKeepTheirArea) {
  Random random(3);
  for (int round = 0; round < 300; ++round) {
    std::vector<Vec2> corners(static_cast<std::size_t>(random.Int(4, 40)));
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const float angle = 2 * kPi * static_cast<float>(i) / static_cast<float>(corners.size());
      corners[i] = Vec2{Cos(angle), Sin(angle)} * random.Float(0.2f, 5);
    }
    float area = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) area += Cross(corners[i], corners[(i + 1) % corners.size()]) / 2;
    const Quat tilt = AxisAngle(FromGround(random.InCircle(), 0.1f), static_cast<float>(round));
    ASSERT_NEAR(AreaOf(*ReadText("a.obj", ObjPolygon(corners, tilt)).mesh), area, 1e-3f) << round;
  }
}

TEST(Obj, MarksOnObjectsAndGroupsSayWhatCollides) {
  const auto box = [](float x) { return ObjBox({x, 0, 0}, {x + 1, 1, 1}); };
  const Level level =
      ReadText("a.obj", "o Ivy-NoCol_Plane.002\n" + box(0) + "g Leaves\n" + box(1) + "g Stem_colonly\n" + box(2) +
                            "o Nocolour\n" + box(3) + "g Moss-nocol.001\n" + box(4));
  EXPECT_EQ(BoxText(level.mesh->Bounds()), "2,0,0 4,1,1");
}

TEST(Obj, ShiftJisNamesAreKinds) {
  // The second byte of the last character is a backslash, which must not join the lines.
  const std::string text = "o \x8E\x9E\x8D\x8F\x95\x5C\r\n" + ObjBox({0, 0, 0}, {1, 1, 1});
  EXPECT_WARNING(ReadText("a.obj", text), "CP932");
  Stage stage(Holding({{"a.obj", text}}));
  Builder().OnMesh("時刻表").Load(stage, "a.obj", {.encoding = "CP932"});
  EXPECT_EQ(DrawnText(*AllNamed(stage, "時刻表").at(0)), "0,0,0 1,1,1");
}

TEST(Obj, DamageIsNamedByLineAndColumn) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"v 1 nan 3", ":4:5: \"nan\" is not a number"},
      {"v 1 2 -1.#IND", ":4:7: \"-1.#IND\" is not a number"},
      {"v inf 2 3", ":4:3: \"inf\" is not a number"},
      {"v 1e999 2 3", ":4:3: \"1e999\" is not a number"},
      {"v 1,5 2 3", ":4:3: \"1,5\" is not a number"},
      {"v 1 2 3x", ":4:7: \"3x\" is not a number"},
      {"v 1 2e7 3", ":4:5: \"2e7\" is past the limit"},
      {"v 1 2", ":4:6: the line ends where a number belongs"},
      {"v 1 2 3 4 5", ":4:1: this vertex has 5 numbers"},
      {"vn 0 1 0 0", ":4:10: the line should end"},
      {"vt u", ":4:4: \"u\" is not a number"},
      {"V 1 2 3", ":4:1: a line of an OBJ file can't start with \"V\""},
      {"f 1 2 4", ":4:7: this face refers to vertex 4, but the file has 3"},
      {"f 0 1 2", ":4:3: this face refers to vertex 0, but they count from 1"},
      {"f 1 2 -4", ":4:7: this face refers to vertex -4, but only 3 come before it"},
      {"f 1 2 4294967297", ":4:7: this face refers to vertex 4294967297"},
      {"f 1 2 \\\n 2.5", ":5:2: \"2.5\" is not the number of a vertex"},
      {"f 1/1 2 3", ":4:5: this face refers to texture coordinate 1, but the file has 0"},
      {"f 1 2 3//7", ":4:10: this face refers to normal 7"},
      {"f 1 2", ":4:1: this face has fewer than 3 corners"},
      {"surf 0 1 0 1 1 2 3", ":4:1: curved surfaces"},
      {"", ":1:1: the file has no faces"}};
  for (const auto& entry : cases) EXPECT_INPUT_ERROR(ReadText("a.obj", kCorners + entry.first), "a.obj" + entry.second);
  EXPECT_INPUT_ERROR(ReadText("a.obj", std::string("\x64\x86\0\0", 4)), "a.obj");
  EXPECT_INPUT_ERROR(ReadText("a.obj", kCorners + "o Far\nv 0 0 99\nf 1 2 4", {.scale = 1e6f}),
                     "a.obj:4:1: the group \"Far\"", "10,000 km");
}

TEST(Obj, LimitsAreNamed) {
  // No vertex exists, so these are refused before any face is read.
  const std::string face = "f" + Repeat(" 1", 1002) + '\n';
  EXPECT_INPUT_ERROR(ReadText("a.obj", Repeat(face, 4001)), "a.obj:4001:1", "limit of 4,000,000 triangles");
  EXPECT_INPUT_ERROR(ReadText("a.obj", kCorners + "f" + Repeat(" 1 2 3 2", 1025)), "a.obj:4:1",
                     "limit of 4,096 corners");
}

TEST(MeshFormats, AScaleMustBePositiveAndOtherFormatsAreExplained) {
  for (const float scale : {0.0f, -1.0f, std::numeric_limits<float>::quiet_NaN()}) {
    EXPECT_INPUT_ERROR(ReadText("a.obj", kCorners + "f 1 2 3", {.scale = scale}), "the scale must be");
  }
  EXPECT_INPUT_ERROR(ReadText("castle.blend", "BLENDER"), "castle.blend: ", "export it as glTF");
}

TEST(MeshFormats, PublicMeshesAreReadWhole) {
  SKIP_WITHOUT_DATA("meshes");
  const std::map<std::string, std::size_t> counts{
      {"dungeon.obj", 10133}, {"dutility.obj", 8115},         {"nav_test.obj", 1612},      {"undulating.obj", 5202},
      {"zdm2.glb", 58772},    {"kit/wall_doorway.glb", 1068}, {"kit/stairs.gltf.glb", 358}};
  for (const auto& [name, triangles] : counts) {
    Stage stage;
    Builder().Load(stage, platform::ToUtf8(test::DataPath("meshes/" + name)));
    const GameObject& level = *AllNamed(stage, "Level").at(0);
    EXPECT_EQ(level.GetComponent<MeshCollider>().mesh->Triangles().size(), triangles) << name;
    EXPECT_EQ(LoadModel(level.GetComponent<Model>().file).triangles, triangles) << name;
    EXPECT_EQ(SolidText(level), DrawnText(level)) << name;
  }
}

}  // namespace
}  // namespace butai::level::mesh_test
