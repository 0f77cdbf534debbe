// Cell maps and mesh colliders.
#include <gtest/gtest.h>

#include "butai/stage.hpp"

namespace butai::navigation::mesh_test {
namespace {

using collision::Triangle;

void AddQuad(std::vector<Triangle>& triangles, Vec3 corner, Vec3 across, Vec3 along) {
  triangles.push_back({corner, corner + across, corner + across + along});
  triangles.push_back({corner, corner + across + along, corner + along});
}

std::vector<Triangle> BoxTriangles(Vec3 size) {
  std::vector<Triangle> triangles;
  for (int axis = 0; axis < 3; ++axis) {
    Vec3 across{}, along{};
    across[(axis + 1) % 3] = size[(axis + 1) % 3];
    along[(axis + 2) % 3] = size[(axis + 2) % 3];
    AddQuad(triangles, -size / 2.0f, along, across);
    AddQuad(triangles, size / 2.0f, -across, -along);
  }
  return triangles;
}

GameObject& AddMesh(Stage& stage, std::vector<Triangle> triangles, const Transform& place = {}) {
  GameObject& object = stage.AddGameObject();
  object.GetComponent<Transform>() = place;
  object.AddComponent(MeshCollider{std::make_shared<const collision::TriangleMesh>(std::move(triangles))});
  return object;
}

CellMap& AddMap(Stage& stage, int width = 6, int height = 3) {
  return stage.AddGameObject<CellMap>(CellMapOptions{.width = width, .height = height, .layers = kDefaultLayer});
}

std::string CellsOf(const CellMap& map) {
  std::string rows;
  for (int y = 0; y < map.Height(); ++y) {
    for (int x = 0; x < map.Width(); ++x) rows += map.Cost({x, y}) == nav::kWall ? '#' : '.';
    rows += '/';
  }
  return rows;
}

TEST(MeshCells, ALowBoxOfTrianglesBlocksWhatABoxDoes) {
  Random random(2);
  int differing = 0;
  for (int round = 0; round < 300; ++round) {
    const bool aligned = round % 3 == 0;
    const auto pick = [&](int low, int high) {
      return aligned ? static_cast<float>(random.Int(low, high))
                     : random.Float(static_cast<float>(low), static_cast<float>(high));
    };
    const Vec3 size{pick(1, 6), 1, pick(1, 6)};
    const Transform place{{pick(0, 12), 0.5f, pick(0, 12)}, Yaw(pick(0, 4) * kPi / 2), 2};
    Stage boxes, meshes;
    AddBox(boxes, {size, place.position, place.rotation});
    AddMesh(meshes, BoxTriangles(size / 2.0f), place);
    const std::string expected = CellsOf(AddMap(boxes, 12, 12)), found = CellsOf(AddMap(meshes, 12, 12));
    if (aligned) {
      ASSERT_EQ(found, expected) << round;
    }
    for (std::size_t i = 0; i < found.size(); ++i) differing += found[i] != expected[i] ? 1 : 0;
  }
  EXPECT_LE(differing, 20) << "of 43,200; only a corner that reaches a few millimetres into a cell may differ";
}

TEST(MeshCells, FloorsAndCeilingsDoNotBlockAndATallPillarBlocksItsOwnCell) {
  Stage stage;
  AddMesh(stage, BoxTriangles({20, 1, 20}), {{0, -0.5f, 0}});
  AddMesh(stage, BoxTriangles({20, 1, 20}), {{0, 2.5f, 0}});
  AddMesh(stage, BoxTriangles({1, 9, 1}), {{1.5f, 0, 1.5f}});
  std::vector<Triangle> slope;
  AddQuad(slope, {3, -2, 0}, {0, 0, 1}, {3, 6, 0});
  AddMesh(stage, slope);
  EXPECT_EQ(CellsOf(AddMap(stage)), "....#./.#..../....../");
}

TEST(MeshCells, NoRouteCrossesAWallWithNoThickness) {
  Random random(4);
  for (int round = 0; round < 400; ++round) {
    // Half of them lie on a line between cells, or almost along one.
    const float spread = round % 2 == 0 ? 6 : round % 4 == 1 ? 0.01f : 0;
    const bool alongX = random.Chance(0.5f);
    const auto point = [&](float along, float across) {
      return alongX ? Vec3{along, 0, across} : Vec3{across, 0, along};
    };
    std::vector<Triangle> wall;
    Vec3 from = point(-1, 8 + random.Float(-spread, spread));
    for (const float along : {5.0f, 5.3f, 17.0f}) {
      const Vec3 to = point(along, 8 + random.Float(-spread, spread));
      random.Chance(0.5f) ? AddQuad(wall, from, to - from, kUp * 3.0f) : AddQuad(wall, from, kUp * 3.0f, to - from);
      from = to;
    }
    Stage stage;
    AddMesh(stage, wall);
    ASSERT_EQ(AddMap(stage, 16, 16).FindPath(point(8, 0.5f), point(8, 15.5f)).status, nav::PathStatus::Unreachable)
        << round;
  }
}

TEST(MeshCells, OnlyEnabledMeshesOnTheMapsLayersAreBaked) {
  Stage stage;
  std::vector<GameObject*> posts;
  for (const float x : {0.5f, 1.5f, 2.5f, 3.5f, 4.5f})
    posts.push_back(&AddMesh(stage, BoxTriangles({1, 1, 1}), {{x, 0.5f, 0.5f}}));
  posts[1]->GetComponent<MeshCollider>().enabled = false;
  posts[2]->GetComponent<MeshCollider>().layer = 2;
  posts[3]->GetComponent<MeshCollider>().mesh = nullptr;
  posts[4]->SetEnabled(false);
  EXPECT_EQ(CellsOf(AddMap(stage, 6, 1)), "#...../");
}

TEST(MeshCells, AnObstacleIsFollowed) {
  Stage stage;
  GameObject& door = AddMesh(stage, BoxTriangles({3, 1, 1}), {{1.5f, 0.5f, 1.5f}});
  CellMap& map = AddMap(stage);
  map.AddObstacle(door);
  door.SetRotation(Yaw(kPi / 2));
  stage.Step();
  EXPECT_EQ(CellsOf(map), ".#..../.#..../.#..../");
  door.GetComponent<MeshCollider>().mesh = std::make_shared<const collision::TriangleMesh>(BoxTriangles({1, 1, 1}));
  stage.Step();
  EXPECT_EQ(CellsOf(map), "....../.#..../....../");
  door.GetComponent<MeshCollider>().enabled = false;
  stage.Step();
  EXPECT_EQ(CellsOf(map), "....../....../....../");
}

}  // namespace
}  // namespace butai::navigation::mesh_test
