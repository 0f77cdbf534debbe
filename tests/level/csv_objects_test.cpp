#include "levels.hpp"

namespace butai::level {
namespace {

Level ObjectTable(const std::string& bytes) { return ReadText("o.csv", bytes); }
std::string CsvObjects(const std::string& bytes) { return ObjectsText(ObjectTable(bytes)); }

TEST(Objects, EveryFormatGivesTheSameObjects) {
  for (const char* file : {"keep-objects.csv", "keep-basecross.csv", "keep.tmx", "keep.tmj"}) {
    const Level level = Read(OwnFile(file));
    EXPECT_EQ(ObjectsText(level), kKeepObjects) << file;
    EXPECT_EQ(WarningsText(level), "") << file;
  }
}

TEST(CsvObjects, ColumnsComeInAnyOrderCaseAndSpelling) {
  for (const char* header :
       {"PosZ,Kind,RotY,SizeX", " position_z , TYPE, Rotation Y ,scale.x", "z,id,Y Rot (deg),Size(X)",
        "位置Ｚ,種類,回転Y,サイズX", "# pos z [m],name,rot-y,size x"}) {
    EXPECT_EQ(CsvObjects(header + std::string("\n3,Box,450,2")), "Box 2,1,1 0,450,0 0,0,3") << header;
  }
  EXPECT_EQ(CsvObjects("kind,hp\nBox,1"), "Box 1,1,1 0,0,0 0,0,0");
  EXPECT_EQ(CsvObjects(",,\n,kind,x\n,Box,1"), "Box 1,1,1 0,0,0 1,0,0");
}

TEST(CsvObjects, MergedHeadingsSpanTheirAxes) {
  EXPECT_EQ(CsvObjects("Kind,Position,,,Rotation,,\nBox,1,2,3,0,90,0"), "Box 1,1,1 0,90,0 1,2,3");
  EXPECT_EQ(CsvObjects("Kind,Position,,hp\n,Z,X\nBox,1,2,3"), "Box 1,1,1 0,0,0 2,0,1");
  EXPECT_INPUT_ERROR(CsvObjects("kind,size,pos x\nBox,1,2"), "o.csv:1:2:", "needs an axis");
}

TEST(CsvObjects, KindWinsOverNameAndId) {
  const Object object = ObjectTable("id,name,type,x\n7,Gate keeper,Enemy,0").objects.at(0);
  EXPECT_EQ(object.kind, "Enemy");
  EXPECT_EQ(object.name, "Gate keeper");
  EXPECT_EQ(object.GetInt("id"), 7);
}

TEST(CsvObjects, SkipsTitlesCommentsAndRepeatedHeaders) {
  EXPECT_EQ(CsvObjects("Name,Stage 1\n\nkind,x\n# the north side\nBox,1\n//Box,2\nkind,x\nBox,3"),
            "Box 1,1,1 0,0,0 1,0,0; Box 1,1,1 0,0,0 3,0,0");
  EXPECT_EQ(ObjectTable("color,kind,x\n#ff0000,Box,1").objects.at(0).GetText("color"), "#ff0000");
}

TEST(CsvObjects, ARowOfSumsIsNoObject) {
  const Level level = ObjectTable("kind,x\nBox,1\nTotal,1");
  EXPECT_EQ(level.objects.size(), 1U);
  EXPECT_WARNING(level, "o.csv:3:1: the row \"Total\"");
}

TEST(CsvObjects, BaseCrossAnglesAreRadians) {
  const std::string row = "Box,1,1,1,XM_PI,-XM_PIDIV4,+XM_2PI,0,0,0\nBox,1,1,1,0,1.5707963268,-6.2831853072,0,0,0";
  for (const char* header :
       {"", "Stage 1\n", "Name,Scale,,,Rot,,,Pos,,\n", "name,scale,,,rot,,,pos\n,x,y,z,x,y,z,x,y,z\n"}) {
    EXPECT_EQ(CsvObjects(header + row), "Box 1,1,1 180,-45,360 0,0,0; Box 1,1,1 0,90,-360 0,0,0") << header;
  }
  EXPECT_EQ(CsvObjects(",Name,Scale,,,Rot,,,Pos\n,Box,1,1,1,0,3.14159265359,0,0,0,0"), "Box 1,1,1 0,180,0 0,0,0");
  EXPECT_EQ(CsvObjects("kind,rot y (rad)\nBox,3.14159265359"), "Box 1,1,1 0,180,0 0,0,0");
  EXPECT_INPUT_ERROR(CsvObjects("Box,1,1,1,0,-6.3,0,0,0,0"), "o.csv:1:6:", "\"-6.3\"", "looks like degrees");
  EXPECT_INPUT_ERROR(CsvObjects("Box,1,1,1,0,XM_PIDIV3,0,0,0,0"), "o.csv:1:6:", "XM_PIDIV3");
}

TEST(CsvObjects, ThreeNumbersAfterABaseCrossKindAreAPosition) {
  const std::string floor = "Floor,30,1,30,0,0,0,0,-0.5,0,1,1\n";
  const std::string floorText = "Floor 30,1,30 0,0,0 0,-0.5,0";
  const Level level = ObjectTable("Slime,-4,0.25,6,,,,,,,,\n" + floor + "Slime,4,0.25,6,,,,,,,30");
  EXPECT_EQ(ObjectsText(level), "Slime 1,1,1 0,0,0 -4,0.25,6; " + floorText + "; Slime 1,1,1 0,0,0 4,0.25,6");
  EXPECT_EQ(level.objects.at(2).GetInt("column11"), 30);
  EXPECT_EQ(WarningsText(level), "");
  EXPECT_EQ(CsvObjects("Slime,1,2,3"), "Slime 1,1,1 0,0,0 1,2,3");
  EXPECT_EQ(CsvObjects(",Name,Scale,,,Rot,,,Pos\n,Slime,1,2,3"), "Slime 1,1,1 0,0,0 1,2,3");
  for (const char* row : {"Spawn,0,0,0\n", "敵,1,0,2\n", "E,1,0.5,2\n"}) {
    EXPECT_EQ(ObjectTable(floor + Repeat(row, 9)).objects.size(), 10U) << row;
  }
}

TEST(CsvObjects, OtherShortRowsAreRefusedOrStayGrids) {
  const std::string floor = "Floor,30,1,30,0,0,0,0,-0.5,0\n";
  EXPECT_INPUT_ERROR(CsvObjects(floor + "Slime,1,2"), "o.csv:2:4:", "missing");
  EXPECT_INPUT_ERROR(CsvObjects(floor + "Slime,1,2,3,0"), "o.csv:2:6:", "missing");
  EXPECT_INPUT_ERROR(CsvObjects(floor + "Slime,1,x,3"), "o.csv:2:3: position Y is \"x\"");
  EXPECT_EQ(GridText(ObjectTable("Player,0,0,0\nP,1,0,1")), "#.../##.#");
}

TEST(CsvObjects, NothingUnreadableBecomesZero) {
  EXPECT_INPUT_ERROR(CsvObjects("kind,x,z\nBox,1,2\nBox,1,2m"), "o.csv:3:3: position Z is \"2m\"");
  EXPECT_INPUT_ERROR(CsvObjects("kind,x\nBox,1e39"), "o.csv:2:2:", "limit");
  EXPECT_INPUT_ERROR(CsvObjects("kind,x\nBox,NaN"), "o.csv:2:2:", "\"NaN\"");
  EXPECT_INPUT_ERROR(CsvObjects("kind,x\n,1"), "o.csv:2:1:", "kind is missing");
  EXPECT_INPUT_ERROR(CsvObjects("kind,x\n#REF!,1"), "o.csv:2:1:", "#REF!");
  EXPECT_INPUT_ERROR(CsvObjects("Box,2,1,1,0,0,0,4,0.5"), "o.csv:1:10: position Z is missing");
  EXPECT_INPUT_ERROR(CsvObjects("Box,2,l,1,0,0,0,4,0.5,2"), "o.csv:1:3:", "\"l\"");
  EXPECT_WARNING(ObjectTable("kind,x,z\nBox,2,5,1"), "o.csv:2:4: \"1\" has no heading");
  EXPECT_WARNING(ObjectTable("Box,1,1\nBox,1,1,1,0,0,0,0,0,0"), "o.csv:1:1: the row \"Box\" is too short");
  EXPECT_WARNING(ObjectTable("kind,x,z\nBox,,1"), "o.csv:2:2: position X is empty");
  EXPECT_WARNING(ObjectTable("kind,postion x,pos z\nBox,1,1"), "did you mean \"position x\"?");
}

TEST(CsvObjects, RefusesHeadersThatItWouldHaveToGuessAt) {
  EXPECT_INPUT_ERROR(CsvObjects("kind,x,Pos X\nBox,1,2"), "o.csv:1:3:", "again");
  EXPECT_INPUT_ERROR(CsvObjects("thing,pos x,pos z\nBox,1,2"), "o.csv:1:1:", "\"kind\"", "\"thing\"");
  EXPECT_INPUT_ERROR(CsvObjects("kind,pos x (cm)\nBox,1"), "o.csv:1:2:", "unit");
  EXPECT_INPUT_ERROR(CsvObjects("Ding,sx,sy,sz,a,b,c,d,e,f\nBox,1,1,1,0,0,0,0,0,0"), "o.csv:1:2:", "\"sx\"");
}

TEST(CsvObjects, KeepsToItsLimits) {
  EXPECT_INPUT_ERROR(CsvObjects("kind,x\n" + Repeat("a\n", 1'000'001)), "o.csv:1000002:1:", "1,000,000 objects");
}

TEST(Properties, AreReadByType) {
  const Object box =
      ObjectTable("kind;x;Hit Points;speed;open;code;lit;\nBox;0;30;2,5;TRUE;007;no;spare").objects.at(0);
  EXPECT_EQ(box.GetInt("hit_points"), 30);
  EXPECT_EQ(box.GetFloat("speed"), 2.5f);
  EXPECT_TRUE(box.GetBool("open"));
  EXPECT_FALSE(box.GetBool("lit", true));
  EXPECT_EQ(box.GetText("code"), "007");
  EXPECT_EQ(box.GetText("column8"), "spare");
  EXPECT_EQ(box.GetInt("armour", 5), 5);
  EXPECT_INPUT_ERROR(box.GetInt("speed", 1), "o.csv:2:4:", "\"2,5\"", "whole number");
  EXPECT_INPUT_ERROR(box.GetFloat("lit"), "o.csv:2:7:", "a number");
  EXPECT_INPUT_ERROR(box.GetBool("code"), "true or false");
  EXPECT_INPUT_ERROR(box.GetPoints("code"), "a point");
  EXPECT_INPUT_ERROR(box.GetFloat("sped"), "o.csv:2:1:", "did you mean \"speed\"?");
}

TEST(Objects, TurnAboutZThenXThenY) {
  const Object object{.degrees = {90, 90, 90}};
  EXPECT_LT(Distance(object.Rotation() * Vec3{1, 0, 0}, Vec3{1, 0, 0}), 1e-5f);
  EXPECT_LT(Distance(object.Rotation() * Vec3{0, 1, 0}, Vec3{0, 0, 1}), 1e-5f);
}

}  // namespace
}  // namespace butai::level
