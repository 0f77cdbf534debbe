#include "territories/territories.hpp"

#include "samples/game.hpp"

namespace territories {

TEST(Territories, EachMapBakesTwentyFourCells) {
  test::Game game(BuildCourt);
  const auto maps = game.stage.Group<CellMap>("Territory");
  ASSERT_EQ(maps.size(), 3U);
  for (const auto map : maps) EXPECT_EQ(test::BlockedCells(game.stage.Get(map)), 24);
}

TEST(Territories, AnEnemySeeksOnlyWhileThePlayerIsInItsMap) {
  test::Game game(BuildCourt);
  const Player& player = game.Nth<Player>();
  const Enemy& enemy = game.Nth<Enemy>();
  game.Wait(30);
  EXPECT_NEAR(Distance(enemy.Position(), {-2.5f, 0.125f, 9}), 0, 0.01f);
  game.WalkTo(player, {1.5f, 5});
  EXPECT_EQ(enemy.StatePath(), "Seek");
  EXPECT_EQ(game.Nth<Enemy>(1).StatePath(), "Default");
  game.Until([&] { return Distance(enemy.Position(), player.Position()) < 0.45f; }, 300);

  game.input.move = {0, -1};
  game.UntilState(enemy, "Default");
  EXPECT_NEAR(player.Position().z, 3.9f, 0.1f);
  const float speed = test::GroundSpeed(enemy);
  ASSERT_GT(speed, 0.5f);
  game.Wait(1);
  EXPECT_NEAR(test::GroundSpeed(enemy) / speed, 0.95f, 0.002f);
}

TEST(Territories, TheThirdEnemyTakesItsMapAlongUntilItIsOutrun) {
  test::Game game(BuildCourt);
  const Player& player = game.Nth<Player>();
  const Enemy& enemy = game.Nth<Enemy>(2);
  const CellMap& map = game.stage.GetShared<CellMap>("Map3");
  for (const Vec2 point : {Vec2(2.5f, 2), Vec2(2.5f, 29)}) game.WalkTo(player, point);
  EXPECT_EQ(enemy.StatePath(), "Seek");

  game.input.move = {0, -1};
  game.Until([&] { return map.Origin().z != 28; });
  EXPECT_EQ(enemy.StatePath(), "Seek");
  EXPECT_LT(Distance(map.Origin() + Vec3(10, 0, 3.5f), Flatten(enemy.Position() + player.Position()) / 2.0f), 0.2f);
  EXPECT_EQ(map.Cost(map.CellAt({4.5f, 0, 31})), nav::kWall) << "baked again in its new place";
  game.ExpectSnapshotAgrees(20);

  game.UntilState(enemy, "Default");
  EXPECT_GT(enemy.Position().z - player.Position().z, 6.8f);
  EXPECT_EQ(map.Origin(), Vec3(-10, 0, 28));
  EXPECT_EQ(test::BlockedCells(map), 24);
}

TEST(Territories, ThePlayerGathersSpeedAndBouncesAtHalfOfIt) {
  test::Game game(BuildCourt);
  const Body& body = game.Nth<Player>().GetComponent<Body>();
  game.input.move = {1, 0};
  game.Wait(60);
  EXPECT_NEAR(body.velocity.x, -10 * (1 - Exp(-1)), 0.1f);
  float before = 0;
  game.Until([&] { return body.velocity.x > 0 || (before = body.velocity.x, false); });
  EXPECT_NEAR(body.velocity.x, -before / 2, 0.05f);
}

TEST(Territories, JumpAndFireArePushedOverDefault) {
  test::Game game(BuildCourt);
  const Player& player = game.Nth<Player>();
  game.Wait(2);
  game.Tap(Button::A);
  EXPECT_EQ(player.StatePath(), "Jump");
  EXPECT_NEAR(game.UntilState(player, "Default"), 49, 2);
  EXPECT_EQ((player.GetComponent<StateMachine<Player, Action>>().LastChange().effect), fsm::Effect::Pop);

  game.Tap(Button::B);
  game.Tap(Button::A);
  EXPECT_EQ(player.StatePath(), "Fire");
  const Shot& shot = game.Nth<Shot>();
  EXPECT_NEAR(Distance(shot.start, {0, 0.125f, 2.5f}), 0, 0.01f);
  game.Wait(40);
  EXPECT_EQ(player.StatePath(), "Default");
  EXPECT_NEAR(Distance(shot.GetComponent<Body>().velocity, {0, 0, -10}), 0, 0.01f) << "back off the box ahead";
  EXPECT_NEAR(shot.Position().y, 0.125f, 0.01f);
  EXPECT_EQ(game.Until([&] { return game.stage.Objects<Shot>().empty(); }), 140);
}

TEST(Territories, AShotShovesAnEnemy) {
  test::Game game(BuildCourt);
  game.Nth<Player>().Teleport({-2.5f, 0.125f, 2});
  game.Tap(Button::B);
  game.Tap(Button::A);
  game.Wait(90);
  EXPECT_GT(game.Nth<Enemy>().Position().z, 9.5f);
}

}  // namespace territories
