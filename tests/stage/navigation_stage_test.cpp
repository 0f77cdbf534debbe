#include "navigation_yard.hpp"
#include "support/misuse.hpp"

namespace butai::navigation::walk_test {
namespace {

bool IsBlocked(const Yard& yard, int x, int y) { return yard.Map().Cost({x, y}) == nav::kWall; }

GameObject& AddCrate(Yard& yard, int x, int y) {
  return AddBox(yard.stage, {.position = yard.Map().CenterOf({x, y}) + kUp / 2.0f});
}

TEST(CellMap, BakesWallsAddedAfterItButOnlySolidFixedOnes) {
  Yard yard(8, 2);
  AddCrate(yard, 0, 0);
  AddCrate(yard, 1, 0).GetComponent<Collider>().trigger = true;
  GameObject& carrier = AddCrate(yard, 2, 0);
  carrier.AddComponent(Body{});
  AddCrate(yard, 3, 0).SetParent(carrier);
  AddCrate(yard, 4, 0).SetEnabled(false);
  AddCrate(yard, 5, 0).SetPosition({5.5f, 2.6f, 0.5f});
  AddCrate(yard, 6, 0).GetComponent<Collider>().layer = 4;
  const auto& choosy = yard.stage.AddGameObject<CellMap>(CellMapOptions{.width = 8, .layers = 4});
  const auto& ready = yard.stage.AddGameObject<CellMap>(nav::Grid(8, 1, 3), CellMapOptions{});
  yard.Run(1);
  for (int x = 0; x < 8; ++x) {
    EXPECT_EQ(IsBlocked(yard, x, 0), x == 0 || x == 6) << x;
    EXPECT_EQ(choosy.Cost({x, 0}), x == 6 ? nav::kWall : 1) << x;
    EXPECT_EQ(ready.Cost({x, 0}), 3);
  }
}

TEST(CellMap, BakesAgainWhereverItIsMoved) {
  Yard yard(6, 6, 1, {{3, 3, 1, 1}});
  yard.Map().SetCost({0, 0}, 7);
  yard.Map().MoveTo({2, 0, 1});
  EXPECT_TRUE(IsBlocked(yard, 1, 2));
  EXPECT_FALSE(IsBlocked(yard, 3, 3));
  EXPECT_EQ(yard.Map().Cost({0, 0}), 7);
  yard.Run(1);
  yard.Map().SetPosition({-1, 0, 0});
  yard.Run(1);
  EXPECT_TRUE(IsBlocked(yard, 4, 3));
  EXPECT_FALSE(IsBlocked(yard, 1, 2));
}

TEST(CellMap, ObstaclesFollowTheirCollidersAndAreCounted) {
  Yard yard(6, 1);
  GameObject& door = AddCrate(yard, 1, 0);
  GameObject& cart = AddCrate(yard, 1, 0);
  yard.Run(1);
  yard.Map().AddObstacle(door);
  yard.Map().AddObstacle(cart);
  yard.Map().AddObstacle(cart);
  door.SetPosition({3.5f, 0.5f, 0.5f});
  yard.Run(1);
  EXPECT_TRUE(IsBlocked(yard, 1, 0));
  EXPECT_TRUE(IsBlocked(yard, 3, 0));
  yard.Map().RemoveObstacle(cart);
  EXPECT_FALSE(IsBlocked(yard, 1, 0));
  for (const bool isShut : {false, true}) {
    door.GetComponent<Collider>().enabled = isShut;
    yard.Run(1);
    EXPECT_EQ(IsBlocked(yard, 3, 0), isShut);
  }
  door.Destroy();
  yard.Run(1);
  EXPECT_FALSE(IsBlocked(yard, 3, 0));
  EXPECT_MISUSE(yard.Map().AddObstacle(yard.stage.AddGameObject()), "without a Collider");
}

// Changes boxes in OnUpdate, where the map must learn of each change without looking at all its obstacles.
struct Vandal : GameObject {
  Handle<CellMap> map;
  std::vector<Handle<>> walls;
  std::vector<Handle<>> obstacles;

