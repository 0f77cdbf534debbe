// The camera, and the player's movement relative to it.
#include <gtest/gtest.h>

#include <limits>

#include "butai/collision.hpp"
#include "butai/stage.hpp"
#include "physics_scenes.hpp"

namespace butai::camera_test {

using test::StepFor;

// A small player on a floor, as in the samples.
struct Yard {
  explicit Yard(const PlayerControlOptions& control = {}) {
    AddFloor(stage, {50, 50});
    player.SetPosition({0, 0.125f, 0});
    player.AddComponent(Collider::Sphere(0.125f));
    player.AddComponent(PlayerControl(control));
    stage.Step();
  }

  [[nodiscard]] Vec3 View() const { return Normalize(camera.target - camera.eye); }
  [[nodiscard]] float Arm() const { return Distance(camera.eye, player.Position() + kUp * 0.25f); }
  [[nodiscard]] Vec3 Velocity() const { return player.GetComponent<Body>().velocity; }
  [[nodiscard]] bool IsEyeClear() const {
    return stage.Overlap(collision::Shape::Sphere(camera.eye, 0.12f), {.bodies = false}).empty();
  }
  [[nodiscard]] Camera Drawn(float blend) const {
    DrawList list;
    stage.Draw(list, blend);
    return list.camera;
  }

