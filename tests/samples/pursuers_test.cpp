#include "pursuers/pursuers.hpp"

#include "samples/game.hpp"

namespace pursuers {

TEST(Pursuers, SeekFromAfarAndArriveFromNearby) {
  test::Game game(BuildField);
  ASSERT_EQ(game.stage.Group("Enemy").size(), 4U);
  const Enemy& enemy = game.Nth<Enemy>(2);
  EXPECT_EQ(enemy.StatePath(), "Far");
  game.Wait(60);
  EXPECT_NEAR(test::GroundSpeed(enemy), 10 * (1 - Exp(-1)), 0.1f);
  EXPECT_NEAR(enemy.Forward().z, -1, 0.01f);
  game.UntilState(enemy, "Near", 30);
  EXPECT_NEAR(Distance(enemy.Position(), enemy.Goal()), 4.85f, 0.15f);

  game.Wait(900);
  for (std::size_t i = 0; i < 4; ++i) {
    const Enemy& one = game.Nth<Enemy>(i);
    EXPECT_EQ(one.StatePath(), "Near");
    // In a square, separation's 1.5 / r balances arrival's r / 0.9.
    EXPECT_NEAR(Distance(one.Position(), one.Goal()), std::sqrt(1.5f * 0.9f), 0.1f);
  }

  game.input.move = {0, -1};
  game.UntilState(enemy, "Far", 200);
  EXPECT_NEAR(Distance(enemy.Position(), enemy.Goal()), 5.6f, 0.1f);
  game.ExpectSnapshotAgrees(60);
}

TEST(Pursuers, JumpEachTimeTheyTouchThePlayer) {
  test::Game game(BuildField);
  Enemy& enemy = game.Nth<Enemy>();
  const Body& body = enemy.GetComponent<Body>();
  game.Until([&] { return body.velocity.y > 0; });
  EXPECT_FLOAT_EQ(body.velocity.y, 4);
  EXPECT_LT(Distance(enemy.Position(), enemy.Goal()), 0.35f);

  game.Wait(900);
  enemy.Teleport(enemy.Goal() + Vec3(0.5f, 0, 0));
  enemy.GetComponent<Body>().velocity.x = -3;
  game.Until([&] { return body.velocity.y > 0; }, 30);
}

}  // namespace pursuers
