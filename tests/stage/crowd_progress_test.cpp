// One agent: when it says Stuck, how it goes round bodies, and how it walks on moving ground.
#include "physics_scenes.hpp"
#include "support/crowd_property.hpp"

namespace butai::crowd_progress_test {

using namespace test;

struct Scene {
  explicit Scene(Vec2 from, float speed = 4, float radius = 0.4f) {
    AddFloor(stage, {200, 200});
    walker->SetPosition(FromGround(from, radius));
    walker->AddComponent(Collider::Sphere(radius));
    walker->AddComponent(Agent{.maxSpeed = speed});
  }

  Probe& AddImmovable(const Collider& collider, Vec2 at) {
    return AddMoving(stage, collider, FromGround(at, collider.size.y / 2), {.mass = kInfiniteMass});
  }
  void AddRing(float radius, int count) {
    for (int i = 0; i < count; ++i) {
      const Quat turn = Yaw(2 * kPi * static_cast<float>(i) / static_cast<float>(count));
      AddImmovable(Collider::Sphere(0.5f), ToGround(turn * Vec3(radius, 0, 0)));
    }
  }
  // Returns in how many of the ticks it said Stuck.
  template <class Goal>
  int Walk(Goal goal, int ticks) {
    int stuck = 0;
    for (int tick = 0; tick < ticks; ++tick) {
      walker->GetComponent<Agent>().Navigate(goal);
      stage.Step();
      stuck += Status() == NavStatus::Stuck ? 1 : 0;
    }
    return stuck;
  }
  [[nodiscard]] NavStatus Status() const { return walker->GetComponent<Agent>().GetStatus(); }
  [[nodiscard]] Vec2 Place() const { return ToGround(walker->Position()); }