  Stage stage;
  GameObject& player = stage.AddGameObject();
  OrbitCamera& orbit = stage.AddGameObject<OrbitCamera>(player);
  const Camera& camera = stage.GetCamera();
};

Input Holding(Button button) {
  Input input;
  input.buttons.Press(button);
  return input;
}

TEST(OrbitCamera, StartsBehindThePlayerAndTurnsOnlyWhenTold) {
  Yard yard;
  StepFor(yard.stage, 60);
  EXPECT_LT(Distance(yard.camera.target, {0, 0.375f, 0}), 1e-3f);
  EXPECT_LT(Distance(yard.camera.eye, {0, 0.375f + 3.0686f, -6.2916f}), 2e-3f);
  EXPECT_FLOAT_EQ(yard.camera.fieldOfView, Radians(45));
  const Vec3 view = yard.View();
  StepFor(yard.stage, 60, {.move = {1, 0}});
  EXPECT_LT(Distance(yard.View(), view), 1e-5f);
  EXPECT_NEAR(yard.Arm(), 7, 1e-4f);
  StepFor(yard.stage, 30, {.look = {1, 0}});
  EXPECT_NEAR(HeadingOf(yard.View()), -1, 1e-3f) << "to the right of the screen";
}

TEST(OrbitCamera, ZoomsBetweenItsLimitsAndIgnoresSenselessInput) {
  constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
  Yard yard;
  StepFor(yard.stage, 120, Holding(Button::Up));
  EXPECT_NEAR(yard.Arm(), 2, 1e-3f);
  StepFor(yard.stage, 30, {.wheel = -1});
  EXPECT_NEAR(yard.Arm(), 20, 1e-3f);
  const Vec3 eye = yard.camera.eye;
  yard.stage.Step({.move = {kNan, 0}, .look = {kNan, 0}, .drag = {kNan, kNan}, .wheel = kNan});
  EXPECT_EQ(yard.camera.eye, eye);
}

TEST(OrbitCamera, BackedIntoACornerStaysClearAndStill) {
  Yard yard;
  AddBox(yard.stage, {.size = {20, 10, 1}, .position = {0, 5, -3.5f}});
  AddBox(yard.stage, {.size = {1, 10, 20}, .position = {-3.5f, 5, 0}});
  yard.orbit.options.yaw = kPi / 4;
  yard.stage.Step();
  const Vec3 view = yard.View();
  for (int tick = 0; tick < 120; ++tick) {
    const float arm = yard.Arm();
    yard.stage.Step({.move = {0, -1}});
    ASSERT_TRUE(yard.IsEyeClear()) << tick;
    ASSERT_LT(Distance(yard.View(), view), 1e-4f) << tick;
    ASSERT_LE(yard.Arm(), arm + 1e-3f) << tick;
  }
  EXPECT_LT(Distance(yard.player.Position(), {-2.875f, 0.125f, -2.875f}), 0.01f);
  for (int tick = 0; tick < 400; ++tick) {
    yard.stage.Step({.look = {1, tick < 200 ? 0.3f : -0.3f}});
    ASSERT_TRUE(yard.IsEyeClear()) << tick;
  }
}

TEST(OrbitCamera, KeepsItsArmWhileThePlayerRubsAlongAWall) {
  for (const float yaw : {0.0f, 0.7f, kPi / 2}) {
    Yard yard;
    yard.orbit.options.yaw = yaw;
    AddBox(yard.stage, {.size = {1, 10, 40}, .position = Yaw(yaw) * Vec3(-0.625f, 5, 0), .rotation = Yaw(yaw)});
    for (int tick = 0; tick < 120; ++tick) {
      yard.stage.Step({.move = {0.5f, 0.8f}});
      ASSERT_NEAR(yard.Arm(), 7, 0.05f) << yaw << " " << tick;
      ASSERT_TRUE(yard.IsEyeClear());
    }
  }
}

TEST(OrbitCamera, ComesInAtOnceForWallsOnlyAndDrawsBackGently) {
  Yard yard;
  const Vec3 between{0, 1.8f, -3};
  test::AddMoving(yard.stage, Collider::Sphere(1), between, {.gravity = 0});
  test::AddFixed(yard.stage, Collider::Sphere(1).AsTrigger(), between);
  yard.stage.Step();
  EXPECT_NEAR(yard.Arm(), 7, 1e-3f);
  FixedBox& roof = AddBox(yard.stage, {.size = {30, 1, 30}, .position = {0, 1.5f, -16}});
  roof.GetComponent<Collider>().meets = 0;
  yard.stage.Step();
  EXPECT_LT(yard.Arm(), 1.2f);
  roof.Destroy();
  for (int tick = 0; tick < 180; ++tick) {
    const float arm = yard.Arm();
    yard.stage.Step();
    ASSERT_GE(yard.Arm(), arm - 1e-5f);
    ASSERT_LT(yard.Arm(), arm + 0.5f);
  }
  EXPECT_NEAR(yard.Arm(), 7, 1e-3f);
}

TEST(OrbitCamera, NeverFlipsWhenLookingStraightDown) {
  Yard yard;
  for (int tick = 0; tick < 120; ++tick) {
    yard.stage.Step({.look = {0, -1}});
    ASSERT_LT(Distance(yard.stage.CameraRelative({0, 1}), {0, 0, 1}), 1e-4f);
  }
  EXPECT_LT(yard.View().y, -0.999f);
  StepFor(yard.stage, 120, {.look = {0, 1}});
  EXPECT_TRUE(yard.IsEyeClear()) << "of the floor";
}

TEST(OrbitCamera, GlidesWithItsTargetButSnapsOnATeleport) {
  Yard yard;
  yard.stage.Step({.move = {0, 1}});
  EXPECT_NEAR(yard.Drawn(0.5f).target.z, 0.05f, 1e-4f);
  auto& head = yard.stage.AddGameObject();
  head.SetParent(yard.player);
  for (const Handle<> target : {Handle<>(yard.player), Handle<>(head)}) {
    yard.orbit.target = target;
    yard.stage.Step();
    yard.player.Teleport(yard.player.Position() + Vec3(10, 0, 0));
    yard.stage.Step();
    EXPECT_EQ(yard.Drawn(0).eye, yard.camera.eye);
    EXPECT_NEAR(yard.camera.target.x, yard.player.Position().x, 1e-4f);
  }
}

TEST(OrbitCamera, StaysWhereItWasWhenItsTargetIsDestroyed) {
  Yard yard;
  StepFor(yard.stage, 30, {.move = {1, 1}});
  const Vec3 eye = yard.camera.eye;
  yard.player.Destroy();
  StepFor(yard.stage, 30);
  EXPECT_EQ(yard.camera.eye, eye);
  yard.orbit.Destroy();
  StepFor(yard.stage, 30, {.look = {1, 0}});
  EXPECT_EQ(yard.camera.eye, eye);
}

TEST(CameraRig, AGamesOwnTakesOverAndSteersThePlayer) {
  struct Overhead : CameraRig {
    explicit Overhead(Handle<> followed) : target(followed) {}
    bool Aim(Camera& camera) override {
      camera.target = Get(target).Position();
      camera.eye = camera.target + kUp * 10.0f;
      camera.up = {1, 0, 0};
      return false;
    }
    Handle<> target;
  };
  Yard yard;
  yard.stage.SetCameraRig(yard.stage.AddGameObject<Overhead>(yard.player));
  EXPECT_EQ(yard.Drawn(0).eye, yard.player.Position() + kUp * 10.0f);
  StepFor(yard.stage, 10, {.move = {0, 1}});
  EXPECT_LT(Distance(yard.camera.target, {1, 0.125f, 0}), 1e-3f);
  yard.stage.SetCameraRig({});
  StepFor(yard.stage, 10, {.move = {0, 1}});
  EXPECT_NEAR(yard.camera.target.x, 1, 1e-3f);
}

TEST(PlayerControl, MovesRelativeToTheCameraAndFacesThatWay) {
  Yard yard;
  const auto velocityAfter = [&](Vec2 stick) {
    StepFor(yard.stage, 20, {.move = stick});
    return yard.Velocity();
  };
  EXPECT_LT(Distance(velocityAfter({0, 1}), {0, 0, 6}), 1e-4f);
  EXPECT_LT(Distance(velocityAfter({0.5f, 0}), {-3, 0, 0}), 1e-4f);
  EXPECT_LT(Distance(yard.player.Forward(), {-1, 0, 0}), 1e-3f);
  EXPECT_NEAR(Length(velocityAfter({1, 1})), 6, 1e-4f);
  EXPECT_EQ(velocityAfter({}), Vec3(0));
  yard.orbit.options.yaw = kPi / 2;
  EXPECT_LT(Distance(velocityAfter({0, 1}), {6, 0, 0}), 1e-4f);
}

TEST(PlayerControl, WithInertiaSpeedsUpAndIsDamped) {
  for (const float damping : {3.08f, std::numeric_limits<float>::infinity()}) {
    Yard yard({.speed = 10, .inertia = 1, .damping = damping});
    StepFor(yard.stage, 60, {.move = {0, 1}});
    const float speed = yard.Velocity().z;
    EXPECT_NEAR(speed, 6.35f, 0.01f);
    yard.stage.Step();
    EXPECT_NEAR(yard.Velocity().z / speed, damping < 4 ? 0.95f : 0, 1e-3f);
  }
}

TEST(PlayerControl, JumpsOnAAndReturnsAfterFallingOff) {
  Yard yard;
  yard.stage.Step(Holding(Button::A));
  EXPECT_NEAR(yard.Velocity().y, 4 - 9.8f / 60, 1e-3f);
  float lowest = 0;
  for (int tick = 0; tick < 600 && yard.player.Position().y >= -10; ++tick) {
    yard.stage.Step({.move = {0, 1}});
    lowest = yard.player.Position().y;
  }
  ASSERT_LT(lowest, -10);
  yard.stage.Step();
  EXPECT_LT(Distance(yard.player.Position(), {0, 0.125f, 0}), 0.01f);
  EXPECT_EQ(yard.Velocity(), Vec3(0));
  EXPECT_NEAR(yard.Arm(), 7, 1e-3f);
  EXPECT_EQ(yard.Drawn(0).eye, yard.camera.eye);
}

TEST(OrbitCameraWalls, AnAlphaThatTheGameSetsWhileAWallIsFadedStaysSet) {
  Stage stage;
  GameObject& hero = stage.AddGameObject();
  FixedBox& wall = AddBox(stage, {.size = {4, 3, 0.2f}, .position = {0, 0, -1}});
  stage.AddGameObject<OrbitCamera>(hero, OrbitOptions{.lookOver = 4});
  const auto alphaAfterASecond = [&] {
    for (int tick = 0; tick < 60; ++tick) stage.Step();
    return wall.GetComponent<Model>().color.a;
  };
  EXPECT_FLOAT_EQ(alphaAfterASecond(), 0.35f);
  wall.GetComponent<Model>().color.a = 0.8f;
  EXPECT_FLOAT_EQ(alphaAfterASecond(), 0.8f * 0.35f);
  hero.SetPosition({20, 0, 0});
  EXPECT_EQ(alphaAfterASecond(), 0.8f);
}

}  // namespace butai::camera_test
