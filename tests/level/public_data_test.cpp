// Files that other people made. The counts of walls come from reading them with other programs.
#include <algorithm>

#include "levels.hpp"

namespace butai::level {
namespace {

Level ReadData(const std::string& name, const ReadOptions& options = {}) {
  return Read(platform::ToUtf8(test::DataPath(name)), options);
}

std::string Summary(const Level& level) {
  const std::string cells = GridText(level);
  return std::to_string(level.grid->width) + "x" + std::to_string(level.grid->height) + ", " +
         std::to_string(std::count(cells.begin(), cells.end(), '#')) + " walls, " +
         std::to_string(level.objects.size()) + " objects";
}

TEST(PublicData, Spreadsheets) {
  SKIP_WITHOUT_DATA("csv");
  for (const std::string form : {"", "-basecross", "-excel-bom", "-reordered", "-semicolon", "-shift-jis"}) {
    EXPECT_EQ(ObjectsText(ReadData("csv/objects" + form + ".csv")),
              "Floor 20,1,20 0,0,0 0,-0.5,0; Box 2,1,1 0,90,0 4,0.5,2.5; Box 2.5,1,1 0,0,0 -4,0.5,-2.5; "
              "Player 0.5,0.5,0.5 0,0,0 0,0.5,-7.5")
        << form;
  }
  EXPECT_EQ(ReadData("csv/objects-shift-jis.csv").objects.at(2).GetText("comment"), "表の箱");
  EXPECT_EQ(GridText(ReadData("csv/grid.csv")), "#####/#...#/#.#.#/#####");
  EXPECT_EQ(GridText(ReadData("csv/grid-blank-cells.csv")), "#####/#...#/#.#.#/#####");
  EXPECT_EQ(GridText(ReadData("csv/costs.csv", {.costs = true})), "...../.999./.##2.");
  EXPECT_INPUT_ERROR(ReadData("csv/costs.csv"), "ambiguous");
  EXPECT_INPUT_ERROR(ReadData("csv/bad-number.csv"), ":4:3:", "\"l\"");
  EXPECT_INPUT_ERROR(ReadData("csv/bad-degrees-as-radians.csv"), ":2:6:", "looks like degrees");
}

TEST(PublicData, TiledMaps) {
  SKIP_WITHOUT_DATA("tiled");
  const Level csv = ReadData("tiled/tiled_csv.tmx");
  EXPECT_EQ(Summary(csv), "100x100, 161 walls, 4 objects");
  for (const std::string form : {"", "_zlib", "_zstandard"}) {
    const Level level = ReadData("tiled/tiled_base64" + form + ".tmx");
    EXPECT_EQ(level.grid->cells, csv.grid->cells) << form;
    EXPECT_EQ(ObjectsText(level), ObjectsText(csv)) << form;
  }
  EXPECT_EQ(Summary(ReadData("tiled/tiled_xml.tmx")), "100x100, 70 walls, 0 objects");
  EXPECT_EQ(Summary(ReadData("tiled/tiled_flipped.tmx")), "2x2, 4 walls, 0 objects");
  EXPECT_EQ(Summary(ReadData("tiled/simple_map.json")), "16x16, 154 walls, 0 objects");
  EXPECT_EQ(Summary(ReadData("tiled/tiled_group_layers.tmx", {.layer = "tile-3"})), "8x8, 9 walls, 0 objects");
  EXPECT_EQ(Summary(ReadData("tiled/tiled_base64_zlib_infinite.tmx", {.layer = "Background"})),
            "64x64, 2304 walls, 4 objects");
  EXPECT_EQ(Summary(ReadData("tiled/tiled_base64_zlib_infinite.tmx", {.layer = "Ground"})),
            "64x64, 273 walls, 4 objects");

  const Level ultimate = ReadData("tiled/ultimate_test_v1.5.tmj", {.layer = "Main Layer"});
  EXPECT_EQ(Summary(ultimate), "32x16, 175 walls, 19 objects");
  EXPECT_EQ(ultimate.objects.at(10).GetInt("hp"), 4);
  EXPECT_WARNING(ultimate, "useless_template_object.tx");
  EXPECT_INPUT_ERROR(ReadData("tiled/ultimate_test_v1.5.tmj"), "\"Main Layer\"");
  EXPECT_INPUT_ERROR(ReadData("tiled/demo-tileset.json"), "tileset, not a map");
  EXPECT_INPUT_ERROR(ReadData("tiled/tilesheet.tsx"), "tileset, not a map");
}

TEST(PublicData, LdtkProjects) {
  SKIP_WITHOUT_DATA("ldtk");
  EXPECT_EQ(Summary(ReadData("ldtk/Typical_TopDown_example.ldtk")), "32x16, 200 walls, 8 objects");
  EXPECT_EQ(Summary(ReadData("ldtk/Typical_TopDown_example.ldtk", {.name = "World_Level_2"})),
            "16x16, 73 walls, 5 objects");
  EXPECT_EQ(Summary(ReadData("ldtk/SeparateLevelFiles.ldtk")), "15x15, 18 walls, 0 objects");
  EXPECT_EQ(Summary(ReadData("ldtk/SeparateLevelFiles.ldtk", {.name = "World_Level_1"})), "15x15, 20 walls, 0 objects");
  EXPECT_EQ(Summary(ReadData("ldtk/SeparateLevelFiles/World_Level_2.ldtkl")), "15x15, 13 walls, 0 objects");
}

TEST(PublicData, MovingAiMaps) {
  SKIP_WITHOUT_DATA("movingai");
  for (const auto& entry : std::filesystem::directory_iterator(test::DataPath("movingai"))) {
    if (entry.path().extension() != ".map") continue;
    const std::string path = platform::ToUtf8(entry.path());
    std::string expected = Replace(platform::ReadFile(path), "\r", "");
    expected = expected.substr(expected.find("map\n") + 4);
    expected.erase(expected.find_last_not_of('\n') + 1);
    for (char& c : expected) c = c == '\n' ? '/' : c == '.' || c == 'G' || c == 'S' ? '.' : '#';
    EXPECT_TRUE(GridText(Read(path)) == expected) << path;
  }
}

}  // namespace
}  // namespace butai::level
