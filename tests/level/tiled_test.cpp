#include <zlib.h>
#include <zstd.h>

#include "levels.hpp"

namespace butai::level {
namespace {

constexpr const char* kTiles = R"(<tileset firstgid="1" tilewidth="10" tileheight="10" tilecount="9"/>)";

// The body starts on line 2.
std::string Tmx(const std::string& body, const std::string& attributes = "") {
  return R"(<map width="3" height="2" tilewidth="10" tileheight="10" )" + attributes + ">" + kTiles + "\n" + body +
         "</map>";
}
std::string Tmj(const std::string& layers) {
  return R"({"width":3,"height":2,"tilewidth":10,"tileheight":10,"tilesets":[{"firstgid":1}],"layers":[)"
         "\n" +
         layers + "]}";
}
std::string TmxLayer(const std::string& format, const std::string& data, const std::string& name = "a") {
  return "<layer name=\"" + name + "\"><data " + format + ">" + data + "</data></layer>";
}
Level ReadTmx(const std::string& body, const ReadOptions& options = {}) {
  return ReadText("m.tmx", Tmx(body), options);
}
Level ReadTmj(const std::string& layers) { return ReadText("m.tmj", Tmj(layers)); }
Level TmxObjects(const std::string& objects) { return ReadTmx("<objectgroup>" + objects + "</objectgroup>"); }

std::string Base64(const std::string& bytes) {
  std::string text;
  for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
    const int pair = static_cast<unsigned char>(bytes[bit / 8]) << 8 | static_cast<unsigned char>(bytes[bit / 8 + 1]);
    text += "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[pair >> (10 - bit % 8) & 63];
  }
  return text + std::string((4 - text.size() % 4) % 4, '=');
}

std::string Pack(const std::string& bytes, const std::string& method) {
  if (method.empty()) return bytes;
  std::string packed(bytes.size() + 100, '\0');
  if (method == "zstd")
    return packed.substr(0, ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1));
  z_stream stream{};
  deflateInit2(&stream, 1, Z_DEFLATED, method == "gzip" ? 31 : 15, 8, Z_DEFAULT_STRATEGY);
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  deflateEnd(&stream);
  return packed.substr(0, stream.total_out);
}

Level ReadPacked(const std::string& packed, const std::string& method) {
  return ReadTmx(TmxLayer("encoding='base64' compression='" + method + "'", "\n " + Base64(packed) + "\n"));
}

// 1, 0, a flipped 2 / 0, 0, 3.
const std::string kTileBytes(
    "\1\0\0\0"
    "\0\0\0\0"
    "\2\0\0\xE0"
    "\0\0\0\0"
    "\0\0\0\0"
    "\3\0\0\0",
    24);

TEST(Tiled, EveryEncodingGivesTheSameGrid) {
  std::vector<Level> levels{
      ReadTmx(TmxLayer("encoding='csv'", "\n1,0,3758096386,\n0, 0 ,3\n")),
      ReadTmx(TmxLayer("", "<tile gid='1'/><tile/><tile gid='3758096386'/><tile gid='0'/><tile/><tile gid='3'/>")),
      ReadTmj(R"({"type":"tilelayer","data":[1,0,3758096386,0,0.0,3]})")};
  for (const std::string method : {"", "zlib", "gzip", "zstd"}) {
    levels.push_back(ReadPacked(Pack(kTileBytes, method), method));
    levels.push_back(ReadTmj(R"({"type":"tilelayer","encoding":"base64","compression":")" + method + R"(","data":")" +
                             Replace(Base64(Pack(kTileBytes, method)), "/", "\\/") + "\"}"));
  }
  for (const Level& level : levels) {
    EXPECT_EQ(GridText(level), "#.#/..#");
    EXPECT_EQ(level.grid->At(2, 0).text, "2");
    EXPECT_EQ(WarningsText(level), "");
  }
}

TEST(Tiled, DataThatIsTooLongTooShortOrDamagedIsRefused) {
  for (const std::string method : {"zlib", "gzip", "zstd"}) {
    const std::string packed = Pack(kTileBytes, method);
    EXPECT_INPUT_ERROR(ReadPacked(Pack(std::string(1 << 20, '\0'), method), method), "m.tmx:2:17:", "past the limit",
                       "3 x 2");
    EXPECT_INPUT_ERROR(ReadPacked(packed.substr(0, packed.size() - 3), method), "m.tmx:2:17:", "cut short");
    EXPECT_INPUT_ERROR(ReadPacked("not packed at all", method), method + " data can't be unpacked");
  }
  EXPECT_INPUT_ERROR(ReadPacked(kTileBytes.substr(0, 20), ""), "after 5 of its 3 x 2 cells");
  EXPECT_INPUT_ERROR(ReadPacked(kTileBytes + "x", ""), "25 bytes");
  EXPECT_INPUT_ERROR(ReadTmx(TmxLayer("encoding='base64'", "\nAA*A")), "m.tmx:3:3:", "base64", "\"*A\"");
  EXPECT_INPUT_ERROR(ReadTmx(TmxLayer("encoding='base64'", "\nAA==AA")), "m.tmx:3:5:", "base64", "\"AA\"");
}

