// Navigation on the floors of a 3D level, alone and on a stage.
#include <gtest/gtest.h>

#include <butai/level.hpp>
#include <butai/nav_surface.hpp>
#include <butai/stage.hpp>
#include <cmath>
#include <optional>
#include <vector>

namespace compat::surfaces {

using namespace butai;
namespace collision = butai::collision;
using collision::Shape;
using nav::LinkKind;

constexpr Vec3 kBelow{-6, 0, 0};
constexpr Vec3 kAbove{6, 2, 0};
constexpr nav::Link kLadder{.from = {-0.6f, 0, 0}, .to = {0.6f, 2, 0}, .kind = LinkKind::Ladder};

// Ground to the west of x = 0, and a cliff of 2 m to the east.
nav::Geometry Cliff() {
  const Vec3 a{-10, 0, -5}, b{-10, 0, 5}, c{0, 0, 5}, d{0, 0, -5};
  return {.triangles = {{a, b, c}, {a, c, d}}, .shapes = {Shape::Box({5, 1, 0}, {10, 2, 10})}};
}

nav::Surface BakeCliff(const nav::SurfaceOptions& options = {}) {
  nav::Surface surface;
  EXPECT_TRUE(surface.Bake(Cliff(), options));
  return surface;
}

TEST(Surfaces, KeepTheirDefaults) {
  const nav::SurfaceOptions options;
  EXPECT_EQ(options.cellSize, 0.25f);
  EXPECT_EQ(options.stepHeight, 0.3f);
  EXPECT_EQ(options.maxSlope, Radians(50));
  EXPECT_EQ(options.dropHeight + options.jumpDistance + options.jumpHeight, 0);
  EXPECT_EQ(options.linkCost, 1);
  const nav::AgentProfile agent;
  EXPECT_EQ(agent.radius, 0.4f);
  EXPECT_EQ(agent.height, 1.8f);
  EXPECT_EQ(agent.links, nav::kAllLinks);
  EXPECT_TRUE(std::isinf(agent.stepHeight));
  EXPECT_TRUE(nav::Link{}.twoWay);
  EXPECT_TRUE(Agent{}.keepsToMap);
  EXPECT_GE(nav::kMaxSurfaceCells, 1 << 23);
}

TEST(Surfaces, SayWhyABakeFails) {
  nav::Surface surface;
  const nav::BakeResult empty = surface.Bake({});
  EXPECT_FALSE(empty);
  EXPECT_EQ(empty.problem, nav::BakeProblem::NothingWalkable);
  EXPECT_FALSE(empty.message.empty());
  EXPECT_EQ(surface.Bake(Cliff(), {.cellSize = 0}).problem, nav::BakeProblem::BadOption);
  EXPECT_EQ(surface.Bake({.shapes = {Shape::Sphere({NAN, 0, 0}, 1)}}).problem, nav::BakeProblem::BadGeometry);
  EXPECT_EQ(surface.Bake({.shapes = {Shape::Box({}, {1e6f, 1, 1e6f})}}).problem, nav::BakeProblem::TooLarge);
  EXPECT_EQ(surface.Bake(Cliff()).problem, nav::BakeProblem::NoProblem);
}

TEST(Surfaces, AnswerQueries) {
  const nav::Surface surface = BakeCliff({.cellSize = 0.2f});
  surface.Prepare({.radius = 1});
  EXPECT_EQ(surface.Options().cellSize, 0.2f);
  EXPECT_LE(surface.Bounds().low.x, -10);
  EXPECT_GT(surface.WalkableArea(), surface.WalkableArea({.radius = 1}));
  EXPECT_TRUE(surface.IsClear(kBelow, {-2, 0, 3}));
  EXPECT_FALSE(surface.IsReachable(kBelow, kAbove));
  EXPECT_NEAR(surface.FindNearestFree(kAbove + kUp * 0.5f).value().y, 2, 0.01f);
  const nav::SurfaceCell low = surface.Cells(collision::Expand({kBelow, kBelow}, 0.5f)).at(0);
  const nav::SurfaceCell high = surface.Cells(collision::Expand({kAbove, kAbove}, 0.5f)).at(0);
  EXPECT_NEAR(high.center.y, 2, 0.01f);
  EXPECT_EQ(high.cost, 1);
  EXPECT_NE(low.region, high.region);
}

TEST(Surfaces, AreEdited) {
  nav::Surface surface = BakeCliff();
  const nav::Surface before = surface;
  const Vec3 foot{-1, 0, 0};
  const Shape wall = Shape::Box({-3, 1, 0}, {1, 2, 10});
  const nav::ObstacleId door = surface.AddObstacle({.shapes = {wall}});
  EXPECT_FALSE(surface.IsReachable(kBelow, foot));
  EXPECT_GT(surface.Revision(), before.Revision());
  surface.MoveObstacle(door, {.shapes = {Shape::Box({-3, 4, 0}, {1, 2, 10})}});
  EXPECT_TRUE(surface.IsReachable(kBelow, foot));
  surface.RemoveObstacle(door);
  EXPECT_EQ(surface.Hash(), before.Hash());

  surface.SetCost(wall, 5);
  EXPECT_GT(nav::SurfacePathFinder().FindPath(surface, kBelow, foot).cost, 8);

  nav::Geometry walled = Cliff();
  walled.shapes.push_back(wall);
  EXPECT_GT(surface.RebakeMargin(), 0);
  EXPECT_TRUE(surface.Rebake(walled, collision::Bounds(wall)));
  EXPECT_FALSE(surface.IsReachable(kBelow, foot));
  EXPECT_TRUE(before.IsReachable(kBelow, foot));
}

TEST(SurfaceLinks, AreFoundAndAdded) {
  nav::Surface surface = BakeCliff({.dropHeight = 2.5f});
  const nav::LinkStep drop = surface.Links().at(0);
  EXPECT_EQ(ToString(drop.kind), "drop");
  EXPECT_EQ(drop.id, 0U);
  EXPECT_GT(drop.from.y, drop.to.y);
  const nav::LinkKinds climbs{LinkKind::Ladder, LinkKind::Lift, LinkKind::Teleport};
  EXPECT_FALSE(climbs.Has(LinkKind::Jump));
  EXPECT_FALSE(surface.IsReachable(kAbove, kBelow, {.links = climbs}));

  const nav::LinkId ladder = surface.AddLink({.from = kLadder.from, .to = kLadder.to, .twoWay = false, .cost = 9});
  EXPECT_TRUE(surface.IsReachable(kBelow, kAbove));
  EXPECT_EQ(surface.Links({.links = climbs}).size(), 1U);
  surface.SetLinkEnabled(ladder, false);
  EXPECT_FALSE(surface.IsReachable(kBelow, kAbove));
  surface.RemoveLink(ladder);
  EXPECT_TRUE(BakeCliff({.jumpDistance = 1, .jumpHeight = 2.5f}).IsReachable(kBelow, kAbove));
}

TEST(SurfacePaths, ListTheirLinks) {
  nav::Surface surface = BakeCliff();
  nav::SurfacePathFinder finder;
  EXPECT_EQ(finder.FindPath(surface, kBelow, kAbove, {.partial = true}).status, nav::PathStatus::Partial);
  const nav::LinkId ladder = surface.AddLink(kLadder);
  const nav::SurfacePathOptions options{
      .agent = {.radius = 0.3f}, .smooth = true, .groundTolerance = 0.2f, .snapDistance = 0.5f, .maxNodes = 0};
  ASSERT_EQ(finder.FindPath(surface, kBelow, kAbove, options).status, nav::PathStatus::OutOfBudget);
  const nav::SurfacePath& path = finder.Resume();
  ASSERT_EQ(path.status, nav::PathStatus::Found);
  const nav::PathLink link = path.links.at(0);
  EXPECT_EQ(link.step.id, ladder);
  EXPECT_EQ(path.points.at(link.index), link.step.from);
  EXPECT_NEAR(path.Length(), 13, 0.5f);
  EXPECT_GT(path.nodes, 0);
}

TEST(SurfaceFlowFields, LeadOverLinks) {
  nav::Surface surface = BakeCliff();
  surface.AddLink(kLadder);
  nav::SurfaceFlowField field;
  EXPECT_EQ(field.Start(surface, kAbove), nav::PathStatus::Found);
  EXPECT_EQ(field.Advance(10), 10);
  EXPECT_FALSE(field.IsComplete());
  EXPECT_EQ(field.Build(surface, kAbove), nav::PathStatus::Found);
  EXPECT_LT(Distance(field.End(), kAbove), 0.01f);
  const nav::SurfaceFlow flow = field.Sample(surface, kBelow).value();
  EXPECT_GT(flow.target.x, kBelow.x);
  EXPECT_NEAR(flow.cost, 13, 0.5f);
  EXPECT_EQ(field.Sample(surface, kLadder.from).value().link.value().kind, LinkKind::Ladder);
}

struct Climber : GameObject {
  Handle<NavSurface> surface;
  std::vector<nav::LinkStep> entered;
  std::vector<nav::LinkStep> left;

  explicit Climber(Handle<NavSurface> ground) : surface(ground) {}
  void OnCreate() override {
    SetPosition(kBelow + kUp * 0.9f);
    AddComponent(Collider::Capsule(0.4f, 1.8f));
    AddComponent(Agent{.surface = surface, .links = {LinkKind::Ladder}, .keepsToMap = false});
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
  surface.SetCost(Shape::Sphere(kAbove, 1), 3);
  EXPECT_TRUE(isFound());
  surface.SetLinkEnabled(lift, false);
  EXPECT_FALSE(isFound());
  surface.RemoveLink(lift);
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

}  // namespace compat::surfaces
