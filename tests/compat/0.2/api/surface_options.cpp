// What each option of a bake, a profile, a link and a search changes.
#include <gtest/gtest.h>

#include <butai/nav_surface.hpp>
#include <cmath>
#include <vector>

namespace compat::surface_options {

using namespace butai;
using butai::collision::Shape;

constexpr Vec3 kWest{-3, 0, 0};
constexpr Vec3 kEast{3, 0, 0};

// A floor to the west of x = 0, and these shapes.
nav::Surface Bake(std::vector<Shape> shapes, const nav::SurfaceOptions& options = {}) {
  shapes.push_back(Shape::Box({-3, -0.5f, 0}, {6, 1, 6}));
  nav::Surface surface;
  EXPECT_TRUE(surface.Bake({.shapes = shapes}, options));
  return surface;
}

Shape EastFloor(float height, float gap = 0) { return Shape::Box({3 + gap, height - 2, 0}, {6, 4, 6}); }

TEST(SurfaceOptions, LimitSteps) {
  const Vec3 top = kEast + kUp * 0.6f;
  EXPECT_FALSE(Bake({EastFloor(0.6f)}).IsReachable(kWest, top));
  const nav::Surface surface = Bake({EastFloor(0.6f)}, {.stepHeight = 0.8f});
  EXPECT_TRUE(surface.IsReachable(kWest, top));
  EXPECT_FALSE(surface.IsReachable(kWest, top, {.stepHeight = 0.3f}));
}

TEST(SurfaceOptions, LimitSlopes) {
  const float rise = 6 * std::tan(Radians(35));
  const Vec3 a{0, 0, -3}, b{0, 0, 3}, c{6, rise, 3}, d{6, rise, -3};
  for (const float degrees : {25.0f, 45.0f}) {
    nav::Surface surface;
    ASSERT_TRUE(surface.Bake({.triangles = {{a, b, c}, {a, c, d}}, .shapes = {Shape::Box({-3, -0.5f, 0}, {6, 1, 6})}},
                             {.maxSlope = Radians(degrees)}));
    EXPECT_EQ(surface.IsReachable(kWest, {3, rise / 2, 0}), degrees > 35);
  }
}

TEST(SurfaceOptions, NeedHeadroom) {
  const nav::Surface surface = Bake({EastFloor(0), Shape::Box({0, 2, 0}, {1, 1, 6})});
  EXPECT_FALSE(surface.IsReachable(kWest, kEast, {.height = 1.8f}));
  EXPECT_TRUE(surface.IsReachable(kWest, kEast, {.height = 1}));
}

TEST(SurfaceOptions, LimitJumpsAndDrops) {
  EXPECT_FALSE(Bake({EastFloor(0, 1.5f)}, {.jumpDistance = 0.5f}).IsReachable(kWest, kEast));
  EXPECT_TRUE(Bake({EastFloor(0, 1.5f)}, {.jumpDistance = 3}).IsReachable(kWest, kEast));
  const Vec3 top = kEast + kUp * 2.0f;
  EXPECT_FALSE(Bake({EastFloor(2)}, {.jumpDistance = 1, .jumpHeight = 1}).IsReachable(kWest, top));
  EXPECT_TRUE(Bake({EastFloor(2)}, {.jumpDistance = 1, .jumpHeight = 3}).IsReachable(kWest, top));
  EXPECT_FALSE(Bake({EastFloor(2)}, {.dropHeight = 1}).IsReachable(top, kWest));
  EXPECT_TRUE(Bake({EastFloor(2)}, {.dropHeight = 3}).IsReachable(top, kWest));
}

TEST(SurfaceOptions, PriceLinks) {
  const auto costOfJump = [](float linkCost) {
    const nav::Surface surface = Bake({EastFloor(0, 1.5f)}, {.jumpDistance = 3, .linkCost = linkCost});
    return nav::SurfacePathFinder().FindPath(surface, kWest, kEast).cost;
  };
  EXPECT_NEAR(costOfJump(11) - costOfJump(1), 10, 1);
  const auto costOfLink = [](float cost) {
    nav::Surface surface = Bake({EastFloor(0, 1.5f)});
    surface.AddLink({.from = kWest, .to = kEast, .cost = cost});
    return nav::SurfacePathFinder().FindPath(surface, kWest, kEast).cost;
  };
  EXPECT_NEAR(costOfLink(0), 6, 1);
  EXPECT_NEAR(costOfLink(20), 20, 1);
}

TEST(SurfaceOptions, LetALinkGoOneWay) {
  for (const bool twoWay : {true, false}) {
    nav::Surface surface = Bake({EastFloor(0, 1.5f)});
    surface.AddLink({.from = kWest, .to = kEast, .twoWay = twoWay});
    EXPECT_TRUE(surface.IsReachable(kWest, kEast));
    EXPECT_EQ(surface.IsReachable(kEast, kWest), twoWay);
  }
}

TEST(SurfaceOptions, SmoothARouteAndSnapItsEnds) {
  const nav::Surface surface = Bake({EastFloor(0)});
  nav::SurfacePathFinder finder;
  const Vec3 from{-5, 0, -2}, to{5, 0, 2};
  EXPECT_NEAR(finder.FindPath(surface, from, to).Length(), Distance(from, to), 0.2f);
  EXPECT_GT(finder.FindPath(surface, from, to, {.smooth = false}).Length(), Distance(from, to) + 0.4f);
  EXPECT_NE(finder.FindPath(surface, from, {5, 0, 3}, {.snapDistance = 0.1f}).status, nav::PathStatus::Found);
  EXPECT_EQ(finder.FindPath(surface, from, {5, 0, 3}, {.snapDistance = 2}).status, nav::PathStatus::Found);
}

TEST(SurfaceOptions, KeepARouteNearTheGround) {
  const nav::Surface surface = Bake({EastFloor(0), Shape::Box({}, {2, 1, 6})}, {.stepHeight = 0.7f});
  const auto topOfRoute = [&](float tolerance) {
    nav::SurfacePathFinder finder;
    float top = -1;
    for (const Vec3 point : finder.FindPath(surface, kWest, kEast, {.groundTolerance = tolerance}).points)
      top = std::fmax(top, point.y);
    return top;
  };
  EXPECT_NEAR(topOfRoute(0), 0, 0.15f);
  EXPECT_NEAR(topOfRoute(0.1f), 0.5f, 0.15f);
}

}  // namespace compat::surface_options
