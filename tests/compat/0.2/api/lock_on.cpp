// Choosing a target for a player.
#include <gtest/gtest.h>

#include "arena.hpp"

namespace compat::lock_on {

using namespace arena;
using namespace butai::combat;

struct Scenery : Arena {
  explicit Scenery(const LockOnOptions& options = {})
      : Arena(Move{.name = "Cut"}), lock(hero.AddComponent(LockOn(options))) {
    Wait(2);
  }

  Unit& ahead = Add({0, 6});
  Unit& right = Add({-4, 6});
  OrbitCamera& camera = stage.AddGameObject<OrbitCamera>(hero);
  LockOn& lock;
};

TEST(LockOns, GiveTheirTargetToTheFighterAndTheCamera) {
  Scenery scene;
  scene.lock.Toggle();
  scene.Wait(1);
  EXPECT_EQ(scene.camera.lockedOn, Handle<>(scene.ahead));
  EXPECT_EQ(scene.hero.GetFighter().target, Handle<>(scene.ahead));
  scene.lock.Switch(1);
  EXPECT_EQ(scene.lock.Target(), Handle<>(scene.right));
  scene.lock.Switch(-1);
  EXPECT_EQ(scene.lock.Target(), Handle<>(scene.ahead));
  scene.lock.Toggle();
  EXPECT_TRUE(scene.lock.Target().IsNull());
}

TEST(LockOns, TurnTheCameraToATargetOfTheGamesChoice) {
  Scenery scene;
  scene.lock.SetTarget(scene.Add({8, 0}));
  scene.Wait(90);
  const Camera& view = scene.stage.GetCamera();
  EXPECT_GT(Normalize(Flatten(view.target - view.eye)).x, 0.5f);
  scene.lock.SetTarget({});
  EXPECT_TRUE(scene.camera.lockedOn.IsNull());
}

TEST(LockOns, HaveARange) {
  Scenery scene({.range = 4});
  scene.lock.Toggle();
  EXPECT_TRUE(scene.lock.Target().IsNull());
  scene.lock.options.range = 7;
  scene.lock.Toggle();
  scene.right.Destroy();
  for (const float z : {9.0f, 12.0f}) {
    scene.ahead.Teleport({0, 0.5f, z});
    scene.Wait(5);
    EXPECT_EQ(scene.lock.Target().IsNull(), z == 12);
  }
}

TEST(LockOns, ChooseByTag) {
  Scenery scene({.tag = "Boss"});
  scene.right.AddTag("Boss");
  scene.lock.Toggle();
  EXPECT_EQ(scene.lock.Target(), Handle<>(scene.right));
}

TEST(LockOns, ObeyOnePlayersStick) {
  for (const int player : {0, 1}) {
    Scenery scene({.player = player});
    scene.lock.Toggle();
    scene.Wait(2);
    Input input;
    input.pads[1].connected = true;
    input.pads[1].look = {1, 0};
    for (int tick = 0; tick < 5; ++tick) scene.stage.Step(input);
    EXPECT_EQ(scene.lock.Target(), Handle<>(player == 1 ? scene.right : scene.ahead));
  }
}

}  // namespace compat::lock_on