TEST(Tiled, ErrorsNameThePlaceAndTheValue) {
  EXPECT_INPUT_ERROR(ReadTmx(TmxLayer("encoding='csv'", "1,0,1,\n0,x,1")), "m.tmx:3:3:", "\"x\"");
  EXPECT_INPUT_ERROR(ReadTmx(TmxLayer("encoding='csv'", "1,0,1,\n0,,1")), "m.tmx:3:3:", "\"\"");
  EXPECT_INPUT_ERROR(ReadTmx(TmxLayer("encoding='csv'", "1,0,1,\n0,1 1,1")), "m.tmx:3:3:", "\"1 1\"");
  EXPECT_INPUT_ERROR(ReadTmj("{\"type\":\"tilelayer\",\"data\":[1,0,1,\n0,-1,1]}"), "m.tmj:3:3:", "\"-1\"");
  EXPECT_INPUT_ERROR(ReadTmj("{\"type\":\"tilelayer\",\"data\":[1,0,1,\n0,4294967296,1]}"), "m.tmj:3:3:");
  EXPECT_INPUT_ERROR(TmxObjects("\n<object name='箱' x='1O'/>"), "m.tmx:3:21: \"x\" is \"1O\", which is not a number");
  EXPECT_INPUT_ERROR(ReadTmj("{\"type\":\"objectgroup\",\"objects\":[\n{\"name\":\"\\\"\",\"x\":[1]}]}"),
                     "m.tmj:3:18:", "\"x\" is a list");
  EXPECT_INPUT_ERROR(TmxObjects("\n<object><polygon points='0,0 1'/></object>"), "m.tmx:3:26:", "\"1\"");
  EXPECT_INPUT_ERROR(ReadTmx("<layer>\n</group>"), "m.tmx:3:3:", "XML is broken");
  EXPECT_INPUT_ERROR(ReadTmj("{\"type\": tru}"), "m.tmj:2:10:", "JSON is broken", "tru");
  EXPECT_INPUT_ERROR(ReadText("m.json", "{\"a\":\n[1,"), "m.json:2:4:", "ends too soon");
}

TEST(Tiled, RefusesByNameWhatItDoesNotSupport) {
  for (const std::string orientation : {"isometric", "staggered", "hexagonal"}) {
    EXPECT_INPUT_ERROR(ReadText("m.tmx", Tmx("", "orientation='" + orientation + "'")), orientation, "not supported");
  }
  EXPECT_INPUT_ERROR(ReadPacked("", "lzma"), "\"lzma\"", "not supported");
  EXPECT_INPUT_ERROR(ReadTmx(TmxLayer("encoding='hex'", "00")), "\"hex\"", "not supported");
  EXPECT_INPUT_ERROR(Read(OwnFile("keep/tiles.tsx")), "tileset, not a map");
  EXPECT_INPUT_ERROR(ReadText("m.json", "[1]"), "neither");
  EXPECT_INPUT_ERROR(ReadText("m.xml", "<svg/>"), "\"svg\"");
}

TEST(Tiled, KeepsToItsLimits) {
  EXPECT_INPUT_ERROR(ReadTmx("<layer width='8193'><data/></layer>"), "m.tmx:2:15:", "8,192");
  const std::string chunk = "<chunk x='X' y='0' width='1' height='1'>1</chunk>";
  EXPECT_INPUT_ERROR(
      ReadTmx(TmxLayer("encoding='csv'", Replace(chunk, "X", "-8000") + Replace(chunk, "X", "999999999"))), "8,192");
  EXPECT_FALSE(ReadTmx(Repeat("<group>", 63) + Repeat("</group>", 63)).grid);
  EXPECT_INPUT_ERROR(ReadTmx(Repeat("<group>", 64) + Repeat("</group>", 64)), "m.tmx:2:442:", "limit of 64");
  EXPECT_INPUT_ERROR(ReadText("m.json", Repeat("[", 100000)), "m.json:1:65:", "limit of 64");
  EXPECT_INPUT_ERROR(TmxObjects(Repeat("<object/>", 1'000'001)), "1,000,000 objects");
  EXPECT_INPUT_ERROR(ReadTmj(R"({"objects":[)" + Repeat("{},", 1'000'001)), "1,000,000 objects");
}

