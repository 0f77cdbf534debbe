#include "duel/duel.hpp"

#include "samples/game.hpp"

namespace duel {

class Duel : public testing::Test {
 public:
  void EnterTheMap() {
    for (const Vec2 point : {Vec2(-2, -6), Vec2(-2, -4)}) game.WalkTo(player, point);
  }
  [[nodiscard]] float Gap() const { return Distance(player.Position(), enemy.Position()); }

  test::Game game{BuildArena};
  Player& player = game.Nth<Player>();
  Enemy& enemy = game.Nth<Enemy>();
  Fighter& mine = player.GetComponent<Fighter>();
  Fighter& theirs = enemy.GetComponent<Fighter>();
};

TEST_F(Duel, TheArenaComesFromItsFileAndTheEnemyWaitsAtHome) {
  game.Wait(60);
  EXPECT_EQ(test::BlockedCells(game.Nth<CellMap>()), 12);
  EXPECT_EQ(game.stage.Objects<FixedBox>().size(), 11U);
  EXPECT_LT(Distance(player.Position(), {0, 0.5f, -7.5f}), 0.01f);
  EXPECT_LT(Distance(enemy.Position(), {-3.5f, 0.5f, 3.5f}), 0.01f);
  EXPECT_EQ(enemy.StatePath(), "Default");
}

TEST_F(Duel, ThePlayerRunsStopsSwingsJumpsAndPokes) {
  game.input.move = {1, 0};
  game.Wait(30);
  EXPECT_NEAR(test::GroundSpeed(player), 10 * (1 - Exp(-1)), 0.1f);
  game.input.move = {};
  game.Tap(Button::X);
  EXPECT_EQ(test::GroundSpeed(player), 0);
  EXPECT_EQ(player.StatePath(), "Swing");
  EXPECT_EQ(game.UntilState(player, "Default"), 19);
  game.Tap(Button::A);
  EXPECT_EQ(player.StatePath(), "Jump");
  game.Wait(10);
  game.Tap(Button::X);
  EXPECT_EQ(player.StatePath(), "Poke");
  EXPECT_EQ(game.UntilState(player, "Default"), 30);
}

TEST_F(Duel, TheEnemyWarnsThenStrikesAndKnocksBack) {
  EnterTheMap();
  game.UntilState(enemy, "WindUp");
  EXPECT_LE(Gap(), 1.8f);
  const float gap = Gap();
  EXPECT_EQ(game.UntilState(enemy, "Swing"), 18);
  EXPECT_LT(Gap(), gap - 0.3f) << "it closes in as it warns";
  game.UntilState(player, "Stagger", 20);
  EXPECT_EQ(mine.Hp(), 95);
  EXPECT_NEAR(test::GroundSpeed(player), 6, 0.01f);
  EXPECT_EQ(game.UntilState(player, "Default"), 42);
  game.ExpectSnapshotAgrees(200);
}

TEST_F(Duel, APlayerWhoStandsStillDiesAndTheEnemyGoesHome) {
  EnterTheMap();
  mine.fight.health.Hurt(95);
  game.UntilState(player, "Die");
  EXPECT_EQ(game.UntilState(player, "Default"), 441);
  EXPECT_EQ(mine.Hp(), 100);
  EXPECT_LT(Distance(player.Position(), {0, 0.5f, -7.5f}), 0.02f);
  EXPECT_LT(Distance(enemy.Position(), {-3.5f, 0.5f, 3.5f}), 0.15f);
}

TEST_F(Duel, AKeenPlayerWinsAndHitsHarderForIt) {
  EnterTheMap();
  game.Until(
      [&] {
        // Keeps to the middle, turns to meet the enemy, and swings as it comes into reach.
        const Vec2 way = Normalize(ToGround(Gap() < 2.5f ? enemy.Position() - player.Position() : -player.Position()));
        game.input.move = Vec2(-way.x, way.y) * 0.3f;
        game.input.buttons.Release(Button::X);
        if (Gap() < 1.4f) game.input.buttons.Press(Button::X);
        return theirs.IsDead();
      },
      6000);
  game.input = {};
  game.Wait(1);
  EXPECT_EQ(enemy.StatePath(), "Die");
  EXPECT_GT(mine.Hp(), 0);
  EXPECT_EQ(mine.fight.options.damage, 7);
  for (int kills = 0; kills < 50; ++kills) game.stage.Send(player, combat::Kill{});
  EXPECT_EQ(mine.fight.options.damage, 90);
}

}  // namespace duel
