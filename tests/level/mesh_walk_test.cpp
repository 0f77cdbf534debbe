// Whole levels, from a file to characters that walk in them.
#include "butai/stage.hpp"
#include "mesh_files.hpp"

namespace butai::level::mesh_test {
namespace {

constexpr float kHalfHeight = 0.8f;

GameObject& AddCapsule(Stage& stage, const Object& placed) {
  GameObject& character = stage.AddGameObject();
  character.SetName(placed.kind);
  character.SetPosition(placed.position + kUp * kHalfHeight);
  character.AddComponent(Collider::Capsule(0.3f, 2 * kHalfHeight));
  return character;
}

void WalkAlongX(Stage& stage, GameObject& character, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) {
    character.GetComponent<Body>().velocity.x = 3;
    stage.Step();
  }
}

// Along X: a bush, a ramp up to a terrace 1 m high, a door, and an invisible fence.
TEST(MeshWalk, ACharacterMeetsWhatCollidesAndNothingElse) {
  const auto file = Cubes(R"({'name':'Ground','mesh':0,'translation':[-2,-1,-3],'scale':[22,1,6]},
      {'name':'Bush-nocol','mesh':0,'translation':[1,0,-1],'scale':[1,2,2]},
      {'name':'Ramp-colonly','mesh':0,'matrix':[3,1,0,0, 0,1,0,0, 0,0,6,0, 3,-1,-3,1]},
      {'name':'Terrace','mesh':0,'translation':[20,0,-3],'scale':[-14,1,6]},
      {'name':'Door','mesh':0,'translation':[9,1,-1],'scale':[0.1,3,2]},
      {'name':'Fence-colonly','mesh':0,'translation':[14,0,-3],'scale':[0,9,6]},{'name':'Player'})");
  Stage stage(Holding({{"a.glb", file.Glb()}}));
  const auto addPlayer = [](Stage& built, const Object& placed) { AddCapsule(built, placed).AddComponent(Body{}); };
  Builder().OnSingle("Player", addPlayer).OnMesh("Door").Load(stage, "a.glb");
  GameObject& player = *AllNamed(stage, "Player").at(0);
  GameObject& door = *AllNamed(stage, "Door").at(0);

  WalkAlongX(stage, player, 300);
  EXPECT_LT(Distance(player.Position(), {8.7f, 1 + kHalfHeight, 0}), 0.03f) << VectorText(player.Position());
  EXPECT_EQ(stage.Raycast({7, 2, 0.7f}, {20, 2, 0.7f}).value().object, Handle<>(door));
  door.SetRotation(Yaw(kPi / 2));
  WalkAlongX(stage, player, 300);
  EXPECT_LT(Distance(player.Position(), {13.7f, 1 + kHalfHeight, 0}), 0.03f) << VectorText(player.Position());
}

TEST(MeshWalk, AnAgentGoesRoundAKitWall) {
  Stage stage(Holding({{"a.csv", "Kind,X,Y,Z,SizeX\nFloor,0,0,0,1\nWall,-1,0,0,1.5\nEnemy,-3,0.05,-3,1"},
                       {"floor.obj", ObjBox({-5, -0.1f, -5}, {5, 0.05f, 5})},
                       {"wall.obj", ObjBox({-2.5f, 0, -0.2f}, {2.5f, 4, 0.2f})}}));
  const auto addEnemy = [](Stage& built, const Object& placed) {
    AddCapsule(built, placed).AddComponent(Agent{.map = built.GetShared<CellMap>("Map"), .maxSpeed = 4});
  };
  Builder().OnModel("Floor", "floor.obj").OnModel("Wall", "wall.obj").On("Enemy", addEnemy).Load(stage, "a.csv");
  GameObject& enemy = *AllNamed(stage, "Enemy").at(0);
  const Vec3 goal{-3, 0.05f + kHalfHeight, 3};
  float farthest = -3;
  for (int tick = 0; tick < 420; ++tick) {
    enemy.GetComponent<Agent>().Navigate(goal);
    stage.Step();
    farthest = std::max(farthest, enemy.Position().x);
    ASSERT_NEAR(enemy.Position().y, goal.y, 0.02f) << tick;
  }
  EXPECT_GT(farthest, 3);
  EXPECT_LT(Distance(enemy.Position(), goal), 0.5f);
}

}  // namespace
}  // namespace butai::level::mesh_test
