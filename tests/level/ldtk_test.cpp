#include "levels.hpp"

namespace butai::level {
namespace {

Level EditedKeep(const std::string& from, const std::string& to, const ReadOptions& options = {}) {
  return ReadText("k.ldtk", Replace(platform::ReadFile(OwnFile("keep.ldtk")), from, to), options);
}

TEST(Ldtk, EntitiesArePlacedByTheirPivotsInCellsOfTheWalls) {
  EXPECT_EQ(ObjectsText(Read(OwnFile("keep.ldtk"))),
            "Player 1,1,1 0,0,0 1.5,0.5,1.5; Enemy 0.5,1,0.5 0,0,0 6.5,0.5,3.5");
  const Level moved = EditedKeep(R"("__gridSize": 8,)", R"("__gridSize": 8, "__pxTotalOffsetX": 16,)");
  EXPECT_EQ(VectorText(moved.objects.at(0).position), "2.5,0.5,1.5");
}

TEST(Ldtk, FieldsBecomeProperties) {
  const Level level = Read(OwnFile("keep.ldtk"));
  const Object& enemy = level.objects.at(1);
  EXPECT_EQ(enemy.GetInt("hp"), 30);
  EXPECT_TRUE(enemy.GetBool("asleep"));
  EXPECT_EQ(enemy.GetText("loot", "none"), "none");
  EXPECT_EQ(enemy.GetText("target"), level.objects[0].id);
  EXPECT_EQ(enemy.GetPoints("route"), (std::vector<Vec3>{{6.25f, 0, 1.25f}, {6.25f, 0, 3.25f}}));
  EXPECT_INPUT_ERROR(level.objects[0].GetInt("note"), "keep.ldtk:12:62:", "開始位置");
}

TEST(Ldtk, ALevelIsPickedByNameAndMayHaveItsOwnFile) {
  for (const Level& cellar : {Read(OwnFile("keep.ldtk"), {.name = "Cellar"}), Read(OwnFile("keep/Cellar.ldtkl"))}) {
    EXPECT_EQ(GridText(cellar), "#.#");
    EXPECT_EQ(cellar.grid->origin, (Vec2{0.5f, -1}));
  }
  EXPECT_EQ(GridText(Read(OwnFile("keep.ldtk"), {.layer = "Grass"})), ".#");
  EXPECT_INPUT_ERROR(Read(OwnFile("keep.ldtk"), {.name = "Celar"}), "did you mean \"Cellar\"?", "\"Hall\"");
  EXPECT_INPUT_ERROR(EditedKeep("keep/", "lost/", {.name = "Cellar"}), "k.ldtk:31:47:", "lost/Cellar.ldtkl");
}

TEST(Ldtk, LevelsMayLieInWorlds) {
  const std::string cellar = platform::ReadFile(OwnFile("keep/Cellar.ldtkl"));
  EXPECT_EQ(GridText(ReadText("w.json", R"({"levels":[],"worlds":[{"levels":[]},{"levels":[)" + cellar + "]}]}")),
            "#.#");
  EXPECT_INPUT_ERROR(ReadText("w.ldtk", R"({"levels":[]})"), "no levels");
}

TEST(Ldtk, NamesWhatIsWrong) {
  EXPECT_INPUT_ERROR(EditedKeep(R"("__cHei": 5)", R"("__cHei": 6)"), "k.ldtk:23:", "after 40 of its 8 x 6 cells");
  EXPECT_INPUT_ERROR(EditedKeep(R"("__cHei": 5)", R"("__cHei": 9000)"), "k.ldtk:23:", "8,192");
  EXPECT_INPUT_ERROR(EditedKeep("1,0,2,2", "1,0,null,2"), "k.ldtk:27:9:", "\"null\"");
  EXPECT_INPUT_ERROR(EditedKeep("[24, 32]", "[24]"), "k.ldtk:10:", "\"px\"");
  EXPECT_INPUT_ERROR(EditedKeep(R"("__gridSize": 16)", R"("__gridSize": 0)"), "\"__gridSize\" is \"0\"");
  EXPECT_INPUT_ERROR(EditedKeep("intGridCsv", "intGrid"), "before LDtk 0.8");
  EXPECT_INPUT_ERROR(EditedKeep("Collisions", "Rocks"), "\"Grass\" and \"Rocks\"");
}

}  // namespace
}  // namespace butai::level
