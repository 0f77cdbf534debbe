#include <algorithm>
#include <filesystem>
#include <set>

#include "assets/gltf_writer.hpp"
#include "mesh_tool.hpp"

namespace butai::test {
namespace {

class CheckOnMesh : public MeshTool {
 protected:
  static double AreaOf(const ToolResult& result) { return JsonOf(result).at("mesh").at("walkable_area"); }

  // Two floors, from x = 0 to 8 and from 9 to 17, both from z = 0 to 8. The second is `height` up.
  [[nodiscard]] std::string Warnings(const std::string& empties, const Words& flags = {}, int height = 0) const {
    GltfWriter file;
    file.Add(3, {0, 0, 0, 0, 0, 8, 8, 0, 0, 8, 0, 0, 0, 0, 8, 8, 0, 8});
    file.rest = "'nodes':[{'mesh':0},{'mesh':0,'translation':[9," + std::to_string(height) + ",0]}" + empties +
                "],'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}]";
    const ToolResult result = Tool({"check", Write("a.glb", file.Glb())}, flags);
    EXPECT_EQ(result.status, 0);
    return result.err;
  }
  static std::string Empty(const std::string& name, const std::string& place) {
    return ",{'name':'" + name + "','translation':[" + place + "]}";
  }
};

TEST_F(CheckOnMesh, GivesTheAreaForTheAgent) {
  const std::string floor = Write("floor.obj", ObjFloor({0, 0}, {10, 10}, 0));
  EXPECT_NEAR(AreaOf(RunTool({"check", floor, "--json"})), 9.2 * 9.2, 2);
  EXPECT_NEAR(AreaOf(RunTool({"check", floor, "--json", "--radius", "2", "--cell", "0.1"})), 36, 1.5);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "drop links", RunTool({"check", deck, "--drop", "4"}).out);
  ExpectRefused(RunTool({"check", floor, "--slope", "-5"}), "--slope");
  ExpectRefused(RunTool({"check", Write("grid.csv", "0,0"), "--radius", "1"}), "--radius is for a mesh");
}

TEST_F(CheckOnMesh, StillSaysWhatALevelHoldsIfNothingIsWalkable) {
  for (const Words& flags : {Words{"--scale", "0.001"}, Words{"--radius", "6"}}) {
    const ToolResult result = Tool({"check", deck, "--json", "--png", png}, flags);
    EXPECT_EQ(result.status, 0);
    EXPECT_EQ(JsonOf(result).at("mesh").dump(), R"({"triangles":8,"walkable_area":0})");
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "warning: nothing is walkable", result.err);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, flags[0], result.err);
  }
}

TEST_F(CheckOnMesh, UsesLargerCellsOnlyIfNoneWereAskedFor) {
  const std::string wide = Write("wide.obj", ObjFloor({0, 0}, {10, 10}, 0) + ObjFloor({990, 990}, {1000, 1000}, 0));
  const ToolResult result = RunTool({"check", wide, "--json"});
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "this check uses --cell 0.5", result.err);
  EXPECT_NEAR(AreaOf(result), 170, 15);
  ExpectRefused(RunTool({"check", wide, "--cell", "0.25"}), "use a cell size of 0.5 m");
  ExpectRefused(RunTool({"check", wide, "--scale", "10"}), "--scale");
}

TEST_F(CheckOnMesh, WarnsOfSpawnsThatAreOffTheSurfaceButNotOfProps) {
  const std::string player = Empty("Player", "2,0,2");
  EXPECT_EQ(Warnings(player + Empty("Enemy", "6,0.5,6") + Empty("Torch", "4,3,4") + Empty("EnemyLight", "12,5,4")), "");
  for (const std::string name : {"Enemy.001", "Spawn_2", "EnemyArcher", "敵"}) {
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "this \"" + name + "\" is off the walkable surface",
                        Warnings(player + Empty(name, "4,3,4")));
  }
  EXPECT_EQ(Warnings(player + Empty("Enemy", "4,3,4") + Empty("Floor", "4,2.5,4")), "") << "the game builds that floor";
}

TEST_F(CheckOnMesh, WarnsOfSpawnsThatAreCutOff) {
  const std::string apart = Empty("Enemy", "12,0,4") + Empty("Player", "2,0,2");
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "this \"Enemy\" can't be reached from the player", Warnings(apart));
  EXPECT_EQ(Warnings(apart, {"--jump", "1.5"}), "");
  EXPECT_EQ(Warnings(Empty("Enemy", "12,2,4") + Empty("Player", "2,0,2"), {"--jump", "2", "--drop", "3"}, 2), "")
      << "one way is enough";

  const std::string warnings = Warnings(Empty("Boss", "12,0,4") + Empty("Enemy", "2,0,2") + Empty("Enemy", "5,0,2"));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "this \"Boss\" can't be reached from the others", warnings);
  EXPECT_EQ(std::ranges::count(warnings, '\n'), 1);
}

TEST_F(CheckOnMesh, DrawsFloorsAboveFloorsAsStripesAndShowsLinks) {
  constexpr int kLowest = 0x147D55;
  constexpr int kHighest = 0xFAEB46;
  constexpr int kDrop = 0xE8590C;
  const auto colorsEastOf = [&](Vec2 point) {
    const std::vector<int> pixels = PixelsEastOf(point);
    return std::set(pixels.begin(), pixels.end());
  };
  const auto showsDrop = [&] {
    for (float x = -1; x < 3; ++x) {
      if (colorsEastOf({x, 2}).contains(kDrop)) return true;
    }
    return false;
  };
  ASSERT_EQ(RunTool({"check", deck, "--png", png}).status, 0);
  EXPECT_EQ(colorsEastOf({7, 1}), std::set{kLowest});
  EXPECT_EQ(colorsEastOf({1, 1}), (std::set{kLowest, kHighest}));
  EXPECT_FALSE(showsDrop());
  ASSERT_EQ(RunTool({"check", deck, "--png", png, "--drop", "4"}).status, 0);
  EXPECT_TRUE(showsDrop());
}

TEST_F(CheckOnMesh, WarnsOfAMeshWithZUpButNotOfWalls) {
  const auto warnings = [&](const std::string& obj) {
    const ToolResult result = RunTool({"check", Write("a.obj", obj)});
    EXPECT_EQ(result.status, 0);
    return result.err;
  };
  const auto wall = [](float low, float high, float z) {
    return ObjQuad({{-10, low, z}, {10, low, z}, {10, high, z}, {-10, high, z}});
  };
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "export it with Y up", warnings(wall(-10, 10, 0) + wall(-3, 3, 3)));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "export it with Y up", warnings(wall(0, 20, 0)));
  EXPECT_PRED_FORMAT2(testing::IsNotSubstring, "on its side", warnings(wall(0, 4, 0)));
  EXPECT_EQ(warnings(wall(0, 20, 0) + wall(0, 20, 4) + ObjFloor({-10, 0}, {10, 4}, 0)), "") << "a street";
}

TEST_F(CheckOnMesh, TakesNoPublicMeshToLieOnItsSide) {
  SKIP_WITHOUT_DATA("meshes/kit/wall.gltf.glb");
  for (const auto& entry : std::filesystem::recursive_directory_iterator(DataPath("meshes"))) {
    if (entry.path().extension() != ".obj" && entry.path().extension() != ".glb") continue;
    EXPECT_PRED_FORMAT2(testing::IsNotSubstring, "on its side", RunTool({"check", platform::ToUtf8(entry.path())}).err);
  }
}

}  // namespace
}  // namespace butai::test
