// What holds on a cell map and on a surface alike.
#include "world.hpp"

namespace butai::test {
namespace {

enum class MapKind : std::uint8_t { Cells, Surface };

// The map covers x and z from 0 to 20.
class OnAnyMap : public testing::TestWithParam<MapKind> {
 protected:
  void AddMap(float cellSize = 1) {
    const auto cells = static_cast<int>(20 / cellSize);
    if (GetParam() == MapKind::Surface) {
      world.Bake({.cellSize = cellSize / 4});
    } else {
      map = world.stage.AddGameObject<CellMap>(
          CellMapOptions{.width = cells, .height = cells, .cellSize = cellSize, .needsFloor = true});
    }
  }
  void AddObstacle(GameObject& object) {
    map.IsNull() ? world.Surface().AddObstacle(object) : world.stage.Get(map).AddObstacle(object);
  }
  void AddGround() { world.AddSolid({0, -1, 0}, {20, 0, 20}); }
  Walker& Add(Vec3 from, Vec3 to, float radius = 0.4f, float speed = 4) {
    Walker& walker = world.Add(from, to, {radius, 1.8f}, speed);
    walker.GetAgent().map = map;
    return walker;
  }

  World world;
  Handle<CellMap> map;
};

INSTANTIATE_TEST_SUITE_P(Maps, OnAnyMap, testing::Values(MapKind::Cells, MapKind::Surface));

TEST_P(OnAnyMap, BesideAThinWallEachIsOnItsOwnSide) {
  AddGround();
  GameObject& wall = world.AddSolid({10, 0, 0}, {10.1f, 2, 14});
  for (const float cellSize : {1.0f, 2.0f}) {
    for (const float x : {10.05f, 10.3f, 10.55f, 10.95f}) {
      wall.SetPosition({x, 1, 7});
      AddMap(cellSize);
      for (const float side : {-1.0f, 1.0f}) {
        const Vec3 beside{x + side * 0.31f, 0, 5};
        const Vec3 open{10 + side * 7, 0, 5};
        Walker& leaver = Add(beside, open, 0.25f);
        EXPECT_TRUE(world.RunUntil(NavStatus::Arrived, 3)) << cellSize << " " << leaver.Report();
        leaver.hasGoal = false;
        leaver.Teleport(beside + kUp * 0.91f);
        Walker& hunter = Add(open + Vec3(0, 0, 2), {}, 0.3f);
        hunter.target = leaver;
        world.Run(3);
        EXPECT_EQ(hunter.Status(), NavStatus::Arrived) << cellSize << " " << x << " " << hunter.Report();
        EXPECT_GT((hunter.Position().x - x) * side, 0) << cellSize << " " << x << " " << hunter.Report();
        leaver.Destroy();
        hunter.Destroy();
        world.walkers.clear();
      }
      map.IsNull() ? world.Surface().Destroy() : world.stage.Get(map).Destroy();
      world.stage.Step();
    }
  }
}

TEST_P(OnAnyMap, ANewPlanNeverTurnsAnAgentBackInADoor) {
  AddGround();
  world.AddSolid({10, 0, 0}, {11, 2, 9});
  world.AddSolid({10, 0, 10}, {11, 2, 20});
  GameObject& far = world.AddSolid({1, 0, 18}, {2, 2, 19});
  AddMap();
  AddObstacle(far);
  for (const Vec3 from : {Vec3(3, 0, 3), Vec3(8, 0, 2), Vec3(6, 0, 14), Vec3(2, 0, 9.5f)}) {
    Walker& walker = Add(from, {14, 0, 3}, 0.5f, 8);
    for (int tick = 0; tick < 300 && walker.Status() != NavStatus::Arrived; ++tick) {
      far.GetComponent<Collider>().enabled = tick % 2 == 0;
      world.stage.Step();
    }
    EXPECT_EQ(walker.Status(), NavStatus::Arrived) << walker.Report();
    walker.Destroy();
  }
}

TEST_P(OnAnyMap, NoneOfACrowdFallsFromANarrowBridge) {
  world.AddSolid({0, -1, 0}, {7, 0, 20});
  world.AddSolid({7, -1, 9}, {13, 0, 11});
  world.AddSolid({13, -1, 0}, {20, 0, 20});
  AddMap();
  for (int i = 0; i < 50; ++i) Add(Vec3(1 + i % 5, 0, 5 + i / 5), {17, 0, 10});  // NOLINT(bugprone-integer-division)
  for (int i = 0; i < 6; ++i) Add(Vec3(18, 0, 3 + 2 * i), Vec3(2, 0, 3 + 2 * i));
  EXPECT_TRUE(world.RunUntil(NavStatus::Arrived, 60));
  for (const Handle<Walker> walker : world.walkers) EXPECT_GT(world.stage.Get(walker).Feet().y, -0.1f);
}

TEST_P(OnAnyMap, AHoleIsWalkedRoundAndOneWhoFallsHasNotArrived) {
  world.AddSolid({0, -1, 0}, {8, 0, 20});
  world.AddSolid({12, -1, 0}, {20, 0, 20});
  world.AddSolid({8, -1, 15}, {12, 0, 20});
  AddMap();
  Walker& walker = Add({4, 0, 5}, {16, 0, 5});
  EXPECT_TRUE(world.RunUntil(NavStatus::Arrived, 12));
  EXPECT_LT(walker.longestFall, 0.1f);
  walker.GetComponent<Collider>().meets = 0;
  world.Run(1);
  for (int tick = 0; tick < 120; ++tick) {
    world.stage.Step();
    ASSERT_NE(walker.Status(), NavStatus::Arrived) << walker.Report();
  }
}

TEST_P(OnAnyMap, ImmovableBodiesInARowAreWalkedRound) {
  AddGround();
  AddMap();
  for (const float z : {9.0f, 10.0f, 11.0f}) {
    world.AddSolid(collision::Shape::Capsule({10, 0.9f, z}, 0.5f, 1.8f)).AddComponent(Body{.mass = kInfiniteMass});
  }
  Add({3, 0, 10}, {17, 0, 10});
  EXPECT_TRUE(world.RunUntil(NavStatus::Arrived, 10));
}

TEST_P(OnAnyMap, AnAgentWithAParentSaysWhyItDoesNotMove) {
  AddGround();
  AddMap();
  Walker& walker = Add({3, 0, 10}, {17, 0, 10});
  world.Run(0.5f);
  walker.SetParent(world.stage.AddGameObject());
  world.Run(0.1f);
  EXPECT_EQ(walker.Status(), NavStatus::Stuck);
  EXPECT_EQ(walker.GetAgent().GetReason(), "it can't move, as it has a parent or its Body is switched off");
  walker.SetParent({});
  EXPECT_TRUE(world.RunUntil(NavStatus::Arrived, 6));
}

}  // namespace
}  // namespace butai::test