  Vec3 AnyPlace() { return GetRandom().InSphere() * Vec3(10, 0, 10) + Vec3(10, 0.5f, 10); }
  void OnUpdate(float /*dt*/) override {
    Random& random = GetRandom();
    if (random.Chance(0.2f)) {
      const bool isOld = !walls.empty() && random.Chance(0.5f);
      obstacles.push_back(isOld ? walls.back() : AddBox(GetStage(), {.size = {2, 1, 1}, .position = AnyPlace()}));
      if (isOld) walls.pop_back();
      Get(map).AddObstacle(obstacles.back());
    }
    if (random.Chance(0.1f)) SetPosition(random.InSphere() * Vec3(2, 0, 2));
    GameObject* box = obstacles.empty() ? nullptr : Find(obstacles[random.Bits() % obstacles.size()]);
    if (box == nullptr) return;
    const std::array<std::function<void()>, 7> changes{
        [&] { box->SetPosition(AnyPlace()); },
        [&] { box->GetComponent<Transform>().rotation = Yaw(random.Float(0, 3)); },
        [&] { box->GetComponent<Collider>().size.x = random.Float(0.5f, 5); },
        [&] { box->GetComponent<Collider>().enabled = random.Chance(0.7f); },
        [&] { box->SetEnabled(random.Chance(0.7f)); },
        [&] { box->SetParent(*this); },
        [&] { random.Chance(0.3f) ? box->Destroy() : box->SetParent({}); }};
    changes[random.Bits() % changes.size()]();
  }
};

TEST(CellMap, AnyRunOfChangesToObstaclesEqualsANewBake) {
  constexpr CellMapOptions kOptions{.width = 20, .height = 20};
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    Stage stage({.seed = seed});
    stage.AddScene("main", [&](Stage& empty) {
      auto& vandal = empty.AddGameObject<Vandal>();
      for (int i = 0; i < 12; ++i) vandal.walls.emplace_back(AddBox(empty, {.position = vandal.AnyPlace()}));
      vandal.map = empty.AddGameObject<CellMap>(kOptions);
    });
    stage.ChangeScene("main");
    Snapshot earlier;
    for (int tick = 0; tick < 200; ++tick) {
      if (tick % 50 == 10) stage.TakeSnapshot(earlier);
      if (tick % 50 == 30) stage.RestoreSnapshot(earlier);
      stage.Step();
      Snapshot now;
      stage.TakeSnapshot(now);
      Stage copy;
      copy.RestoreSnapshot(now);
      const CellMap& baked = copy.AddGameObject<CellMap>(kOptions);
      const CellMap& kept = stage.Get(stage.Objects<CellMap>().front());
      for (int i = 0; i < 400; ++i)
        ASSERT_EQ(kept.Cost({i % 20, i / 20}), baked.Cost({i % 20, i / 20})) << "seed " << seed << ", tick " << tick;
    }
  }
}

TEST(AgentGoals, AnAgentWhoseTargetIsGoneIsIdleAndOneWhoseMapIsGoneHeadsStraight) {
  Yard yard(20, 20, 1, {{10, 0, 1, 15}});
  yard.Add({2, 2}, {18, 2}, 0.4f, 1);
  yard.Run(1);
  EXPECT_EQ(yard.AgentOf().GetReason(), "following its own path");
  EXPECT_GT(yard.RouteOf().size(), 2u);

  const Handle<CellMap> spare = yard.stage.AddGameObject<CellMap>(CellMapOptions{.width = 20, .height = 20});
  yard.AgentOf().map = spare;
  yard.stage.Get(spare).Destroy();
  yard.Run(1);
  EXPECT_EQ(yard.ModeOf(), MoveMode::OffMap);
  EXPECT_EQ(yard.RouteOf().size(), 2u);

  yard.stage.Get(yard.Get().target).Destroy();
  yard.Run(1);
  EXPECT_EQ(yard.StatusOf(), NavStatus::Idle);
  EXPECT_TRUE(yard.RouteOf().empty());
}

TEST(AgentGoals, ARouteIsDrawnOnlyWhenAsked) {
  Yard yard(20, 20, 1, {{10, 0, 1, 15}});
  yard.Add({2, 2}, {18, 2});
  yard.Run(1);
  for (const bool isDrawn : {false, true}) {
    yard.AgentOf().drawRoute = isDrawn;
    DrawList list;
    yard.stage.Draw(list);
    EXPECT_EQ(list.Lines().size(), isDrawn ? yard.RouteOf().size() - 1 : 0);
  }
}

TEST(AgentGoals, AFreshStageWithMoreThreadsGoesOnWithTheSameHashes) {
  Yard yard(120, 120, 0.5f, {{30, 0, 2, 100}, {60, 20, 2, 100}});
  Random random(5);
  for (int i = 0; i < 300; ++i) {
    yard.Map().Fill({random.Int(0, 120), random.Int(0, 120), 3, 3}, random.Int(2, 5));
    const Vec2 from{random.Float(1, 28), random.Float(1, 119)};
    yard.Add(from, {100, random.Float(1, 119)}, 0.4f, i % 8 == 0 ? 0 : 1);
  }
  const Handle<> gate = AddCrate(yard, 31, 105);
  yard.Map().AddObstacle(gate);
  const auto play = [gate, target = yard.Get(1).target](Stage& stage) {
    stage.Get(gate).GetComponent<Collider>().enabled = stage.TickCount() % 20 < 10;
    stage.Get(target).GetComponent<Transform>().position.x -= 0.05f;
    stage.Step();
  };
  Snapshot snapshot;
  for (int round = 0; round < 12; ++round) {
    yard.stage.TakeSnapshot(snapshot);
    Stage fresh({.threads = 3});
    fresh.RestoreSnapshot(snapshot);
    for (int tick = 0; tick < 5; ++tick) {
      play(yard.stage);
      play(fresh);
      ASSERT_EQ(fresh.Hash(), yard.stage.Hash()) << "tick " << fresh.TickCount();
    }
  }
  EXPECT_EQ(yard.StatusOf(0), NavStatus::Moving);
  EXPECT_EQ(yard.AgentOf(1).GetReason(), "following a shared flow field");
}

}  // namespace
}  // namespace butai::navigation::walk_test
