// Agents on the floors of a stage.
#include <gtest/gtest.h>

#include <butai/level.hpp>
#include <butai/stage.hpp>
#include <cmath>
#include <optional>
#include <vector>

namespace compat::nav_surfaces {

using namespace butai;
using butai::collision::Shape;
using nav::LinkKind;

constexpr Vec3 kBelow{-6, 0, 0};
constexpr Vec3 kAbove{6, 2, 0};
constexpr nav::Link kLadder{.from = {-0.6f, 0, 0}, .to = {0.6f, 2, 0}, .kind = LinkKind::Ladder};

struct Climber : GameObject {
  Handle<NavSurface> surface;
  std::vector<nav::LinkStep> entered;
  std::vector<nav::LinkStep> left;

  explicit Climber(Handle<NavSurface> ground) : surface(ground) {}
  void OnCreate() override {
    SetPosition(kBelow + kUp * 0.9f);
    AddComponent(Collider::Capsule(0.4f, 1.8f));
    AddComponent(Agent{.surface = surface, .links = {LinkKind::Ladder}});
  }
  void OnUpdate(float /*dt*/) override { GetComponent<Agent>().Navigate(kAbove); }
  void OnEvent(const Event& event) override {
    if (const auto* start = event.As<Agent::LinkEntered>()) entered.push_back(start->link);
    if (const auto* end = event.As<Agent::LinkLeft>()) left.push_back(end->link);
  }
};

NavSurface& AddCliff(Stage& stage) {
  AddFloor(stage, {20, 10});
  AddBox(stage, {.size = {10, 2, 10}, .position = {5, 1, 0}});
  return stage.AddGameObject<NavSurface>(nav::SurfaceOptions{}, kAllLayers);
}

void Play(Stage& stage, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) stage.Step();
}

TEST(NavSurfaces, LeadAnAgentUpALadder) {
  Stage stage;
  NavSurface& surface = AddCliff(stage);
  surface.drawFor = nav::AgentProfile{};
  const nav::LinkId ladder = surface.AddLink(kLadder);
  const Climber& climber = stage.AddGameObject<Climber>(surface);
  const Agent& agent = climber.GetComponent<Agent>();
  EXPECT_TRUE(std::isinf(agent.RemainingDistance()));
  Play(stage, 600);
  EXPECT_TRUE(agent.IsAtGoal());
  EXPECT_LT(agent.RemainingDistance(), 0.2f);
  EXPECT_EQ(climber.entered.at(0).id, ladder);
  EXPECT_EQ(climber.left.at(0).id, ladder);
}

TEST(NavSurfaces, LeaveAManualLinkToTheGame) {
  Stage stage;
  NavSurface& surface = AddCliff(stage);
  surface.AddLink(kLadder, LinkCrossing{.manual = true});
  Climber& climber = stage.AddGameObject<Climber>(surface);
  auto& agent = climber.GetComponent<Agent>();
  Play(stage, 300);
  ASSERT_EQ(agent.CurrentLink(), LinkKind::Ladder);
  climber.Teleport(climber.entered.at(0).to + kUp * 0.9f);
  agent.FinishLink();
  Play(stage, 300);
  EXPECT_EQ(agent.CurrentLink(), std::nullopt);
  EXPECT_TRUE(agent.IsAtGoal());
}

TEST(NavSurfaces, OfferOnlyTheAgentsKindsOfLink) {
  for (const nav::LinkKinds links : {nav::LinkKinds{LinkKind::Ladder}, nav::LinkKinds{LinkKind::Teleport}}) {
    Stage stage;
    NavSurface& surface = AddCliff(stage);
    surface.AddLink({.from = {-4, 0, 0}, .to = {4, 2, 0}, .kind = LinkKind::Teleport});
    Climber& climber = stage.AddGameObject<Climber>(surface);
    auto& agent = climber.GetComponent<Agent>();
    agent.links = links;
    Play(stage, 150);
    EXPECT_EQ(agent.GetStatus(), links.Has(LinkKind::Teleport) ? NavStatus::Arrived : NavStatus::Unreachable);
    EXPECT_EQ(climber.left.size(), links.Has(LinkKind::Teleport) ? 1U : 0U);
  }
}

TEST(NavSurfaces, LetAnAgentRideALift) {
  Stage stage;
  NavSurface& surface = AddCliff(stage);
  FixedBox& deck = AddBox(stage, {.size = {2, 0.2f, 2}, .position = {-1, -0.08f, 0}});
  surface.AddLink({{-2.8f, 0, 0}, {0.7f, 2, 0}, LinkKind::Lift}, {.platform = deck});
  Climber& climber = stage.AddGameObject<Climber>(surface);
  auto& agent = climber.GetComponent<Agent>();
  agent.links = {LinkKind::Lift};
  Play(stage, 200);
  EXPECT_EQ(agent.CurrentLink(), LinkKind::Lift);
  EXPECT_EQ(climber.GetComponent<Body>().Ground(), Handle<>(deck));
  for (int tick = 1; tick <= 60; ++tick) {
    deck.SetPosition({-1, -0.08f + static_cast<float>(tick) / 30, 0});
    stage.Step();
  }
  Play(stage, 300);
  EXPECT_TRUE(agent.IsAtGoal());
  EXPECT_EQ(climber.left.at(0).kind, LinkKind::Lift);
}

