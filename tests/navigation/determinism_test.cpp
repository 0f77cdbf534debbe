// Bakes and runs on a surface give the same hashes in every build, on any number of threads, and through snapshots.
#include "world.hpp"

namespace butai::test {
namespace {

// A crowd with one goal, others with goals of their own, a door that keeps changing, mud and every link but a lift.
struct BusyLevel {
  explicit BusyLevel(int threads) : world({.seed = 3, .threads = threads}) {
    AddBridgeLevel(world);
    world.AddSolid(collision::Shape::Box({14, 0.6f, 5}, {6, 0.3f, 3}, Euler({0.1f, 0.5f, 0.3f})));
    GameObject& gate = world.AddSolid({-5, 3, -1.5f}, {-4.5f, 5, 1.5f});
    door = gate;
    NavSurface& surface = world.Bake({.dropHeight = 3.5f, .jumpDistance = 2, .jumpHeight = 1});
    surface.AddObstacle(gate);
    surface.SetCost(collision::Shape::Sphere({0, 0, 5}, 3), 4);
    surface.AddLink({{8.6f, 0, 0}, {7.4f, 3, 0}, nav::LinkKind::Ladder});
    surface.AddLink({{-18, 0, -8}, {18, 0, -8}, nav::LinkKind::Teleport});
    Random random(7);
    for (int i = 0; i < 300; ++i) {
      const Vec3 from(i % 30 - 15, 0, i / 30 < 5 ? -3 - i / 30 : i / 30 - 2);  // NOLINT(bugprone-integer-division)
      const Vec3 own{random.Float(-19, 19), 0, random.Float(-9, 9)};
      world.Add(from + kUp, i % 3 == 0 ? own : Vec3(2, 3, 0), {i % 7 == 0 ? 0.3f : 0.4f, 1.8f});
    }
    for (int i = 0; i < 8; ++i) world.Add(Vec3(i - 3, 3, 0), Vec3(2 * i - 8, 0, 9));
  }

  void Step(Stage& stage) const {
    stage.Get(door).GetComponent<Collider>().enabled = stage.TickCount() / 100 % 2 == 1;
    stage.Step();
  }

  World world;
  Handle<> door;
};

constexpr int kBusyTicks = 420;

TEST(SurfaceDeterminism, ThreadsAndSnapshotsChangeNoHash) {
  BusyLevel one(1);
  BusyLevel three(3);
  Stage restored({.threads = 2});
  Snapshot snapshot;
  for (int tick = 0; tick < kBusyTicks; ++tick) {
    if (tick % 7 == 0) {
      one.world.stage.TakeSnapshot(snapshot);
      restored.RestoreSnapshot(snapshot);
    }
    one.Step(one.world.stage);
    three.Step(three.world.stage);
    one.Step(restored);
    ASSERT_EQ(one.world.stage.Hash(), three.world.stage.Hash()) << tick;
    ASSERT_EQ(one.world.stage.Hash(), restored.Hash()) << tick;
  }
  int links = 0;
  for (const Handle<Walker> walker : one.world.walkers) links += one.world.stage.Get(walker).linksLeft;
  EXPECT_GT(links, 8);
}

}  // namespace
}  // namespace butai::test
