// Found means it arrives: a real body walks each route that a search finds.
#include <fstream>

#include "butai/level.hpp"
#include "support/crowd_property.hpp"
#include "support/paths.hpp"
#include "world.hpp"

namespace butai::test {
namespace {

// It leaves the ground for this far, at most, as it runs over a crest or down a step.
constexpr float kLongestHop = 0.7f;

struct Tally {
  int walks = 0;
  int links = 0;
};

// All walk at once, and pass through each other. None may fall, or say Arrived anywhere but at its goal.
void ExpectAllArrive(World& world, float seconds, Tally& tally) {
  world.PartWalkers();
  std::vector<Handle<Walker>> walking = world.walkers;
  for (const double end = world.stage.Time() + seconds; !walking.empty() && world.stage.Time() < end;) {
    world.stage.Step();
    std::erase_if(walking, [&](Handle<Walker> handle) {
      Walker& walker = world.stage.Get(handle);
      if (walker.Status() != NavStatus::Arrived && walker.longestFall <= kLongestHop) return false;
      const bool isAtGoal =
          Distance(ToGround(walker.Feet()), ToGround(walker.goal)) < 0.2f &&
          std::abs(walker.Feet().y - walker.goal.y) < HeightTolerance(walker.GetComponent<Collider>().size.x / 2);
      EXPECT_TRUE(isAtGoal && walker.longestFall <= kLongestHop) << walker.Id() << " " << walker.Report();
      ++tally.walks;
      tally.links += static_cast<int>(walker.entered.size());
      walker.Destroy();
      return true;
    });
  }
  for (const Handle<Walker> handle : walking) ADD_FAILURE() << handle.Id() << " " << world.stage.Get(handle).Report();
}

// A body is placed clear of the slope or the step that it starts on.
Vec3 Above(Vec3 spot) { return spot + kUp * 0.25f; }

TEST(Arrival, OnRandomLevelsAtRandomSizes) {
  Tally tally;
  for (const int seed : SeedsOfLevels(8, {386, 583, 1258, 1386, 1501, 1991, 2805, 6976})) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    World world({.ticksPerSecond = seed % 5 == 4 ? 30 : 60});
    const NavSurface& surface = world.Bake(RandomLevel(seed));
    Random random(seed, 1);
    for (int size = 0; size < 2; ++size) {
      const nav::AgentProfile agent = RandomProfile(random);
      const std::vector<Vec3> spots = FreeSpots(surface.GetSurface(), agent);
      for (int walk = 0; walk < 8; ++walk) {
        // The higher of two, since most of a level is ground.
        const auto pick = [&] {
          const Vec3 first = AnyOf(random, spots);
          const Vec3 second = AnyOf(random, spots);
          return first.y > second.y ? first : second;
        };
        const Vec3 from = pick();
        const Vec3 to = pick();
        const float speed = random.Float(2, 8);
        if (surface.FindPath(from, to, {.agent = agent}).status == nav::PathStatus::Found)
          world.Add(Above(from), to, agent, speed);
      }
    }
    ExpectAllArrive(world, 90, tally);
  }
  std::printf("%d walks, over %d links\n", tally.walks, tally.links);
  EXPECT_GT(tally.walks, 70);
  EXPECT_GT(tally.links, 10);
}

nav::Geometry GeometryOfFile(const std::string& name) {
  const auto mesh = level::Read(DataPath("meshes/" + name).string()).mesh;
  return {{mesh->Triangles().begin(), mesh->Triangles().end()}};
}

class ArrivalOnPairs : public testing::TestWithParam<const char*> {};

// It walks one pair in ten, unless BUTAI_LEVELS is set.
TEST_P(ArrivalOnPairs, AllAreFoundAndWalked) {
  SKIP_WITHOUT_DATA("meshes");
  World world;
  world.AddGeometry(GeometryOfFile(GetParam() + std::string(".obj")));
  const NavSurface& surface = world.Bake({.stepHeight = 0.5f});
  std::ifstream pairs(DataPath("meshes/" + std::string(GetParam()) + ".pairs"));
  int count = 0;
  float own = 0;
  float detours = 0;
  Vec3 from{};
  Vec3 to{};
  for (float length = 0; pairs >> from.x >> from.y >> from.z >> to.x >> to.y >> to.z >> length; ++count) {
    const nav::SurfacePath path = surface.FindPath(from, to);
    ASSERT_EQ(path.status, nav::PathStatus::Found) << "line " << count + 1;
    own += path.Length();
    detours += length;
    if (count % 10 == 0 || CountOfLevels(1) > 1) world.Add(Above(path.points.front()), path.points.back());
  }
  EXPECT_EQ(count, 300);
  EXPECT_LT(own, 1.02f * detours);
  Tally tally;
  ExpectAllArrive(world, 90, tally);
  EXPECT_GE(tally.walks, 30);
}

INSTANTIATE_TEST_SUITE_P(PublicMeshes, ArrivalOnPairs,
                         testing::Values("nav_test", "dungeon", "undulating", "dutility"));

// Spots of the region with the most of them, so that most pairs are joined.
std::vector<Vec3> SpotsOfLargestRegion(const NavSurface& surface, const nav::AgentProfile& agent) {
  std::map<std::uint32_t, std::vector<Vec3>> regions;
  for (const nav::SurfaceCell& cell : surface.GetSurface().Cells(surface.GetSurface().Bounds(), agent)) {
    if (cell.cost != nav::kWall) regions[cell.region].push_back(cell.center);
  }
  return std::ranges::max_element(regions, {}, [](const auto& region) { return region.second.size(); })->second;
}

// Each agent arrives, or says Stuck and makes no progress; and none falls.
void ExpectCrowdSettles(World& world, const std::function<std::vector<Vec3>(const nav::AgentProfile&)>& spotsFor,
                        Random& random, CrowdReport& total, float stepHeight = 0.3f) {
  std::array sizes{RandomProfile(random), RandomProfile(random), RandomProfile(random)};
  for (nav::AgentProfile& size : sizes) size.stepHeight = stepHeight;
  const std::array spots{spotsFor(sizes[0]), spotsFor(sizes[1]), spotsFor(sizes[2])};
  std::vector<CrowdTrip> trips;
  for (int count = random.Int(6, 24); count > 0; --count) {
    const int size = random.Int(0, 2);
    const Vec3 from = AnyOf(random, spots[size]);
    const Vec3 to = AnyOf(random, spots[size]);
    const auto isTaken = [&](const CrowdTrip& other) {
      return Distance(world.stage.Get(other.agent).Position(), from) < 2.5f || Distance(other.goal, to) < 2;
    };
    if (std::ranges::any_of(trips, isTaken)) continue;
    Walker& walker = world.Add(Above(from), to, sizes[size], random.Float(2.5f, 6));
    walker.hasGoal = false;
    trips.push_back({walker, to});
  }
  const CrowdReport report = CheckCrowd(world.stage, trips, {.seconds = 240});
  EXPECT_EQ(report.faults, "");
  for (const Handle<Walker> walker : std::exchange(world.walkers, {})) {
    EXPECT_LE(world.stage.Get(walker).longestFall, 2 * kLongestHop)
        << walker.Id() << " " << world.stage.Get(walker).Report();
    world.stage.Get(walker).Destroy();
  }
  total.arrived += report.arrived;
  total.stuck += report.stuck;
  total.unreachable += report.unreachable;
}

void ExpectMostArrive(const CrowdReport& total) {
  std::printf("%d arrived, %d unreachable, %d stuck\n", total.arrived, total.unreachable, total.stuck);
  EXPECT_GT(total.arrived, 15);
  EXPECT_LT(20 * total.stuck, total.arrived);
}

TEST(CrowdOnSurface, OnRandomLevels) {
  CrowdReport total;
  for (const int seed : SeedsOfLevels(4, {63, 222, 300, 540, 717})) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    World world;
    const NavSurface& surface = world.Bake(RandomLevel(1000 + seed));
    Random random(seed, 2);
    ExpectCrowdSettles(world, [&](const auto& agent) { return FreeSpots(surface.GetSurface(), agent); }, random, total);
  }
  ExpectMostArrive(total);
}

