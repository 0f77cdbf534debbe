// Tuned values. commands.cmake gives the game a file of them.
#include <gtest/gtest.h>

#include <butai/bt.hpp>
#include <butai/core.hpp>
#include <butai/tuning.hpp>

namespace compat::tuning {

using namespace butai;

const Tunable kRest{"Hero/Rest", 2.0f, {1, 9}};
const Tunable<int> kLives{"Hero/Lives", 3, {1, 9}};
const Tunable<bool> kIsInvincible{"Invincible", false};

TEST(Tunables, BelongToAStage) {
  Stage stage;
  const GameObject& hero = stage.AddGameObject();
  kRest.Set(stage, 4.5f);
  kLives.Set(stage, 9);
  kIsInvincible.Set(stage, true);
  EXPECT_TRUE(kRest(hero) == 4.5f && kLives(hero) == 9 && kIsInvincible(hero));
  const Stage other;
  EXPECT_TRUE(kRest(other) == 2 && kLives(other) == 3 && !kIsInvincible(other));
  static_assert(std::is_same_v<decltype(kLives(other)), int> && std::is_same_v<decltype(kIsInvincible(other)), bool>);
}

TEST(Tunables, KeepWithinTheirLimits) {
  Stage stage;
  kLives.Set(stage, 1);
  EXPECT_THROW(kLives.Set(stage, 0), MisuseError);
  EXPECT_THROW(kLives.Set(stage, 10), MisuseError);
  EXPECT_THROW(kRest.Set(stage, 9.5f), MisuseError);
  EXPECT_EQ(kLives(stage), 1);
}

TEST(Tunables, ServeAsCallbacks) {
  const BehaviourTree tree([](TreeBuilder<GameObject>& t) { t.Wait("Rest", kRest); });
  Stage stage;
  GameObject& hero = stage.AddGameObject();
  kRest.Set(stage, 5);
  TreeRunner runner(tree);
  for (const float dt : {0.0f, 1.0f, 1.0f, 1.0f, 1.0f}) EXPECT_EQ(runner.Update(hero, dt), bt::Result::Running);
  EXPECT_EQ(runner.Update(hero, 1), bt::Result::Succeeded);
}

}  // namespace compat::tuning
