#include <gtest/gtest.h>

#include "butai/stage.hpp"
#include "physics_scenes.hpp"

namespace butai::pause_test {

using test::StepFor;

struct Ping {};

struct Counter : GameObject {
  int updates = 0, lateUpdates = 0, presses = 0, pings = 0, ticksHeld = 0, releases = 0;

  void OnUpdate(float /*dt*/) override {
    ++updates;
    ticksHeld += GetInput().buttons.IsHeld(Button::A) || GetInput().pads[0].buttons.IsHeld(Button::A) ? 1 : 0;
    releases += GetInput().buttons.WasReleased(Button::A) ? 1 : 0;
  }
  void OnLateUpdate(float /*dt*/) override { ++lateUpdates; }
  void OnButtonPressed(Button /*button*/) override { ++presses; }
  void OnEvent(const Event& /*event*/) override { ++pings; }
};

enum class Mood { Calm, Cross };

struct Hunter : GameObject {
  Handle<> prey;

  void OnCreate() override {
    static const StateChart kMood([](ChartBuilder<Hunter, Mood>& chart) {
      chart.Add(Mood::Calm, "Calm").After(0.7f, Mood::Cross);
      chart.Add(Mood::Cross, "Cross").After(0.2f, Mood::Calm);
    });
    SetPosition({3, 0.25f, 8});
    AddComponent(Collider::Sphere(0.25f));
    AddComponent(Model{});
    AddComponent(Agent{.map = GetStage().Objects<CellMap>().at(0)});
    AddComponent(Emitter(particles::Fire()));
    AddStateMachine(kMood);
  }
  void OnUpdate(float /*dt*/) override { GetComponent<Agent>().Navigate(prey); }
};

// Something of everything that moves.
struct Busy {
  Busy() {
    AddFloor(stage, {30, 30});
    AddBox(stage, {.size = {6, 1, 1}, .position = {2, 0.5f, 5}});
    stage.AddGameObject<CellMap>(CellMapOptions{.origin = {-10, 0, -10}, .width = 20, .height = 20});
    GameObject& player = test::AddMoving(stage, Collider::Sphere(0.25f), {0, 3, 0}, {.velocity = {1, 0, 0}});
    player.AddComponent(Model{});
    stage.AddGameObject<OrbitCamera>(player);
    auto& figure = stage.AddGameObject();
    figure.AddComponent(Model{.file = "hero.glb"});
    figure.AddComponent(Animator("Run"));
    hunter = &stage.AddGameObject<Hunter>();
    hunter->prey = player;
    AddBurst(stage, particles::Smoke(), {});
  }

  // Every number of the picture that time can change.
  [[nodiscard]] std::vector<double> Picture(float blend) const {
    DrawList list;
    stage.Draw(list, blend);
    std::vector<double> numbers;
    const auto add = [&](Vec3 point) { numbers.insert(numbers.end(), {point.x, point.y, point.z}); };
    add(list.camera.eye);
    for (const auto& shape : list.Shapes()) add(shape.position);
    for (const auto& glow : list.Glows()) add(glow.position);
    for (const auto& billboard : list.Billboards()) add(billboard.position);
    for (const auto& model : list.Models()) {
      for (const ClipTime& clip : list.PoseOf(model)) numbers.push_back(clip.time);
    }
    return numbers;
  }

