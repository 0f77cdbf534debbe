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

TEST(Chase, TheCameraStaysBackBehindBoxesWhichTurnSeeThrough) {
  test::Game game(BuildArena);
  Player& player = game.Nth<Player>();
  const Camera& camera = game.stage.GetCamera();
  const Handle<> box = game.stage.Raycast({2, 0.5f, 8}, {2, 0.5f, 0}).value().object;
  const Model& model = game.stage.Get(box).GetComponent<Model>();
  player.Teleport({2, 0.125f, 8});
  game.input.move = {0, -1};
  for (int tick = 0; tick < 40; ++tick) {
    game.Wait(1);
    ASSERT_NEAR(Distance(camera.eye, camera.target), 7, 1e-3f) << tick;
  }
  EXPECT_LT(player.Position().z, 6.2f);
  EXPECT_LT(model.color.a, 0.5f);
  player.Teleport({2, 0.125f, 3});
  game.Wait(10);
  EXPECT_EQ(model.color.a, 1);
}

TEST(Chase, TheCameraIsNeverInsideAWallHoweverItIsTurned) {
  test::Game game(BuildArena);
  Random random(2);
  for (int round = 0; round < 60; ++round) {
    if (round % 4 == 0) game.Nth<Player>().Teleport({random.Float(-8, 12), 0.125f, random.Chance(0.5f) ? 6.2f : 4.8f});
    game.input.move = random.InCircle() * 0.3f;
    game.input.look = {random.Float(-1, 1), random.Float(-0.6f, 0.8f)};
    for (int tick = 0; tick < 20; ++tick) {
      game.Wait(1);
      const auto eye = collision::Shape::Sphere(game.stage.GetCamera().eye, 0.1f);
      ASSERT_TRUE(game.stage.Overlap(eye, {.bodies = false}).empty()) << game.stage.TickCount();
    }
  }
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
