#include <butai/ui.hpp>

#include "keep.hpp"
#include "quest/goal.hpp"
#include "quest/guard.hpp"
#include "quest/loot.hpp"

namespace quest::test {
namespace {

const Rows kShortcut{"#####",  //
                     "#.Z.#",  //
                     "#...#",  //
                     "#HE.#",  //
                     "#####"};

// Plays from the title to the result, dawdling for so many ticks.
void WinTheShortcut(Keep& keep, int ticks) {
  keep.Wait(70);
  keep.Tap(Button::A);
  keep.UntilScene("level1");
  keep.Wait(ticks);
  for (const char* next : {"level2", "level3", "result"}) {
    keep.PutHero({2.5f, 3.5f});
    keep.UntilScene(next);
  }
}

TEST(QuestGates, ALeverSwapsThemAndRoutesFollow) {
  Keep keep({"#########",  //
             "#...A...#",  //
             "#LH.#...#",  //
             "#...#...#",  //
             "#...B...#",  //
             "#########"});
  const auto crossingRow = [&] {
    const WorldPath path = keep.Player().Map().FindPath({3.5f, 0, 2.5f}, {5.5f, 0, 2.5f});
    return path.points.at(1).z;
  };
  const auto passesRow = [&](float z) {
    keep.PutHero({3.5f, z});
    keep.input.move = {1, 0};
    keep.Wait(30);
    keep.input.move = {};
    return keep.Player().Position().x > 5;
  };
  for (const float open : {4.5f, 1.5f, 4.5f}) {
    keep.Wait(2);
    EXPECT_EQ(crossingRow(), open);
    EXPECT_TRUE(passesRow(open));
    EXPECT_FALSE(passesRow(6 - open));
    keep.PutHero({2.5f, 2.5f});
    keep.Tap(Button::X, 30);
  }
}

TEST(QuestGates, OneThatShutsOnAGuardLeavesItStandingBeside) {
  Keep keep({"#########", "#LH#>.B.#", "#########"});
  Guard& guard = keep.Nth<Guard>();
  guard.Teleport({6.45f, 0.6f, 1.5f});
  keep.Tap(Button::X, 30);
  ASSERT_FALSE(keep.Nth<Gate>().IsOpen());
  EXPECT_GT(std::abs(guard.Position().x - 6.5f), 0.45f);
  EXPECT_NEAR(guard.Position().y, 0.6f, 0.05f);
}

TEST(QuestMud, SlowsTheHeroAndRoutesGoRoundIt) {
  Keep keep({"#########",  //
             "#H~~~~~.#",  //
             "#.......#",  //
             "#########"});
  const auto speedInRow = [&](float z) {
    keep.PutHero({2.5f, z});
    keep.input.move = {1, 0};
    keep.Wait(20);
    return keep.Player().GetComponent<Body>().velocity.x;
  };
  EXPECT_NEAR(speedInRow(2.5f), 4.8f, 0.01f);
  EXPECT_NEAR(speedInRow(1.5f), 2.16f, 0.01f);
  EXPECT_EQ(keep.Player().Map().Cost({3, 1}), 3);
  EXPECT_EQ(keep.Player().Map().FindPath({1.5f, 0, 1.5f}, {7.5f, 0, 1.5f}).points.at(1).z, 2.5f);
}

TEST(QuestGoal, TheDoorOpensOnlyWhenEveryBeaconIsLit) {
  Keep keep({"###########",  //
             "#####E#####",  //
             "#####D#####",  //
             "#*...H...*#",  //
             "###########"});
  keep.input.move = {0, 1};
  for (const float x : {2.5f, 8.5f}) {
    keep.PutHero({5.5f, 3.5f});
    keep.Wait(60);
    EXPECT_FALSE(keep.Nth<Door>().IsOpen());
    EXPECT_GT(keep.Player().Position().z, 2.9f);
    keep.PutHero({x, 3.5f});
    EXPECT_NEAR(keep.Until([&] { return keep.Nth<Beacon>(x < 5 ? 0 : 1).IsLit(); }), 120, 1);
  }
  keep.PutHero({5.5f, 3.5f});
  keep.UntilScene("level2");
}

TEST(QuestLoot, AChestGivesOnePotionWhichWaitsUntilItIsNeeded) {
  Keep keep({"####", "#CH#", "####"});
  keep.Tap(Button::X, 40);
  keep.Tap(Button::X, 40);
  EXPECT_EQ(keep.stage.Objects<Potion>().size(), 1u);
  keep.Player().Fight().health.Hurt(5);
  keep.Wait(2);
  EXPECT_EQ(keep.Hp(), 11);
  EXPECT_TRUE(keep.stage.Objects<Potion>().empty());
}

TEST(QuestDeath, OffersTheSameLevelAgainAndNeverTheResult) {
  Keep keep(kShortcut, "level3");
  keep.Wait(60);
  keep.stage.Send(keep.Player(), combat::Blow{.damage = 99});
  keep.PutHero({2.5f, 3.5f});  // Even onto the way out.
  keep.Wait(400);
  ASSERT_EQ(keep.stage.SceneName(), "level3");
  EXPECT_TRUE(keep.Shows("Try again"));
  keep.Tap(Button::A, 60);
  EXPECT_EQ(keep.stage.SceneName(), "level3");
  EXPECT_EQ(keep.Hp(), Hero::kFullHp);
  EXPECT_EQ(keep.stage.GetData<Progress>().falls, 1);
  EXPECT_NEAR(keep.stage.GetData<Progress>().seconds, 1.6f, 0.1f) << "both tries, but not the wait";
}

TEST(QuestPause, StopsTheClock) {
  Keep keep(kShortcut);
  keep.Wait(60);
  keep.Tap(Button::Start, 100);
  EXPECT_TRUE(keep.Shows("Resume"));
  keep.Tap(Button::A, 30);
  EXPECT_NEAR(keep.stage.GetData<Progress>().seconds, 1.5f, 0.05f);
}

TEST(QuestBestTime, IsKeptOnlyWhenItIsBeaten) {
  Keep keep(kShortcut, "title");
  const auto best = [&] { return SaveData(keep.stage).GetFloat(kBestTimeKey); };
  WinTheShortcut(keep, 120);
  EXPECT_NEAR(best(), 2, 0.15f);
  EXPECT_TRUE(keep.Shows("A new best time"));
  WinTheShortcut(keep, 180);
  EXPECT_NEAR(best(), 2, 0.15f);
  EXPECT_FALSE(keep.Shows("A new best time"));
  WinTheShortcut(keep, 60);
  EXPECT_NEAR(best(), 1, 0.15f);
  keep.stage.ChangeScene("title");
  EXPECT_TRUE(keep.Shows("Best time " + ui::FormatClock(best())));
}

TEST(QuestBestTime, IsNotSetByStartingInALaterScene) {
  Keep keep(kShortcut, "level3");
  keep.Wait(30);
  keep.PutHero({2.5f, 3.5f});
  keep.UntilScene("result");
  EXPECT_FALSE(SaveData(keep.stage).Has(kBestTimeKey));
}

TEST(QuestSettings, AttackCanBeBoundToAnotherButton) {
  Keep keep({"####", "#oH#", "####"});
  using enum Button;
  // Pause, Settings, Controls, Attack, the new button, and out again.
  for (const Button button : {Start, Down, Down, Down, A, Down, Down, A, A, Y, B, B, B}) keep.Tap(button, 3);
  ASSERT_FALSE(keep.stage.IsPaused());
  keep.Tap(X, 30);
  EXPECT_EQ(keep.stage.Objects<Pot>().size(), 1u);
  keep.Tap(Y, 30);
  EXPECT_TRUE(keep.stage.Objects<Pot>().empty());
}

TEST(QuestCamera, NoWallHidesTheHerosHeadHoweverItIsTurned) {
  Keep keep({"###", "#H#", "###"});
  keep.input.move = {0, -1};  // Hard against the wall on the camera's side.
  keep.input.look = {1, 1};
  for (int i = 0; i < 40; ++i) {
    keep.Wait(5);
    const Vec3 chin = keep.Player().Position() + kUp * 0.1f;
    EXPECT_FALSE(keep.stage.Raycast(keep.stage.GetCamera().eye, chin, {.bodies = false})) << i;
  }
}

}  // namespace
}  // namespace quest::test
