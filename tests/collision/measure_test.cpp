#include <type_traits>

#include "shapes.hpp"

namespace butai::collision::test {
namespace {

static_assert(std::is_trivially_copyable_v<Shape>);

// Samples directions all over the sphere, then ever closer to the best so far.
float WidestSampledGap(Random& random, const Shape& a, const Shape& b) {
  Vec3 best = kUp;
  float widest = GapAlong(a, b, best);
  float spread = 1;
  for (int i = 0; i < 300; ++i) {
    const Vec3 direction = Normalize(i < 120 ? random.InSphere() : best + random.InSphere() * (spread *= 0.97f));
    const float gap = GapAlong(a, b, direction);
    if (gap <= widest) continue;
    widest = gap;
    best = direction;
  }
  return widest;
}

TEST(Measure, NoSampledDirectionSeparatesShapesBetter) {
  int overlapping = 0;
  ForRandomPairs(300, 1, [&](Random& random, const Shape& a, const Shape& b) {
    const Proximity found = Measure(a, b);
    EXPECT_NEAR(GapAlong(a, b, found.normal), found.distance, 1e-5f);
    EXPECT_LE(WidestSampledGap(random, a, b), found.distance + 1e-5f);
    overlapping += Overlaps(a, b) ? 1 : 0;
  });
  EXPECT_GT(overlapping, 600);
  EXPECT_LT(overlapping, 2100);
}

TEST(Measure, ThePointLiesOnBothSurfacesOnceTheyTouch) {
  ForRandomPairs(3000, 1.2f, [](Random&, const Shape& a, const Shape& b) {
    const Proximity found = Measure(a, b);
    EXPECT_NEAR(Length(found.normal), 1, 1e-6f);
    EXPECT_NEAR(GapAlong(a, b, found.normal), found.distance, 1e-5f);
    EXPECT_NEAR(DistanceToSurface(b, found.point), 0, 1e-5f);
    const Shape touching = Moved(a, -found.distance * found.normal);
    EXPECT_NEAR(DistanceToSurface(touching, found.point), 0, 1e-5f);
    EXPECT_NEAR(Measure(b, a).distance, found.distance, 1e-6f);

    const Proximity again = Measure(touching, b);
    EXPECT_NEAR(again.distance, 0, 1e-6f);
    EXPECT_NEAR(GapAlong(touching, b, again.normal), 0, 1e-5f);
  });
}

TEST(Measure, ShapesWithOneCentreGetANormal) {
  ForRandomPairs(200, 0, [](Random&, const Shape& a, const Shape& b) {
    const Proximity found = Measure(a, b);
    EXPECT_LE(found.distance, 1e-7f);
    EXPECT_NEAR(Length(found.normal), 1, 1e-6f);
    EXPECT_NEAR(GapAlong(a, b, found.normal), found.distance, 1e-5f);
    EXPECT_TRUE(IsFinite(found.point));
  });
}

TEST(Measure, IsAsExactFiveKilometresOut) {
  const Vec3 away{5000, -5000, 5000};
  ForRandomPairs(100, 1.5f, [&](Random&, const Shape& a, const Shape& b) {
    const Proximity there = Measure(Moved(a, away), Moved(b, away));
    const Proximity here = Measure(Moved(Moved(a, away), -away), Moved(Moved(b, away), -away));
    EXPECT_EQ(there.distance, here.distance);
    EXPECT_EQ(there.normal, here.normal);
    EXPECT_LT(Distance(there.point - away, here.point), 1e-3f);
  });
}

TEST(Measure, ACharacterStandsExactlyOnAHugeTurnedFloor) {
  const Shape floor = Shape::Box({0, -0.5f, 0}, {20000, 1, 20000}, Yaw(0.3f));
  const Vec3 at{4321, 0.5f, -4987};
  for (const Shape& body :
       {Shape::Sphere(at, 0.5f), Shape::Capsule(at, 0.25f, 1, Yaw(2)), Shape::Box(at, {0.3f, 1, 0.4f}, Yaw(1))}) {
    const Proximity found = Measure(body, floor);
    EXPECT_EQ(found.distance, 0);
    EXPECT_EQ(found.normal, kUp);
    EXPECT_EQ(found.point, Flatten(at));
    EXPECT_FALSE(Overlaps(body, floor));
  }
}

TEST(Measure, CrossedCapsulesSeparateAtRightAnglesToBoth) {
  const Shape upright = Shape::Capsule({}, 0.25f, 4);
  const Shape level = Shape::Capsule({0, 1, 0.1f}, 0.5f, 4, AxisAngle({0, 0, 1}, kPi / 2));
  const Proximity found = Measure(level, upright);
  EXPECT_NEAR(found.distance, -0.65f, 1e-6f);
  EXPECT_VEC3_NEAR(found.normal, 0, 0, 1);
  EXPECT_VEC3_NEAR(found.point, 0, 1, 0.25f);
}

TEST(Shape, FactoriesTakeFullSizes) {
  EXPECT_EQ(Bounds(Shape::Capsule({}, 0.25f, 1)), (Aabb{{-0.25f, -0.5f, -0.25f}, {0.25f, 0.5f, 0.25f}}));
  EXPECT_EQ(Bounds(Shape::Capsule({}, 1, 0.5f)), Bounds(Shape::Sphere({}, 1)));
  EXPECT_EQ(Bounds(Shape::Box({1, 0, 0}, {-2, 4, 6})), (Aabb{{0, -2, -3}, {2, 2, 3}}));
}

TEST(Shape, BoundsWrapItTightly) {
  ForRandomPairs(100, 3, [](Random&, const Shape& shape, const Shape&) {
    const Vec3 reach{SupportDistance(shape, {1, 0, 0}), SupportDistance(shape, {0, 1, 0}),
                     SupportDistance(shape, {0, 0, 1})};
    EXPECT_LT(Distance(Bounds(shape).low, shape.center - reach), 1e-5f);
    EXPECT_LT(Distance(Bounds(shape).high, shape.center + reach), 1e-5f);
  });
}

TEST(Shape, TheClosestPointIsInsideAndAsNearAsTheSurface) {
  ForRandomPairs(200, 1.5f, [](Random&, const Shape& shape, const Shape& other) {
    const Vec3 closest = ClosestPoint(shape, other.center);
    EXPECT_LE(DistanceToSurface(shape, closest), 1e-5f);
    EXPECT_NEAR(Distance(closest, other.center), std::max(DistanceToSurface(shape, other.center), 0.0f), 1e-5f);
  });
}

}  // namespace
}  // namespace butai::collision::test
