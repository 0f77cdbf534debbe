#include "shapes.hpp"
#include "support/misuse.hpp"

namespace butai::collision::triangle_test {

using namespace test;

// Some are slivers, and some are only a line or a point.
Triangle RandomTriangle(Random& random, float spread) {
  const Vec3 a = RandomVector(random, -spread, spread);
  const Vec3 b = random.Chance(0.03f) ? a : a + RandomVector(random, -2, 2);
  const Vec3 c = random.Chance(0.2f) ? Lerp(a, b, 0.5f) + random.InSphere() * (random.Chance(0.5f) ? 1e-5f : 0)
                                     : a + RandomVector(random, -2, 2);
  return {a, b, c};
}

// Its greatest value over all directions is the signed distance.
float GapTo(const Shape& shape, const Triangle& triangle, Vec3 direction) {
  return Dot(shape.center, direction) - SupportDistance(shape, direction) -
         std::max({Dot(triangle.a, direction), Dot(triangle.b, direction), Dot(triangle.c, direction)});
}

template <class Check>
void ForRandomCases(int count, const Check& check) {
  for (int seed = 0; seed < count; ++seed) {
    Random random(seed);
    const Shape shape = RandomShape(random, kKinds[seed % 3], 1.5f);
    check(random, shape, RandomTriangle(random, 1.5f));
    ASSERT_FALSE(testing::Test::HasFailure()) << "seed " << seed;
  }
}

TEST(Triangles, TheDistanceIsTheWidestGapOnAnyAxis) {
  ForRandomCases(9000, [](Random& random, const Shape& shape, const Triangle& triangle) {
    const Proximity proximity = triangle.Measure(shape);
    EXPECT_NEAR(Length(proximity.normal), 1, 1e-5f);
    EXPECT_NEAR(GapTo(shape, triangle, proximity.normal), proximity.distance, 1e-4f);
    for (int round = 0; round < 40; ++round) {
      const Vec3 direction = Normalize(proximity.normal + random.InSphere() * (round % 2 == 0 ? 0.05f : 10));
      EXPECT_LT(GapTo(shape, triangle, direction), proximity.distance + 1e-4f);
    }
    EXPECT_NEAR(DistanceToSurface(Moved(shape, proximity.normal * -proximity.distance), proximity.point), 0, 1e-3f);
    EXPECT_LT(triangle.Measure(Shape::Sphere(proximity.point, 0)).distance, 1e-4f);
  });
}

TEST(Triangles, ASweepStopsAtTheFirstTouch) {
  int hits = 0;
  ForRandomCases(3000, [&](Random& random, const Shape& shape, const Triangle& triangle) {
    if (triangle.Measure(shape).distance < 0.001f) return;
    const Vec3 motion = RandomVector(random, -4, 4);
    const std::optional<Hit> hit = triangle.Sweep(shape, motion);
    const Vec3 travel = motion * (hit ? hit->fraction : 1);
    for (int step = 1; step <= 30; ++step)
      EXPECT_GT(triangle.Measure(Moved(shape, travel * (static_cast<float>(step) / 30))).distance, -2e-4f);
    if (!hit) return;
    ++hits;
    EXPECT_NEAR(triangle.Measure(Moved(shape, travel)).distance, 0, 1e-4f);
  });
  EXPECT_GT(hits, 200);
}

TEST(TriangleMeshes, NoRaySlipsThroughAnEdgeOrACorner) {
  for (int seed = 0; seed < 200; ++seed) {
    Random random(seed);
    const Vec3 center = random.InSphere() * 100.0f;
    const Quat turn = RandomRotation(random);
    const auto corner = [&](int axis, float side) {
      Vec3 offset{};
      offset[axis] = side * 2;
      return center + turn * offset;
    };
    std::vector<Triangle> octahedron;
    for (const float x : {-1.0f, 1.0f}) {
      for (const float y : {-1.0f, 1.0f}) {
        for (const float z : {-1.0f, 1.0f}) octahedron.push_back({corner(0, x), corner(1, y), corner(2, z)});
      }
    }
    const TriangleMesh mesh(octahedron);
    for (const Triangle& face : octahedron) {
      for (const Vec3 target :
           {face.a, face.b, face.c, Lerp(face.a, face.b, 0.5f), Lerp(face.b, face.c, random.Float())})
        ASSERT_TRUE(mesh.Raycast(center, center + (target - center) * 2.0f)) << "seed " << seed;
    }
  }
}

TEST(TriangleMeshes, GiveTheAnswersOfTestingEveryTriangle) {
  Random random(1);
  std::vector<Triangle> triangles(300);
  for (Triangle& triangle : triangles) triangle = RandomTriangle(random, 8);
  const TriangleMesh mesh(triangles);
  ASSERT_TRUE(std::ranges::is_permutation(mesh.Triangles(), triangles));
  std::vector<std::uint32_t> all;
  mesh.Query(mesh.Bounds(), all);
  ASSERT_GT(all.size(), 250U);
  for (int query = 0; query < 300; ++query) {
    const Shape shape = RandomShape(random, kKinds[query % 3], 8);
    const Vec3 motion = RandomVector(random, -8, 8);
    const auto fractionOf = [](const std::optional<Hit>& hit) { return hit ? hit->fraction : 2; };
    float ray = 2, sweep = 2, distance = 1;
    std::vector<std::uint32_t> expected, found;
    for (const std::uint32_t index : all) {
      const Triangle& triangle = mesh.Triangles()[index];
      ray = std::min(ray, fractionOf(triangle.Raycast(shape.center, shape.center + motion)));
      sweep = std::min(sweep, fractionOf(triangle.Sweep(shape, motion)));
      distance = std::min(distance, triangle.Measure(shape).distance);
      if (Overlaps(triangle.Bounds(), Bounds(shape))) expected.push_back(index);
    }
    mesh.Query(Bounds(shape), found);
    EXPECT_EQ(found, expected);
    EXPECT_EQ(fractionOf(mesh.Raycast(shape.center, shape.center + motion)), ray);
    EXPECT_EQ(fractionOf(mesh.Sweep(shape, motion)), sweep);
    EXPECT_EQ(mesh.Measure(shape, 1).value_or(Proximity{1}).distance, distance);
  }
}

TEST(TriangleMeshes, WorkWhenEmptyRepeatedOrOfEverySize) {
  EXPECT_FALSE(TriangleMesh().Raycast({0, 1, 0}, {0, -1, 0}));
  EXPECT_FALSE(TriangleMesh({Triangle{}}).Measure(Shape::Sphere({}, 1)));
  std::vector<Triangle> triangles(5000, {{-1, 0, -1}, {1, 0, -1}, {0, 0, 1}});
  // Each is twice as far out as the last, which makes a tree as deep as it can be.
  for (int power = -100; power < 22; ++power) {
    const float x = std::ldexp(1.0f, power);
    for (int copy = 0; copy < 8; ++copy) triangles.push_back({{x, 5, 0}, {x * 1.5f, 5, 0}, {x, 5, x}});
  }
  const TriangleMesh mesh(triangles);
  EXPECT_NEAR(mesh.Raycast({0, 1, 0}, {0, -1, 0}).value().fraction, 0.5f, 1e-6f);
  std::vector<std::uint32_t> found;
  mesh.Query(mesh.Bounds(), found);
  EXPECT_EQ(found.size(), triangles.size());
}

TEST(TriangleMeshes, NameATriangleThatIsNotFinite) {
  const auto build = [] { return TriangleMesh({Triangle{}, Triangle{{0, std::nanf(""), 0}}}); };
  EXPECT_MISUSE(build(), "triangle 1 has a coordinate that is not a number");
}

}  // namespace butai::collision::triangle_test
