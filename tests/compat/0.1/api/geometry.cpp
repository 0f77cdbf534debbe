// butai::nav, butai::steering and butai::collision.
#include <gtest/gtest.h>

#include <butai/collision.hpp>
#include <butai/nav.hpp>
#include <butai/steering.hpp>

namespace compat::geometry {

using namespace butai;

TEST(Nav, GridsAreEditedAndAsked) {
  const std::vector<int> costs{1, nav::kWall, nav::kMaxCost, 1};
  EXPECT_EQ(nav::Grid(2, 2, costs).Cost({1, 0}), nav::kWall);
  nav::Grid grid(8, 4, 1);
  EXPECT_TRUE(grid.IsUniform() && grid.Width() * grid.Height() < nav::kMaxSide);
  const nav::CellRect column{.x = 4, .y = 0, .width = 1, .height = 4};
  const nav::Cell cell{.x = 4, .y = 1};
  EXPECT_TRUE(grid.Contains(cell) && nav::CellAt(nav::CenterOf(cell)) == cell);
  const std::uint64_t revision = grid.Revision();
  grid.SetCosts(column, costs);
  grid.Fill(column, 2);
  grid.SetCost(cell, 3);
  EXPECT_GT(grid.Revision(), revision);
  EXPECT_NEAR(grid.LineCost({3, 1.5f}, {6, 1.5f}), 5, 1e-4f);

  grid.AddObstacle(column);
  grid.AddObstacle(std::span(&cell, 1));
  grid.Prepare(0.4f);
  EXPECT_FALSE(grid.IsClear({1, 1}, {7, 1}, 0.4f) || grid.IsReachable({1, 1}, {7, 1}, 0.4f));
  EXPECT_LT(grid.FindNearestFree({4.1f, 1}, 0.4f).value().x, 4);
  EXPECT_LT(grid.FindNearestReachable({1, 1}, {7, 1}, 0.4f).value().x, 4);
  grid.RemoveObstacle(column);
  grid.RemoveObstacle(std::span(&cell, 1));
  EXPECT_EQ(grid.Cost(cell), 3);
}

TEST(Nav, PathsAndFieldsLeadToTheGoal) {
  const nav::Grid grid(20, 1);
  nav::PathFinder finder;
  const nav::PathOptions options{
      .radius = 0, .smooth = false, .partial = true, .maxNodes = 2, .method = nav::PathMethod::AStar};
  EXPECT_EQ(finder.FindPath(grid, {0.5f, 0.5f}, {19.5f, 0.5f}, options).status, nav::PathStatus::OutOfBudget);
  const nav::Path& path = finder.Resume(grid, nav::kUnlimited);
  EXPECT_EQ(nav::ToString(path.status), "found");
  EXPECT_NEAR(path.cost, 19, 1e-3);
  EXPECT_TRUE(path.points.size() == 2 && path.nodes > 0);

  nav::FlowField field;
  field.Start(grid, {0.5f, 0.5f}, 0.25f);
  EXPECT_LE(field.Advance(grid, 3), 3);
  EXPECT_EQ(field.Build(grid, {19.5f, 0.5f}, 0.25f), nav::PathStatus::Found);
  EXPECT_TRUE(field.IsComplete() && field.IsCurrent(grid) && field.Goal() == field.End() && field.Radius() > 0);
  const nav::Flow flow = field.Sample(grid, {0.5f, 0.5f}).value();
  EXPECT_TRUE(flow.target.x > 0.5f && flow.cost > 18);
}

TEST(SteeringForces, PointTheRightWay) {
  using namespace steering;
  const Mover mover{.position = {}, .velocity = {1, 0, 0}, .maxSpeed = 5, .maxForce = 9, .mass = 1, .radius = 0.5f};
  const Mover other{.position = {1.2f, 0, 0.1f}, .velocity = {2, 0, 0}};
  const std::vector<Mover> group{mover, other};
  const std::vector<Vec3> points{{9, 0, 0}};
  std::size_t next = 0;
  for (const Vec3 ahead : {Seek(mover, points[0]), Arrive(mover, points[0], 1), Pursue(mover, other, 2),
                           FollowPath(mover, points, next, FollowOptions{.reach = 1, .loop = false}),
                           Alignment(group, 0, 5), Cohesion(group, 0, 5)}) {
    EXPECT_GT(ahead.x, 0);
  }
  const std::vector walls{Wall{.from = {1, 0, -5}, .to = {1, 0, 5}}};
  for (const Vec3 back : {Flee(mover, points[0], 20), Evade(mover, other, 1), AvoidWalls(mover, walls, 1),
                          AvoidSurface(mover, {-1, 0, 0}, 0.5f, 1), Separation(group, 0, 5)}) {
    EXPECT_LT(back.x, 0);
  }
  EXPECT_LT(AvoidObstacles(mover, std::vector{Obstacle{.position = other.position, .radius = 0.5f}}, 1).z, 0);
  float angle = 0;
  Random random;
  EXPECT_TRUE(IsFinite(Wander(mover, angle, random, 0.1f, WanderOptions{.distance = 2, .radius = 1, .jitter = 3})));

  const Vec3 total = ForceSum(2, Combine::ByPriority).Add({1, 0, 0}, 2).Add(kUp).Total();
  EXPECT_EQ(Advance(mover, total, 1).velocity, Vec3(3, 0, 0));
  EXPECT_GT(TurnToward(0, total, 0.1f, 12), 0);
}

TEST(Collision, ShapesMeet) {
  using namespace collision;
  const Shape ball{.kind = ShapeKind::Sphere, .center = {}, .rotation = kNoRotation, .halfSize = {}, .radius = 1};
  EXPECT_EQ(ball, Shape::Sphere({}, 1));
  const Shape box = Shape::Box({4, 0, 0}, Vec3(2), kNoRotation);
  const Proximity how = Measure(ball, box);
  EXPECT_NEAR(how.distance + how.normal.x + how.point.x, 4, kTouchDistance);
  EXPECT_TRUE(Overlaps(ball, Shape::Capsule(kUp, 0.5f, 2, kNoRotation)));
  const Hit hit = Sweep(ball, {4, 0, 0}, box).value();
  EXPECT_NEAR(hit.fraction + hit.normal.x + hit.point.x, 2.5f, 1e-3f);
  EXPECT_NEAR(Raycast({2, 0, 0}, {4, 0, 0}, box).value().fraction, 0.5f, 1e-3f);
  EXPECT_NEAR(ClosestPoint(box, {}).x, 3, 1e-4f);

  const std::vector boxes{Bounds(ball), Bounds(box)};
  EXPECT_EQ(Expand(Union(boxes[0], boxes[1]), 1), (Aabb{.low = Vec3(-2), .high = {6, 2, 2}}));
  EXPECT_FALSE(Overlaps(boxes[0], boxes[1]));
  const AabbTree tree(boxes);
  EXPECT_TRUE(tree.size() == 2 && !tree.empty());
  int visits = 0;
  const auto visit = [&](std::uint32_t /*index*/) { ++visits; };
  tree.Query(boxes[0], visit);
  tree.Sweep(boxes[0], {4, 0, 0}, visit);
  tree.Raycast({2, 0, 0}, {4, 0, 0}, visit);
  EXPECT_EQ(visits, 4);
}

}  // namespace compat::geometry
