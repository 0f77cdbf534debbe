#include "butai/math.hpp"

#include <array>
#include <climits>

#include "support/misuse.hpp"

namespace butai {
namespace {

TEST(Scalar, AgreesWithTheCLibrary) {
  Random random(1);
  for (int i = 0; i < 20000; ++i) {
    const float x = random.Float(-50, 50);
    const float y = random.Float(-1, 1);
    ASSERT_NEAR(Sin(x), std::sin(double{x}), 1e-7);
    ASSERT_NEAR(Cos(x), std::cos(double{x}), 1e-7);
    ASSERT_NEAR(Tan(y), std::tan(double{y}), 2e-7);
    ASSERT_NEAR(Atan2(y * 50, x), std::atan2(double{y * 50}, double{x}), 3e-7);
    ASSERT_NEAR(Asin(y), std::asin(double{y}), 2e-7);
    ASSERT_NEAR(Acos(y), std::acos(double{y}), 3e-7);
    ASSERT_NEAR(Exp(x) / std::exp(double{x}), 1, 2e-7);
    ASSERT_NEAR(Sin(WrapAngle(x)), Sin(x), 1e-6);
    ASSERT_LE(std::abs(WrapAngle(x)), kPi);
  }
}

TEST(Scalar, EdgesStayFinite) {
  EXPECT_EQ(Atan2(0, 0), 0);
  EXPECT_EQ(Acos(1.0001f), 0);
  EXPECT_LE(std::abs(Sin(3e38f)), 1);
  EXPECT_EQ(Exp(-1000), 0);
  EXPECT_EQ(Normalize(Vec3(0)), Vec3(0));
}

TEST(Rotation, FollowsTheConventions) {
  EXPECT_LT(Distance(Yaw(kPi / 2) * Vec3(0, 0, 1), Vec3(1, 0, 0)), 1e-6);
  // Z takes +X to +Y, X takes that to +Z, and Y takes that to +X.
  EXPECT_LT(Distance(Euler(Vec3(kPi / 2)) * Vec3(1, 0, 0), Vec3(1, 0, 0)), 1e-6);
  const Vec3 direction = Normalize(Vec3(1, 2, -3));
  EXPECT_LT(Distance(LookRotation(direction) * Vec3(0, 0, 1), direction), 1e-6);
  EXPECT_LT(Distance(Lerp(Yaw(3), Yaw(-3), 0.5f) * Vec3(0, 0, 1), Vec3(0, 0, -1)), 1e-6);
  EXPECT_LT(Distance(Inverse(Yaw(1)) * (Yaw(1) * direction), direction), 1e-6);
}

TEST(Random, IsEvenAndRepeats) {
  Random random(7, 1);
  std::array<int, 6> counts{};
  for (int i = 0; i < 60000; ++i) ++counts.at(random.Int(1, 6) - 1);
  for (const int count : counts) EXPECT_NEAR(count, 10000, 400);
  EXPECT_EQ(Random(7, 1).Int(INT_MIN, INT_MAX), Random(7, 1).Int(INT_MIN, INT_MAX));
  EXPECT_NE(Random(7, 1).Bits(), Random(7, 2).Bits());
  EXPECT_NE(Random(1, 7).Bits(), Random(7, 1).Bits());
  EXPECT_MISUSE(random.Int(0, -1), "nothing to choose from");
}

TEST(Vectors, MoveTowardStopsOnItsGoal) {
  EXPECT_EQ(MoveToward(Vec2(1, 1), Vec2(1, 5), 3), Vec2(1, 4));
  EXPECT_EQ(MoveToward(Vec3(0.1f), Vec3(0.7f), 3), Vec3(0.7f));
  EXPECT_EQ(MoveToward(Vec3(2), Vec3(2), 0), Vec3(2));
}

}  // namespace
}  // namespace butai
