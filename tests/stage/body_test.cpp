#include "physics/physics_system.hpp"
#include "physics_scenes.hpp"
#include "support/misuse.hpp"
#include "world/engine.hpp"

namespace butai::body_test {

using namespace test;

// Sets the speed along the ground each tick, as a player does, and returns the ticks spent off the ground.
int Walk(Stage& stage, GameObject& walker, Vec2 velocity, int ticks) {
  int airborne = 0;
  for (int tick = 0; tick < ticks; ++tick) {
    auto& body = walker.GetComponent<Body>();
    body.velocity = FromGround(velocity, body.velocity.y);
    stage.Step();
    airborne += body.IsGrounded() ? 0 : 1;
  }
  return airborne;
}

TEST(Bodies, JumpOnlyFromTheGroundAndAsHighAsPhysicsSays) {
  Stage stage;
  AddFloor(stage, {10, 10});
  Probe& ball = AddMoving(stage, Collider::Sphere(0.125f), {0, 0.125f, 0});
  stage.Step();
  auto& body = ball.GetComponent<Body>();
  ASSERT_TRUE(body.Jump());
  float top = 0;
  int ticks = 0;
  for (; !body.IsGrounded(); ++ticks) {
    ASSERT_FALSE(body.Jump());
    stage.Step();
    top = std::max(top, ball.Position().y - 0.125f);
  }
  EXPECT_NEAR(top, 16 / (2 * 9.8f), 0.002f);
  EXPECT_NEAR(ticks, 49, 1);
  EXPECT_NEAR(ball.Position().y, 0.125f, 0.003f);
}

TEST(Bodies, CrossAHundredAbuttingBoxesWithNoSnag) {
  for (const float speed : {1.0f, 6.0f, 30.0f}) {
    for (const Collider& shape : Characters()) {
      Stage stage;
      for (int i = 0; i < 100; ++i) {
        AddBox(stage, {.position = {i, -0.5f, 0}});
        AddBox(stage, {.position = {i, 0.5f, 0.9f}});
      }
      Probe& walker = AddMoving(stage, shape, {0, 0.4f, 0});
      stage.Step();
      const int ticks = static_cast<int>(std::min(95 / speed * 60, 600.0f));
      EXPECT_EQ(Walk(stage, walker, {speed, 1}, ticks), 0);
      EXPECT_NEAR(walker.Position().x, speed * static_cast<float>(ticks) / 60, 0.02f);
      EXPECT_NEAR(walker.Position().y, 0.4f, 0.003f);
    }
  }
}

TEST(Bodies, StayGroundedUpAndDownRampsAndSteps) {
  for (const float speed : {0.5f, 4.0f, 15.0f}) {
    for (const Collider& shape : Characters()) {
      SCOPED_TRACE(testing::Message() << "speed " << speed << ", kind " << static_cast<int>(shape.kind));
      Stage stage;
      AddFloor(stage, {60, 10});
      AddBox(stage, {.size = {2, 0.28f, 4}, .position = {2, 0.14f, 0}});
      AddBox(stage, {.size = {4, 4, 4}, .position = {8, -1.5f, 0}, .rotation = Euler({0, 0, Radians(45)})});
      Probe& walker = AddMoving(stage, shape, {0, 0.4f, 0});
      stage.Step();
      const auto ticksFor = [&](float metres) { return static_cast<int>(metres / speed * 60); };
      EXPECT_EQ(Walk(stage, walker, {speed, 0}, ticksFor(2)), 0);
      EXPECT_NEAR(walker.Position().y, 0.68f, 0.01f);
      EXPECT_EQ(Walk(stage, walker, {speed, 0}, ticksFor(5)), 0);
      const Vec3 onSlope = walker.Position();
      EXPECT_GT(onSlope.y, 0.8f);
      EXPECT_EQ(Walk(stage, walker, {0, 0}, 30), 0);
      EXPECT_LT(Distance(walker.Position(), onSlope), 0.003f);
      EXPECT_EQ(Walk(stage, walker, {speed, 0}, ticksFor(5)), 0);
      EXPECT_NEAR(walker.Position().x, 12, 0.05f);
      EXPECT_NEAR(walker.Position().y, 0.4f, 0.003f);
    }
  }
}

TEST(Bodies, DoNotClimbHighStepsOrSteepSlopes) {
  for (const Collider& shape : Characters()) {
    for (const BoxOptions& obstacle :
         {BoxOptions{.size = {2, 0.36f, 4}, .position = {3, 0.18f, 0}},
          BoxOptions{.size = {8, 1, 4}, .position = {3, 0, 0}, .rotation = Euler({0, 0, Radians(65)})}}) {
      Stage stage;
      AddFloor(stage, {20, 10});
      AddBox(stage, obstacle);
      Probe& walker = AddMoving(stage, shape, {0, 0.4f, 0});
      stage.Step();
      EXPECT_EQ(Walk(stage, walker, {5, 0}, 120), 0);
      EXPECT_NEAR(walker.Position().y, 0.4f, 0.01f);
      EXPECT_LT(walker.Position().x, 2.5f);
    }
  }
}

TEST(Bodies, AreEasedOutWhenBuried) {
  for (const Collider& shape : Characters()) {
    Stage stage;
    AddFloor(stage, {20, 20});
    Probe& buried = AddMoving(stage, shape, {0, 0, 0});
    const auto settle = [&] {
      for (int tick = 0; tick < 40; ++tick) {
        const Vec3 before = buried.Position();
        stage.Step();
        ASSERT_LT(Distance(before, buried.Position()), 0.12f);
        ASSERT_LT(buried.Position().y, 0.41f);
      }
    };
    settle();
    EXPECT_NEAR(buried.Position().y, 0.4f, 0.003f);
    AddBox(stage, {.size = {4, 1, 4}, .position = {0.5f, 0.5f, 0}});
    settle();
    EXPECT_LT(buried.Position().x, -1.7f);
    EXPECT_EQ(buried.GetComponent<Body>().velocity, Vec3(0));
  }
}

TEST(Bodies, StopRisingAtACeilingButNotAtATrigger) {
  const auto heights = [](const Collider& above) {
    Stage stage;
    AddFloor(stage, {10, 10});
    AddFixed(stage, above, {0, 1.5f, 0});
    Probe& jumper = AddMoving(stage, Collider::Sphere(0.4f), {0, 0.4f, 0});
    stage.Step();
    jumper.GetComponent<Body>().Jump();
    std::vector<float> ys;
    for (int tick = 0; tick < 60; ++tick) {
      stage.Step();
      ys.push_back(jumper.Position().y);
    }
    return ys;
  };
  const Collider slab = Collider::Box({4, 1, 4});
  const std::vector<float> blocked = heights(slab);
  EXPECT_NEAR(*std::max_element(blocked.begin(), blocked.end()), 0.6f, 0.001f);
  EXPECT_LT(blocked[8], 0.59f);
  Collider off = slab;
  off.enabled = false;
  EXPECT_EQ(heights(slab.AsTrigger()), heights(off));
}

TEST(Bodies, NeverTunnelHereOrFiveKilometresAway) {
  for (const Vec3 origin : {Vec3(0), Vec3(5000, 0, -5000)}) {
    for (const Collider& shape : {Collider::Sphere(0.05f), Collider::Capsule(0.25f, 1), Collider::Box(Vec3(0.1f))}) {
      Stage stage;
      Probe& trigger = AddFixed(stage, Collider::Box({0.02f, 4, 4}).AsTrigger(), origin + Vec3(4.2f, 0, 0));
      Probe& wall = AddFixed(stage, Collider::Box({0.1f, 4, 4}), origin + Vec3(9, 0, 0));
      Probe& shot = AddMoving(stage, shape, origin, {.velocity = {100, 0, 0}, .gravity = 0});
      StepFor(stage, 20);
      EXPECT_NEAR(shot.Position().x - origin.x, 8.95f - shape.size.x / 2, 0.003f);
      EXPECT_EQ(trigger.log, "+-");
      EXPECT_EQ(wall.log, "+");
      EXPECT_LT(Distance(shot.normal, {-1, 0, 0}), 1e-3f);
      EXPECT_NEAR(shot.point.x - origin.x, 8.95f, 0.003f);
    }
  }
}

TEST(Bodies, BounceByRestitution) {
  for (const float speed : {4.0f, 100.0f}) {
    Stage stage;
    AddFixed(stage, Collider::Box({0.1f, 4, 400}), {2, 0, 0});
    Probe& ball =
        AddMoving(stage, Collider::Sphere(0.2f), {}, {.velocity = {speed, 0, 1}, .gravity = 0, .restitution = 0.5f});
    StepFor(stage, 60);
    EXPECT_LT(Distance(ball.GetComponent<Body>().velocity, {-speed / 2, 0, 1}), 1e-3f);
    EXPECT_EQ(ball.log, "+-");
  }
}

TEST(Bodies, TradeMomentumByMassAtAnySpeed) {
  for (const float speed : {2.0f, 100.0f}) {
    for (const Collider& shape : Characters()) {
      Stage stage;
      Probe& light =
          AddMoving(stage, Collider::Sphere(0.1f), {}, {.velocity = {speed, 0, 0}, .gravity = 0, .restitution = 1});
      Probe& heavy = AddMoving(stage, shape, {2.5f, 0, 0}, {.mass = 3, .gravity = 0});
      StepFor(stage, 120);
      EXPECT_NEAR(light.GetComponent<Body>().velocity.x, -speed / 2, speed * 0.01f);
      EXPECT_NEAR(heavy.GetComponent<Body>().velocity.x, speed / 2, speed * 0.01f);
      EXPECT_EQ(heavy.log, "+-");
    }
  }
}

TEST(Bodies, AreSafeBehindAThinWall) {
  Stage stage;
  AddFixed(stage, Collider::Box({0.1f, 4, 4}), {0.5f, 0, 0});
  AddMoving(stage, Collider::Sphere(0.05f), {}, {.velocity = {100, 0, 0}, .gravity = 0});
  Probe& hidden = AddMoving(stage, Collider::Sphere(0.2f), {1, 0, 0}, {.gravity = 0});
  StepFor(stage, 5);
  EXPECT_EQ(hidden.Position(), Vec3(1, 0, 0));
  EXPECT_EQ(hidden.log, "");
}

TEST(Bodies, StandOnEachOtherAndRideOnPlatforms) {
  Stage stage;
  Probe& platform = AddFixed(stage, Collider::Box({4, 1, 4}), {0, -0.5f, 0});
  Probe& crate = AddMoving(stage, Collider::Box({1, 1, 1}), {0, 0.5f, 0});
  Probe& rider = AddMoving(stage, Collider::Capsule(0.25f, 1), {0.1f, 2, 0});
  StepFor(stage, 60);
  for (int tick = 0; tick < 30; ++tick) {
    stage.Step();
    ASSERT_TRUE(rider.GetComponent<Body>().IsGrounded());
    ASSERT_NEAR(rider.Position().y, 1.5f, 0.01f);
  }
  struct Lift : Behaviour {
    void OnUpdate(float dt) override { SetPosition(Position() + Vec3(3, -1, 0) * dt); }
  };
  rider.Destroy();
  platform.AddComponent(Lift());
  StepFor(stage, 60);
  EXPECT_LT(Distance(crate.Position(), {3, -0.5f, 0}), 0.01f);
}

TEST(Bodies, TurnToFaceWhereTheyGo) {
  Stage stage;
  Probe& ball = AddMoving(stage, Collider::Sphere(1), {}, {.velocity = {0, 0, -3}, .gravity = 0, .turnSpeed = kPi});
  StepFor(stage, 30);
  EXPECT_NEAR(ball.Forward().z, 0, 0.01f);
  StepFor(stage, 31);
  EXPECT_LT(Distance(ball.Forward(), {0, 0, -1}), 1e-4f);
}

TEST(Bodies, WithSenselessNumbersAreNamed) {
  Stage stage;
  Probe& ball = AddMoving(stage, Collider::Sphere(1), {}, {.mass = 0});
  EXPECT_MISUSE(stage.Step(), "Probe #1 needs a mass above 0");
  ball.GetComponent<Body>() = {.velocity = Vec3(std::nanf(""))};
  EXPECT_MISUSE(stage.Step(), "finite");
}

TEST(PhysicsAlone, MovesBodiesWhenNoSystemHasGivenItAMotor) {
  Stage stage;
  GameObject& ball = stage.AddGameObject();
  ball.AddComponent(Collider::Sphere(1));
  ball.AddComponent(Body{.velocity = {60, 0, 0}, .gravity = 0});
  auto& physics = detail::SystemOf<detail::PhysicsSystem>(stage);
  physics.BeginTick();
  physics.Step();
  EXPECT_NEAR(ball.Position().x, 1, 1e-5f);
}

}  // namespace butai::body_test
