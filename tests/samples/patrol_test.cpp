#include "patrol/patrol.hpp"

#include "samples/game.hpp"

namespace patrol {

TEST(Patrol, WaitsASecondAtEachPostAndWalksBetweenThem) {
  test::Game game(BuildYard);
  const Enemy& enemy = game.Nth<Enemy>();
  for (const float x : {-3.0f, 3.0f, -3.0f}) {
    EXPECT_EQ(enemy.StatePath(), "Patrol/Wait");
    EXPECT_EQ(game.UntilState(enemy, "Patrol/Move"), 60);
    game.Wait(20);
    EXPECT_NEAR(test::GroundSpeed(enemy), 3, 0.01f);
    game.UntilState(enemy, "Patrol/Wait", 200);
    EXPECT_LT(Distance(enemy.Position(), {x, 0.25f, 16}), 0.15f);
  }
}

TEST(Patrol, AGuardThatFallsOffComesBackToItsPost) {
  test::Game game(BuildYard);
  Enemy& enemy = game.Nth<Enemy>();
  enemy.Teleport({0, 0.25f, 40});
  game.Wait(120);
  EXPECT_LT(Distance(enemy.Position(), {0, 0.25f, 16}), 3.1f);
}

TEST(Patrol, FindsChasesStrikesAndGivesUp) {
  test::Game game(BuildYard);
  const Enemy& enemy = game.Nth<Enemy>();
  game.input.move = {0, 1};
  game.UntilState(enemy, "Found/Chase");
  EXPECT_NEAR(enemy.Gap(), 9.85f, 0.15f);
  game.input.move = {};
  game.UntilState(enemy, "Found/Attack");
  EXPECT_NEAR(enemy.Gap(), 1.45f, 0.05f);
  EXPECT_EQ(game.UntilState(enemy, "Found/AttackWait"), 30);
  EXPECT_LT(test::GroundSpeed(enemy), 0.01f);

  DrawList list;
  game.stage.Draw(list);
  ASSERT_EQ(list.Labels().size(), 1U);
  EXPECT_EQ(list.Labels()[0].text, "Found/AttackWait");
  EXPECT_EQ(game.UntilState(enemy, "Found/Chase"), 60);
  game.ExpectSnapshotAgrees(100);

  game.input.move = {0, -1};
  game.UntilState(enemy, "Patrol/Wait");
  EXPECT_NEAR(enemy.Gap(), 12.15f, 0.15f);
}

}  // namespace patrol
