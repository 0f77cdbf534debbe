// Seeded crowds. BUTAI_CROWDS=1000 gives the long run.
#include "support/crowd_property.hpp"

#include <cstdio>

#include "physics_scenes.hpp"

namespace butai::crowd_property_test {

using namespace test;

struct Scene {
  static constexpr std::array kTickRates{60, 60, 30, 60, 120};

  explicit Scene(int seed) : stage({.ticksPerSecond = kTickRates[seed % kTickRates.size()]}), random(seed) {
    AddFloor(stage, {200, 200});
  }

  void Add(Vec2 from, Vec2 to, float radius = 0.4f, float speed = 4) {
    GameObject& walker = stage.AddGameObject();
    walker.SetPosition(FromGround(from, radius));
    walker.AddComponent(Collider::Sphere(radius));
    walker.AddComponent(Agent{.map = map, .maxSpeed = speed});
    trips.push_back({walker, FromGround(to)});
  }

  Stage stage;
  Random random;
  Handle<CellMap> map;
  std::vector<CrowdTrip> trips;
};

// Returns the share of agents that end Stuck.
template <class Build>
float CheckScenes(int count, const Build& build) {
  CrowdReport total;
  for (int seed = 0; seed < count; ++seed) {
    Scene scene(seed);
    build(scene);
    const CrowdReport report = CheckCrowd(scene.stage, scene.trips);
    EXPECT_EQ(report.faults, "") << "seed " << seed;
    if (report.stuck > 0) std::printf("Seed %d: %d stuck\n", seed, report.stuck);
    total.arrived += report.arrived;
    total.unreachable += report.unreachable;
    total.stuck += report.stuck;
    total.seconds += report.seconds;
  }
  std::printf("%d crowds: %d arrived, %d unreachable, %d stuck; at rest after %.1f s on average\n", count,
              total.arrived, total.unreachable, total.stuck, total.seconds / static_cast<float>(count));
  return static_cast<float>(total.stuck) / static_cast<float>(std::max(total.arrived + total.stuck, 1));
}

void AddSquad(Scene& scene, int side) {
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) scene.Add(scene.random.InCircle() * 20.0f, Vec2(column, row));
  }
}

constexpr int kLevelSize = 24;

// Walls across the level, each with doors of one to three cells, and some pillars.
void AddWalls(Scene& scene) {
  Random& random = scene.random;
  const auto addWall = [&](Vec2 low, Vec2 size) {
    AddBox(scene.stage, {.size = FromGround(size, 2), .position = FromGround(low + size / 2.0f, 1)});
  };
  for (int wall = random.Int(1, 3); wall > 0; --wall) {
    const bool isAlongX = random.Chance(0.5f);
    const int at = random.Int(4, kLevelSize - 5);
    const int thickness = random.Int(1, 2);
    for (int from = 0; from < kLevelSize;) {
      const int length = std::min(random.Int(3, 14), kLevelSize - from);
      isAlongX ? addWall(Vec2(from, at), Vec2(length, thickness)) : addWall(Vec2(at, from), Vec2(thickness, length));
      from += length + random.Int(1, 3);
    }
  }
  for (int pillar = random.Int(0, 6); pillar > 0; --pillar) {
    const int x = random.Int(1, kLevelSize - 2);
    addWall(Vec2(x, random.Int(1, kLevelSize - 2)), Vec2(1));
  }
  for (const int at : {-1, kLevelSize}) {
    addWall(Vec2(at, 0), Vec2(1, kLevelSize));
    addWall(Vec2(0, at), Vec2(kLevelSize, 1));
  }
  scene.map = scene.stage.AddGameObject<CellMap>(CellMapOptions{.width = kLevelSize, .height = kLevelSize});
}

struct Place {
  Vec2 center;
  float radius;
};

// A place that is clear of the walls and of those that are taken.
Vec2 TakePlace(Scene& scene, std::vector<Place>& taken, float radius) {
  constexpr float kClearance = 0.1f;
  for (;;) {
    const Vec2 center{scene.random.Float(1, kLevelSize - 1), scene.random.Float(1, kLevelSize - 1)};
    const float room = radius + kClearance;
    const auto overlaps = [&](const Place& place) { return Distance(place.center, center) < place.radius + room; };
    if (std::ranges::any_of(taken, overlaps) ||
        (!scene.map.IsNull() && !scene.stage.Get(scene.map).GetGrid().IsClear(center, center, room)))
      continue;
    taken.push_back({center, radius});
    return center;
  }
}

void AddMixedCrowd(Scene& scene, int sharedGoals) {
  constexpr float kMaxRadius = 0.9f;
  std::vector<Place> starts;
  std::vector<Place> goals;
  for (int goal = 0; goal < sharedGoals; ++goal) TakePlace(scene, goals, kMaxRadius);
  for (int left = scene.random.Int(5, 40); left > 0; --left) {
    const float radius = scene.random.Float(0.2f, scene.random.Chance(0.3f) ? kMaxRadius : 0.45f);
    const Vec2 from = TakePlace(scene, starts, radius);
    const Vec2 to = sharedGoals > 0 ? goals[left % sharedGoals].center : TakePlace(scene, goals, radius);
    scene.Add(from, to, radius, scene.random.Float(1, 8));
  }
}

TEST(CrowdProperty, ThreeWithGoalsCloseTogetherArrive) {
  const auto build = [](Scene& scene) {
    scene.Add({16.9f, 7.8f}, {9, 10.1f});
    scene.Add({13.6f, 7.1f}, {10.4f, 11.4f});
    scene.Add({12.2f, 3.4f}, {10.5f, 10.4f});
  };
  EXPECT_EQ(CheckScenes(1, build), 0);
}

TEST(CrowdProperty, NineFormASquare) {
  EXPECT_EQ(CheckScenes(CrowdsToRun(10), [](Scene& scene) { AddSquad(scene, 3); }), 0);
}

TEST(CrowdProperty, TwentyFiveFormASquare) {
  EXPECT_EQ(CheckScenes(CrowdsToRun(3), [](Scene& scene) { AddSquad(scene, 5); }), 0);
}

TEST(CrowdProperty, OwnGoalsOnAnOpenFloor) {
  EXPECT_EQ(CheckScenes(CrowdsToRun(4), [](Scene& scene) { AddMixedCrowd(scene, 0); }), 0);
}

TEST(CrowdProperty, SharedGoalsOnAnOpenFloor) {
  EXPECT_LT(CheckScenes(CrowdsToRun(4), [](Scene& scene) { AddMixedCrowd(scene, scene.random.Int(1, 3)); }), 0.01f);
}

TEST(CrowdProperty, OwnGoalsAmongWalls) {
  const auto build = [](Scene& scene) {
    AddWalls(scene);
    AddMixedCrowd(scene, 0);
  };
  EXPECT_LT(CheckScenes(CrowdsToRun(4), build), 0.01f);
}

TEST(CrowdProperty, SharedGoalsAmongWalls) {
  const auto build = [](Scene& scene) {
    AddWalls(scene);
    AddMixedCrowd(scene, scene.random.Int(1, 3));
  };
  EXPECT_LT(CheckScenes(CrowdsToRun(4), build), 0.01f);
}

}  // namespace butai::crowd_property_test
