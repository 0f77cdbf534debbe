#include <gtest/gtest.h>

#include <algorithm>

#include "butai/stage.hpp"
#include "physics_scenes.hpp"
#include "support/misuse.hpp"

namespace butai::particles_test {

using test::StepFor;

// They stay where they were born, for exactly a second.
const ParticleStyle kCrumbs{.rate = 120, .speed = 0, .variation = 0};

std::vector<Vec3> PlacesIn(const DrawList& list) {
  std::vector<Vec3> places;
  for (const auto& billboard : list.Billboards()) places.push_back(billboard.position);
  for (const auto& glow : list.Glows()) places.push_back(glow.position);
  return places;
}

std::vector<Vec3> PlacesOn(const Stage& stage, float blend = 1) {
  DrawList list;
  stage.Draw(list, blend);
  return PlacesIn(list);
}

struct Rocket : GameObject {
  Vec3 velocity;
  ParticleStyle style;

  explicit Rocket(Vec3 flight, const ParticleStyle& exhaust = kCrumbs) : velocity(flight), style(exhaust) {}
  void OnCreate() override { AddComponent(Emitter(style)); }
  void OnUpdate(float dt) override { SetPosition(Position() + velocity * dt); }
};

TEST(Particles, FlyAsSmallStepsOfGravityAndDragWould) {
  for (const float drag : {0.0f, 1e-4f, 0.12f, 0.13f, 4.0f}) {
    const ParticleStyle style{.count = 1,
                              .speed = 5,
                              .variation = 0,
                              .direction = {3, 4, 0},
                              .cone = 0,
                              .gravity = {0, -9.8f, 1},
                              .drag = drag};
    Vec3 position{1, 2, 3};
    Vec3 velocity{3, 4, 0};
    DrawList list;
    DrawBurst(list, style, position, 0.8);
    for (int step = 0; step < 4000; ++step) {
      velocity += (style.gravity - velocity * drag) * 2e-4f;
      position += velocity * 2e-4f;
    }
    ASSERT_EQ(list.Billboards().size(), 1U);
    EXPECT_LT(Distance(list.Billboards()[0].position, position), 3e-3f) << drag;
  }
}

TEST(Particles, FillTheirConeAndChangeOverTheirLives) {
  const ParticleStyle style{.count = 2000,
                            .life = 2,
                            .variation = 0,
                            .direction = {0, 0, -1},
                            .cone = Radians(60),
                            .startSize = 1,
                            .endSize = 3,
                            .startColor = {1, 0, 0, 1},
                            .endColor = {0, 0, 1, 0},
                            .image = "leaf.png"};
  DrawList list;
  DrawBurst(list, style, {}, 1);
  ASSERT_EQ(list.Billboards().size(), 2000U);
  Vec3 mean{};
  for (const Vec3 place : PlacesIn(list)) {
    ASSERT_NEAR(Length(place), 1, 1e-5f);
    ASSERT_LE(place.z, -0.5f + 1e-5f);
    mean += place / 2000.0f;
  }
  EXPECT_LT(Distance(mean, {0, 0, -0.75f}), 0.03f);
  EXPECT_EQ(list.Billboards()[0].size, Vec2(2));
  EXPECT_EQ(list.Billboards()[0].style.color, (Color{0.5f, 0, 0.5f, 0.5f}));
  EXPECT_EQ(list.Billboards()[0].style.image, "leaf.png");
}

TEST(Particles, BurstsDifferLastTheirLifeAndEndWithTheScene) {
  Stage stage;
  stage.AddScene("empty", [](Stage&) {});
  const ParticleStyle style{.count = 1, .variation = 0};
  AddBurst(stage, style, {});
  AddBurst(stage, style, {});
  StepFor(stage, 59);
  ASSERT_EQ(PlacesOn(stage).size(), 2U);
  EXPECT_NE(PlacesOn(stage)[0], PlacesOn(stage)[1]);
  stage.Step();
  EXPECT_EQ(PlacesOn(stage, 0.5f).size(), 2U);
  EXPECT_TRUE(PlacesOn(stage).empty());
  AddBurst(stage, style, {});
  stage.AddGameObject<Rocket>(Vec3{});
  stage.Step();
  stage.ChangeScene("empty");
  EXPECT_EQ(stage.ObjectCount(), 0U);
  AddBurst(stage, style, {});
  EXPECT_EQ(PlacesOn(stage).size(), 1U);
}

TEST(Particles, AMovingEmitterLeavesAnEvenTrail) {
  Stage stage;
  stage.AddGameObject<Rocket>(Vec3{12, 0, 0});
  StepFor(stage, 120);
  const std::vector<Vec3> trail = PlacesOn(stage, 0.25f);
  ASSERT_EQ(trail.size(), 120U);
  EXPECT_NEAR(trail.back().x, 23.8f, 1e-3f) << "none is ahead of the rocket as drawn";
  for (std::size_t index = 1; index < trail.size(); ++index)
    ASSERT_NEAR(trail[index].x - trail[index - 1].x, 0.1f, 1e-3f);
}

TEST(Particles, NoneAreStrewnAlongATeleportOrABreak) {
  Stage stage;
  auto& rocket = stage.AddGameObject<Rocket>(Vec3{});
  auto& porter = stage.AddGameObject<Rocket>(Vec3{}, ParticleStyle{.rate = 0});
  rocket.SetParent(porter);
  struct Hop : Behaviour {
    void OnUpdate(float /*dt*/) override {
      if (GetStage().TickCount() == 10) Teleport({50, 0, 0});
    }
  };
  porter.AddComponent(Hop{});
  StepFor(stage, 20);
  rocket.GetComponent<Emitter>().enabled = false;
  rocket.SetPosition({100, 0, 0});
  StepFor(stage, 10);
  EXPECT_EQ(PlacesOn(stage).size(), 40U);
  rocket.GetComponent<Emitter>().enabled = true;
  StepFor(stage, 10);
  const std::vector<Vec3> places = PlacesOn(stage);
  const auto countAt = [&](float x) { return std::count(places.begin(), places.end(), Vec3(x, 0, 0)); };
  EXPECT_EQ(places.size(), 60U);
  EXPECT_EQ(countAt(0) + countAt(50) + countAt(100), 60);
}

TEST(Particles, AChangeOfRateLeavesTheLivingAlone) {
  Stage stage;
  auto& emitter = stage.AddGameObject<Rocket>(Vec3{}).GetComponent<Emitter>();
  StepFor(stage, 20);
  emitter.style.rate = 0;
  StepFor(stage, 10);
  EXPECT_EQ(PlacesOn(stage).size(), 40U);
  emitter.style.rate = 600;
  StepFor(stage, 10);
  EXPECT_EQ(PlacesOn(stage).size(), 140U);
}

TEST(Particles, OutliveTheirEmitterWithoutAJolt) {
  Stage stage;
  auto& rocket = stage.AddGameObject<Rocket>(Vec3{1, 2, 3}, particles::Smoke());
  StepFor(stage, 30);
  const std::vector<Vec3> before = PlacesOn(stage);
  ASSERT_EQ(before.size(), 9U);
  rocket.Destroy();
  stage.Step();
  EXPECT_EQ(PlacesOn(stage, 0), before);
  StepFor(stage, 150);
  EXPECT_TRUE(PlacesOn(stage).empty());
}

TEST(Particles, RewindExactly) {
  Stage stage;
  stage.AddGameObject<Rocket>(Vec3{3, 0, 1}, particles::Fire());
  AddBurst(stage, particles::Smoke(), {});
  StepFor(stage, 40);
  Snapshot snapshot;
  stage.TakeSnapshot(snapshot);
  const auto playOn = [](Stage& played) {
    AddBurst(played, particles::Sparks(), {});
    StepFor(played, 10);
    return PlacesOn(played, 0.3f);
  };
  const std::vector<Vec3> first = playOn(stage);
  EXPECT_GT(first.size(), 60U);
  Stage copy;
  copy.RestoreSnapshot(snapshot);
  EXPECT_EQ(playOn(copy), first);
}

TEST(Particles, AStreamIsAsFullAfterAYearAndDiesAfterItsDuration) {
  const auto countAt = [](double age, double duration) {
    DrawList list;
    DrawStream(list, kCrumbs, {}, age, duration);
    return list.Billboards().size();
  };
  EXPECT_EQ(countAt(-1, 5), 0U);
  EXPECT_EQ(countAt(0.501, 5), 61U);
  EXPECT_EQ(countAt(3e7 + 0.001, 1e9), 120U);
  EXPECT_EQ(countAt(5.501, 5), 59U);
  EXPECT_EQ(countAt(6, 5), 0U);
}

TEST(Particles, ABadStyleIsNamed) {
  Stage stage;
  EXPECT_MISUSE(AddBurst(stage, {.life = 0}, {}), "life above 0");
  EXPECT_MISUSE(AddBurst(stage, {.count = -1}, {}), "0 or more");
  EXPECT_MISUSE(AddBurst(stage, {.rate = 1e9f}, {}), "at most 100,000");
  EXPECT_MISUSE(AddBurst(stage, {}, Vec3(std::numeric_limits<float>::infinity())), "not finite");
  EXPECT_EQ(stage.ObjectCount(), 0U);
}

TEST(Emitters, ThatAParentHidesStayHiddenWhenTheyAreDestroyed) {
  for (const bool isVisible : {true, false}) {
    Stage stage;
    GameObject& torch = stage.AddGameObject();
    GameObject& flame = stage.AddGameObject();
    flame.SetParent(torch);
    flame.AddComponent(Emitter(particles::Fire()));
    torch.SetVisible(isVisible);
    for (int tick = 0; tick < 20; ++tick) stage.Step();
    torch.Destroy();
    stage.Step();
    DrawList list;
    stage.Draw(list);
    EXPECT_EQ(!list.Glows().empty(), isVisible);
  }
}

}  // namespace butai::particles_test
