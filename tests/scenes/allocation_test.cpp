// What must not allocate, or not in proportion to the level.
#include <gtest/gtest.h>

#include "butai/stage.hpp"
#include "horde/heap_meter.hpp"

namespace butai::allocation_test {

struct Scout : GameObject {
  int seen = 0;

  void OnUpdate(float /*dt*/) override {
    const Stage& stage = GetStage();
    const auto count = [&](const GameObject& /*other*/) { ++seen; };
    stage.ForEachObject<Scout>(count);
    stage.ForEachInGroup("Scouts of the northern army", count);
    stage.ForEachOverlap(collision::Shape::Sphere(Position(), 1.2f), {}, [&](const GameObject& other) {
      stage.ForEachOverlap(collision::Shape::Sphere(other.Position(), 0.1f), {}, count);
    });
    count(*stage.FindNearest("Scouts of the northern army", Position(), {.ignore = *this}));
  }
};

TEST(Allocation, NoneInLoopsOverObjectsOrSearchesForTheNearest) {
  constexpr int kScouts = 60;
  Stage stage;
  stage.AddScene("main", [](Stage& empty) {
    for (int i = 0; i < kScouts; ++i) {
      auto& scout = empty.AddGameObject<Scout>();
      scout.SetPosition(Vec3(i, 0, 0));
      scout.AddTag("Scouts of the northern army");
      scout.AddComponent(Collider::Sphere(0.3f));
      scout.AddComponent(Body{.velocity = {0, 0, 1}, .gravity = 0});
    }
  });
  stage.ChangeScene("main");
  for (int tick = 0; tick < 5; ++tick) stage.Step();
  Scout& scout = stage.Get(stage.Objects<Scout>()[1]);
  scout.seen = 0;
  const std::int64_t before = bench::Allocations();
  for (int tick = 0; tick < 10; ++tick) stage.Step();
  EXPECT_EQ(bench::Allocations(), before);
  EXPECT_EQ(scout.seen, 10 * (2 * kScouts + 3 + 1));
}

TEST(Allocation, ASnapshotAndADoorCopyOnlyTheDoorsPartOfAMap) {
  constexpr int kSide = 1024;
  Stage stage;
  auto& map = stage.AddGameObject<CellMap>(nav::Grid(kSide, kSide), CellMapOptions{});
  FixedBox& door = AddBox(stage, {.position = {10.5f, 0.5f, 10.5f}});
  map.AddObstacle(door);
  const auto walk = [&] { return map.FindPath({8.5f, 0, 10.5f}, {12.5f, 0, 10.5f}).points.size(); };
  stage.Step();
  EXPECT_GT(walk(), 2U);
  Snapshot snapshot;
  stage.TakeSnapshot(snapshot);
  const std::int64_t before = bench::HeapBytes();
  door.GetComponent<Collider>().enabled = false;
  stage.Step();
  EXPECT_EQ(walk(), 2U);
  EXPECT_LT(bench::HeapBytes() - before, kSide * kSide / 20);
}

}  // namespace butai::allocation_test