  Stage stage;
  GameObject* walker = &stage.AddGameObject();
};

constexpr Vec3 kFarWest{-90, 0, 0};

TEST(CrowdProgress, WhereItIsBornDoesNotMakeItStuck) {
  for (const float x : {0.0f, 1.0f, 3.7f, 30.0f}) EXPECT_EQ(Scene({x, 0}, 1.2f, 0.5f).Walk(kFarWest, 400), 0) << x;
}

TEST(CrowdProgress, BeingMovedBackDoesNotMakeItStuck) {
  for (const float distance : {0.5f, 1.5f, 3.5f, 20.0f}) {
    Scene scene({30, 0}, 1.2f, 0.5f);
    scene.Walk(kFarWest, 60);
    scene.walker->SetPosition(scene.walker->Position() + Vec3(distance, 0, 0));
    EXPECT_EQ(scene.Walk(kFarWest, 300), 0) << distance;
    scene.walker->Teleport(scene.walker->Position() + Vec3(distance, 0, 0));
    EXPECT_EQ(scene.Walk(kFarWest, 300), 0) << distance;
    scene.walker->GetComponent<Body>().velocity.x = 4 * std::min(distance, 5.0f);
    EXPECT_EQ(scene.Walk(kFarWest, 300), 0) << distance;
  }
}

TEST(CrowdProgress, AGoalThatChangesOrFleesDoesNotMakeItStuck) {
  Scene scene({0, 0}, 1.2f);
  for (int turn = 0; turn < 12; ++turn) EXPECT_EQ(scene.Walk(turn % 2 == 0 ? kFarWest : -kFarWest, 40), 0);
  const Handle<> runner = AddMoving(scene.stage, Collider::Sphere(0.4f), {5, 0.4f, 0}, {.velocity = {3, 0, 0}});
  EXPECT_EQ(scene.Walk(runner, 600), 0);
}

TEST(CrowdProgress, ADoorThatShutsDoesNotMakeItStuck) {
  Scene scene({2.5f, 2.5f}, 1.2f);
  auto& map = scene.stage.AddGameObject<CellMap>(CellMapOptions{.width = 12, .height = 16});
  scene.walker->GetComponent<Agent>().map = map;
  for (int z = 0; z < 15; ++z) map.SetCost({6, z}, z == 2 ? 1 : nav::kWall);
  const Vec3 goal{9.5f, 0, 2.5f};
  EXPECT_EQ(scene.Walk(goal, 120), 0);
  map.SetCost({6, 2}, nav::kWall);
  EXPECT_EQ(scene.Walk(goal, 1800), 0);
  EXPECT_EQ(scene.Status(), NavStatus::Arrived);
}

TEST(CrowdProgress, ItStopsSayingStuckAsSoonAsItWalks) {
  Scene scene({2, 0}, 1.2f);
  AddBox(scene.stage, {.size = {1, 2, 20}, .position = {0, 1, 0}});
  scene.Walk(kFarWest, 300);
  EXPECT_EQ(scene.Status(), NavStatus::Stuck);
  EXPECT_LE(scene.Walk(-kFarWest, 300), 2);
}

TEST(CrowdProgress, OneThatIsThrownBackAgainAndAgainSaysStuck) {
  Scene scene({0, 0});
  int stuck = 0;
  for (int round = 0; round < 20; ++round) {
    stuck += scene.Walk(kFarWest, 1);
    while (scene.Place().x > -1) stuck += scene.Walk(kFarWest, 1);
    scene.walker->GetComponent<Body>().velocity.x = 8;
  }
  EXPECT_GT(stuck, 100);
}

std::array<Collider, 3> Immovables() {
  return {Collider::Sphere(0.5f), Collider::Capsule(0.5f, 1.8f), Collider::Box({1, 1, 1})};
}

TEST(CrowdBypass, ItGoesRoundARowOfImmovableBodies) {
  for (const Collider& collider : Immovables()) {
    for (const int count : {1, 3, 4, 15}) {
      for (const float speed : {1.2f, 8.0f}) {
        Scene scene({-3, 0}, speed);
        for (int i = 0; i < count; ++i)
          scene.AddImmovable(collider, {0, 0.55f * static_cast<float>(2 * i + 1 - count)});
        EXPECT_EQ(scene.Walk(Vec3(3, 0, 0), static_cast<int>(60 + 60 * static_cast<float>(10 + 2 * count) / speed)), 0);
        EXPECT_EQ(scene.Status(), NavStatus::Arrived) << count << " of height " << collider.size.y << " at " << speed;
      }
    }
  }
}

TEST(CrowdBypass, ItGoesRoundOrThroughSeededClusters) {
  for (int seed = 0; seed < CrowdsToRun(20); ++seed) {
    Random random(seed);
    const float radius = random.Float(0.2f, 0.9f);
    Scene scene({-7, 0}, random.Float(1, 8), radius);
    for (int left = random.Int(2, 14); left > 0; --left) {
      const Vec2 at = random.InCircle() * 3.5f;
      Probe& body = scene.AddImmovable(Immovables()[random.Int(0, 2)], at);
      body.SetRotation(Yaw(random.Float(0, kPi)));
    }
    const CrowdTrip trip{*scene.walker, {7, 0, 0}};
    const CrowdReport report = CheckCrowd(scene.stage, {&trip, 1});
    EXPECT_EQ(report.faults, "") << "seed " << seed;
    EXPECT_EQ(report.arrived, 1) << "seed " << seed;
  }
}

TEST(CrowdBypass, ItLeavesAPocket) {
  Scene scene({-6, 0.2f});
  for (int i = -2; i <= 2; ++i) scene.AddImmovable(Collider::Sphere(0.5f), Vec2(0, i));
  for (int i = 1; i <= 3; ++i) {
    for (const int z : {-2, 2}) scene.AddImmovable(Collider::Sphere(0.5f), Vec2(-i, z));
  }
  EXPECT_EQ(scene.Walk(Vec3(3, 0, 0), 600), 0);
  EXPECT_EQ(scene.Status(), NavStatus::Arrived);
}

TEST(CrowdBypass, ItTriesTheOtherEndOfARowThatMeetsAWall) {
  for (const float side : {-1.0f, 1.0f}) {
    Scene scene({-3, 0});
    for (int i = -2; i <= 2; ++i) scene.AddImmovable(Collider::Sphere(0.5f), Vec2(0, i));
    AddBox(scene.stage, {.size = {20, 2, 1}, .position = {0, 1, 3 * side}});
    scene.Walk(Vec3(3, 0, 0), 480);
    EXPECT_EQ(scene.Status(), NavStatus::Arrived) << side;
  }
}

TEST(CrowdBypass, ALongBoxIsAvoidedByItsShape) {
  Scene scene({-3, 0});
  for (const float z : {-4.6f, 4.6f}) scene.AddImmovable(Collider::Box({0.5f, 2, 8}), {0, z});
  scene.Walk(Vec3(3, 0, 0), 150);
  EXPECT_EQ(scene.Status(), NavStatus::Arrived) << "through the gap";
  scene.Walk(Vec3(1, 0, 4), 150);
  EXPECT_EQ(scene.Status(), NavStatus::Arrived) << "beside it";
  scene.Walk(Vec3(-1, 0, 5), 300);
  EXPECT_EQ(scene.Status(), NavStatus::Arrived) << "behind it";
}

TEST(CrowdBypass, ItGivesUpOnAClosedRing) {
  Scene scene({-6, 0});
  scene.AddRing(3, 16);
  scene.Walk(Vec3(0.5f, 0, 0), 2100);
  EXPECT_EQ(scene.Walk(Vec3(0.5f, 0, 0), 600), 600);
}

TEST(CrowdBypass, ItGoesRightUpToTheBodyThatItChases) {
  for (const Collider& collider : Immovables()) {
    Scene scene({-5, 0});
    for (int i = -1; i <= 1; ++i) scene.AddImmovable(collider, Vec2(0, i));
    const Handle<> target = scene.AddImmovable(collider, {4, 0});
    EXPECT_EQ(scene.Walk(target, 300), 0);
    EXPECT_EQ(scene.Status(), NavStatus::Arrived);
    EXPECT_LT(Distance(scene.Place(), {4, 0}), 1.3f);
    // A point inside the body.
    scene.Walk(Vec3(4, 0, 0), 120);
    const Vec2 place = scene.Place();
    scene.Walk(Vec3(4, 0, 0), 60);
    EXPECT_LT(Distance(scene.Place(), {4, 0}), 1.15f);
    EXPECT_LT(Distance(scene.Place(), place), 0.1f);
  }
}

struct Belt : GameObject {
  Vec3 velocity;

