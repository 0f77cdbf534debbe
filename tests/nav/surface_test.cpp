// A surface alone, from plain triangles.
#include <gtest/gtest.h>

#include <bit>
#include <limits>

#include "support/misuse.hpp"
#include "support/random_level.hpp"

namespace butai::test {
namespace {

using nav::BakeProblem;
using nav::PathStatus;

nav::Geometry FlatGround(float width, float depth) {
  nav::Geometry geometry;
  AddQuad(geometry, {0, 0, 0}, {0, 0, depth}, {width, 0, depth}, {width, 0, 0});
  return geometry;
}

nav::Surface Baked(const nav::Geometry& geometry, const nav::SurfaceOptions& options = {}) {
  nav::Surface surface;
  const nav::BakeResult result = surface.Bake(geometry, options);
  EXPECT_TRUE(result) << result.message;
  return surface;
}

TEST(Surface, OneThatIsNotBakedHasNoFloor) {
  const nav::Surface surface;
  EXPECT_EQ(nav::SurfacePathFinder().FindPath(surface, {}, {}).status, PathStatus::StartBlocked);
  EXPECT_EQ(surface.WalkableArea(), 0);
  EXPECT_FALSE(surface.FindNearestFree({}));
}

TEST(Surface, ABakeThatFailsSaysWhyAndChangesNothing) {
  nav::Surface surface = Baked(FlatGround(10, 10));
  const std::uint64_t hash = surface.Hash();
  const auto expectRefusal = [&](const nav::Geometry& geometry, const nav::SurfaceOptions& options, BakeProblem problem,
                                 const std::string& words) {
    const nav::BakeResult result = surface.Bake(geometry, options);
    EXPECT_EQ(result.problem, problem) << words;
    EXPECT_NE(result.message.find(words), std::string::npos) << result.message;
    EXPECT_EQ(surface.Hash(), hash);
  };
  constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
  expectRefusal({}, {}, BakeProblem::NothingWalkable, "no geometry");
  expectRefusal({{{{0, 0, 0}, {0, 9, 0}, {9, 0, 0}}}}, {}, BakeProblem::NothingWalkable, "with Y up");
  expectRefusal(FlatGround(kNan, 1), {}, BakeProblem::BadGeometry, "not a finite number");
  expectRefusal(FlatGround(5000, 5000), {}, BakeProblem::TooLarge, "use a cell size of");
  expectRefusal(FlatGround(1e30f, 1), {}, BakeProblem::TooLarge, "check its scale");
  expectRefusal(FlatGround(9, 9), {.cellSize = kNan}, BakeProblem::BadOption, "the cell size");
  expectRefusal(FlatGround(9, 9), {.stepHeight = -1}, BakeProblem::BadOption, "the step height");
  expectRefusal(FlatGround(9, 9), {.maxSlope = 45}, BakeProblem::BadOption, "degrees");
  expectRefusal(FlatGround(9, 9), {.jumpDistance = 1000}, BakeProblem::BadOption, "the jump distance");
  EXPECT_MISUSE(surface.Prepare({.radius = -1}), "radius");
  EXPECT_MISUSE(surface.RemoveObstacle(9), "there is no obstacle");
  EXPECT_MISUSE(surface.SetLinkEnabled(9, true), "there is no link");
}

TEST(Surface, AnySizeOfGroundIsCrossedFromCornerToCorner) {
  for (const Vec2 size :
       {Vec2(1.5f, 1.5f), Vec2(1.5f, 200), Vec2(37, 53), Vec2(8, 8), Vec2(8.25f, 8.25f), Vec2(16, 16)}) {
    const nav::Surface surface = Baked(FlatGround(size.x, size.y));
    nav::SurfacePathFinder finder;
    const nav::SurfacePath& path = finder.FindPath(surface, {0.5f, 0, 0.5f}, FromGround(size - 0.5f));
    ASSERT_EQ(path.status, PathStatus::Found);
    EXPECT_NEAR(path.Length(), Length(size - 1.0f), 0.01f);
    EXPECT_NEAR(surface.WalkableArea(), (size.x - 0.75f) * (size.y - 0.75f), 0.01f);
  }
}

TEST(Surface, SlopesAndStepsAreWalkedUpToTheirLimits) {
  for (const float degrees : {10.0f, 48.0f, 52.0f}) {
    nav::Geometry geometry = FlatGround(4, 4);
    const float top = 4 * Tan(Radians(degrees));
    AddQuad(geometry, {4, 0, 0}, {4, 0, 4}, {8, top, 4}, {8, top, 0});
    AddQuad(geometry, {8, top, 0}, {8, top, 4}, {12, top, 4}, {12, top, 0});
    EXPECT_EQ(Baked(geometry).IsReachable({2, 0, 2}, {10, top, 2}), degrees < 50) << degrees;
  }
  for (const float step : {0.1f, 0.3f, 0.33f}) {
    nav::Geometry geometry = FlatGround(8, 4);
    geometry.shapes.push_back(BoxBetween({4, 0, 0}, {8, step, 4}));
    const nav::Surface surface = Baked(geometry);
    EXPECT_EQ(surface.IsReachable({2, 0, 2}, {6, step, 2}), step <= 0.3f) << step;
    EXPECT_EQ(surface.IsReachable({2, 0, 2}, {6, step, 2}, {.radius = 0.2f, .height = 0.4f}), step <= 0.2f) << step;
  }
}

TEST(Surface, ACopyIsNotChangedByAnEdit) {
  nav::Surface surface = Baked(FlatGround(10, 4));
  const nav::Surface copy = surface;
  const nav::ObstacleId wall = surface.AddObstacle({.shapes = {BoxBetween({5, 0, -1}, {5.1f, 2, 5})}});
  EXPECT_FALSE(surface.IsReachable({1, 0, 2}, {9, 0, 2}));
  EXPECT_TRUE(copy.IsReachable({1, 0, 2}, {9, 0, 2}));
  EXPECT_GT(surface.Revision(), copy.Revision());
  surface.MoveObstacle(wall, {.shapes = {BoxBetween({5, 1.2f, -1}, {5.1f, 3, 5})}});
  EXPECT_FALSE(surface.IsReachable({1, 0, 2}, {9, 0, 2}));
  EXPECT_TRUE(surface.IsReachable({1, 0, 2}, {9, 0, 2}, {.height = 1}));
}

TEST(Surface, APartialRouteEndsNearestTheGoalAndASearchCanBeResumed) {
  nav::Geometry geometry = FlatGround(30, 10);
  for (int i = 0; i < 5; ++i)
    geometry.shapes.push_back(BoxBetween(Vec3(4 + 4 * i, 0, i % 2 * 2), Vec3(5 + 4 * i, 2, 8 + i % 2 * 2)));
  geometry.shapes.push_back(BoxBetween({25, 0, 0}, {26, 9, 10}));
  const nav::Surface surface = Baked(geometry);
  nav::SurfacePathFinder finder;
  const nav::SurfacePath whole = finder.FindPath(surface, {1, 0, 1}, {28, 0, 5}, {.partial = true});
  ASSERT_EQ(whole.status, PathStatus::Partial);
  EXPECT_LT(Distance(whole.points.back(), {24.5f, 0, 5}), 0.01f);

  const nav::SurfacePath* path = &finder.FindPath(surface, {1, 0, 1}, whole.points.back(), {.maxNodes = 2});
  int calls = 1;
  for (; path->status == PathStatus::OutOfBudget; ++calls) path = &finder.Resume(2);
  EXPECT_GT(calls, 3);
  EXPECT_EQ(path->points, whole.points);
  EXPECT_MISUSE(finder.Resume(), "no search to resume");
}

// Every compiler, preset and system must give this. It changes only with the rules of the bake.
TEST(Surface, BakesAndRoutesAreTheSameInEveryBuild) {
  std::uint64_t digest = 0;
  const auto mix = [&](std::uint64_t value) { digest = digest * 0x100000001B3 + value; };
  for (int seed = 0; seed < 6; ++seed) {
    const RandomLevel level(seed);
    const nav::Surface surface = Baked(level.geometry, level.options);
    mix(surface.Hash());
    mix(surface.Links().size());
    const std::vector<Vec3> spots = FreeSpots(surface, {});
    nav::SurfacePathFinder finder;
    for (std::size_t i = 0; i < 20; ++i) {
      const nav::SurfacePath& path =
          finder.FindPath(surface, spots[i * 7919 % spots.size()], spots[i * 104729 % spots.size()]);
      mix(static_cast<std::uint64_t>(path.nodes));
      mix(std::bit_cast<std::uint32_t>(path.Length()));
    }
  }
  EXPECT_EQ(digest, 1484403615066695790U);
}

}  // namespace
}  // namespace butai::test
