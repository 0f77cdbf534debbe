// Levels from glTF and OBJ files.
#include <gtest/gtest.h>

#include <butai/level.hpp>
#include <butai/stage.hpp>

namespace compat::meshes {

using namespace butai;

constexpr const char* kYard = COMPAT_FILES "/yard.gltf";
constexpr const char* kWall = COMPAT_FILES "/wall-cm.obj";

TEST(MeshLevels, GiveAMeshAndObjects) {
  const level::Level yard = level::Read(kYard);
  EXPECT_EQ(yard.mesh->Triangles().size(), 36U);
  ASSERT_EQ(yard.objects.size(), 2U);
  EXPECT_EQ(yard.objects[0].degrees, Vec3(0, 90, 0));
  EXPECT_EQ(yard.objects[1].kind, "Enemy");
  EXPECT_EQ(yard.objects[1].GetFloat("speed"), 2.5f);
  EXPECT_EQ(level::Read(COMPAT_FILES "/western.csv").mesh, nullptr);
}

TEST(MeshLevels, AreTheSameInABinaryFile) {
  const level::Level binary = level::Read(COMPAT_FILES "/yard.glb");
  EXPECT_EQ(binary.mesh->Triangles().size(), 36U);
  EXPECT_EQ(binary.mesh->Bounds(), level::Read(kYard).mesh->Bounds());
  EXPECT_EQ(binary.objects.at(1).GetFloat("speed"), 2.5f);
}

TEST(MeshLevels, AreScaledToMetres) {
  EXPECT_EQ(level::ReadOptions{}.scale, 1);
  EXPECT_NEAR(level::Read(kWall, {.scale = 0.01f}).mesh->Bounds().high.y, 3, 1e-5f);
  const std::shared_ptr<const collision::TriangleMesh> mesh = level::LoadMesh(Stage(), kWall, {.scale = 0.02f});
  EXPECT_NEAR(mesh->Bounds().high.y, 6, 1e-5f);
}

TEST(MeshLevels, HaveMeshesThatMoveByThemselves) {
  Stage stage;
  Handle<> door;
  const level::PieceSetup keep = [&](GameObject& object, const level::Object&) { door = object; };
  CellMap& map = level::Builder().On("Player", {}).On("Enemy", {}).OnMesh("Door", keep).Load(stage, kYard);
  EXPECT_EQ(stage.Get(door).Position(), Vec3(1, 0, 0));
  EXPECT_EQ(stage.Get(door).GetComponent<MeshCollider>().mesh->Bounds().high, Vec3(2, 3, 0.5f));
  EXPECT_EQ(map.Cost(map.CellAt({2, 0, 0.2f})), nav::kWall);
  stage.Get(door).SetPosition({1, 3, 0});
  map.AddObstacle(door);
  stage.Step();
  EXPECT_EQ(map.Cost(map.CellAt({2, 0, 0.2f})), 1);
}

TEST(KitPieces, CollideByTheirOwnMesh) {
  const auto heightOfWall = [](bool fit) {
    Stage stage;
    float height = 0;
    const auto measure = [&](GameObject& wall, const level::Object&) {
      const collision::Aabb box = wall.GetComponent<MeshCollider>().mesh->Bounds();
      height = (box.high.y - box.low.y) * wall.GetComponent<Transform>().scale;
    };
    const level::PieceOptions options{.scale = 0.01f, .fit = fit, .setup = measure};
    level::Builder().OnModel("Wall", kWall, options).Build(stage, {.objects = {{.kind = "Wall", .size = {2, 2, 2}}}});
    return height;
  };
  EXPECT_NEAR(heightOfWall(false), 6, 1e-4f);
  EXPECT_NEAR(heightOfWall(true), 2, 1e-4f);
}

}  // namespace compat::meshes
