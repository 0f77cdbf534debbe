// Hit-stop and slow motion.
#include <gtest/gtest.h>

#include <butai/stage.hpp>

namespace compat::time_scales {

using namespace butai;

struct Clock : GameObject {
  float seconds = 0;

  void OnUpdate(float dt) override { seconds += dt; }
};

class TimeScales : public testing::Test {
 protected:
  void Wait(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) stage.Step();
  }
  [[nodiscard]] std::pair<float, float> Scales() const { return {stage.TimeScale(), stage.TimeScale(one)}; }

  Stage stage;
  Clock& one = stage.AddGameObject<Clock>();
  Clock& other = stage.AddGameObject<Clock>();
};

TEST_F(TimeScales, TheLongerHitStopCountsAndThenEnds) {
  stage.HitStop(0.5f);
  stage.HitStop(0.1f);
  stage.HitStop(one, 0.75f);
  Wait(20);
  EXPECT_EQ(Scales(), std::pair(0.0f, 0.0f));
  Wait(18);
  EXPECT_EQ(Scales(), std::pair(1.0f, 0.0f));
  Wait(22);
  EXPECT_EQ(Scales(), std::pair(1.0f, 1.0f));
  EXPECT_NEAR(one.seconds, 0.25f, 0.05f);
  EXPECT_NEAR(other.seconds, 0.5f, 0.05f);
}

TEST_F(TimeScales, SlowMotionsMultiplyAndEndInRealSeconds) {
  stage.SlowMotion(0.5f, 1);
  stage.SlowMotion(one, 0.5f, 0.5f);
  Wait(20);
  EXPECT_EQ(Scales(), std::pair(0.5f, 0.25f));
  Wait(20);
  EXPECT_EQ(Scales(), std::pair(0.5f, 0.5f));
  Wait(50);
  EXPECT_EQ(Scales(), std::pair(1.0f, 1.0f));
  EXPECT_NEAR(one.seconds, 0.875f, 0.05f);
  EXPECT_NEAR(stage.Time(), 1, 0.05);
}

TEST_F(TimeScales, SlowMotionWithNoEndLastsUntilTheNext) {
  stage.SlowMotion(0.5f);
  stage.SlowMotion(one, 0.5f);
  Wait(300);
  EXPECT_EQ(Scales(), std::pair(0.5f, 0.25f));
  stage.SlowMotion(1);
  Wait(1);
  EXPECT_EQ(Scales(), std::pair(1.0f, 0.5f));
}

}  // namespace compat::time_scales
