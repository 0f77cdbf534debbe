// Hit-stop and slow motion.
#include <gtest/gtest.h>

#include "butai/stage.hpp"
#include "support/misuse.hpp"

namespace butai::test::slowed {
namespace {

struct Clock : GameObject {
  double seconds = 0;
  int presses = 0;
  int events = 0;

  void OnUpdate(float dt) override { seconds += dt; }
  void OnButtonPressed(Button /*button*/) override { ++presses; }
  void OnEvent(const Event& /*event*/) override { ++events; }
};

class Time : public testing::Test {
 protected:
  Time() { AddFloor(stage, {200, 200}); }
  void Wait(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) stage.Step();
  }
  GameObject& AddBall(Vec3 place, Vec3 velocity = {}) {
    GameObject& ball = stage.AddGameObject();
    ball.SetPosition(place);
    ball.AddComponent(Collider::Sphere(0.4f));
    ball.AddComponent(Body{.velocity = velocity});
    return ball;
  }

  Stage stage;
  Clock& clock = stage.AddGameObject<Clock>();
};

TEST_F(Time, AHitStopLastsItsRealSecondsAndLosesNoPress) {
  const GameObject& ball = AddBall({0, 10, 0}, {1, 0, 0});
  stage.Post(clock, 7, 0.05f);
  stage.HitStop(0.1f);
  stage.HitStop(0.05f);
  for (int tick = 0; tick < 6; ++tick) {
    Input tap;
    tap.buttons.Press(Button::X);
    tap.buttons.Release(Button::X);
    stage.Step(tap);
    EXPECT_EQ(stage.TimeScale(), 0);
  }
  EXPECT_EQ(std::tuple(clock.seconds, clock.presses, clock.events, stage.Time()), std::tuple(0.0, 6, 0, 0.0));
  EXPECT_EQ(ball.Position(), Vec3(0, 10, 0));
  Wait(3);
  EXPECT_NEAR(clock.seconds, 0.05, 1e-6);
  EXPECT_EQ(clock.events, 1);
  EXPECT_NEAR(ball.Position().x, 0.05f, 1e-5f);
}

TEST_F(Time, ThePauseAndAHitStopLeaveEachOtherAlone) {
  Clock& menu = stage.AddGameObject<Clock>();
  menu.SetUpdatesWhilePaused(true);
  stage.HitStop(0.1f);
  Wait(2);
  stage.SetPaused(true);
  Wait(30);
  EXPECT_TRUE(stage.IsPaused()) << "the end of a hit-stop is no end of the pause";
  stage.SetPaused(false);
  Wait(4);
  EXPECT_EQ(clock.seconds, 0) << "the pause has used none of it";
  Wait(1);
  EXPECT_GT(clock.seconds, 0);
  EXPECT_NEAR(menu.seconds, 37.0 / 60, 1e-5);
}

TEST_F(Time, ScalesMultiplyFromTheStageDownAndEndWithTheirTimeOrTheScene) {
  Clock& child = stage.AddGameObject<Clock>();
  const Clock& other = stage.AddGameObject<Clock>();
  child.SetParent(clock);
  stage.SlowMotion(0.5f);
  stage.SlowMotion(clock, 0.5f, 1);
  Wait(120);
  EXPECT_NEAR(other.seconds, 1, 1e-5);
  EXPECT_NEAR(stage.Time(), 1, 1e-9);
  EXPECT_NEAR(child.seconds, 0.75, 1e-5);
  EXPECT_EQ(stage.TimeScale(child), 0.5f);
  stage.AddScene("next", [](Stage& /*stage*/) {});
  stage.ChangeScene("next");
  Wait(1);
  EXPECT_EQ(stage.TimeScale(), 1);
  EXPECT_MISUSE(stage.SlowMotion(2), "from 0 to 1");
  EXPECT_MISUSE(stage.HitStop(-1), "0 or more");
}

TEST_F(Time, AThrowTakesTheSameArcHoweverItsTimeIsCutUp) {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    Random random(seed);
    Clock& ball = stage.AddGameObject<Clock>();
    ball.SetPosition({0, 100, 0});
    ball.AddComponent(Body{.velocity = {3, 5, 0}});
    for (int tick = 0; tick < 200; ++tick) {
      if (random.Chance(0.03f)) stage.HitStop(ball, random.Float(0, 0.2f));
      if (random.Chance(0.03f)) stage.HitStop(random.Float(0, 0.1f));
      if (random.Chance(0.03f)) stage.SlowMotion(ball, random.Float(), random.Float());
      if (random.Chance(0.03f)) stage.SlowMotion(random.Float(), random.Float());
      stage.Step();
    }
    const auto t = static_cast<float>(ball.seconds);
    EXPECT_LT(Distance(ball.Position(), {3 * t, 100 + 5 * t - 4.9f * t * t, 0}), 0.01f) << seed;
    EXPECT_LT(Distance(ball.GetComponent<Body>().velocity, {3, 5 - 9.8f * t, 0}), 0.01f) << seed;
    ball.Destroy();
  }
}