TEST(Tiled, CopiesOfATemplateCountTowardTheSizeLimit) {
  const FileMap files{{"t.tx", "<template><object name='" + std::string(1 << 22, 'x') + "'/></template>"},
                      {"m.tmx", Tmx("<objectgroup>" + Repeat("<object template='t.tx'/>", 1000) + "</objectgroup>")}};
  EXPECT_INPUT_ERROR(ReadFrom(files, "m.tmx"), "256 MB");
}

TEST(Tiled, ChoosesTheWallLayer) {
  const auto layer = [](const char* name, const char* first) {
    return TmxLayer("encoding='csv'", first + std::string(",0,0,0,0,0"), name);
  };
  const std::string two = layer("Grass", "0") + "<group name='Solid'>" + layer("Rocks", "1") + "</group>";
  EXPECT_EQ(GridText(ReadTmx(two + layer("COLLISION", "1"))), "#../...");
  EXPECT_EQ(GridText(ReadTmx(two + layer("Walls", "1"), {.layer = "Grass"})), ".../...");
  EXPECT_EQ(GridText(ReadTmx(two, {.layer = "Solid/Rocks"})), "#../...");
  EXPECT_INPUT_ERROR(ReadTmx(two), "--layer", "\"Grass\" and \"Solid/Rocks\"");
  EXPECT_INPUT_ERROR(ReadTmx(two, {.layer = "Gras"}), "did you mean \"Grass\"?");
  EXPECT_INPUT_ERROR(ReadTmx(layer("walls", "1") + layer("collision", "1")), "more than one");
}

TEST(Tiled, AnInfiniteMapSpansItsChunks) {
  const std::string chunks =
      "<chunk x='-2' y='-1' width='2' height='1'>1,0</chunk><chunk x='0' y='0' width='2' height='1'>0,1</chunk>";
  const Level xml = ReadText("m.tmx", Tmx(TmxLayer("encoding='csv'", chunks), "infinite='1'"));
  const Level json = ReadTmj(R"({"type":"tilelayer","chunks":[{"x":-2,"y":-1,"width":2,"height":1,"data":[1,0]},
                                                             {"x":0,"y":0,"width":2,"height":1,"data":[0,1]}]})");
  for (const Level& level : {xml, json}) {
    EXPECT_EQ(GridText(level), "#.../...#");
    EXPECT_EQ(VectorText(level.grid->CenterOf(0, 0)), "-1.5,0,-0.5");
  }
  EXPECT_EQ(GridText(ReadText("m.tmx", Tmx(TmxLayer("encoding='csv'", ""), "infinite='1'"))), ".../...");
}

TEST(Tiled, TilesTakeTheirCostsFromTheirOwnTileset) {
  FileMap files{{"maps/m.tmx", Tmx(R"(<tileset firstgid="10" source="..\art\t.tsj"/>)" +
                                   TmxLayer("encoding='csv'", "2,10,11,2147483659,0,99"))},
                {"maps/../art/t.tsj",
                 R"({"tilecount":2,"tiles":[{"id":1,"class":"Mud","properties":[{"name":"Cost","value":7}]}]})"}};
  const Level level = ReadFrom(files, "maps/m.tmx");
  EXPECT_EQ(GridText(level), "##7/7.#");
  EXPECT_WARNING(level, "\"99\" is in no tileset");
  EXPECT_EQ(GridText(ReadFrom(files, "maps/m.tmx", {.legend = {{"Mud", 2}, {"10", 1}}})), "#.2/2.#");

  std::string& tileset = files["maps/../art/t.tsj"];
  tileset = R"({"tiles":{"1":{"type":"Mud"}},"tileproperties":{"1":{"cost":"3"}}})";
  EXPECT_EQ(GridText(ReadFrom(files, "maps/m.tmx")), "##3/3.#");
  tileset = Replace(tileset, "\"3\"", "0");
  EXPECT_INPUT_ERROR(ReadFrom(files, "maps/m.tmx"), "t.tsj:1:61:", "\"0\"", "1 to 255");
  files.erase("maps/../art/t.tsj");
  EXPECT_INPUT_ERROR(ReadFrom(files, "maps/m.tmx"), "m.tmx:2:32:", "t.tsj", "no such file");
}