TEST(CrowdOnSurface, OnAnArenaMap) {
  SKIP_WITHOUT_DATA("meshes/zdm2.glb");
  World world;
  world.AddGeometry(GeometryOfFile("zdm2.glb"));
  const NavSurface& surface = world.Bake({.dropHeight = 3});
  CrowdReport total;
  for (const int seed : SeedsOfLevels(2)) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    Random random(seed, 3);
    ExpectCrowdSettles(world, [&](const auto& agent) { return SpotsOfLargestRegion(surface, agent); }, random, total);
  }
  ExpectMostArrive(total);
}

// A hall of 28 by 28 m with a gallery 4 m up along its north side, two stairs, and walls with gaps between them.
void AddKitLevel(World& world) {
  std::map<std::string, std::shared_ptr<const collision::TriangleMesh>> pieces;
  const auto add = [&](const std::string& name, Vec3 position, float degrees = 0) {
    if (!pieces.contains(name)) pieces[name] = level::Read(DataPath("meshes/kit/" + name).string()).mesh;
    GameObject& piece = world.stage.AddGameObject();
    piece.SetPosition(position);
    piece.SetRotation(Yaw(Radians(degrees)));
    piece.AddComponent(MeshCollider{pieces[name]});
  };
  for (int x = -12; x <= 12; x += 4) {
    for (int z = -12; z <= 12; z += 4) {
      add("floor_tile_large.gltf.glb", Vec3(x, 0, z));
      if (z <= -8) add("floor_tile_large.gltf.glb", Vec3(x, 4, z));
    }
    if (x % 8 != 0) add("wall.gltf.glb", Vec3(x, 0, 6));
  }
  add("wall_doorway.glb", {0, 0, 6});
  add("wall.gltf.glb", {0, 0, -10}, 90);
  add("wall.gltf.glb", {4, 4, -8}, 90);
  add("stairs.gltf.glb", {-8, 0, -6});
  add("stairs_wood.gltf.glb", {8, 0, -6});
}

TEST(CrowdOnSurface, OnALevelOfKitPieces) {
  SKIP_WITHOUT_DATA("meshes/kit");
  World world;
  AddKitLevel(world);
  const NavSurface& surface = world.Bake({.stepHeight = 0.55f});
  for (const float x : {-8.0f, 8.0f}) {
    const nav::SurfacePath upstairs = surface.FindPath({x, 0, 2}, {x, 4, -10});
    ASSERT_EQ(upstairs.status, nav::PathStatus::Found);
    EXPECT_LT(upstairs.Length(), 14);
  }
  CrowdReport total;
  for (const int seed : SeedsOfLevels(3)) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    Random random(seed, 4);
    ExpectCrowdSettles(
        world, [&](const auto& agent) { return SpotsOfLargestRegion(surface, agent); }, random, total, 0.55f);
  }
  ExpectMostArrive(total);
}

}  // namespace
}  // namespace butai::test
