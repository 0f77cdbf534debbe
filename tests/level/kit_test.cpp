#include "mesh_files.hpp"
#include "support/misuse.hpp"

namespace butai::level::mesh_test {
namespace {

// As kits have them: the wall stands on its origin, and the floor's top is a little above it.
StageOptions WithKit(const std::string& name, const std::string& level) {
  return Holding({{name, level},
                  {"wall.obj", ObjBox({-2, 0, -0.5f}, {2, 4, 0.5f})},
                  {"floor.obj", ObjBox({-2, -0.1f, -2}, {2, 0.05f, 2})}});
}

// Of each "Wall". It expects the picture to be in the same place.
std::vector<std::string> WallBoxes(const Stage& stage) {
  std::vector<std::string> boxes;
  for (const GameObject* wall : AllNamed(stage, "Wall"))
    EXPECT_EQ(DrawnText(*wall), boxes.emplace_back(SolidText(*wall)));
  return boxes;
}

using Boxes = std::vector<std::string>;

TEST(Kit, ATablePlacesOriginsAndItsSizesMultiply) {
  Stage stage(WithKit("a.csv",
                      "Kind,X,Y,RotY,SizeX,SizeY,SizeZ\nWall,0,0,0,1,1,1\nWall,10,1,90,2,2,2\n"
                      "Wall,0,0,0,2,0.5,1\nWall,1,0,0,2,0.5,1\nWall,0,0,0,1,-1,1"));
  Builder().OnModel("Wall", "wall.obj").OnModel("Unused", "missing.obj").Load(stage, "a.csv");
  EXPECT_EQ(WallBoxes(stage), (Boxes{"-2,0,-0.5 2,4,0.5", "9,1,-4 11,9,4", "-4,0,-0.5 4,2,0.5", "-3,0,-0.5 5,2,0.5",
                                     "-2,-4,-0.5 2,0,0.5"}));
  const auto mesh = [&](std::size_t index) {
    return AllNamed(stage, "Wall").at(index)->GetComponent<MeshCollider>().mesh;
  };
  EXPECT_EQ(mesh(0), mesh(1));
  EXPECT_EQ(mesh(2), mesh(3));
  EXPECT_NE(mesh(0), mesh(2));
  EXPECT_FLOAT_EQ(VolumeOf(*mesh(4)), 16);
}

TEST(Kit, FitFillsTheObjectsBox) {
  Stage stage(WithKit("a.csv", "Kind,X,Y,RotY,SizeX,SizeY,SizeZ\nWall,10,1,90,6,2,0.2"));
  Builder().OnModel("Wall", "wall.obj", {.fit = true}).Load(stage, "a.csv");
  EXPECT_EQ(WallBoxes(stage), Boxes{"9.9,0,-3 10.1,2,3"});
}

TEST(Kit, InAMapPiecesStandOnTheFloor) {
  const std::string map =
      "<map width='9' height='9' tilewidth='1' tileheight='1'><objectgroup>"
      "<object type='Wall' x='2' y='3' width='6' height='2'/></objectgroup></map>";
  Stage plain(WithKit("a.tmx", map)), fitted(WithKit("a.tmx", map)), grid(WithKit("a.csv", "0,0,0\n0,Wall,0"));
  Builder().OnModel("Wall", "wall.obj").Load(plain, "a.tmx");
  EXPECT_EQ(WallBoxes(plain), Boxes{"3,0,3.5 7,4,4.5"});
  Builder().OnModel("Wall", "wall.obj", {.fit = true}).Load(fitted, "a.tmx");
  EXPECT_EQ(WallBoxes(fitted), Boxes{"2,0,3 8,4,5"});
  const CellMap& cells = Builder().OnModel("Wall", "wall.obj", {.scale = 0.25f}).Load(grid, "a.csv");
  EXPECT_EQ(WallBoxes(grid), Boxes{"1,0,1.375 2,1,1.625"});
  EXPECT_EQ(Vec3(cells.Cost({0, 1}), cells.Cost({1, 1}), cells.Cost({1, 0})), Vec3(1, kWall, 1));
}

TEST(Kit, RoutesGoRoundWallsAndOverFloors) {
  std::string table = "Kind,X,Y,Z\nWall,-2,0,0\n";
  for (const char* at : {"-2,0,-2", "2,0,-2", "-2,0,2", "2,0,2", "2,4,2"}) table.append("Floor,").append(at) += '\n';
  Stage stage(WithKit("a.csv", table));
  const CellMap& map = Builder().OnModel("Floor", "floor.obj").OnModel("Wall", "wall.obj").Load(stage, "a.csv");
  int blocked = 0;
  for (int i = 0; i < map.Width() * map.Height(); ++i)
    blocked += map.Cost({i % map.Width(), i / map.Width()}) == kWall ? 1 : 0;
  EXPECT_EQ(blocked, 16);
  const WorldPath path = map.FindPath({-3, 0, -3}, {-3, 0, 3});
  EXPECT_EQ(path.status, nav::PathStatus::Found);
  EXPECT_GT(path.cost, 8.5);
}

TEST(Kit, MistakesAreNamedAndBuildNothing) {
  Stage stage(WithKit("a.csv", "Kind,SizeY\nFloor,1\nWall,0\nTower,1e8"));
  const auto load = [&](const char* floor, const char* solid, const char* skipped) {
    Builder().OnModel("Floor", floor).OnModel(solid, "wall.obj").On(skipped, {}).Load(stage, "a.csv");
  };
  EXPECT_INPUT_ERROR(load("floor.obj", "Wall", "Tower"), "a.csv:3:1: this \"Wall\" has a size of \"0\"");
  EXPECT_INPUT_ERROR(load("floor.obj", "Tower", "Wall"), "a.csv:4:1: this \"Tower\" is larger than the limit");
  EXPECT_INPUT_ERROR(load("flor.obj", "Wall", "Tower"), "flor.obj: there is no such file");
  EXPECT_EQ(stage.ObjectCount(), 0U);
  EXPECT_MISUSE(Builder().OnModel("Wall", ""), "needs the name of a file");
  EXPECT_MISUSE(Builder().OnModel("Wall", "wall.obj", {.scale = 0}), "PieceOptions::scale");
}

}  // namespace
}  // namespace butai::level::mesh_test
