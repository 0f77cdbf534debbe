#include "butai/level/builder.hpp"

#include "butai/stage/model.hpp"
#include "levels.hpp"
#include "support/misuse.hpp"

namespace butai::level {
namespace {

StageOptions WithFiles(const FileMap& files) {
  return {.readFile = [files](const std::string& path) {
    return files.contains(path) ? std::optional(files.at(path)) : std::nullopt;
  }};
}

std::string MapText(const CellMap& map) {
  std::string rows;
  for (int y = 0; y < map.Height(); ++y) {
    if (y > 0) rows += '/';
    for (int x = 0; x < map.Width(); ++x)
      rows += map.Cost({x, y}) == kWall ? "#" : map.Cost({x, y}) == 1 ? "." : std::to_string(map.Cost({x, y}));
  }
  return rows;
}

std::vector<GameObject*> Named(const Stage& stage, std::string_view name) {
  std::vector<GameObject*> objects;
  for (const Handle<> handle : stage.Objects()) {
    if (stage.Get(handle).Name() == name) objects.push_back(&stage.Get(handle));
  }
  return objects;
}

void AddMarker(Stage& stage, const Object& object) {
  GameObject& marker = stage.AddGameObject();
  marker.SetName(object.kind);
  marker.SetPosition(object.position);
  marker.SetRotation(object.Rotation());
}

TEST(Builder, AGridGivesAFloorWallsAndAMapWithItsCosts) {
  Stage stage;
  const CellMap& map =
      Builder({.wallHeight = 3, .wall = {colors::kRed}}).Load(stage, OwnFile("keep-costs.csv"), {.costs = true});
  EXPECT_EQ(MapText(map), kKeepGrid);
  EXPECT_EQ(&stage.GetShared<CellMap>("Map"), &map);
  EXPECT_LE(Named(stage, "Wall").size(), 8U);
  EXPECT_EQ(Named(stage, "Wall").at(0)->GetComponent<Model>().color, colors::kRed);
  EXPECT_EQ(Named(stage, "RoughGround").at(0)->Position(), Vec3(3, 0, 3.5f));
  for (int i = 0; i < map.Width() * map.Height(); ++i) {
    const nav::Cell cell{i % map.Width(), i / map.Width()};
    const auto hit = stage.Raycast(map.CenterOf(cell) + 9.0f * kUp, map.CenterOf(cell) - kUp);
    ASSERT_TRUE(hit);
    EXPECT_NEAR(hit->point.y, map.Cost(cell) == kWall ? 3 : 0, 1e-3f);
  }
}

TEST(Builder, KindsAreBuiltInTheOrderOfRegistrationAndThenBaked) {
  Stage stage;
  std::string order;
  const auto note = [&](Stage& on, const Object& object) {
    order += object.kind + std::to_string(object.GetInt("hp")) + (on.FindShared<CellMap>("Map") != nullptr ? " " : "?");
  };
  const CellMap& map =
      Builder().On("Enemy", note).OnSingle("Player", note).OnBox("Gate").Load(stage, OwnFile("keep.tmx"));
  EXPECT_EQ(order, "Enemy30 Player100 ");
  EXPECT_EQ(MapText(map), "########/#....#.#/#.##.#.#/#.44.#.#/########");
}

TEST(Builder, ACellWithAFunctionIsAnObjectOnOpenGround) {
  Stage stage(WithFiles({{"g.csv", "1,E,X\nE,2,M"}}));
  Builder builder;
  builder.On("E", AddMarker).On("M", AddMarker).On("2", {});
  EXPECT_EQ(MapText(builder.Load(stage, "g.csv", {.legend = {{"M", 5}}})), "#.#/..5");
  ASSERT_EQ(Named(stage, "E").size(), 2U);
  EXPECT_EQ(Named(stage, "E")[1]->Position(), Vec3(0.5f, 0.5f, 1.5f));
}

TEST(Builder, TyposInAGridAreNamed) {
  Stage stage(WithFiles({{"typo.csv", "1,Player,Stone\n1,Enemey,1"}, {"two.csv", "Player,1,1\n1,1,Player"}}));
  Builder builder;
  builder.OnSingle("Player", AddMarker).On("Enemy", AddMarker);
  EXPECT_INPUT_ERROR(builder.Load(stage, "two.csv"), "second \"Player\" in cell 2,1", "two.csv:1:1");
  testing::internal::CaptureStderr();
  builder.Load(stage, "typo.csv");
  EXPECT_EQ(testing::internal::GetCapturedStderr(),
            "typo.csv:2:2: warning: \"Enemey\" is built as a wall (did you mean \"Enemy\"?)\n");
}

TEST(Builder, ATableGetsAMapRoundItsObjectsOrTheOneAskedFor) {
  const FileMap files{{"o.csv", "kind,size x,size z,rot y,x,y,z\nFloor,4,4,90,0,-0.5,1\nBox,2,1,90,0.5,0.5,1"}};
  Stage stage(WithFiles(files));
  const CellMap& map = Builder().OnBox("Floor").OnBox("Box").Load(stage, "o.csv");
  EXPECT_EQ(map.Origin(), Vec3(-2, 0, -1));
  EXPECT_EQ(MapText(map), "..../..#./..#./....");

  Stage other(WithFiles(files));
  EXPECT_EQ(
      MapText(
          Builder({.map = CellMapOptions{.width = 2, .height = 3}}).OnBox("Floor").OnBox("Box").Load(other, "o.csv")),
      "#./#./..");
}

TEST(Builder, MirroringGivesTheMirrorImageOfEveryPoint) {
  const FileMap files{{"o.csv", "Thing,1,1,1,0.3,0.7,-1.1,4,5,6"}, {"g.csv", "1,0,P"}};
  Stage plain(WithFiles(files));
  Stage mirrored(WithFiles(files));
  Builder().On("Thing", AddMarker).Load(plain, "o.csv");
  Builder({.mirrorX = true}).On("Thing", AddMarker).Load(mirrored, "o.csv");
  const Vec3 flip{-1, 1, 1};
  const Vec3 corner{1, 2, 3};
  const auto place = [](const Stage& stage, Vec3 point) {
    return Named(stage, "Thing").at(0)->GetComponent<Transform>().Apply(point);
  };
  EXPECT_LT(Distance(place(mirrored, corner * flip), place(plain, corner) * flip), 1e-5f);

  Stage stage(WithFiles(files));
  const CellMap& map = Builder({.mirrorX = true}).On("P", AddMarker).Load(stage, "g.csv");
  EXPECT_EQ(MapText(map), "..#");
  EXPECT_EQ(map.Origin().x, -3);
  EXPECT_EQ(Named(stage, "P").at(0)->Position().x, -2.5f);
}

TEST(Builder, ReadsEveryFileThroughTheStage) {
  Stage stage(WithFiles({{"a/keep.tmx", platform::ReadFile(OwnFile("keep.tmx"))},
                         {"a/keep/tiles.tsx", platform::ReadFile(OwnFile("keep/tiles.tsx"))}}));
  EXPECT_EQ(GridText(Load(stage, "a/keep.tmx")), kKeepGrid);
  EXPECT_INPUT_ERROR(Load(stage, OwnFile("keep.tmx")), "can't be read");
}

struct FailedLoad : testing::Test {
  Stage stage{WithFiles({{"kind.csv", "kind,x\nPlayer,0\nEnmey,1"},
                         {"number.csv", "kind,x\nPlayer,l"},
                         {"property.csv", "kind,x,hp\nPlayer,0,1\nBox,1\nEnemy,1,1\nEnemy,1,lots"},
                         {"none.csv", "kind,x\nBox,0"},
                         {"two.csv", "kind,x\nPlayer,0\nPlayer,1"},
                         {"flat.csv", "kind,size x\nPlayer,1\nBox,0"},
                         {"far.csv", "kind,x\nPlayer,0\nBox,9000"},
                         {"good.csv", "kind,x\nPlayer,0"}})};
  Builder builder;

