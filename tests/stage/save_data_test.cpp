#include "butai/stage/save_data.hpp"

#include <gtest/gtest.h>

#include <limits>

#include "support/misuse.hpp"

namespace butai {
namespace {

TEST(SaveData, GivesBackWhatWasSetOrTheFallback) {
  Stage stage;
  SaveData save(stage);
  save.Set("coins", std::numeric_limits<int>::max());
  save.Set("best", 61.3f);
  save.Set("done", true);
  save.Set("名前", "勇者");
  save.Set("huge", 1e300);
  EXPECT_EQ(save.GetInt("coins"), std::numeric_limits<int>::max());
  EXPECT_EQ(save.GetFloat("best"), 61.3f);
  EXPECT_TRUE(save.GetBool("done"));
  EXPECT_EQ(save.GetText("名前"), "勇者");
  for (const char* key : {"best", "名前", "huge", "nothing"}) EXPECT_EQ(save.GetInt(key, -7), -7) << key;
  EXPECT_EQ(save.GetFloat("huge", 2), 2);
  EXPECT_EQ(save.GetText("coins", "none"), "none");
  save.Remove("done");
  EXPECT_FALSE(save.Has("done"));
  EXPECT_EQ(save.Keys(), (std::vector<std::string>{"best", "coins", "huge", "名前"}));
  EXPECT_EQ(save.Keys("co"), std::vector<std::string>{"coins"});
}

TEST(SaveData, OutlastsScenesAndIsUndoneByASnapshot) {
  Stage stage;
  SaveData save(stage);
  stage.AddScene("next", [](Stage& next) { SaveData(next).Set("visits", SaveData(next).GetInt("visits") + 1); });
  stage.ChangeScene("next");
  Snapshot once;
  stage.TakeSnapshot(once);
  stage.ChangeScene("next");
  EXPECT_EQ(save.GetInt("visits"), 2);
  stage.RestoreSnapshot(once);
  EXPECT_EQ(save.GetInt("visits"), 1);
}

TEST(SaveData, RefusesWhatCouldNotBeReadBack) {
  Stage stage;
  SaveData save(stage);
  save.Set("log", "short");
  EXPECT_MISUSE(save.Set("log", std::string(1 << 20, 'x')), "limit of 1 MB");
  EXPECT_MISUSE(save.Set("log", std::numeric_limits<double>::quiet_NaN()), "NaN");
  EXPECT_EQ(save.GetText("log"), "short");
}

}  // namespace
}  // namespace butai
