// butai::core and butai::math.
#include <gtest/gtest.h>

#include <butai/core.hpp>
#include <butai/math.hpp>

namespace compat::maths {

using namespace butai;

TEST(Core, ReportsMisuseAndBadInput) {
  static int told = 0;
  const MisuseHandler before = SetMisuseHandler([](std::string_view /*message*/) { ++told; });
  EXPECT_THROW(ReportMisuse("wrong"), MisuseError);
  SetMisuseHandler(before);
  EXPECT_EQ(told, 1);

  const InputError error(SourcePosition{.file = "a.csv", .line = 2, .column = 3}, "why");
  EXPECT_EQ(ToString(error.Where()) + ": " + error.Cause(), error.what());
  const TypeId type = TypeIdOf<const Random&>();
  EXPECT_EQ(type->name, "Random");
  EXPECT_FALSE(kVersion.empty());
}

TEST(Maths, Scalars) {
  EXPECT_FLOAT_EQ(Degrees(Radians(180)), 180);
  EXPECT_NEAR(Asin(Sin(0.5f)) + Acos(Cos(0.25f)) + Atan2(Tan(0.25f), 1), 1, 1e-5f);
  EXPECT_NEAR(WrapAngle(2 * kPi + 1) * Exp(0), 1, 1e-5f);
  EXPECT_EQ(Ease(Easing::InQuad, 0.5f), 0.25f);
}

TEST(Maths, Vectors) {
  const Vec3 v{3, 12, 4};
  EXPECT_EQ(Length(v) + LengthSquared(Flatten(v)) + Distance(ToGround(v), Vec2(0)) + Dot(v, kUp), 55);
  EXPECT_EQ(Cross(Vec3(0, 0, 1), Vec3(1, 0, 0)), kUp);
  EXPECT_EQ(Cross(Vec2(1, 0), Vec2(0, 1)), Vec4(1).w);
  EXPECT_EQ(FromGround(Normalize(Vec2(0, 2)), 5), Vec3(0, 5, 1));
  EXPECT_EQ(MoveToward(Lerp(Vec3(0), 4.0f * kUp, 0.25f), 9.0f * kUp, 1), ClampLength(8.0f * kUp, 2));
  EXPECT_TRUE(IsFinite(v));
}

TEST(Maths, Rotations) {
  const Quat quarter = Lerp(kNoRotation, Yaw(3), kPi / 6);
  EXPECT_GT((quarter * Vec3(0, 0, 1)).x, 0.9f);
  for (const Quat turn : {AxisAngle(kUp, 1), Euler({0, 1, 0}), Inverse(Yaw(-1)), LookRotation({Sin(1), 0, Cos(1)})}) {
    EXPECT_NEAR(HeadingOf(turn * Vec3(0, 0, 1)), 1, 1e-5f);
  }
}

TEST(Maths, RandomNumbers) {
  Random random(1, 2);
  Random twin = random;
  EXPECT_EQ(random.Bits(), twin.Bits());
  EXPECT_EQ(random.State(), twin.State());
  EXPECT_EQ(random.Int(4, 4), 4);
  EXPECT_GE(random.Float(2, 3), 2);
  EXPECT_TRUE(random.Chance(1));
  EXPECT_LE(Length(random.InCircle()), 1);
  EXPECT_LE(Length(random.InSphere()), 1);
}

TEST(Maths, Timers) {
  Timer timer;
  timer.Start(2);
  EXPECT_EQ(timer.Update(0.5f), 0);
  EXPECT_EQ(timer.TimeLeft() + timer.Progress(), 1.75f);
  timer.Repeat(1);
  EXPECT_EQ(timer.Update(1), 1);
  timer.Stop();
  EXPECT_FALSE(timer.IsRunning());
}

}  // namespace compat::maths
