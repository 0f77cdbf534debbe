#include <limits>

#include "shapes.hpp"

namespace butai::collision::test {
namespace {

constexpr int kSamples = 60;

Vec3 RoughlyToward(Random& random, const Shape& from, const Shape& to) {
  const Vec3 aim = to.center + RandomVector(random, -1.5f, 1.5f);
  return (aim - from.center) * Coordinate(random, 0.3f, 3);
}

TEST(Sweep, StopsWhereSamplingFirstFindsContact) {
  int hits = 0;
  int misses = 0;
  ForRandomPairs(300, 3, [&](Random& random, const Shape& a, const Shape& b) {
    if (Measure(a, b).distance <= kTouchDistance) return;
    const Vec3 motion = RoughlyToward(random, a, b);
    const std::optional<Hit> hit = Sweep(a, motion, b);
    const Vec3 travel = motion * (hit ? hit->fraction : 1);
    for (int i = 0; i <= kSamples; ++i) {
      const float distance = Measure(Moved(a, travel * (static_cast<float>(i) / kSamples)), b).distance;
      ASSERT_GT(distance, hit ? -1e-5f : -1.1f * kTouchDistance);
    }
    ++(hit ? hits : misses);
    if (!hit) return;
    EXPECT_NEAR(DistanceToSurface(b, hit->point), 0, 2e-5f);
    EXPECT_NEAR(DistanceToSurface(Moved(a, travel), hit->point), 0, 2e-5f);
    EXPECT_NEAR(GapAlong(Moved(a, travel), b, hit->normal), 0, 2e-5f);
    EXPECT_LT(Dot(hit->normal, motion), 0);
  });
  EXPECT_GT(hits, 400);
  EXPECT_GT(misses, 400);
}

TEST(Sweep, FromContactOnlyMovingInIsAHit) {
  ForRandomPairs(200, 1.5f, [](Random& random, const Shape& a, const Shape& b) {
    if (SupportDistance(b, kUp) < 0.01f || std::min({b.halfSize.x, b.halfSize.y, b.halfSize.z}) + b.radius < 0.01f)
      return;
    const Proximity apart = Measure(a, b);
    const float depth = random.Chance(0.5f) ? 0 : 0.005f;
    const Shape touching = Moved(a, -(apart.distance + depth) * apart.normal);
    const Vec3 normal = Measure(touching, b).normal;
    const Vec3 along = Normalize(Cross(normal, random.InSphere()));
    EXPECT_FALSE(Sweep(touching, normal, b));
    EXPECT_FALSE(Sweep(touching, along * 3.0f, b));
    EXPECT_FALSE(Sweep(touching, Vec3{}, b));
    const std::optional<Hit> hit = Sweep(touching, b.center - touching.center, b);
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->fraction, 0);
  });
}

TEST(Sweep, NeverTunnels) {
  for (const float away : {0.0f, 5000.0f}) {
    for (const float thickness : {0.1f, 0.0f}) {
      const Shape wall = Shape::Box({away, 0, away}, {thickness, 4, 4});
      const Vec3 start{away - 100, 0, away};
      for (const Shape& shot : {Shape::Sphere(start, 0.05f), Shape::Sphere(start, 0), Shape::Capsule(start, 0.05f, 1),
                                Shape::Box(start, Vec3{0.1f}, Euler({1, 2, 3}))}) {
        const std::optional<Hit> hit = Sweep(shot, {1000, 0, 0}, wall);
        ASSERT_TRUE(hit);
        EXPECT_NEAR(hit->fraction * 1000, 100 - thickness / 2 - SupportDistance(shot, {1, 0, 0}), 1e-4f);
        EXPECT_VEC3_NEAR(hit->normal, -1, 0, 0);
      }
    }
  }
}

TEST(Sweep, SlidesOverTheSeamsOfAFloorButNotOverAStep) {
  const Shape next = Shape::Box({1, -0.5f, 0}, Vec3{1});
  for (const float sunk : {-2e-5f, 0.0f, 2e-5f}) {
    for (const float x : {-0.5f, 0.0f, 0.25f, 0.4999f}) {
      const Vec3 at{x, 0.25f - sunk, 0};
      for (const Shape& body : {Shape::Sphere(at, 0.25f), Shape::Capsule(at, 0.1f, 0.5f), Shape::Box(at, Vec3{0.5f}),
                                Shape::Box(at, Vec3{0.5f}, Yaw(0.5f))}) {
        EXPECT_FALSE(Sweep(body, {2, 0, 0}, next));
        if (x < 0.1f) {
          EXPECT_TRUE(Sweep(body, {2, 0, 0}, Moved(next, {0, 0.001f, 0})));
        }
      }
    }
  }
}

TEST(Sweep, MotionThatIsNotFiniteHitsNothing) {
  const Shape box = Shape::Box({2, 0, 0}, Vec3{1});
  for (const float bad : {std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity()}) {
    EXPECT_FALSE(Sweep(Shape::Sphere({}, 0.5f), {bad, 0, 0}, box));
    EXPECT_FALSE(Raycast({}, {bad, 0, 0}, box));
  }
}

TEST(Raycast, StopsWhereSamplingFirstFindsTheSurface) {
  int hits = 0;
  ForRandomPairs(400, 2, [&](Random& random, const Shape& from, const Shape& shape) {
    if (DistanceToSurface(shape, from.center) <= 2 * kTouchDistance) return;
    const Vec3 motion = RoughlyToward(random, from, shape);
    const std::optional<Hit> hit = Raycast(from.center, from.center + motion, shape);
    const Vec3 travel = motion * (hit ? hit->fraction : 1);
    for (int i = 0; i <= kSamples; ++i) {
      ASSERT_GT(DistanceToSurface(shape, from.center + travel * (static_cast<float>(i) / kSamples)), -1e-5f);
    }
    if (!hit) return;
    ++hits;
    EXPECT_LT(Distance(hit->point, from.center + travel), 1e-5f);
    EXPECT_NEAR(DistanceToSurface(shape, hit->point), 0, 1e-5f);
    EXPECT_NEAR(DistanceToSurface(shape, hit->point + hit->normal), 1, 1e-5f);
  });
  EXPECT_GT(hits, 200);
}

TEST(Raycast, HitsAtOnceFromInsideButMayLeaveTheSurface) {
  const Shape box = Shape::Box({}, Vec3{2});
  const std::optional<Hit> inside = Raycast({0.5f, 0, 0}, {5.5f, 0, 0}, box);
  ASSERT_TRUE(inside);
  EXPECT_EQ(inside->fraction, 0);
  EXPECT_FALSE(Raycast({1, 0, 0}, {6, 0, 0}, box));
  EXPECT_TRUE(Raycast({1, 0, 0}, {-4, 0, 0}, box));
  EXPECT_FALSE(Raycast({3, 0, 0}, {1.1f, 0, 0}, box));
}

}  // namespace
}  // namespace butai::collision::test