TEST(NavSurfaces, KeepAPushedAgentOnALedge) {
  EXPECT_TRUE(Agent{}.keepsToMap);
  for (const bool keepsToMap : {true, false}) {
    Stage stage;
    AddCliff(stage);
    const auto add = [&](float x, const Collider& collider) -> GameObject& {
      GameObject& object = stage.AddGameObject();
      object.SetPosition({x, 2.5f, 0});
      object.AddComponent(collider);
      return object;
    };
    GameObject& pushed = add(1.2f, Collider::Sphere(0.5f));
    pushed.AddComponent(Agent{.maxSpeed = 4, .acceleration = 1, .keepsToMap = keepsToMap});
    GameObject& crate = add(2.5f, Collider::Box({1, 1, 6}));
    crate.AddComponent(Body{.mass = 50});
    for (int tick = 0; tick < 150; ++tick) {
      crate.GetComponent<Body>().velocity.x = -2;
      stage.Step();
    }
    EXPECT_EQ(pushed.Position().y > 2, keepsToMap);
  }
}

TEST(NavSurfaces, BakeOnlyTheirLayersAndLeadTheirOwnAgents) {
  for (const bool seesWall : {true, false}) {
    Stage stage;
    AddFloor(stage, {10, 10}).GetComponent<Collider>().layer = 1;
    auto& wall = AddBox(stage, {.size = {1, 2, 10}, .position = {0, 1, 0}}).GetComponent<Collider>();
    wall.layer = 2;
    const Handle<NavSurface> all = stage.AddGameObject<NavSurface>();
    const Handle<NavSurface> floorOnly = stage.AddGameObject<NavSurface>(nav::SurfaceOptions{}, Layers{1});
    GameObject& walker = stage.AddGameObject();
    walker.SetPosition({-4, 0.5f, 0});
    walker.AddComponent(Collider::Sphere(0.5f));
    auto& agent = walker.AddComponent(Agent{.surface = seesWall ? all : floorOnly});
    for (int tick = 0; tick < 10; ++tick) {
      agent.Navigate(Vec3(4, 0.5f, 0));
      stage.Step();
    }
    EXPECT_EQ(agent.GetStatus(), seesWall ? NavStatus::Unreachable : NavStatus::Moving);
  }
}

TEST(NavSurfaces, AreEdited) {
  Stage stage;
  NavSurface& surface = AddCliff(stage);
  const auto isFound = [&] { return surface.FindPath(kBelow, kAbove).status == nav::PathStatus::Found; };
  FixedBox& deck = AddBox(stage, {.size = {2, 0.2f, 2}, .position = {-1, -0.08f, 0}});
  const nav::LinkId lift = surface.AddLink({{-2.8f, 0, 0}, {0.7f, 2, 0}, LinkKind::Lift}, {.platform = deck});
  EXPECT_TRUE(isFound());
  FixedBox& wall = AddBox(stage, {.size = {1, 2, 10}, .position = {-4.5f, 1, 0}});
  surface.AddObstacle(wall);
  EXPECT_FALSE(isFound());
  surface.RemoveObstacle(wall);
  EXPECT_TRUE(isFound());
  const double cost = surface.FindPath(kBelow, kAbove).cost;
  surface.SetCost(Shape::Box({4, 2, 0}, {2, 1, 20}), 5);
  EXPECT_NEAR(surface.FindPath(kBelow, kAbove).cost - cost, 8, 2.5);
  surface.SetLinkEnabled(lift, false);
  EXPECT_FALSE(isFound());
  surface.SetLinkEnabled(lift, true);
  EXPECT_TRUE(isFound());
  surface.RemoveLink(lift);
  EXPECT_FALSE(isFound());
  EXPECT_TRUE(surface.GetSurface().IsReachable(kBelow, {-3, 0, 0}));
  surface.Bake();
  EXPECT_FALSE(surface.GetSurface().IsReachable(kBelow, {-3, 0, 0}));
}

TEST(NavSurfaces, AreBakedByTheLevelBuilder) {
  Stage stage;
  const CellMap& map = level::Builder({.navSurface = nav::SurfaceOptions{.dropHeight = 2}})
                           .On("Player", {})
                           .On("Enemy", {})
                           .Load(stage, COMPAT_FILES "/yard.gltf");
  EXPECT_EQ(map.FindNavSurface()->GetSurface().Options().dropHeight, 2);
}

TEST(CellMaps, MayNeedAFloor) {
  Stage stage;
  AddFloor(stage, {2, 2}, {1, 1});
  const auto& map = stage.AddGameObject<CellMap>(CellMapOptions{.width = 4, .height = 2, .needsFloor = true});
  EXPECT_EQ(map.Cost({1, 0}), 1);
  EXPECT_EQ(map.Cost({2, 0}), nav::kWall);
  EXPECT_EQ(map.FindNavSurface(), nullptr);
}

}  // namespace compat::nav_surfaces
