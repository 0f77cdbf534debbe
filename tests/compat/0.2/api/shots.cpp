// Projectiles, from a move and from a trap.
#include <gtest/gtest.h>

#include "arena.hpp"

namespace compat::shots {

using namespace arena;
using namespace butai::combat;

// The seconds that a shot straight ahead takes to hit a ball of radius 0.5 at (x, z), if it does.
std::optional<float> FlightTime(const Shot& shot, Vec2 place) {
  Arena arena(Move{.name = "Bolt", .windUp = 0, .shot = shot});
  Unit& victim = arena.Add(place);
  arena.Attack(0);
  for (int tick = 0; tick < 90; ++tick) {
    arena.Wait(1);
    if (victim.Damage() > 0) return static_cast<float>(tick) / 60;
  }
  return std::nullopt;
}

TEST(Shots, HaveASpeedARangeASizeAndAMuzzle) {
  EXPECT_NEAR(FlightTime({.speed = 10}, {0, 10}).value(), 0.95f, 0.15f);
  EXPECT_NEAR(FlightTime({.speed = 40}, {0, 10}).value(), 0.25f, 0.15f);
  EXPECT_FALSE(FlightTime({.range = 5}, {0, 10}));
  EXPECT_FALSE(FlightTime({}, {0.8f, 10}));
  EXPECT_TRUE(FlightTime({.radius = 0.45f}, {0.8f, 10}));
  EXPECT_TRUE(FlightTime({.muzzle = {0.8f, 0, 0}}, {0.8f, 10}));
}

TEST(Shots, AreAimedAtTheTargetAndNameTheirMove) {
  for (const float gravity : {0.0f, 10.0f}) {
    Arena arena(Move{.name = "Bolt", .windUp = 0, .shot = Shot{.gravity = gravity}});
    Unit& victim = arena.Add({4, 10});
    arena.hero.GetFighter().target = victim;
    arena.Attack(20);
    const Projectile& bolt = arena.stage.Get(arena.stage.Objects<Projectile>().at(0));
    EXPECT_EQ(bolt.Position().y > 0.8f, gravity > 0);
    arena.Wait(40);
    EXPECT_EQ(victim.hits.at(0).blow.move, "Bolt");
    EXPECT_TRUE(arena.stage.Objects<Projectile>().empty());
  }
}

TEST(Shots, ComeFromATrap) {
  Arena arena(Move{.name = "Bolt"});
  const Projectile& arrow =
      arena.stage.AddGameObject<Projectile>(Handle<>(), Vec3(0, 0.5f, -3), Vec3(0, 0, 30), Blow{.damage = 7});
  EXPECT_EQ(arrow.velocity, Vec3(0, 0, 30));
  arena.Wait(15);
  EXPECT_EQ(arena.hero.Damage(), 7);
}

}  // namespace compat::shots
