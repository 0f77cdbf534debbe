// Numbers that mean different things in different countries.
#include "levels.hpp"

namespace butai::level {
namespace {

std::string CsvWarnings(const std::string& bytes) { return WarningsText(ReadText("n.csv", bytes)); }

TEST(ThousandsSeparator, APointAmongDecimalCommasWarnsOfBothReadings) {
  const Level level = ReadText("n.csv", "Kind;PosX;PosY;HP\nBox;1.200;0,5;-1.200\nBox;2,5;0,25;30\nBox;3.400;0;0");
  EXPECT_EQ(level.objects.at(0).position.x, 1.2f);
  EXPECT_EQ(level.warnings.size(), 2U);
  EXPECT_WARNING(level, "n.csv:2:2: \"1.200\" is read as 1.2, but may mean 1200");
  EXPECT_WARNING(level, "n.csv:2:4: \"-1.200\" is read as -1.2, but may mean -1200");
  for (const char* table : {"kind,x,y\nBox,1.200,\"0,5\"", "kind\tx\ty\nBox\t1.200\t0,5", "kind;x;y\nBox;1.200;3"}) {
    EXPECT_WARNING(ReadText("n.csv", table), "n.csv:2:2: \"1.200\" is read as 1.2, but may mean 1200") << table;
  }
}

TEST(ThousandsSeparator, ACommaAmongDecimalPointsWarnsOfBothReadings) {
  EXPECT_WARNING(ReadText("n.csv", "kind;x;y\nBox;1,200;0.5"), "\"1,200\" is read as 1.2, but may mean 1200");
}

TEST(ThousandsSeparator, WarnsInGrids) {
  EXPECT_WARNING(ReadText("n.csv", "0;1.000\n1;0"), "n.csv:1:2: \"1.000\" is read as 1, but may mean 1000");
  EXPECT_WARNING(ReadText("n.csv", "1,2.000\n1,1", {.costs = true}), "may mean 2000");
}

TEST(ThousandsSeparator, PlainDecimalsGetNoWarning) {
  for (const char* table : {"kind,x,y\nBox,1.200,3.000", "kind;x;y\nBox;1.200;0.5", "kind;x;y\nBox;1,200;0,5",
                            "kind;x;y\nBox;1,200;3", "kind;x;y\nBox;0.200;1234.567", "kind;x;note\nBox;0,5;v1.200"}) {
    EXPECT_EQ(CsvWarnings(table), "") << table;
  }
}

TEST(ThousandsSeparator, ASpaceOrAnApostropheIsNeverPartOfANumber) {
  for (const std::string number : {"1 200", "1\u00A0200", "1\u202F200", "1'200", "1’200", "1.200,5", "1.200.000"}) {
    EXPECT_INPUT_ERROR(ReadText("n.csv", "kind;x\nBox;" + number), "n.csv:2:2:", "not a number");
    EXPECT_INPUT_ERROR(ReadText("n.csv", "kind;x;hp\nBox;0;" + number).objects.at(0).GetFloat("hp"), "a number");
    EXPECT_WARNING(ReadText("n.csv", "0;" + number + "\n1;0"), "read as a wall");
  }
}

TEST(ExtraColumns, GetNoWarningIfTheFileWritesDecimalPoints) {
  const Level level = ReadText("n.csv", "name,PosX,PosY,RotZ,,\nCrate,1,0,20,3,1\nCrate,4,0.5,0,5,0");
  EXPECT_EQ(WarningsText(level), "");
  EXPECT_EQ(level.objects.at(0).GetInt("column5"), 3);
  EXPECT_EQ(CsvWarnings("kind,x\nBox,1.250,7"), "");
  EXPECT_WARNING(ReadText("n.csv", "kind,model,x\nBox,box.glb,2,5"), "has a decimal comma split a number");
}

}  // namespace
}  // namespace butai::level
