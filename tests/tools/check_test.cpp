#include <gtest/gtest.h>
#include <stb_image.h>

#include <memory>

#include "assets/gltf_writer.hpp"
#include "butai/core/version.hpp"
#include "tool.hpp"

namespace butai::test {
namespace {

#define EXPECT_SAYS(text, words) EXPECT_PRED_FORMAT2(testing::IsSubstring, words, text)

struct Check : testing::Test {
  ScratchFolder folder;

  ToolResult On(const std::string& name, const std::string& bytes, std::vector<std::string> flags = {}) const {
    flags.insert(flags.begin(), {"check", platform::ToUtf8(folder.Write(name, bytes))});
    return RunTool(flags);
  }

  static std::string Room(const std::string& objects) {
    return "<map width='6' height='3' tilewidth='1' tileheight='1'><tileset firstgid='1'/>"
           "<layer><data encoding='csv'>0,1,0,0,0,0, 0,1,0,0,0,0, 0,1,0,0,0,0</data></layer><objectgroup>\n" +
           objects + "</objectgroup></map>";
  }
};

constexpr const char* kObjFloor = "v 0 0 0\nv 0 0 400\nv 400 0 400\nv 400 0 0\nf 1 2 3 4\n";

TEST_F(Check, CountsTheTrianglesOfAMesh) {
  const ToolResult result = On("床.OBJ", kObjFloor, {"--json", "--scale", "0.01"});
  EXPECT_EQ(result.out, R"({"grid":null,"mesh":{"triangles":2,"walkable_area":10.56},"objects":[]})"
                        "\n");
  EXPECT_EQ(result.err, "");
  EXPECT_SAYS(On("a.obj", kObjFloor, {"--scale", "0.01"}).out, "2 triangles that collide, 4.00 x 0.00 x 4.00 m");
  EXPECT_SAYS(On("a.csv", "1,0", {"--scale", "2"}).err, "--scale has no effect on this CSV grid");
  for (const char* scale : {"0", "-1", "big", "1e99"})
    EXPECT_EQ(On("a.obj", kObjFloor, {"--scale", scale}).status, 2) << scale;
}

TEST_F(Check, NamesDamageInAMesh) {
  const ToolResult damaged = On("a.obj", std::string(kObjFloor) + "f 1 2 5", {"--json"});
  EXPECT_SAYS(damaged.err, "a.obj:6:7: this face refers to vertex 5");
  EXPECT_TRUE(damaged.status == 2 && damaged.out.empty());
}

TEST_F(Check, WarnsOfAPlayerWithNoGround) {
  GltfWriter file;
  file.Add(3, {0, 0, 0, 0, 0, 9, 9, 0, 0});
  file.rest =
      "'nodes':[{'mesh':0},{'name':'Player','translation':[1,0,1],'extras':{'hp':3}}],"
      "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}]";
  const ToolResult good = On("a.glb", file.Glb(), {"--json"});
  EXPECT_SAYS(good.out, R"("position":[1,0,1],"name":"Player","properties":{"hp":3}})");
  EXPECT_EQ(good.err, "");
  EXPECT_SAYS(On("a.glb", file.With("[1,0,1]", "[8,0,8]").Glb()).err,
              "a.glb: warning: this \"Player\" has no ground below it");
}

TEST_F(Check, DrawsAMeshAsAFloorPlanWithoutItsCeiling) {
  const std::string png = platform::ToUtf8(folder.Path("plan.png"));
  const std::string room =
      std::string(kObjFloor) + "v 0 300 0\nv 0 300 400\nv 400 300 400\nv 400 300 0\nf 8 7 6 5\nf 1 3 7 5";
  ASSERT_EQ(On("a.obj", room, {"--scale", "0.01", "--png", png}).status, 0);
  const std::string bytes = platform::ReadFile(png);
  int width = 0, height = 0, channels = 0;
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()), &width,
                            &height, &channels, 3),
      stbi_image_free);
  ASSERT_NE(pixels, nullptr);
  // The picture starts at -1, with 48 pixels a metre. Whole metres are marked, so look beside the marks.
  const auto redAt = [&](int x, int z) { return pixels.get()[3 * (((z + 1) * 48 + 5) * width + (x + 1) * 48 + 5)]; };
  EXPECT_EQ(redAt(-1, -1), 255);
  EXPECT_EQ(redAt(3, 0), 96) << "the edge of the lowest floor";
  EXPECT_EQ(redAt(3, 1), 20) << "where that floor is walkable";
  EXPECT_LT(redAt(2, 2), 70) << "the wall";
}

TEST_F(Check, PrintsOneLineOfJson) {
  EXPECT_EQ(On("g.csv", "1,1,1\n1,0,1", {"--json"}).out, R"({"grid":{"width":3,"height":2,"walls":5},"objects":[]})"
                                                         "\n");
  const ToolResult result =
      On("ステージ.csv", "kind,size x,rot y,z,hp,code\n\"A \"\"B\"\"\\\",0.1,450,-2.5,3,007", {"--json"});
  EXPECT_EQ(result.out, R"({"grid":null,"objects":[{"kind":"A \"B\"\\","size":[0.1,1,1],"rotation":[0,450,0],)"
                        R"("position":[0,0,-2.5],"properties":{"code":"007","hp":3}}]})"
                        "\n");
  EXPECT_EQ(result.err, "");
  EXPECT_EQ(result.status, 0);
}

