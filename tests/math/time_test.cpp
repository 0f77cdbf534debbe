// Easing and timers.
#include <algorithm>
#include <limits>

#include "butai/math.hpp"
#include "support/misuse.hpp"

namespace butai::time_test {

constexpr float kNotANumber = std::numeric_limits<float>::quiet_NaN();

TEST(Easing, EveryCurveRunsFromZeroToOneWithoutAJump) {
  for (int index = 0; index <= static_cast<int>(Easing::InOutBounce); ++index) {
    const auto curve = static_cast<Easing>(index);
    for (const float before : {-3.0f, 0.0f, kNotANumber}) EXPECT_EQ(Ease(curve, before), 0) << index;
    for (const float after : {1.0f, 9.0f}) EXPECT_EQ(Ease(curve, after), 1) << index;
    for (int step = 0; step < 2000; ++step) {
      const float rise =
          Ease(curve, static_cast<float>(step + 1) / 2000) - Ease(curve, static_cast<float>(step) / 2000);
      ASSERT_LT(std::abs(rise), 0.01f) << index << " at " << step;
      ASSERT_TRUE(rise > -1e-6f || curve >= Easing::InBack) << index << " at " << step;
    }
  }
}

TEST(Easing, HasTheUsualValues) {
  EXPECT_EQ(Ease(Easing::Linear, 0.3f), 0.3f);
  EXPECT_NEAR(Ease(Easing::OutSine, 1.0f / 3), 0.5f, 1e-6f);
  EXPECT_EQ(Ease(Easing::InQuad, 0.5f), 0.25f);
  EXPECT_EQ(Ease(Easing::OutQuad, 0.5f), 0.75f);
  EXPECT_EQ(Ease(Easing::InOutCubic, 0.25f), 0.0625f);
  EXPECT_EQ(Ease(Easing::InOutCubic, 0.75f), 0.9375f);
  EXPECT_NEAR(Ease(Easing::InExpo, 0.9f), 0.5f, 1e-3f);
  EXPECT_NEAR(Ease(Easing::OutBack, 0.58f), 1.1f, 1e-3f);
  EXPECT_NEAR(Ease(Easing::OutElastic, 0.15f), 1.353f, 1e-3f);
  for (const float landing : {4.0f, 8.0f, 10.0f}) EXPECT_NEAR(Ease(Easing::OutBounce, landing / 11), 1, 1e-5f);
  EXPECT_NEAR(Ease(Easing::OutBounce, 6.0f / 11), 0.75f, 1e-5f);
}

TEST(Timer, FiresOnceOnTheNearestTickAtAnyRate) {
  for (const int rate : {30, 60, 144}) {
    const float dt = 1.0f / static_cast<float>(rate);
    for (const float seconds : {0.0f, 0.001f, 0.1f, 0.314f, 1.0f, 600.0f}) {
      Timer timer;
      timer.Start(seconds);
      long ticks = 1;
      while (timer.Update(dt) == 0) ++ticks;
      EXPECT_EQ(ticks, std::max(1L, std::lround(double{seconds} * rate))) << seconds << " s at " << rate;
      EXPECT_FALSE(timer.IsRunning());
      EXPECT_EQ(timer.Update(dt), 0);
    }
  }
}

TEST(Timer, RepeatsWithoutDriftEvenFasterThanTicks) {
  for (const float period : {0.025f, 0.004f, 0.5f}) {
    Timer timer;
    timer.Repeat(period);
    int fired = 0;
    for (int tick = 0; tick < 60 * 100; ++tick) fired += timer.Update(1.0f / 60);
    EXPECT_EQ(fired, static_cast<int>((100 + 1.0 / 120) / period)) << period;
  }
}

TEST(Timer, TellsHowFarItHasGot) {
  Timer timer;
  EXPECT_EQ(timer.Progress(), 1);
  timer.Start(2);
  EXPECT_EQ(timer.Progress(), 0);
  EXPECT_EQ(timer.Update(0.5f), 0);
  EXPECT_EQ(timer.Progress(), 0.25f);
  EXPECT_EQ(timer.TimeLeft(), 1.5f);
  timer.Stop();
  EXPECT_EQ(timer.Update(5), 0);
  EXPECT_EQ(timer.TimeLeft(), 0);
  EXPECT_MISUSE(timer.Start(-1), "0 or more");
  EXPECT_MISUSE(timer.Repeat(kNotANumber), "finite");
  EXPECT_MISUSE(timer.Repeat(0), "above 0");
}

}  // namespace butai::time_test
