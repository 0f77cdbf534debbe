// Navigation on the floors of a 3D level, with no stage.
#include <gtest/gtest.h>

#include <butai/nav_surface.hpp>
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
  EXPECT_EQ(surface.WalkableArea(), before.WalkableArea());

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
  surface.SetLinkEnabled(ladder, true);
  EXPECT_TRUE(surface.IsReachable(kBelow, kAbove));
  surface.RemoveLink(ladder);
  EXPECT_FALSE(surface.IsReachable(kBelow, kAbove));
  EXPECT_TRUE(BakeCliff({.jumpDistance = 1, .jumpHeight = 2.5f}).IsReachable(kBelow, kAbove));
}

TEST(SurfacePaths, ListTheirLinks) {
  nav::Surface surface = BakeCliff();
  nav::SurfacePathFinder finder;
  EXPECT_EQ(finder.FindPath(surface, kBelow, kAbove, {.partial = true}).status, nav::PathStatus::Partial);
  const nav::LinkId ladder = surface.AddLink(kLadder);
  const nav::SurfacePathOptions options{.agent = {.radius = 0.3f}, .maxNodes = 0};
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

}  // namespace compat::surfaces
