// The usual faults of navigation and crowds, on an upper floor, at three scales and at negative coordinates.
#include <limits>

#include "support/misuse.hpp"
#include "world.hpp"

namespace butai::test {
namespace {

constexpr float kNotANumber = std::numeric_limits<float>::quiet_NaN();

// A deck of 30 by 20 units, over open ground. Tests give places in units, from the deck's middle.
class OnADeck : public testing::TestWithParam<float> {
 protected:
  OnADeck() {
    world.AddSolid(At(-20, -15, -5), At(20, 15, -4));
    world.AddSolid(At(-15, -10, -0.5f), At(15, 10));
  }

  [[nodiscard]] Vec3 At(float x, float z, float y = 0) const { return Vec3(x - 103, y - 7, z - 58) * unit; }
  [[nodiscard]] Vec2 Units(const Walker& walker) const { return ToGround(walker.Feet() - At(0, 0)) / unit; }
  [[nodiscard]] nav::AgentProfile Size(float radius = 0.4f) const {
    return {radius * unit, std::max(1.8f, 2 * radius) * unit};
  }
  GameObject& Wall(float lowX, float lowZ, float highX, float highZ) {
    return world.AddSolid(At(lowX, lowZ), At(highX, highZ, 3.5f));
  }
  void WallWithDoor(float width) {
    Wall(0, -10, 1, 0);
    Wall(0, width, 1, 10);
  }
  NavSurface& Bake() { return world.Bake({.cellSize = 0.25f * unit, .stepHeight = 0.3f * unit}); }
  Walker& Add(Vec3 from, Vec3 to, float radius = 0.4f, float speed = 4) {
    Walker& walker = world.Add(from, to, Size(radius), speed * unit);
    walker.GetAgent().acceleration *= unit;
    walker.GetAgent().slowingDistance *= unit;
    return walker;
  }
  [[nodiscard]] nav::SurfacePath Find(Vec3 from, Vec3 to, float radius = 0.4f) const {
    return world.Surface().FindPath(from, to, {.agent = Size(radius), .snapDistance = unit});
  }
  // The least room between the walker's side and any wall, on its way to its goal.
  float WalkAndMeasureRoom(Walker& walker, std::span<const collision::Aabb> walls) {
    float least = 1e9f;
    for (int tick = 0; tick < 1800 && walker.Status() != NavStatus::Arrived; ++tick) {
      world.stage.Step();
      for (const collision::Aabb& wall : walls) least = std::min(least, DistanceToWall(Units(walker), wall));
    }
    EXPECT_EQ(walker.Status(), NavStatus::Arrived) << walker.Report();
    return least - walker.GetComponent<Collider>().size.x / 2 / unit;
  }
  static float DistanceToWall(Vec2 at, const collision::Aabb& wall) {
    return Distance(at, {std::clamp(at.x, wall.low.x, wall.high.x), std::clamp(at.y, wall.low.z, wall.high.z)});
  }
  [[nodiscard]] float Closest() const {
    float least = 1e9f;
    for (std::size_t i = 0; i < world.walkers.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j)
        least = std::min(least,
                         Distance(world.stage.Get(world.walkers[i]).Feet(), world.stage.Get(world.walkers[j]).Feet()));
    }
    return least / unit;
  }
  void ExpectAllOnTheDeck() const {
    for (const Handle<Walker> walker : world.walkers)
      ASSERT_NEAR(world.stage.Get(walker).Feet().y, At(0, 0).y, 0.05f * unit) << world.stage.Get(walker).Report();
  }