TEST(Tiled, ObjectsOfEveryShapeStandAtTheirCentres) {
  const auto one = [](const std::string& object) { return ObjectsText(TmxObjects(object)); };
  EXPECT_EQ(one("<object x='10' y='20' width='40' height='20'/>"), "Rectangle 4,1,2 0,0,0 3,0.5,3");
  EXPECT_EQ(one("<object x='10' y='20' width='40' height='20' rotation='90'><ellipse/></object>"),
            "Ellipse 4,1,2 0,-90,0 0,0.5,4");
  EXPECT_EQ(one("<object name='Start' x='15' y='25'><point/></object>"), "Start 1,1,1 0,0,0 1.5,0.5,2.5");
  EXPECT_EQ(one("<object class='Coin' gid='2147483649' x='10' y='20'/>"), "Coin 1,1,1 0,0,0 1.5,0.5,1.5");
  EXPECT_EQ(one("<object x='10' y='10'><polygon points='0,0 20,0 0,-40'/></object>"), "Polygon 2,1,4 0,0,0 2,0.5,-1");
  EXPECT_EQ(VectorText(TmxObjects("<object x='10' y='10' rotation='90'><polyline points='0,0 20,0'/></object>")
                           .objects.at(0)
                           .points.at(1)),
            "1,0,3");
  EXPECT_EQ(TmxObjects("<object><text>a &amp; b</text></object>").objects.at(0).GetText("text"), "a & b");
  EXPECT_EQ(
      ObjectsText(ReadTmj(
          R"({"type":"objectgroup","objects":[{"x":10,"y":10,"ellipse":false,"polygon":[{"x":0,"y":0},{"x":20,"y":-40}]}]})")),
      "Polygon 2,1,4 0,0,0 2,0.5,-1");
}

TEST(Tiled, ATurnedObjectCoversWhatItCoversInTheEditor) {
  const Object object = TmxObjects("<object x='10' y='20' width='40' height='20' rotation='30'/>").objects.at(0);
  const Vec3 topLeft = object.position + object.Rotation() * Vec3{-2, -0.5f, -1};
  const Vec3 topRight = object.position + object.Rotation() * Vec3{2, -0.5f, -1};
  EXPECT_LT(Distance(topLeft, Vec3{1, 0, 2}), 1e-5f);
  EXPECT_LT(Distance(topRight, Vec3{1 + 3.4641016f, 0, 4}), 1e-5f);
}

TEST(Tiled, OffsetsOfGroupsAddUp) {
  const Level level =
      ReadTmx("<group offsetx='10'><group offsetx='5' offsety='-10'>" + TmxLayer("encoding='csv'", "0,0,0,0,0,0") +
              "<objectgroup offsety='30'><object x='0' y='0'/></objectgroup></group></group>");
  EXPECT_EQ(level.grid->origin, (Vec2{1.5f, -1}));
  EXPECT_EQ(VectorText(level.objects.at(0).position), "1.5,0.5,2");
}

TEST(Tiled, ObjectsInheritFromTemplatesAndTiles) {
  const auto properties = [](const std::string& list) {
    return "<properties>" + Replace(list, "<p ", "<property type='int' ") + "</properties>";
  };
  const FileMap files{
      {"m.tmx", Tmx("<objectgroup><object template='t/orc.tx' x='50' y='50'>" + properties("<p name='hp' value='1'/>") +
                    "</object><object template='lost.tx'/></objectgroup>")},
      {"t/orc.tx", "<template><tileset firstgid='5' source='s.tsx'/><object gid='6' width='20' height='20'>" +
                       properties("<p name='hp' value='2'/><p name='speed' value='2'/>") + "</object></template>"},
      {"t/s.tsx", "<tileset objectalignment='center'><tile id='1' type='Orc'>" +
                      properties("<p name='speed' value='3'/><p name='gold' value='3'/>") + "</tile></tileset>"}};
  const Level level = ReadFrom(files, "m.tmx");
  EXPECT_EQ(ObjectsText(level), "Orc 2,1,2 0,0,0 5,0.5,5; lost.tx 1,1,1 0,0,0 0,0.5,0");
  const Object& orc = level.objects[0];
  EXPECT_EQ((std::vector{orc.GetInt("hp"), orc.GetInt("speed"), orc.GetInt("gold")}), (std::vector{1, 2, 3}));
  EXPECT_WARNING(level, "template \"lost.tx\"");
}

TEST(Tiled, PropertiesKeepTheirTypes) {
  const Level xml =
      TmxObjects(R"(<object id="4"><properties><property name="open" type="bool" value="true"/><property name="say">a
b</property><property name="stats" type="class"><properties><property name="hp" type="float" value="2.5"/></properties></property></properties></object>)");
  const Level json =
      ReadTmj(R"({"type":"objectgroup","objects":[{"id":4,"properties":[{"name":"open","type":"bool","value":true},
      {"name":"say","value":"a\nb"},{"name":"stats","type":"class","value":{"hp":2.5}}]}]})");
  for (const Object& object : {xml.objects.at(0), json.objects.at(0)}) {
    EXPECT_EQ(object.id, "4");
    EXPECT_TRUE(object.GetBool("open"));
    EXPECT_EQ(object.GetText("say"), "a\nb");
    EXPECT_EQ(object.GetFloat("stats.hp"), 2.5f);
  }
  EXPECT_INPUT_ERROR(
      TmxObjects("<object><properties>\n<property name='hp' type='int' value='x'/></properties></object>"),
      "m.tmx:3:39:", "\"hp\"", "\"x\"");
}

}  // namespace
}  // namespace butai::level
