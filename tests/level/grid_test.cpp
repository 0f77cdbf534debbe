#include "levels.hpp"
#include "support/misuse.hpp"

namespace butai::level {
namespace {

std::string CsvGrid(const std::string& bytes, const ReadOptions& options = {}) {
  return GridText(ReadText("g.csv", bytes, options));
}

Level SmallMap(const std::string& rows, const ReadOptions& options = {}) {
  return ReadText("m.map", "type octile\nheight 2\nwidth 4\nmap\n" + rows, options);
}

TEST(Grids, EveryFormatGivesTheSameGrid) {
  EXPECT_EQ(GridText(Read(OwnFile("keep.map"), {.legend = {{"S", 4}}})), kKeepGrid);
  EXPECT_EQ(GridText(Read(OwnFile("keep-grid.csv"), {.legend = {{"2", 4}}})), kKeepGrid);
  EXPECT_EQ(GridText(Read(OwnFile("keep-costs.csv"), {.costs = true})), kKeepGrid);
  EXPECT_EQ(GridText(Read(OwnFile("keep.tmx"))), kKeepGrid);
  EXPECT_EQ(GridText(Read(OwnFile("keep.tmj"))), kKeepGrid);
  EXPECT_EQ(GridText(Read(OwnFile("keep.ldtk"), {.legend = {{"Mud", 4}}})), kKeepGrid);
}

TEST(Grids, KnowTheirValuesAndEdges) {
  const Grid grid = *SmallMap("..T.\n.T..").grid;
  EXPECT_EQ(grid.At(1, 1).text, "T");
  EXPECT_EQ(ToString(grid.At(1, 1).where), "m.map:5:3");
  EXPECT_EQ(grid.Costs(), (std::vector{1, 1, -1, 1, 1, -1, 1, 1}));
  EXPECT_EQ(grid.Cost(4, 0), kWall);
  EXPECT_EQ(VectorText(grid.CenterOf(3, 1)), "3.5,0,1.5");
  EXPECT_MISUSE(grid.At(0, 2), "outside the grid");
}

TEST(MovingAi, KnowsEachTerrain) {
  EXPECT_EQ(GridText(SmallMap(".GS.\n@OTW")), "..../####");
  EXPECT_EQ(GridText(SmallMap(".GSx\n@OTW", {.legend = ParseLegend("S=2, W=4,G=-1,x=3")})), ".#23/###4");
  EXPECT_EQ(GridText(ReadText("no extension", "type octile\nwidth 2\nheight 1\nmap\n.@")), ".#");
}

TEST(MovingAi, NamesWhatIsWrong) {
  EXPECT_INPUT_ERROR(SmallMap("....\n..x."), "m.map:6:3:", "\"x\"");
  EXPECT_INPUT_ERROR(SmallMap("....\n.壁"), "m.map:6:2:", "\"壁\"");
  EXPECT_INPUT_ERROR(SmallMap("....\n..."), "m.map:6:4:", "3 cells", "width is 4");
  EXPECT_INPUT_ERROR(SmallMap(".....\n...."), "m.map:5:5:", "5 cells");
  EXPECT_INPUT_ERROR(SmallMap("....\n"), "m.map:6:1:", "after 1 rows");
  EXPECT_INPUT_ERROR(SmallMap("....\n....\n@@@@"), "m.map:7:1:", "height of 2");
  EXPECT_INPUT_ERROR(ReadText("m.map", "type hex\n"), "m.map:1:6:", "\"hex\"", "not supported");
  EXPECT_INPUT_ERROR(ReadText("m.map", "type octile\nheight 8193\n"), "m.map:2:8:", "8,192");
  EXPECT_INPUT_ERROR(ReadText("m.map", "type octile\nheight -1\n"), "m.map:2:8:", "\"-1\"");
  EXPECT_INPUT_ERROR(ReadText("m.map", "type octile\nheight 1\nmap\n."), "m.map:3:1:", "\"width\"");
}

TEST(Legend, RefusesWhatIsNoCost) {
  for (const char* text : {"S=0", "S=-2", "S=256", "S=1.5", "S=x", "S="})
    EXPECT_INPUT_ERROR(ParseLegend(text), text, "1 to 255");
  EXPECT_INPUT_ERROR(ParseLegend("S"), "S=2");
  EXPECT_INPUT_ERROR(ParseLegend("1=2,1.0=3"), "already");
  EXPECT_INPUT_ERROR(SmallMap("....\n....", {.legend = {{".", 0}}}), "1 to 255");
}

TEST(Reading, SaysWhenThereIsNoLevel) {
  EXPECT_INPUT_ERROR(Read(OwnFile("none.csv")), "none.csv: there is no such file");
  EXPECT_INPUT_ERROR(CsvGrid(" \r\n"), "empty");
  EXPECT_INPUT_ERROR(CsvGrid(",,\n,,"), "every cell is empty");
  EXPECT_INPUT_ERROR(CsvGrid("This is a letter to a friend and not a level of any kind."), "g.csv:1:1:", "too long");
}

TEST(CsvGrid, ZeroAndEmptyAreFloorAndAllElseIsWall) {
  EXPECT_EQ(CsvGrid("1,0,,#\n壁,0.0,０,x"), "#..#/#..#");
  EXPECT_EQ(CsvGrid("W,0,0,0,0,0,0,0,0,0,W\nW,0,1,1,0,0,0,0,0,0,W"), "#.........#/#.##......#");
  EXPECT_EQ(CsvGrid("x,y,z\nz,0,x"), "###/#.#");
  EXPECT_EQ(CsvGrid("wall,wall\nwall,"), "##/#.");
  EXPECT_EQ(CsvGrid("1\n0\n1"), "#/./#");
}

TEST(CsvGrid, DropsEmptyEdgesButNotEmptyMiddles) {
  EXPECT_EQ(CsvGrid(",,,,\n,1,,1,\n,,,,\n,,,0,\n,,,,\n"), "#.#/.../...");
  EXPECT_EQ(CsvGrid("1,1\n\n1,0\n"), "##/#.");
}

TEST(CsvGrid, ATitleThatLooksLikeAHeaderIsStillATitle) { EXPECT_EQ(CsvGrid("Name,Stage 1\n1,0\n0,1"), "#./.#"); }

TEST(CsvGrid, WarnsOfATitleThatMightBeARow) {
  EXPECT_WARNING(ReadText("g.csv", "Player,Stone\n1,0"), "g.csv:1:1: the row of \"Player\" is taken for a title");
  EXPECT_WARNING(ReadText("g.csv", "Enemy,\n1,0"), "g.csv:1:1: the row of \"Enemy\" is taken for a title");
  EXPECT_EQ(WarningsText(ReadText("g.csv", "The first stage\n1,0")), "");
}

TEST(CsvGrid, WarnsOfCellsThatMayBeTypos) {
  EXPECT_WARNING(ReadText("g.csv", "1,0,1\n1,0"), "g.csv:2:3: this cell is empty");
  EXPECT_WARNING(ReadText("g.csv", "1,0\n1,0.5"), "g.csv:2:2: the cell holds \"0.5\"");
  EXPECT_EQ(WarningsText(ReadText("g.csv", "1,,1\n1")), "");
  EXPECT_INPUT_ERROR(CsvGrid("1,#REF!"), "g.csv:1:2:", "#REF!");
}

TEST(CsvGrid, MinusOneNeedsAnOption) {
  EXPECT_INPUT_ERROR(CsvGrid("1,1\n1,-1"), "g.csv:2:2:", "ambiguous", "--costs");
  EXPECT_EQ(CsvGrid("0,-1", {.legend = ParseLegend("-1=1,0=-1")}), "#.");
  EXPECT_EQ(CsvGrid("255,-1,,2", {.costs = true}), "255#.2");
}

TEST(CsvGrid, ABadCostIsAnError) {
  for (const std::string cost : {"0", "-2", "256", "1.5", "x", "1e30"}) {
    EXPECT_INPUT_ERROR(CsvGrid("1,1\n1," + cost, {.costs = true}), "g.csv:2:2:", '"' + cost + '"');
  }
  EXPECT_EQ(CsvGrid("1,x", {.legend = {{"x", 7}}, .costs = true}), ".7");
}

TEST(CsvGrid, KeepsToTheLimitOnEachSide) {
  EXPECT_EQ(ReadText("g.csv", Repeat("1,", 8192)).grid->width, 8192);
  EXPECT_INPUT_ERROR(CsvGrid(Repeat("1,", 8193)), "g.csv:1:8193:", "8,192");
  EXPECT_INPUT_ERROR(CsvGrid(Repeat("1\n", 8193)), "g.csv:8193:1:", "8,192");
}

}  // namespace
}  // namespace butai::level
