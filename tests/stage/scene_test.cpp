// Fades, and data that outlast scenes.
#include <gtest/gtest.h>

#include "butai/stage.hpp"
#include "physics_scenes.hpp"
#include "stage/inspect.hpp"
#include "support/misuse.hpp"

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
 protected:
  SceneChange() {
    for (const char* name : {"a", "b", "c"}) stage_.AddScene(name, [](Stage& stage) { stage.AddGameObject(); });
    stage_.ChangeScene("a");
  }

  [[nodiscard]] Color Cover(float blend = 1) const {
    DrawList list;
    stage_.Draw(list, blend);
    return list.Fades().empty() ? colors::kClear : list.Fades().back().color;
  }

  Stage stage_;
};

TEST_F(SceneChange, DataOutlastScenesAndComeBackWithSnapshots) {
  EXPECT_EQ(stage_.FindData<Progress>(), nullptr);
  Snapshot without;
  stage_.Save(without);
  auto& progress = stage_.GetData<Progress>();
  progress = {7, {"brass"}};
  EXPECT_EQ(stage_.GetData<Lives>().left, 3);
  stage_.ChangeScene("b");
  EXPECT_EQ(stage_.FindData<Progress>(), &progress);
  Snapshot with;
  stage_.Save(with);
  progress = {};

  Stage copy;
  copy.Restore(with);
  EXPECT_EQ(copy.GetData<Progress>().coins, 7);
  EXPECT_EQ(copy.GetData<Progress>().keys, std::vector<std::string>{"brass"});
  copy.Restore(without);
  EXPECT_EQ(copy.FindData<Progress>(), nullptr);
}

// A HUD may be the first to ask for them, and a headless run draws no HUD.
TEST_F(SceneChange, DataAreHashedByValueWhoeverLookedAtThemAndInWhatOrder) {
  Snapshot start;
  stage_.Save(start);
  Stage other;
  other.Restore(start);
  static_cast<void>(other.GetData<Lives>());
  EXPECT_EQ(other.Hash(), stage_.Hash());
  EXPECT_TRUE(detail::DataOf(other).empty());
  stage_.GetData<Progress>().coins = 1;
  EXPECT_NE(other.Hash(), stage_.Hash());
  other.GetData<Progress>().coins = 1;
  stage_.GetData<Lives>().left = other.GetData<Lives>().left = 2;
  EXPECT_EQ(other.Hash(), stage_.Hash());
  ASSERT_EQ(detail::DataOf(stage_).size(), 2U);
  EXPECT_EQ(detail::DataOf(stage_)[0].name, "Lives");
}

TEST_F(SceneChange, AFadeCoversTheChangeAndThenClears) {
  stage_.ChangeScene("b", {.color = colors::kWhite, .outSeconds = 0.5f, .inSeconds = 1});
  StepFor(stage_, 15);
  EXPECT_NEAR(Cover().a, 0.5f, 1e-5f);
  EXPECT_NEAR(Cover(0.5f).a, 14.5f / 30, 1e-5f);
  StepFor(stage_, 14);
  EXPECT_EQ(stage_.SceneName(), "a");
  EXPECT_TRUE(stage_.IsChangingScene());
  stage_.Step();
  EXPECT_EQ(stage_.SceneName(), "b");
  EXPECT_FALSE(stage_.IsChangingScene());
  EXPECT_EQ(Cover(0), colors::kWhite) << "no glimpse of the new scene";
  StepFor(stage_, 45);
  EXPECT_NEAR(Cover().a, 0.25f, 1e-5f);
  StepFor(stage_, 15);
  EXPECT_EQ(Cover(), colors::kClear);
}

TEST_F(SceneChange, TheFirstRequestWinsDuringAFadeOut) {
  for (int tick = 0; tick < 24; ++tick) {
    stage_.ChangeScene(tick == 0 ? "b" : "c", {});
    stage_.Step();
  }
  EXPECT_EQ(stage_.SceneName(), "b");
  StepFor(stage_, 100);
  EXPECT_EQ(stage_.SceneName(), "b");
}

TEST_F(SceneChange, ARequestDuringAFadeInTurnsItRound) {
  stage_.ChangeScene("b", {.outSeconds = 0, .inSeconds = 1});
  EXPECT_EQ(stage_.SceneName(), "b");
  EXPECT_EQ(Cover().a, 1);
  StepFor(stage_, 30);
  stage_.ChangeScene("c", {.outSeconds = 1, .inSeconds = 0});
  StepFor(stage_, 15);
  EXPECT_NEAR(Cover().a, 0.75f, 1e-5f);
  StepFor(stage_, 15);
  EXPECT_EQ(stage_.SceneName(), "c");
  EXPECT_EQ(Cover(0), colors::kClear);
}

TEST_F(SceneChange, AChangeWithoutAFadeOverrulesAFadeOut) {
  stage_.ChangeScene("b", {});
  StepFor(stage_, 10);
  stage_.ChangeScene("c");
  EXPECT_EQ(Cover(0), colors::kClear);
  StepFor(stage_, 100);
  EXPECT_EQ(stage_.SceneName(), "c");
}

TEST_F(SceneChange, WhatASceneAsksForAsItEndsGoesWithIt) {
  struct Sulker : GameObject {
    void OnDestroy() override {
      GetStage().ChangeScene("c");
      GetStage().ChangeScene("c", {});
      GetStage().SetPaused(true);
    }
  };
  stage_.AddGameObject<Sulker>();
  stage_.ChangeScene("b", {});
  StepFor(stage_, 100);
  EXPECT_EQ(stage_.SceneName(), "b");
  EXPECT_FALSE(stage_.IsPaused());
}

TEST_F(SceneChange, ASceneMayAskForTheNextAsItIsBuilt) {
  stage_.AddScene("logo", [](Stage& stage) { stage.ChangeScene("b", {.outSeconds = 1}); });
  stage_.ChangeScene("logo");
  StepFor(stage_, 59);
  EXPECT_EQ(stage_.SceneName(), "logo");
  stage_.Step();
  EXPECT_EQ(stage_.SceneName(), "b");
}

TEST_F(SceneChange, AFadeRunsDuringAPauseAndTheNewSceneIsNotPaused) {
  stage_.SetPaused(true);
  stage_.ChangeScene("b", {});
  StepFor(stage_, 30);
  EXPECT_EQ(stage_.SceneName(), "b");
  EXPECT_DOUBLE_EQ(stage_.Time(), 0.1);
}

TEST_F(SceneChange, QuittingIsUndoneByARewind) {
  Snapshot before;
  stage_.Save(before);
  stage_.Quit();
  EXPECT_TRUE(stage_.HasQuit());
  stage_.Restore(before);
  EXPECT_FALSE(stage_.HasQuit());
}

TEST_F(SceneChange, ABadRequestIsNamedAndChangesNothing) {
  EXPECT_MISUSE(stage_.ChangeScene("d", {}), "There is no scene \"d\"");
  EXPECT_MISUSE(stage_.ChangeScene("b", {.inSeconds = -1}), "0 or more");
  EXPECT_FALSE(stage_.IsChangingScene());
}

}  // namespace butai::scene_test
