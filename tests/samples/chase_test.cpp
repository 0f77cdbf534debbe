#include "chase/chase.hpp"

#include "play/play.hpp"
#include "samples/game.hpp"

namespace chase {

struct BumpCounter : Behaviour {
  int bumps = 0;
  void OnCollisionEnter(const Contact& contact) override { bumps += contact.other.Name() == "Floor" ? 0 : 1; }
};

TEST(Chase, TheEnemyWaitsComesRoundTheBoxesAndGoesHome) {
  test::Game game(BuildArena);
  Enemy& enemy = game.Nth<Enemy>();
  const Player& player = game.Nth<Player>();
  const BumpCounter& counter = enemy.AddComponent(BumpCounter());
  game.Wait(60);
  EXPECT_EQ(test::BlockedCells(game.Nth<CellMap>()), 24);
  EXPECT_EQ(enemy.StatePath(), "Wait");
  EXPECT_LT(Distance(enemy.Position(), enemy.home), 1e-3f);

  game.input.move = {0, 1};
  game.Wait(25);
  game.input.move = {};
  EXPECT_NEAR(player.Position().z, 2.5f, 0.01f);
  EXPECT_EQ(enemy.StatePath(), "Chase");
  EXPECT_GT(RouteOf(enemy).size(), 2u);
  EXPECT_NEAR(test::GroundSpeed(enemy), 4, 0.01f);
  game.ExpectSnapshotAgrees(30);

  EXPECT_LT(game.Until([&] { return enemy.HasArrived(); }), 240);
  game.Wait(30);
  EXPECT_NEAR(Length(Flatten(enemy.Position() - player.Position())), 0.375f + 0.1f, 0.06f);
  EXPECT_LT(test::GroundSpeed(enemy), 0.01f);

  game.input.move = {0, -1};
  game.UntilState(enemy, "GoHome", 20);
  game.input.move = {};
  game.UntilState(enemy, "Wait", 330);
  game.Wait(30);
  EXPECT_LT(Distance(enemy.Position(), enemy.home), 0.06f);
  EXPECT_LT(test::GroundSpeed(enemy), 0.01f);
  EXPECT_EQ(counter.bumps, 0);
}

TEST(Chase, TheEnemyReachesThePlayerAnywhereOnTheMapWithoutTouchingABox) {
  test::Game game(BuildArena);
  Enemy& enemy = game.Nth<Enemy>();
  Player& player = game.Nth<Player>();
  const CellMap& map = game.Nth<CellMap>();
  const BumpCounter& counter = enemy.AddComponent(BumpCounter());
  Random random(1);
  for (int round = 0; round < 60; ++round) {
    const Vec3 place{random.Float(-12, 14), 0.125f, random.Float(1, 17)};
    if (map.Cost(map.CellAt(place)) == nav::kWall || Distance(place, enemy.Position()) < 1) continue;
    player.Teleport(place);
    game.Wait(2);
    game.Until([&] { return enemy.HasArrived(); }, 600);
    ASSERT_LT(Distance(enemy.Position(), player.Position()), 0.8f) << "round " << round;
    ASSERT_EQ(counter.bumps, 0) << "round " << round;
  }
}

TEST(Chase, TheEnemyComesStraightWhenTheWayIsClear) {
  test::Game game(BuildArena);
  game.Nth<Player>().Teleport({9, 0.125f, 12.5f});
  game.Wait(10);
  EXPECT_EQ(RouteOf(game.Nth<Enemy>()).size(), 2u);
}

TEST(Chase, AScriptPlaysTheProgramAndTheTraceTellsTheStory) {
  const test::Trace trace = test::Play("chase", "60 move 0 1\n85 move 0 0\n400 move 0 -1\n425 move 0 0\n", 800);
  const auto story = [&](int tick) { return trace[tick].Get("Enemy").state + " " + trace[tick].Get("Enemy").nav; };
  EXPECT_EQ(story(60), "Wait Idle");
  EXPECT_EQ(story(100), "Chase Moving");
  EXPECT_EQ(story(390), "Chase Arrived");
  EXPECT_EQ(story(450), "GoHome Moving");
  EXPECT_EQ(story(800), "Wait Idle");
}

}  // namespace chase