  explicit Belt(Vec3 with) : velocity(with) {}
  void OnCreate() override {
    SetPosition({0, 0.5f, 0});
    AddComponent(Collider::Box({150, 1, 150}));
  }
  void OnUpdate(float dt) override { SetPosition(Position() + velocity * dt); }
};

TEST(CrowdOnMovingGround, ItArrivesAtAFixedGoalAndHoldsItsPlace) {
  for (const Vec3 velocity : {Vec3(-2, 0, 0), Vec3(3, 0, 0), Vec3(0, 0, 2.5f), Vec3(-3.2f, 0, 0)}) {
    Scene scene({-3, 0});
    scene.walker->SetPosition({-3, 1.4f, 0});
    scene.stage.AddGameObject<Belt>(velocity);
    EXPECT_EQ(scene.Walk(Vec3(0, 1, 0), 360), 0);
    for (int tick = 0; tick < 120; ++tick) {
      scene.Walk(Vec3(0, 1, 0), 1);
      ASSERT_EQ(scene.Status(), NavStatus::Arrived) << velocity.x;
    }
  }
}

TEST(CrowdOnMovingGround, ItDoesSoOnAKinematicBodyToo) {
  Scene scene({-3, 0});
  scene.walker->SetPosition({-3, 1.5f, 0});
  AddMoving(scene.stage, Collider::Box({60, 1, 60}), {0, 0.6f, 0},
            {.velocity = {-2, 0, 1}, .mass = kInfiniteMass, .gravity = 0});
  EXPECT_EQ(scene.Walk(Vec3(0, 1, 0), 360), 0);
  EXPECT_EQ(scene.Status(), NavStatus::Arrived);
}

TEST(CrowdOnMovingGround, ItIsStuckOnGroundThatIsFasterThanItIs) {
  Scene scene({-3, 0}, 2);
  scene.walker->SetPosition({-3, 1.4f, 0});
  scene.stage.AddGameObject<Belt>(Vec3(-3, 0, 0));
  scene.Walk(Vec3(0, 1, 0), 240);
  EXPECT_EQ(scene.Walk(Vec3(0, 1, 0), 300), 300);
}

TEST(CrowdOnMovingGround, ItReachesATargetThatRidesWithIt) {
  Scene scene({-3, 0}, 2);
  scene.walker->SetPosition({-3, 1.4f, 0});
  scene.stage.AddGameObject<Belt>(Vec3(-6, 0, 0));
  const Handle<> target = AddMoving(scene.stage, Collider::Sphere(0.4f), {6, 1.4f, 0});
  EXPECT_EQ(scene.Walk(target, 420), 0);
  EXPECT_EQ(scene.Status(), NavStatus::Arrived);
}

}  // namespace butai::crowd_progress_test
