#include <gtest/gtest.h>

#include <functional>

#include "butai/stage.hpp"
#include "support/misuse.hpp"

namespace butai::steering_test {
namespace {

struct Boid : GameObject {
  using Wish = std::function<void(Steering&)>;
  Boid(Vec3 at, Wish wanted, const SteeringOptions& steering = {})
      : start(at), wish(std::move(wanted)), options(steering) {}

  void OnCreate() override {
    SetPosition(start + kUp * 0.25f);
    AddTag("Boid");
    AddComponent(Collider::Sphere(0.25f));
    AddComponent(Steering(options));
  }
  void OnUpdate(float /*dt*/) override { wish(GetComponent<Steering>()); }
  void OnCollisionEnter(const Contact& contact) override { bumps += contact.other.Name() != "Floor"; }
  [[nodiscard]] Vec3 Velocity() const { return Flatten(GetComponent<Body>().velocity); }

  Vec3 start;
  Wish wish;
  SteeringOptions options;
  int bumps = 0;
};

class SteeringOnStage : public testing::Test {
 public:
  SteeringOnStage() { AddFloor(stage, {400, 400}); }
  void Wait(int ticks) {
    for (int i = 0; i < ticks; ++i) stage.Step();
  }
  Boid& Add(Vec3 at, const Boid::Wish& wish, const SteeringOptions& options = {}) {
    return stage.AddGameObject<Boid>(at, wish, options);
  }

  Stage stage;
};

TEST_F(SteeringOnStage, ForcesShareTheLimitByWeightOrByPriority) {
  const auto wish = [](Steering& s) { s.Add({12, 0, 0}, 2).Add({0, 99, 32}); };
  const Boid& weighed = Add({0, 0, 0}, wish);
  const Boid& ranked = Add({9, 0, 0}, wish, {.combine = steering::Combine::ByPriority});
  Wait(1);
  EXPECT_NEAR(Distance(weighed.Velocity() * 60.0f, {18, 0, 24}), 0, 1e-3f);
  EXPECT_NEAR(Distance(ranked.Velocity() * 60.0f, {24, 0, 6}), 0, 1e-3f);
}

TEST_F(SteeringOnStage, ItKeepsToTopSpeedOnTheGroundAndFacesItsWay) {
  const Boid& boid = Add({0, 0, 0}, [](Steering& s) { s.Seek({100, 50, 0}).Add({30, 0, 0}); });
  Wait(120);
  EXPECT_NEAR(Distance(boid.Velocity(), {10, 0, 0}), 0, 1e-3f);
  EXPECT_NEAR(boid.Position().y, 0.25f, 0.01f);
  EXPECT_NEAR(boid.Forward().x, 1, 1e-3f);
}

TEST_F(SteeringOnStage, FiftyOnOnePointSeparate) {
  std::vector<Boid*> boids(50);
  for (Boid*& boid : boids) {
    boid = &Add({0, 0, 0}, [](Steering& s) { s.Separation("Boid"); });
    boid->GetComponent<Collider>().layer = 2;  // They pass through each other, so only steering can part them.
    boid->GetComponent<Collider>().meets = kDefaultLayer;
  }
  Wait(90);
  for (std::size_t i = 0; i < boids.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) EXPECT_GT(Distance(boids[i]->Position(), boids[j]->Position()), 0.5f);
  }
}

TEST_F(SteeringOnStage, AFlockComesToFlyOneWay) {
  std::vector<Boid*> boids(8);
  for (int i = 0; i < 8; ++i) {
    const Vec3 outward = Yaw(static_cast<float>(i) * 0.5f) * Vec3(0, 0, 2);
    boids[i] = &Add(outward, [](Steering& s) { s.Separation("Boid").Alignment("Boid").Cohesion("Boid"); });
    boids[i]->GetComponent<Body>().velocity = outward;
  }
  Wait(600);
  for (const Boid* boid : boids) {
    EXPECT_LT(Distance(boid->Velocity(), boids[0]->Velocity()), 0.2f);
    EXPECT_LT(Distance(boid->Position(), boids[0]->Position()), 7);
  }
}

TEST_F(SteeringOnStage, AWandererKeepsOffTheWallsOfARoom) {
  for (const float side : {-6.0f, 6.0f}) {
    AddBox(stage, {.size = {13, 1, 1}, .position = {0, 0.5f, side}});
    AddBox(stage, {.size = {1, 1, 13}, .position = {side, 0.5f, 0}});
  }
  const Boid& boid = Add({0, 0, 0}, [](Steering& s) { s.AvoidWalls().Wander(); }, {.maxSpeed = 4});
  float travelled = 0;
  for (int i = 0; i < 1800; ++i) {
    Wait(1);
    travelled += Length(boid.Velocity()) / 60;
  }
  EXPECT_EQ(boid.bumps, 0);
  EXPECT_GT(travelled, 60);
}

TEST_F(SteeringOnStage, APathIsFollowedRoundAnObstacle) {
  AddBox(stage, {.position = {0, 0.5f, 8}}).AddTag("Rock");
  std::vector<Vec3> route{{0, 0, 16}, {8, 0, 16}};
  const Boid& boid = Add({0, 0, 0}, [&](Steering& s) { s.AvoidObstacles("Rock").FollowPath(route); }, {.maxSpeed = 4});
  Wait(1200);
  EXPECT_EQ(boid.bumps, 0);
  EXPECT_LT(Distance(Flatten(boid.Position()), route[1]), 0.1f);
  route = {{8, 0, 30}, {8, 0, 16}};
  Wait(120);
  EXPECT_GT(boid.Position().z, 19) << "new points start from the first";
}

TEST_F(SteeringOnStage, APursuerCatchesAnEvaderAndOutlivesIt) {
  Handle<> hunterHandle;
  Boid& quarry = Add({5, 0, 5}, [&](Steering& s) { s.Evade(hunterHandle); }, {.maxSpeed = 3});
  const Boid& hunter = Add({0, 0, 0}, [handle = Handle<>(quarry)](Steering& s) { s.Pursue(handle); });
  hunterHandle = hunter;
  Wait(150);
  EXPECT_GT(quarry.bumps, 0);
  quarry.Destroy();
  Wait(1);
  EXPECT_EQ(hunter.GetComponent<Steering>().Force(), Vec3(0));
}

TEST_F(SteeringOnStage, MisuseSaysHowToFixIt) {
  Boid& boid = Add({0, 0, 0}, [](Steering&) {});
  boid.GetComponent<Body>().mass = kInfiniteMass;
  EXPECT_MISUSE(boid.GetComponent<Steering>().Seek({1, 0, 0}), "Set its velocity instead");
  boid.RemoveComponent<Collider>();
  EXPECT_MISUSE(boid.GetComponent<Steering>().AvoidWalls(), "Add a Collider");
}

}  // namespace
}  // namespace butai::steering_test
