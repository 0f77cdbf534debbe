#include "levels.hpp"

namespace butai::level {
namespace {

const std::string kWesternTable = "Kind,PosX\nKing\x92s guard,1\n";
const std::string kJapaneseTable = "Kind,PosX\n\xE5\xB6\x41,1\n";

TEST(Encoding, ANamedOneGivesTheRightTextAndNoWarning) {
  const Level western = ReadText("a.csv", kWesternTable, {.encoding = "WINDOWS-1252"});
  const Level japanese = ReadText("a.csv", kJapaneseTable, {.encoding = "CP932"});
  EXPECT_EQ(western.objects.at(0).kind, "King’s guard");
  EXPECT_EQ(japanese.objects.at(0).kind, "蠍A");
  EXPECT_EQ(WarningsText(western) + WarningsText(japanese), "");
}

TEST(Encoding, AnAssumedOneGivesTheReleasedTextAndOneWarning) {
  const Level western = ReadText("a.csv", kWesternTable);
  EXPECT_EQ(western.objects.at(0).kind, "King痴 guard");
  EXPECT_EQ(western.warnings.size(), 1U);
  EXPECT_WARNING(western, "a.csv:2:5: the file isn't UTF-8, so its encoding is assumed to be CP932 (Shift-JIS)");
  EXPECT_WARNING(western, "--encoding or ReadOptions::encoding");
  const Level japanese = ReadText("a.csv", kJapaneseTable);
  EXPECT_EQ(japanese.objects.at(0).kind, "å¶A");
  EXPECT_WARNING(japanese, "WINDOWS-1252, which gives \"å¶A\"");
}

TEST(Encoding, TilesetsAndTemplatesUseTheNameUnlessTheyAreUtf8) {
  const FileMap files{
      {"m.tmx",
       "<?xml version='1.0' encoding='UTF-8'?><map width='1' height='1' tilewidth='1' tileheight='1'>"
       "<tileset firstgid='1' source='old.tsx'/><tileset firstgid='2' source='new.tsx'/><objectgroup>"
       "<object name='a\x92s'/><object gid='1'/><object gid='2'/><object template='t.tx'/></objectgroup></map>"},
      {"old.tsx", "<tileset><tile id='0' type='b\x92s'/></tileset>"},
      {"new.tsx", "<tileset><tile id='0' type='c’s'/></tileset>"},
      {"t.tx", "<template><object type='d\x92s'/></template>"}};
  const Level named = ReadFrom(files, "m.tmx", {.encoding = "WINDOWS-1252"});
  std::string kinds;
  for (const Object& object : named.objects) kinds += object.kind + ' ';
  EXPECT_EQ(kinds, "a’s b’s c’s d’s ");
  EXPECT_EQ(WarningsText(named), "");

  const Level assumed = ReadFrom(files, "m.tmx");
  EXPECT_EQ(assumed.warnings.size(), 3U);
  for (const char* file : {"m.tmx:1:", "old.tsx:1:", "t.tx:1:"}) EXPECT_WARNING(assumed, file);
}

TEST(Encoding, AnExternalLdtkLevelUsesTheName) {
  const FileMap files{{"p.ldtk", R"({"levels":[{"identifier":"A","externalRelPath":"A.ldtkl"}]})"},
                      {"A.ldtkl", R"({"layerInstances":[{"__type":"Entities","__identifier":"E","__gridSize":1,)"
                                  "\"entityInstances\":[{\"__identifier\":\"a\x92s\",\"px\":[0,0]}]}]}"}};
  EXPECT_EQ(ReadFrom(files, "p.ldtk", {.encoding = "WINDOWS-1252"}).objects.at(0).kind, "a’s");
  EXPECT_WARNING(ReadFrom(files, "p.ldtk"), "A.ldtkl:1:");
}

}  // namespace
}  // namespace butai::level
