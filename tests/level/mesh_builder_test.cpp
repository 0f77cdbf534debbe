#include "mesh_files.hpp"

namespace butai::level::mesh_test {
namespace {

constexpr const char* kGround = "{'name':'Ground','mesh':0,'translation':[-5,-1,-5],'scale':[10,1,10]},";

// Notes each object as "kind size degrees position".
struct Noted {
  Level level;

  Builder::Function Note() {
    return [this](Stage&, const Object& object) { level.objects.push_back(object); };
  }
};

GameObject& Only(const Stage& stage, std::string_view name) {
  EXPECT_EQ(AllNamed(stage, name).size(), 1U) << name;
  return *AllNamed(stage, name).at(0);
}

bool IsBlocked(const CellMap& map, Vec3 point) { return map.Cost(map.CellAt(point)) == kWall; }

TEST(MeshBuilder, OneFileGivesThePictureTheCollisionAndTheObjects) {
  const auto file = Cubes(R"({'name':'Floor','mesh':0},{'name':'Player','translation':[0.5,1,0.5]},
      {'name':'Stairs-nocol','mesh':0,'translation':[0,4,0],'children':[3,4]},{'name':'Rail','mesh':0,'translation':[0,1,0]},
      {'name':'Ramp-colonly.001','mesh':0,'translation':[3,-4,0],'children':[5]},{'mesh':0,'translation':[1,0,0]})");
  Stage stage(Holding({{"a.glb", file.Glb()}}));
  Noted noted;
  Builder().OnSingle("Player", noted.Note()).OnBox("Floor").Load(stage, "a.glb", {.scale = 2});
  EXPECT_EQ(ObjectsText(noted.level), "Player 2,2,2 0,0,0 1,2,1");
  const GameObject& level = Only(stage, "Level");
  EXPECT_EQ(SolidText(level), "0,0,0 10,2,2");
  EXPECT_EQ(DrawnText(level), "0,0,0 2,12,2");
  EXPECT_EQ(level.GetComponent<Model>().file, "a.glb");
  EXPECT_EQ(stage.Objects<NavSurface>().size(), 1U);
  EXPECT_EQ(stage.ObjectCount(), 3U) << "with the map and the surface: a mesh is not rebuilt as a box";
}

TEST(MeshBuilder, WarnsOfAMeshThatWasMeantToMove) {
  for (const std::string name : {"door", "Door_2", "Door 3", "Door.001", "Floor", "Doorway"}) {
    Stage stage(Holding({{"a.glb", Cubes(std::string(kGround) + "{'name':'" + name + "','mesh':0}").Glb()}}));
    testing::internal::CaptureStderr();
    Builder().OnMesh("Door").Load(stage, "a.glb");
    const std::string warning = testing::internal::GetCapturedStderr();
    EXPECT_EQ(
        warning.find('"' + name + "\" stays a part of the level's mesh (did you mean \"Door\"") != std::string::npos,
        name == "door" || name == "Door_2" || name == "Door 3")
        << name << ": " << warning;
  }
}

TEST(MeshBuilder, ReadAndBuildShareOneMeshAndAgreeWithLoad) {
  const FileMap files{{"a.glb", Cubes(std::string(kGround) + "{'name':'Door','mesh':0}").Glb()}};
  Stage plain, read, loaded(Holding(files));
  const Level level = ReadFrom(files, "a.glb");
  Builder().Build(plain, level);
  EXPECT_EQ(Only(plain, "Level").GetComponent<MeshCollider>().mesh, level.mesh);
  Builder().OnMesh("Door").Build(read, level);
  Builder().OnMesh("Door").Load(loaded, "a.glb");
  EXPECT_EQ(read.Hash(), loaded.Hash());
  EXPECT_NE(read.Hash(), plain.Hash());
}

TEST(MeshBuilder, ANodeOfARegisteredKindLeavesTheMesh) {
  const auto file = Cubes(std::string(kGround) + R"({'name':'Goal','mesh':0,'translation':[1,0,1],'scale':[2,3,2]},
      {'name':'Enemy.001','translation':[-2,0,0],'children':[3],'extras':{'hp':7}},{'name':'Enemy','mesh':0},
      {'name':'Enemy.002','children':[5]},{'name':'Enemy.003','translation':[0,0,-3]},
      {'name':'Coin','children':[7,8]},{'name':'Coin.001','mesh':0},{'name':'Coin.002','mesh':0,'translation':[0,1,0]},
      {'name':'Light','translation':[0,5,0]},{'name':'Sketch','mesh':0})");
  Stage stage(Holding({{"a.glb", file.Glb()}}));
  Noted noted;
  Builder()
      .On("Goal", noted.Note())
      .On("Enemy", noted.Note())
      .On("Coin", noted.Note())
      .On("Light", noted.Note())
      .On("Sketch", {})
      .Load(stage, "a.glb");
  EXPECT_EQ(ObjectsText(noted.level),
            "Goal 2,3,2 0,0,0 2,1.5,2; Enemy 1,1,1 0,0,0 0,0,-3; Enemy 1,1,1 0,0,0 -2,0,0; "
            "Coin 1,1,1 0,0,0 0.5,0.5,0.5; Coin 1,1,1 0,0,0 0.5,1.5,0.5; Light 1,1,1 0,0,0 0,5,0");
  EXPECT_EQ(noted.level.objects.at(2).GetInt("hp"), 7);
  EXPECT_EQ(SolidText(Only(stage, "Level")), "-5,-1,-5 5,0,5");
  EXPECT_EQ(DrawnText(Only(stage, "Level")), "-5,-1,-5 5,0,5");
}

TEST(MeshBuilder, AMovingPartTurnsAboutItsOrigin) {
  const auto file = Cubes(std::string(kGround) + R"(
      {'name':'Door.001','mesh':0,'translation':[1,0,2],'rotation':[0,0.70710678,0,0.70710678],'scale':[2,3,0.5],
       'children':[2,3],'extras':{'key':'red'}},
      {'name':'Sign-nocol','mesh':0,'translation':[0,1,0]},{'name':'Latch','mesh':0,'translation':[0,2,0]})");
  Stage stage(Holding({{"a.glb", file.Glb()}}));
  Builder()
      .OnMesh("Door", [](GameObject& door, const Object& placed) { door.AddTag(placed.GetText("key")); })
      .OnMesh("Latch")
      .Load(stage, "a.glb");
  GameObject& door = Only(stage, "Door");
  EXPECT_TRUE(door.HasTag("red"));
  EXPECT_EQ(door.Position(), Vec3(1, 0, 2));
  EXPECT_EQ(SolidText(door), "1,0,0 1.5,3,2");
  EXPECT_EQ(DrawnText(door), "1,0,0 1.5,6,2");
  EXPECT_EQ(SolidText(Only(stage, "Latch")), "1,6,0 1.5,9,2");
  door.SetRotation(kNoRotation);
  EXPECT_EQ(SolidText(door), "1,0,2 3,3,2.5");
  EXPECT_EQ(DrawnText(door), "1,0,2 3,6,2.5");
  EXPECT_EQ(DrawnText(Only(stage, "Level")), "-5,-1,-5 5,0,5");
}

TEST(MeshBuilder, AnObjPartStandsAtItsMiddle) {
  const std::string text = ObjBox({0, -1, 0}, {9, 0, 9}) + "o Lift\ng Deck\n" + ObjBox({2, 0, 2}, {4, 1, 4}) +
                           "g Lift\n" + ObjBox({2, 1, 2}, {3, 4, 3});
  Stage stage(Holding({{"a.obj", text}}));
  Builder().OnMesh("Lift").Load(stage, "a.obj", {.scale = 0.5f});
  EXPECT_EQ(Only(stage, "Lift").Position(), Vec3(1.5f, 1, 1.5f));
  EXPECT_EQ(SolidText(Only(stage, "Lift")), "1,0,1 2,2,2");
  EXPECT_EQ(DrawnText(Only(stage, "Lift")), "1,0,1 2,2,2");
  EXPECT_EQ(DrawnText(Only(stage, "Level")), "0,-0.5,0 4.5,0,4.5");
}

TEST(MeshBuilder, MirrorXFlipsAllOfIt) {
  const auto file = Cubes(R"({'mesh':0,'translation':[1,0,0]},{'name':'Key','translation':[4,0,0]},
      {'name':'Door','mesh':0,'translation':[5,0,0],'rotation':[0,0.70710678,0,0.70710678],'scale':[2,1,1]})");
  Stage stage(Holding({{"a.glb", file.Glb()}}));
  Noted noted;
  Builder({.mirrorX = true}).On("Key", noted.Note()).OnMesh("Door").Load(stage, "a.glb");
  EXPECT_EQ(ObjectsText(noted.level), "Key 1,1,1 0,0,0 -4,0,0");
  for (const auto& [name, box] : {std::pair("Level", "-2,0,0 -1,1,1"), {"Door", "-6,0,-2 -5,1,0"}}) {
    EXPECT_EQ(SolidText(Only(stage, name)), box);
    EXPECT_EQ(DrawnText(Only(stage, name)), box);
    EXPECT_GT(VolumeOf(*Only(stage, name).GetComponent<MeshCollider>().mesh), 0);
  }
}

TEST(MeshBuilder, TheMapLiesWhereTheObjectsStand) {
  const auto file =
      Cubes(R"({'mesh':0,'translation':[0,6,0],'scale':[10,1,8]},{'mesh':0,'translation':[0,10,0],'scale':[10,1,8]},
      {'mesh':0,'translation':[4,7,0],'scale':[0.5,3,6]},{'mesh':0,'translation':[8,7,7],'scale':[1,0.2,1]},
      {'name':'A','translation':[1,7,1]},{'name':'A','translation':[8,8,1]},{'name':'A','translation':[1,11,1]})");
  Stage stage(Holding({{"a.glb", file.Glb()}}));
  const CellMap& map = Builder().On("A", {}).Load(stage, "a.glb");
  EXPECT_LT(Distance(map.Origin(), {0, 7, 0}), 1e-4f);
  EXPECT_EQ(Vec3(map.Width(), map.CellSize(), map.Height()), Vec3(20, 0.5f, 16));
  EXPECT_TRUE(IsBlocked(map, {4.2f, 7, 3}));
  EXPECT_FALSE(IsBlocked(map, {8.2f, 7, 7.2f})) << "a low step";
  const WorldPath path = map.FindPath({1, 7, 1}, {8, 7, 1}, {.radius = 0.3f});
  EXPECT_EQ(path.status, nav::PathStatus::Found);
  EXPECT_GT(path.cost, 12);
}

TEST(MeshBuilder, AWideLevelGetsLargerCellsOrTheGamesOwn) {
  const FileMap files{{"a.obj", ObjBox({0, -1, 0}, {3000, 0, 8})}};
  Stage stage(Holding(files)), other(Holding(files));
  EXPECT_EQ(Builder().Load(stage, "a.obj").CellSize(), 4);
  EXPECT_EQ(Builder({.map = CellMapOptions{.width = 3}}).Load(other, "a.obj").Width(), 3);
}

TEST(MeshBuilder, AnErrorLeavesTheStageAndThePictureAsTheyWere) {
  FileMap files{{"kept.glb", Cubes("{'mesh':0}").Glb()}};
  Stage stage({.readFile = [&](const std::string& path) { return files.at(path); }});
  Builder().Load(stage, "kept.glb");
  const std::uint64_t before = stage.Hash();
  const auto needsKey = [](GameObject&, const Object& door) { static_cast<void>(door.GetText("key")); };
  const Builder builder = Builder({.mapName = "Second"}).On("Enemy", {}).OnMesh("Door", needsKey);
  const std::vector<std::pair<std::string, std::string>> cases{
      {"{'name':'Enmey.002'}", R"(kept.glb: the kind "Enmey" (named "Enmey.002") is unknown (did you mean "Enemy"?))"},
      {"{'name':'Door'}", "kept.glb: this \"Door\" has no mesh"},
      {"{'name':'Door','mesh':0}", "needs a value for the property \"key\""},
      {"{'mesh':9}", "mesh 9"}};
  for (const auto& entry : cases) {
    files["kept.glb"] = Cubes(kGround + entry.first).Glb();
    EXPECT_INPUT_ERROR(builder.Load(stage, "kept.glb"), entry.second);
    EXPECT_EQ(stage.Hash(), before);
    EXPECT_EQ(DrawnText(Only(stage, "Level")), "0,0,0 1,1,1");
  }
}

TEST(MeshBuilder, ASceneFreesItsMeshes) {
  Stage stage(Holding({{"a.glb", Cubes("{'mesh':0},{'name':'Door','mesh':0},{'name':'Wall'}").Glb()},
                       {"wall.obj", ObjBox({0, 0, 0}, {1, 1, 1})}}));
  const auto follow = [](GameObject& door, const Object&) {
    door.GetStage().GetShared<CellMap>("Map").AddObstacle(door);
  };
  stage.AddScene(
      "main", [&](Stage& built) { Builder().OnMesh("Door", follow).OnModel("Wall", "wall.obj").Load(built, "a.glb"); });
  stage.ChangeScene("main");
  stage.Step();
  std::vector<std::weak_ptr<const collision::TriangleMesh>> meshes;
  for (const char* name : {"Level", "Door", "Wall"})
    meshes.emplace_back(Only(stage, name).GetComponent<MeshCollider>().mesh);
  stage.ChangeScene("main");
  stage.Step();
  for (const auto& mesh : meshes) EXPECT_TRUE(mesh.expired()) << &mesh - meshes.data();
}

TEST(LoadMesh, GivesWhatCollidesOrSaysWhyNot) {
  const Stage stage(Holding({{"rock.glb", Cubes("{'mesh':0},{'name':'Moss-nocol','mesh':0},{'name':'Tip'}").Glb()},
                             {"ivy.glb", Cubes("{'name':'Ivy-nocol','mesh':0}").Glb()},
                             {"a.csv", "1,0"}}));
  EXPECT_EQ(LoadMesh(stage, "rock.glb")->Triangles().size(), 12U);
  EXPECT_EQ(LoadModel("rock.glb").triangles, 24U);
  EXPECT_INPUT_ERROR(LoadMesh(stage, "ivy.glb"), "ivy.glb: it has no triangles that collide");
  EXPECT_INPUT_ERROR(LoadMesh(stage, "a.csv"), "a.csv: this is a CSV grid");
  EXPECT_INPUT_ERROR(LoadMesh(stage, "gone.obj"), "gone.obj: there is no such file");
}

}  // namespace
}  // namespace butai::level::mesh_test