  Stage stage;
  Hunter* hunter;
};

TEST(Pause, NothingMovesInAnyFrameAndTheGameGoesOnAsIfThereHadBeenNone) {
  const Input turning{.look = {1, 0}};
  Busy paused;
  Busy plain;
  for (int tick = 1; tick <= 120; ++tick) {
    paused.stage.Step(turning);
    plain.stage.Step(turning);
    ASSERT_EQ(paused.Picture(0.5f), plain.Picture(0.5f)) << tick;
    ASSERT_EQ(paused.hunter->StatePath(), plain.hunter->StatePath()) << tick;
    if (tick % 13 != 0) continue;
    ASSERT_NE(plain.Picture(0.5f), plain.Picture(1));
    paused.stage.SetPaused(true);
    for (int still = 0; still < 7; ++still) {
      paused.stage.Step(turning);
      for (const float blend : {0.0f, 0.4f, 1.0f}) ASSERT_EQ(paused.Picture(blend), plain.Picture(1)) << tick;
    }
    paused.stage.SetPaused(false);
  }
  EXPECT_EQ(paused.stage.Time(), 2);
  EXPECT_EQ(paused.stage.TickCount(), 120 + 9 * 7);
}

TEST(Pause, OnlyThoseWhoOptInGetHooksAndPostedEvents) {
  Stage stage;
  auto& ordinary = stage.AddGameObject<Counter>();
  auto& menu = stage.AddGameObject<Counter>();
  menu.SetUpdatesWhilePaused(true);
  stage.Post(ordinary, Ping{}, 0.1f);
  stage.Post(menu, Ping{}, 0.1f);
  StepFor(stage, 2);
  stage.SetPaused(true);
  Input input;
  input.buttons.Press(Button::X);
  StepFor(stage, 10, input);
  const auto counts = [](const Counter& c) { return std::array{c.updates, c.lateUpdates, c.presses, c.pings}; };
  EXPECT_EQ(counts(ordinary), (std::array{2, 2, 0, 0}));
  EXPECT_EQ(counts(menu), (std::array{12, 12, 10, 1}));
  stage.Send(ordinary, Ping{});
  EXPECT_EQ(ordinary.pings, 1);
  stage.SetPaused(false);
  StepFor(stage, 3);
  EXPECT_EQ(ordinary.pings, 1);
  stage.Step();
  EXPECT_EQ(ordinary.pings, 2);
}

TEST(Pause, AnObjectThatOptsInAndOutStillUpdatesOnceATick) {
  struct Fickle : Counter {
    void OnUpdate(float /*dt*/) override { SetUpdatesWhilePaused(++updates % 2 == 1); }
  };
  Stage stage;
  const auto& first = stage.AddGameObject<Fickle>();
  auto& doomed = stage.AddGameObject<Counter>();
  doomed.SetUpdatesWhilePaused(true);
  const auto& last = stage.AddGameObject<Counter>();
  StepFor(stage, 5);
  doomed.Destroy();
  StepFor(stage, 5);
  EXPECT_EQ(first.updates, 10);
  EXPECT_EQ(last.updates, 10);
}

TEST(Pause, ThePressThatStartsOrEndsItDoesNothingElse) {
  struct Toggle : GameObject {
    void OnCreate() override { SetUpdatesWhilePaused(true); }
    void OnButtonPressed(Button /*button*/) override {
      GetStage().SetPaused(!GetStage().IsPaused());
      GetStage().ConsumeInput();
      GetStage().ConsumeInput();
    }
  };
  Stage stage;
  const auto& player = stage.AddGameObject<Counter>();
  const Handle<> toggle = stage.AddGameObject<Toggle>();
  Input input;
  const auto holdA = [&] {
    input.buttons.Press(Button::A);
    for (int tick = 0; tick < 5; ++tick) {
      if (tick == 4) input.buttons.Release(Button::A);
      stage.Step(input);
      input.NextTick();
    }
  };
  holdA();
  holdA();
  EXPECT_EQ(player.updates, 4);
  EXPECT_EQ((std::array{player.presses, player.ticksHeld, player.releases}), (std::array{0, 0, 0}));
  stage.Get(toggle).Destroy();
  holdA();
  EXPECT_EQ((std::array{player.presses, player.ticksHeld, player.releases}), (std::array{1, 4, 1}));
}

TEST(Pause, ACameraThatOptsInStillTurns) {
  Busy busy;
  busy.stage.Get(busy.stage.Objects<OrbitCamera>()[0]).SetUpdatesWhilePaused(true);
  busy.stage.SetPaused(true);
  StepFor(busy.stage, 30, {.look = {1, 0}});
  EXPECT_NEAR(HeadingOf(busy.stage.GetCamera().target - busy.stage.GetCamera().eye), -1, 1e-3f);
}

}  // namespace butai::pause_test