TEST_F(Time, AStoppedBodyIsCarriedButNotPushedAndThenGoesOn) {
  GameObject& platform = AddBox(stage, {.size = {20, 1, 20}, .position = {0, 2, 0}});
  GameObject& rider = AddBall({0, 2.9f, 0});
  GameObject& bully = AddBall({0, 2.9f, 3});
  Wait(5);
  ASSERT_TRUE(rider.GetComponent<Body>().Jump(4));
  GameObject& stander = AddBall({0, 2.9f, 5});
  stage.HitStop(rider, 2);
  Wait(5);
  stage.HitStop(stander, 1);
  for (int tick = 0; tick < 60; ++tick) {
    platform.SetPosition(platform.Position() + Vec3(0.01f, 0, 0));
    bully.GetComponent<Body>().velocity = {0, 0, 6};
    stage.Step();
  }
  EXPECT_LT(Distance(stander.Position(), {0.6f, 2.9f, 5}), 0.02f);
  Wait(55 + 20);
  EXPECT_GT(rider.Position().y, 3.5f) << "its jump has waited";
}

TEST_F(Time, ABodyThatIsPushedInSlowMotionDoesNotFlyOffAfterwards) {
  GameObject& slow = AddBall({0, 0.4f, 1});
  GameObject& pusher = AddBall({0, 0.4f, 0});
  stage.SlowMotion(slow, 0.05f, 1);
  for (int tick = 0; tick < 60; ++tick) {
    pusher.GetComponent<Body>().velocity = {0, 0, 5};
    stage.Step();
  }
  EXPECT_LE(Length(slow.GetComponent<Body>().velocity), 5.2f);
}

TEST_F(Time, ASlowedAgentWalksItsUsualWayAndIsNeverStuck) {
  struct Walker : Clock {
    void OnUpdate(float dt) override {
      Clock::OnUpdate(dt);
      GetComponent<Agent>().Navigate(Vec3(Position().x, 0.4f, 6));
    }
  };
  std::vector<double> seconds;
  for (const float scale : {1.0f, 0.5f, 0.02f}) {
    Walker& walker = stage.AddGameObject<Walker>();
    walker.SetPosition({static_cast<float>(seconds.size()) * 10, 0.4f, 0});
    walker.AddComponent(Collider::Sphere(0.4f));
    const Agent& agent = walker.AddComponent(Agent{});
    stage.SlowMotion(walker, scale);
    for (int tick = 0; tick < 20'000 && walker.Position().z < 5; ++tick) {
      if (tick == 20) stage.HitStop(walker, 10);
      stage.Step();
      ASSERT_NE(agent.GetStatus(), NavStatus::Stuck) << scale;
    }
    seconds.push_back(walker.seconds);
    EXPECT_NEAR(walker.seconds, seconds[0], 0.04) << scale;
  }
}

TEST_F(Time, ACopyInTheMiddleOfAnEffectGoesOnAlike) {
  GameObject& ball = AddBall({0, 5, 0}, {1, 0, 0});
  const std::uint64_t plain = stage.Hash();
  stage.SlowMotion(ball, 0.3f, 0.5f);
  EXPECT_NE(stage.Hash(), plain);
  stage.SlowMotion(0.7f, 0.3f);
  stage.HitStop(0.1f);
  Snapshot snapshot;
  for (int tick = 0; tick < 40; ++tick) {
    stage.TakeSnapshot(snapshot);
    Stage copy;
    copy.RestoreSnapshot(snapshot);
    copy.Step();
    stage.Step();
    ASSERT_EQ(copy.Hash(), stage.Hash());
  }
}

TEST_F(Time, TheCameraTurnsAndShakesAndAFlashFadesThroughAHitStop) {
  GameObject& ball = AddBall({0, 0.4f, 0});
  ball.AddComponent(Model{.color = Color::Hex(0x800080)});
  const OrbitCamera& camera = stage.AddGameObject<OrbitCamera>(ball);
  const auto draw = [&] {
    DrawList list;
    stage.Draw(list);
    return std::pair(list.Shapes().back().material.flash, Distance(list.camera.target, stage.GetCamera().target));
  };
  EXPECT_EQ(draw(), std::pair(colors::kWhite.WithAlpha(0), 0.0f));
  stage.HitStop(1);
  stage.Flash(ball, colors::kRed, 0.2f);
  stage.ShakeCamera(0.05f, 0.2f);
  stage.ShakeCamera(0.001f, 5);
  EXPECT_EQ(draw().first, colors::kRed);
  EXPECT_GT(draw().second, 0.1f);
  Input look;
  look.pads[0].look = {1, 0};
  for (int tick = 0; tick < 13; ++tick) stage.Step(look);
  EXPECT_EQ(draw(), std::pair(colors::kRed.WithAlpha(0), 0.0f));
  EXPECT_NEAR(camera.options.yaw, -2 * 13 / 60.0f, 1e-4f);
}

}  // namespace
}  // namespace butai::test::slowed