  const float unit = GetParam();
  World world;
};

INSTANTIATE_TEST_SUITE_P(Scales, OnADeck, testing::Values(0.5f, 1.0f, 2.0f));

TEST_P(OnADeck, EveryStartAndGoalGetsAStatus) {
  Wall(4, -3, 10, 3);
  Bake();
  using nav::PathStatus;
  const Vec3 free = At(-5, 0);
  const Vec3 inWall = At(7, 0);
  const Vec3 outside = At(200, 0);
  const Vec3 nowhere(kNotANumber);
  EXPECT_EQ(Find(free, free).status, PathStatus::Found);
  EXPECT_EQ(Find(free, free).points.size(), 1U);
  EXPECT_EQ(Find(inWall, free).status, PathStatus::StartBlocked);
  EXPECT_EQ(Find(free, inWall).status, PathStatus::GoalBlocked);
  EXPECT_EQ(Find(free, At(-5, 0, -4)).status, PathStatus::Unreachable);
  for (const Vec3 point : {outside, nowhere}) {
    EXPECT_EQ(Find(point, free).status, PathStatus::OutOfBounds);
    EXPECT_EQ(Find(free, point).status, PathStatus::OutOfBounds);
  }
  const std::array goals{outside, nowhere, At(-5, 0, -4)};
  for (std::size_t i = 0; i < goals.size(); ++i) Add(At(-10, 2 * static_cast<float>(i)), goals[i]);
  const Walker& there = Add(free, free);
  world.Run(3);
  EXPECT_EQ(world.Count(NavStatus::Unreachable), 3);
  EXPECT_EQ(there.Status(), NavStatus::Arrived);
  ExpectAllOnTheDeck();
}

TEST_P(OnADeck, ABuriedAgentStepsOutOnTheNearSide) {
  NavSurface& surface = Bake();
  const Walker& walker = Add(At(-1, 0), At(8, 0));
  GameObject& box = Wall(-2, -10, 2, 10);
  box.GetComponent<Collider>().meets = 0;
  surface.AddObstacle(box);
  world.Run(3);
  EXPECT_LT(Units(walker).x, -2);
  EXPECT_EQ(walker.Status(), NavStatus::Unreachable);
}

TEST_P(OnADeck, ASealedGoalIsUnreachableAndTheChaseResumes) {
  WallWithDoor(3);
  GameObject& gate = Wall(0, 0, 1, 3);
  Bake().AddObstacle(gate);
  for (int i = 0; i < 100; ++i)
    Add(At(static_cast<float>(i % 10) - 13, static_cast<float>(i - i % 10) / 10 - 5), At(9, 0));
  EXPECT_TRUE(world.RunUntil(NavStatus::Unreachable, 0.3f));
  EXPECT_EQ(Find(At(-5, 0), At(9, 0)).nodes, 0);
  gate.GetComponent<Collider>().enabled = false;
  EXPECT_TRUE(world.RunUntil(NavStatus::Moving, 1.5f));
  EXPECT_TRUE(world.RunUntil(NavStatus::Arrived, 60));
  ExpectAllOnTheDeck();
}

TEST_P(OnADeck, GoesRoundMudOnItsOwnFloorOnly) {
  NavSurface& surface = Bake();
  const collision::Shape mud = BoxBetween(At(-2, -3, -0.2f), At(2, 3, 0.2f));
  for (const int cost : {0, -2, 256}) EXPECT_MISUSE(surface.SetCost(mud, cost), "Give 1 to 255");
  surface.SetCost(mud, 5);
  EXPECT_NEAR(Find(At(-8, 0, -4), At(8, 0, -4)).cost, 16 * unit, 0.05 * unit);
  EXPECT_LT(Find(At(-8, 0), At(8, 0)).cost, 17.9 * unit);
  // Nine share a field, and the first goes alone.
  for (const int count : {1, 9}) {
    for (int i = 0; i < count; ++i) Add(At(-8 - 0.5f * static_cast<float>(i), 0), At(8, 0));
    world.PartWalkers();
    for (int tick = 0; tick < 900 && world.Count(NavStatus::Arrived) < std::ssize(world.walkers); ++tick) {
      world.stage.Step();
      for (const Handle<Walker> walker : world.walkers)
        ASSERT_GT(DistanceToWall(Units(world.stage.Get(walker)), {{-1.6f, 0, -2.6f}, {1.6f, 0, 2.6f}}), 0);
    }
    EXPECT_EQ(world.Count(NavStatus::Arrived), std::ssize(world.walkers));
  }
}

TEST_P(OnADeck, NeverSlipsBetweenWallsThatTouchAtACorner) {
  Wall(-1, -10, 0, 0);
  Wall(0, 0, 1, 10);
  const NavSurface& surface = Bake();
  EXPECT_EQ(Find(At(-3, 3), At(3, -3), 0).status, nav::PathStatus::Unreachable);
  EXPECT_FALSE(surface.GetSurface().IsClear(At(-3, 3), At(3, -3), Size(0)));
}

TEST_P(OnADeck, RoundsBendsWithoutEnteringThem) {
  const std::array<collision::Aabb, 2> walls{{{{-3, 0, -10}, {-2, 0, 4}}, {{2, 0, -4}, {3, 0, 10}}}};
  for (const collision::Aabb& wall : walls) Wall(wall.low.x, wall.low.z, wall.high.x, wall.high.z);
  Bake();
  const std::vector<Vec3> points = Find(At(-8, -6), At(8, 6)).points;
  ASSERT_GT(points.size(), 3U);
  for (std::size_t i = 1; i < points.size(); ++i) {
    for (int part = 0; part <= 100; ++part) {
      const Vec2 at = ToGround(Lerp(points[i - 1], points[i], static_cast<float>(part) / 100) - At(0, 0)) / unit;
      for (const collision::Aabb& wall : walls) ASSERT_GT(DistanceToWall(at, wall), 0.39f);
    }
  }
  EXPECT_GT(WalkAndMeasureRoom(Add(At(-8, -6), At(8, 6)), walls), -0.01f);
}

TEST_P(OnADeck, PassesEachDoorThatItFits) {
  Wall(0, -10, 1, 0);
  GameObject* side = &Wall(0, 1, 1, 10);
  Bake();
  for (const float width : {1.0f, 2.0f, 3.0f}) {
    std::exchange(side, &Wall(0, width, 1, 10))->GetComponent<Collider>().enabled = false;
    world.Surface().Bake();
    for (const float radius : {0.3f, 0.49f, 0.51f, 0.9f, 1.4f}) {
      const bool fits = 2 * radius < width;
      EXPECT_EQ(Find(At(-6, -5), At(7, 6), radius).status == nav::PathStatus::Found, fits) << width << " " << radius;
      Walker& walker = Add(At(-6, -5), At(7, 6), radius);
      EXPECT_TRUE(world.RunUntil(fits ? NavStatus::Arrived : NavStatus::Unreachable, 12)) << width << walker.Report();
      walker.Destroy();
      world.walkers.clear();
    }
  }
}

TEST_P(OnADeck, AWideAgentComesUpToATargetAgainstAWall) {
  Wall(5, -10, 6, 10);
  Bake();
  Walker& prey = Add(At(4.75f, 0), {}, 0.25f);
  prey.hasGoal = false;
  Walker& ogre = Add(At(-8, 3), {}, 1.4f);
  ogre.target = prey;
  world.Run(7);
  EXPECT_EQ(ogre.Status(), NavStatus::Arrived) << ogre.Report();
  EXPECT_LT(Distance(Units(ogre), Units(prey)), 1.65f + 0.4f);
}

TEST_P(OnADeck, TurnsFromADoorThatClosesAndObstaclesAreCounted) {
  Wall(0, -10, 1, -1);
  Wall(0, 1, 1, 7);
  GameObject& first = Wall(0, -1, 1, 1);
  GameObject& second = Wall(0.2f, -2, 0.8f, 2);
  NavSurface& surface = Bake();
  const auto shut = [&](GameObject& door, bool isShut) {
    surface.AddObstacle(door);
    door.GetComponent<Collider>().enabled = isShut;
  };
  shut(first, false);
  shut(second, false);
  Walker& walker = Add(At(-9, 0), At(6, 0));
  world.Run(1.5f);
  shut(first, true);
  shut(second, true);
  world.Run(0.3f);
  shut(first, false);
  const std::array<collision::Aabb, 1> door{{{{0.2f, 0, -1}, {0.8f, 0, 1}}}};
  EXPECT_GT(WalkAndMeasureRoom(walker, door), 0.3f);
  EXPECT_GT(Find(At(-9, 0), At(6, 0)).Length(), 20 * unit);

  walker.goal = At(-9, 0);
  world.Run(0.3f);
  shut(second, false);
  for (int tick = 0; tick < 60; ++tick) world.stage.Step();
  EXPECT_LT(walker.GetAgent().RemainingDistance(), 15 * unit);
}

TEST_P(OnADeck, DoesNotDitherWhenTheGoalJigglesBehindAPillar) {
  Wall(-2, -2, 2, 2);
  Bake();
  Walker& walker = Add(At(-12, 0), At(8, 0));
  int turns = 0;
  float side = 0;
  for (int tick = 0; tick < 600 && Units(walker).x < 0; ++tick) {
    walker.goal = At(8, tick / 7 % 2 == 0 ? 0.3f : -0.3f);
    world.stage.Step();
    const float sideways = walker.GetComponent<Body>().velocity.z / unit;
    if (Units(walker).x < -3 && std::abs(sideways) > 0.2f)
      turns += std::exchange(side, sideways) * sideways < 0 ? 1 : 0;
  }
  EXPECT_GE(Units(walker).x, 0);
  EXPECT_EQ(turns, 0);
}

TEST_P(OnADeck, StopsAndStaysStoppedAtAnySpeed) {
  Wall(0, -10, 1, 3);
  Bake();
  for (const float speed : {1.0f, 50.0f}) {
    Walker& walker = Add(At(-6, -3), At(6, -3), 0.4f, speed);
    ASSERT_TRUE(world.RunUntil(NavStatus::Arrived, 30)) << walker.Report();
    world.Run(0.5f);
    const Vec3 rest = walker.Position();
    world.Run(1);
    EXPECT_EQ(walker.Position(), rest);
    EXPECT_LT(Distance(walker.Feet(), walker.goal), 0.1f * std::max(unit, 1.0f));
    walker.Destroy();
    world.walkers.clear();
  }
}

TEST_P(OnADeck, TwoSwapPlacesOnOneLine) {
  Bake();
  Add(At(-5, 0), At(5, 0));
  Add(At(5, 0), At(-5, 0));
  EXPECT_TRUE(world.RunUntil(NavStatus::Arrived, 5));
}

TEST_P(OnADeck, TenMeetTenAtADoorWhereOneIdles) {
  WallWithDoor(1);
  Bake();
  Add(At(0.5f, 0.5f), {}).hasGoal = false;
  for (int i = 0; i < 20; ++i) {
    const float side = i < 10 ? 1 : -1;
    const Vec2 spot(5 + i % 2, i % 10 / 2 - 2);  // NOLINT(bugprone-integer-division)
    Add(At(-side * spot.x, spot.y), At(side * (spot.x + 5), 2 * spot.y));
  }
  const std::array<collision::Aabb, 2> walls{{{{0, 0, -10}, {1, 0, 0}}, {{0, 0, 1}, {1, 0, 10}}}};
  for (int tick = 0; tick < 40 * 60 && world.Count(NavStatus::Arrived) < 20; ++tick) {
    world.stage.Step();
    for (const Handle<Walker> walker : world.walkers) {
      for (const collision::Aabb& wall : walls) ASSERT_GT(DistanceToWall(Units(world.stage.Get(walker)), wall), 0.37f);
    }
  }
  EXPECT_EQ(world.Count(NavStatus::Arrived), 20);
  ExpectAllOnTheDeck();
}

TEST_P(OnADeck, FiftyOnOnePointSeparate) {
  Bake();
  for (int i = 0; i < 50; ++i) Add(At(3, 3), At(3, 3));
  world.Run(2);
  EXPECT_TRUE(world.RunUntil(NavStatus::Arrived, 12));
  world.Run(0.5f);
  EXPECT_GT(Closest(), 0.95f * 0.8f);
  ExpectAllOnTheDeck();
}

TEST_P(OnADeck, AHordePacksRoundItsTargetAtALedgeAndRests) {
  WallWithDoor(6);
  Bake();
  Walker& player = world.Add(At(14, 0), {}, Size());
  player.hasGoal = false;
  player.GetComponent<Body>().mass = kInfiniteMass;
  for (int i = 0; i < 200; ++i)
    Add(At(static_cast<float>(i % 12) - 13, static_cast<float>(i - i % 12) / 12 - 8), {}).target = player;
  for (int tick = 0; tick < 3600 && world.Count(NavStatus::Arrived) < 200; ++tick) world.stage.Step();
  EXPECT_EQ(world.Count(NavStatus::Arrived), 200);
  world.Run(2);
  std::vector<Vec3> rest;
  rest.reserve(world.walkers.size());
  for (const Handle<Walker> walker : world.walkers) rest.push_back(world.stage.Get(walker).Position());
  world.Run(1);
  int atGoal = 0;
  for (std::size_t i = 0; i < rest.size(); ++i) {
    ASSERT_LT(Distance(world.stage.Get(world.walkers[i]).Position(), rest[i]), 0.001f);
    atGoal += world.stage.Get(world.walkers[i]).GetAgent().IsAtGoal() ? 1 : 0;
  }
  EXPECT_GE(atGoal, 1);
  EXPECT_LE(atGoal, 8);
  EXPECT_GT(Closest(), 0.9f * 0.8f);
  ExpectAllOnTheDeck();
}

}  // namespace
}  // namespace butai::test
