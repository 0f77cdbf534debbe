// butai::level, with one file of each format.
#include <gtest/gtest.h>

#include <butai/level.hpp>
#include <butai/stage.hpp>

namespace compat::levels {

using namespace butai;

level::Level Open(const std::string& name, const level::ReadOptions& options = {}) {
  return level::Read(COMPAT_FILES "/" + name, options);
}

TEST(Levels, EveryGridFormatOpens) {
  const level::Legend mud = level::ParseLegend("S=4,2=4,Mud=4");
  const level::Level first = Open("keep-costs.csv", {.legend = {}, .costs = true, .layer = "", .name = ""});
  const level::Grid& grid = first.grid.value();
  EXPECT_TRUE(grid.width == 8 && grid.height == 5 && grid.cells.size() == 40 && grid.values.size() == 3);
  const level::GridValue& corner = grid.At(0, 0);
  EXPECT_TRUE(corner.text == "-1" && corner.name.empty() && corner.cost == level::kWall && corner.where.line == 1);
  EXPECT_TRUE(grid.Cost(1, 1) == 1 && grid.CenterOf(1, 1) == FromGround(grid.origin + 1.5f));
  EXPECT_TRUE(first.file.ends_with("keep-costs.csv") && first.format == "CSV grid");
  for (const char* name : {"keep-grid.csv", "keep.map", "keep.ldtk"}) {
    EXPECT_EQ(Open(name, {.legend = mud}).grid.value().Costs(), grid.Costs()) << name;
  }
#ifdef COMPAT_TILED
  for (const char* name : {"keep.tmx", "keep.tmj"}) EXPECT_EQ(Open(name).grid.value().Costs(), grid.Costs()) << name;
#endif
}

TEST(Levels, EveryTableFormatOpens) {
  const level::Level named = Open("keep-objects.csv");
  const level::Level basecross = Open("keep-basecross.csv");
  ASSERT_TRUE(named.objects.size() == 3 && basecross.objects.size() == 3);
  for (std::size_t i = 0; i < 3; ++i) {
    const level::Object& a = named.objects[i];
    const level::Object& b = basecross.objects[i];
    EXPECT_TRUE(a.kind == b.kind && a.size == b.size && a.position == b.position &&
                Distance(a.degrees, b.degrees) < 0.01f);
  }
}

TEST(Levels, ObjectsHaveProperties) {
  const level::FileSource files = [](const std::string& /*path*/) { return "kind,x,hp,angry\nImp,1,7,yes\nImp,,,"; };
  const level::Level table = level::Read("imps.csv", {}, files);
  const level::Object& imp = table.objects.at(0);
  EXPECT_TRUE(imp.name.empty() && imp.id.empty() && imp.points.empty() && imp.GetPoints("route").empty());
  EXPECT_TRUE(imp.where.line == 2 && imp.Rotation() == kNoRotation && imp.FindProperty("HP") == imp.properties.data());
  const level::Property& hp = imp.properties.at(0);
  EXPECT_TRUE(hp.name == "hp" && hp.text == "7" && std::get<double>(hp.value) == 7 && hp.line == 2 && hp.column == 3);
  EXPECT_TRUE(imp.GetInt("hp") == 7 && imp.GetFloat("hp") == 7 && imp.GetText("hp") == "7" && imp.GetBool("angry"));
  EXPECT_TRUE(imp.GetInt("a", 1) == 1 && imp.GetFloat("a", 1) == 1 && imp.GetText("a", "b") == "b" &&
              imp.GetBool("a", true));
  const level::Warning& warning = table.warnings.at(0);
  EXPECT_EQ(warning.where.line, 3) << warning.text;
}

TEST(Levels, FillAStage) {
  const level::Surface surface{.color = {}, .texture = Texture::Tiles, .image = {}, .imageSize = 1};
  const level::Builder::Function add = [](Stage& on, const level::Object& placed) {
    on.AddGameObject().AddTag(placed.kind);
  };
  level::Builder builder(level::BuildOptions{.wallHeight = 1,
                                             .wall = surface,
                                             .floor = surface,
                                             .roughGround = surface,
                                             .mirrorX = true,
                                             .map = CellMapOptions{.width = 4},
                                             .mapName = "Ground"});
  builder.OnSingle("Player", add).On("Enemy", add).OnBox("Gate", surface);
  Stage stage;
  EXPECT_EQ(builder.Load(stage, COMPAT_FILES "/keep-objects.csv", {}).Width(), 4);
  EXPECT_EQ(stage.Group("Enemy").size(), 1U);
  Stage other;
  const CellMap& map = builder.Build(other, level::Load(other, COMPAT_FILES "/keep-basecross.csv", {}));
  EXPECT_EQ(&map, other.FindShared<CellMap>("Ground"));
}

}  // namespace compat::levels
