// Fades, and data that outlast scenes.
#include <gtest/gtest.h>

#include "butai/stage.hpp"
#include "physics_scenes.hpp"
#include "support/misuse.hpp"
#include "world/inspect.hpp"

namespace butai::scene_test {

using test::StepFor;

struct Progress {
  int coins = 0;
  std::vector<std::string> keys;
  void Describe(Fields& fields) const { fields.Add("coins", coins); }
};

struct Lives {
  int left = 3;
  void Describe(Fields& fields) const { fields.Add("left", left); }
};

class SceneChange : public testing::Test {
 public:
  SceneChange() {
    for (const char* name : {"a", "b", "c"}) stage.AddScene(name, [](Stage& built) { built.AddGameObject(); });
    stage.ChangeScene("a");
  }

  [[nodiscard]] Color Cover(float blend = 1) const {
    DrawList list;
    stage.Draw(list, blend);
    return list.Fades().empty() ? colors::kClear : list.Fades().back().color;
  }

  Stage stage;
};

TEST_F(SceneChange, DataOutlastScenesAndComeBackWithSnapshots) {
  EXPECT_EQ(stage.FindData<Progress>(), nullptr);
  Snapshot without;
  stage.TakeSnapshot(without);
  auto& progress = stage.GetData<Progress>();
  progress = {7, {"brass"}};
  EXPECT_EQ(stage.GetData<Lives>().left, 3);
  stage.ChangeScene("b");
  EXPECT_EQ(stage.FindData<Progress>(), &progress);
  Snapshot with;
  stage.TakeSnapshot(with);
  progress = {};

  Stage copy;
  copy.RestoreSnapshot(with);
  EXPECT_EQ(copy.GetData<Progress>().coins, 7);
  EXPECT_EQ(copy.GetData<Progress>().keys, std::vector<std::string>{"brass"});
  copy.RestoreSnapshot(without);
  EXPECT_EQ(copy.FindData<Progress>(), nullptr);
}

// A HUD may be the first to ask for them, and a headless run draws no HUD.
TEST_F(SceneChange, DataAreHashedByValueWhoeverLookedAtThemAndInWhatOrder) {
  Snapshot start;
  stage.TakeSnapshot(start);
  Stage other;
  other.RestoreSnapshot(start);
  static_cast<void>(other.GetData<Lives>());
  EXPECT_EQ(other.Hash(), stage.Hash());
  EXPECT_TRUE(detail::DataOf(other).empty());
  stage.GetData<Progress>().coins = 1;
  EXPECT_NE(other.Hash(), stage.Hash());
  other.GetData<Progress>().coins = 1;
  stage.GetData<Lives>().left = other.GetData<Lives>().left = 2;
  EXPECT_EQ(other.Hash(), stage.Hash());
  ASSERT_EQ(detail::DataOf(stage).size(), 2U);
  EXPECT_EQ(detail::DataOf(stage)[0].name, "Lives");
}

TEST_F(SceneChange, AFadeCoversTheChangeAndThenClears) {
  stage.ChangeScene("b", {.color = colors::kWhite, .outSeconds = 0.5f, .inSeconds = 1});
  StepFor(stage, 15);
  EXPECT_NEAR(Cover().a, 0.5f, 1e-5f);
  EXPECT_NEAR(Cover(0.5f).a, 14.5f / 30, 1e-5f);
  StepFor(stage, 14);
  EXPECT_EQ(stage.SceneName(), "a");
  EXPECT_TRUE(stage.IsChangingScene());
  stage.Step();
  EXPECT_EQ(stage.SceneName(), "b");
  EXPECT_FALSE(stage.IsChangingScene());
  EXPECT_EQ(Cover(0), colors::kWhite) << "no glimpse of the new scene";
  StepFor(stage, 45);
  EXPECT_NEAR(Cover().a, 0.25f, 1e-5f);
  StepFor(stage, 15);
  EXPECT_EQ(Cover(), colors::kClear);
}

TEST_F(SceneChange, TheFirstRequestWinsDuringAFadeOut) {
  for (int tick = 0; tick < 24; ++tick) {
    stage.ChangeScene(tick == 0 ? "b" : "c", {});
    stage.Step();
  }
  EXPECT_EQ(stage.SceneName(), "b");
  StepFor(stage, 100);
  EXPECT_EQ(stage.SceneName(), "b");
}

TEST_F(SceneChange, ARequestDuringAFadeInTurnsItRound) {
  stage.ChangeScene("b", {.outSeconds = 0, .inSeconds = 1});
  EXPECT_EQ(stage.SceneName(), "b");
  EXPECT_EQ(Cover().a, 1);
  StepFor(stage, 30);
  stage.ChangeScene("c", {.outSeconds = 1, .inSeconds = 0});
  StepFor(stage, 15);
  EXPECT_NEAR(Cover().a, 0.75f, 1e-5f);
  StepFor(stage, 15);
  EXPECT_EQ(stage.SceneName(), "c");
  EXPECT_EQ(Cover(0), colors::kClear);
}

TEST_F(SceneChange, AChangeWithoutAFadeOverrulesAFadeOut) {
  stage.ChangeScene("b", {});
  StepFor(stage, 10);
  stage.ChangeScene("c");
  EXPECT_EQ(Cover(0), colors::kClear);
  StepFor(stage, 100);
  EXPECT_EQ(stage.SceneName(), "c");
}

TEST_F(SceneChange, WhatASceneAsksForAsItEndsGoesWithIt) {
  struct Sulker : GameObject {
    void OnDestroy() override {
      GetStage().ChangeScene("c");
      GetStage().ChangeScene("c", {});
      GetStage().SetPaused(true);
    }
  };
  stage.AddGameObject<Sulker>();
  stage.ChangeScene("b", {});
  StepFor(stage, 100);
  EXPECT_EQ(stage.SceneName(), "b");
  EXPECT_FALSE(stage.IsPaused());
}

TEST_F(SceneChange, ASceneMayAskForTheNextAsItIsBuilt) {
  stage.AddScene("logo", [](Stage& built) { built.ChangeScene("b", {.outSeconds = 1}); });
  stage.ChangeScene("logo");
  StepFor(stage, 59);
  EXPECT_EQ(stage.SceneName(), "logo");
  stage.Step();
  EXPECT_EQ(stage.SceneName(), "b");
}

TEST_F(SceneChange, AFadeRunsDuringAPauseAndTheNewSceneIsNotPaused) {
  stage.SetPaused(true);
  stage.ChangeScene("b", {});
  StepFor(stage, 30);
  EXPECT_EQ(stage.SceneName(), "b");
  EXPECT_DOUBLE_EQ(stage.Time(), 0.1);
}

TEST_F(SceneChange, QuittingIsUndoneByARewind) {
  Snapshot before;
  stage.TakeSnapshot(before);
  stage.Quit();
  EXPECT_TRUE(stage.HasQuit());
  stage.RestoreSnapshot(before);
  EXPECT_FALSE(stage.HasQuit());
}

TEST_F(SceneChange, ABadRequestIsNamedAndChangesNothing) {
  EXPECT_MISUSE(stage.ChangeScene("d", {}), "There is no scene \"d\"");
  EXPECT_MISUSE(stage.ChangeScene("b", {.inSeconds = -1}), "0 or more");
  EXPECT_FALSE(stage.IsChangingScene());
}

}  // namespace butai::scene_test