  FailedLoad() {
    builder.OnSingle("Player", [](Stage& on, const Object&) {
      on.SetShared("Player", on.AddGameObject());
      on.GetRandom().Bits();
    });
    builder.OnBox("Box").On("Enemy", [](Stage& on, const Object& enemy) {
      on.AddGameObject().SetName(std::to_string(enemy.GetInt("hp")));
    });
  }

  void TryEachFault() {
    EXPECT_INPUT_ERROR(builder.Load(stage, "kind.csv"), "kind.csv:3:1:", "\"Enmey\"", "did you mean \"Enemy\"?");
    EXPECT_INPUT_ERROR(builder.Load(stage, "number.csv"), "number.csv:2:2:");
    EXPECT_INPUT_ERROR(builder.Load(stage, "property.csv"), "property.csv:5:3:", "\"lots\"");
    EXPECT_INPUT_ERROR(builder.Load(stage, "none.csv"), "no \"Player\"");
    EXPECT_INPUT_ERROR(builder.Load(stage, "two.csv"), "two.csv:3:1:", "second \"Player\"", "two.csv:2:1");
    EXPECT_INPUT_ERROR(builder.Load(stage, "flat.csv"), "flat.csv:3:1:", "thickness");
    EXPECT_INPUT_ERROR(builder.Load(stage, "far.csv"), "far.csv:3:1:", "8,192");
  }
};

TEST_F(FailedLoad, LeavesTheStageAsItWas) {
  const Handle<> earlier = stage.AddGameObject();
  const std::uint64_t hash = stage.Hash();
  TryEachFault();
  EXPECT_EQ(stage.Hash(), hash);
  EXPECT_EQ(stage.Objects(), std::vector{earlier});
  builder.Load(stage, "good.csv");
  EXPECT_NE(stage.FindShared("Player"), nullptr);
}

TEST_F(FailedLoad, InsideASceneLeavesNothingBehind) {
  stage.AddScene("main", [this](Stage&) {
    const Handle<> earlier = stage.AddGameObject();
    const std::uint64_t random = stage.GetRandom().State();
    TryEachFault();
    EXPECT_EQ(stage.Objects(), std::vector{earlier});
    EXPECT_EQ(stage.GetRandom().State(), random);
    builder.Load(stage, "good.csv");
  });
  stage.ChangeScene("main");
  stage.Step();
  EXPECT_EQ(stage.ObjectCount(), 3U);
}

TEST_F(FailedLoad, MisuseSaysHowToFixIt) {
  EXPECT_MISUSE(builder.OnBox("Box"), "Register each kind once");
  EXPECT_MISUSE(Builder({.wallHeight = 0}), "wallHeight");
  builder.Load(stage, "good.csv");
  EXPECT_MISUSE(builder.Load(stage, "good.csv"), "mapName");
}

}  // namespace
}  // namespace butai::level