TEST_F(Check, TellsPeopleWhatALevelHolds) {
  const std::string out = RunTool({"check", platform::ToUtf8(SourcePath("tests/level/files/keep.tmx"))}).out;
  for (const char* words : {"Tiled map", "8 x 5 cells, 26 walls", "(\"Mud\"): cost 4", "\"Player\" at (1.5, 0.5, 1.5)"})
    EXPECT_SAYS(out, words);
}

TEST_F(Check, PassesOnTheReadingFlags) {
  EXPECT_SAYS(On("g.csv", "1,-1,9", {"--costs", "--json"}).out, "\"walls\":1");
  EXPECT_SAYS(On("g.csv", "0,0,-1", {"--legend", "-1=1,0=-1", "--json"}).out, "\"walls\":2");
  const std::string project = platform::ToUtf8(SourcePath("tests/level/files/keep.ldtk"));
  EXPECT_SAYS(RunTool({"check", project, "--name", "Cellar"}).out, "3 x 1 cells");
  EXPECT_SAYS(RunTool({"check", project, "--layer", "Grass"}).out, "2 x 1 cells");
}

TEST_F(Check, WarnsOfFlagsThatChangeNothing) {
  const ToolResult result = On("m.map", "type octile\nheight 1\nwidth 1\nmap\nS",
                               {"--legend", "s=2", "--costs", "--layer", "a", "--name", "b"});
  for (const char* words : {"\"s\", which no cell holds", "--costs", "--layer", "--name"})
    EXPECT_SAYS(result.err, words);
  EXPECT_EQ(result.status, 0);
}

TEST_F(Check, BadInputAndBadUsageExitWithTwo) {
  const std::vector<std::pair<ToolResult, const char*>> cases{
      {On("o.csv", "kind,x\nBox,l", {"--json"}), "o.csv:2:2: position X is \"l\""},
      {On("g.csv", "1", {"--legend", "1=0"}), "1 to 255"},
      {On("g.csv", "0", {"--png", platform::ToUtf8(folder.Path("no/a.png"))}), "no such folder"},
      {On("g.csv", "0", {"--colour"}), "--colour"},
      {RunTool({"check"}), "LEVEL"},
      {RunTool({"chekc"}), "did you mean \"check\"?"},
      {RunTool({}), "Usage"}};
  for (const auto& [result, words] : cases) {
    EXPECT_EQ(result.status, 2) << words;
    EXPECT_EQ(result.out, "");
    EXPECT_SAYS(result.err, words);
  }
}

TEST_F(Check, HasHelpAndAVersion) {
  EXPECT_SAYS(RunTool({"check", "--help"}).out, "--legend");
  const ToolResult version = RunTool({"--version"});
  EXPECT_EQ(version.out, "butai " + std::string(kVersion) + "\n");
  EXPECT_EQ(version.status, 0);
}

TEST_F(Check, WarnsOfObjectsInWallsAndPartsOutOfReach) {
  const ToolResult result =
      On("m.tmx", Room("<object type='Player' x='0.5' y='0.5'/>\n<object type='Key' x='1.5' y='2.5'/>\n"
                       "<object type='Enemy' x='4.5' y='0.5'/>\n<object type='Coin' x='-1' y='0'/>"));
  EXPECT_EQ(result.status, 0);
  EXPECT_SAYS(result.err, "a part of 12 cells, at cell 2,0, can't be reached from the player");
  EXPECT_SAYS(result.err, "m.tmx:3:1: warning: this \"Key\" is inside a wall, at cell 1,2");
  EXPECT_SAYS(result.err, "m.tmx:4:1: warning: this \"Enemy\", at cell 4,0, can't be reached");
  EXPECT_SAYS(result.err, "m.tmx:5:1: warning: this \"Coin\" is outside the grid");
  EXPECT_EQ(result.err.find("\"Player\""), std::string::npos);
  EXPECT_SAYS(On("g.csv", "0,0,1\n1,1,0").err, "a part of 1 cell, at cell 2,1, can't be reached from the largest");
  EXPECT_EQ(On("g.csv", "0,0,1\n1,0,0").err, "");
}

TEST_F(Check, GoesByTheTrueShapeOfATurnedWall) {
  const std::string table = "kind,size x,rot y,x,z\nFloor,20,0,0,0\nWall,10,45,0,0\n";
  EXPECT_SAYS(On("o.csv", table + "Enemy,1,0,2,-2").err,
              "o.csv:4:1: warning: this \"Enemy\" is inside the \"Wall\" of line 3");
  EXPECT_EQ(On("o.csv", table + "Enemy,1,0,2,2").err, "");
}

TEST_F(Check, DrawsTheLevelFromAbove) {
  const std::string path = platform::ToUtf8(folder.Path("絵.png"));
  ASSERT_EQ(On("m.tmx", Room("<object type='Player' x='5.5' y='2.5'/>"), {"--png", path}).status, 0);
  const std::string png = platform::ReadFile(path);
  int width = 0;
  int height = 0;
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(png.data()), static_cast<int>(png.size()), &width, &height,
                            nullptr, 3),
      stbi_image_free);
  ASSERT_TRUE(pixels);
  const int cell = width / 6;
  const auto at = [&](int x, int y) {
    return pixels.get() + 3 * ((y * cell + cell / 2) * width + x * cell + cell / 2);
  };
  EXPECT_GT(at(0, 0)[0], at(0, 0)[2] + 40) << "what can't be reached is red";
  EXPECT_LT(at(1, 0)[1], 80) << "walls are dark";
  EXPECT_GT(at(5, 0)[1], 220) << "floor is light";
  EXPECT_GT(at(5, 2)[2], at(5, 2)[0] + 100) << "the player is blue";
}

}  // namespace
}  // namespace butai::test
