// A sunken road runs along X between two banks. The player is on the north bank, which is toward -Z.
#include "horde.hpp"

using namespace butai;

namespace horde {
namespace {

constexpr float kWestEnd = -60;
constexpr float kEastEnd = 36;
constexpr float kRoadHalfWidth = 6;
constexpr float kBankWidth = 34;
constexpr float kBankHeight = 4;
constexpr float kBridgeWest = -11;
constexpr float kBridgeEast = -5;

void AddBlock(level::Level& level, const char* kind, Vec3 low, Vec3 high) {
  level.objects.push_back({.kind = kind, .size = high - low, .position = (low + high) / 2.0f});
}

void AddBanks(level::Level& level) {
  constexpr float kTurf = 0.2f;
  constexpr float kFar = kRoadHalfWidth + kBankWidth;
  AddBlock(level, "Road", {kWestEnd, -1, -kFar}, {kEastEnd, 0, kFar});
  for (const float north : {-kFar, kRoadHalfWidth}) {
    AddBlock(level, "Wall", {kWestEnd, 0, north}, {kEastEnd, kBankHeight - kTurf, north + kBankWidth});
    AddBlock(level, "Grass", {kWestEnd, kBankHeight - kTurf, north}, {kEastEnd, kBankHeight, north + kBankWidth});
  }
}

// The player's mass is infinite, so without these it could push an enemy over the edge.
void AddOuterWalls(level::Level& level) {
  constexpr float kThickness = 0.3f;
  constexpr float kTop = kBankHeight + 1.2f;
  constexpr float kFar = kRoadHalfWidth + kBankWidth;
  for (const float x : {kWestEnd, kEastEnd - kThickness})
    AddBlock(level, "Wall", {x, 0, -kFar}, {x + kThickness, kTop, kFar});
  for (const float z : {-kFar, kFar - kThickness})
    AddBlock(level, "Wall", {kWestEnd, kBankHeight, z}, {kEastEnd, kTop, z + kThickness});
}

void AddBridge(level::Level& level) {
  constexpr float kDeck = 0.3f;
  constexpr Vec2 kRail{0.3f, 0.6f};  // Its width and its height.
  AddBlock(level, "Deck", {kBridgeWest, kBankHeight - kDeck, -kRoadHalfWidth},
           {kBridgeEast, kBankHeight, kRoadHalfWidth});
  for (const float x : {kBridgeWest, kBridgeEast - kRail.x})
    AddBlock(level, "Deck", {x, kBankHeight, -kRoadHalfWidth}, {x + kRail.x, kBankHeight + kRail.y, kRoadHalfWidth});
}

// They rise from the road to the north bank, east of the bridge.
void AddStairs(level::Level& level) {
  constexpr float kWest = 8;
  constexpr float kEast = 15;
  constexpr int kSteps = 16;
  constexpr float kTread = 0.4f;
  for (int step = 1; step < kSteps; ++step) {
    const float z = -kRoadHalfWidth + kTread * static_cast<float>(step);
    const float top = kBankHeight * static_cast<float>(kSteps - step) / kSteps;
    AddBlock(level, "Stair", {kWest, 0, z - kTread}, {kEast, top, z});
  }
}

void AddHouses(level::Level& level) {
  constexpr Vec3 kHouse{6, 5, 6};  // Too high to drop from.
  for (const Vec2 corner : {Vec2(-34, -16), Vec2(-24, -18), Vec2(-14, -28), Vec2(-30, 10), Vec2(6, -28)}) {
    const Vec3 low = FromGround(corner, kBankHeight);
    AddBlock(level, "Wall", low, low + kHouse);
  }
}

}  // namespace

void BuildBridge(Stage& stage, SurfaceOptions options) {
  level::Level level{.file = "the built-in bridge"};
  AddBanks(level);
  AddOuterWalls(level);
  AddBridge(level);
  AddStairs(level);
  AddHouses(level);
  CellMap& map = level::Builder({.navSurface = options.bake})
                     .OnBox("Road", {colors::kSand, Texture::Tiles})
                     .OnBox("Wall")
                     .OnBox("Grass", {colors::kGrass, Texture::Grass})
                     .OnBox("Deck", {colors::kBrown, Texture::Planks})
                     .OnBox("Stair", {colors::kStone, Texture::Stone})
                     .Build(stage, std::move(level));

  if (options.enemyPoints.empty()) {
    // One crowd comes under the bridge, one over it, and one drops from the ledge that faces the stairs.
    options.enemyPoints = {{-40, 0, 0}, {-14, kBankHeight, 26}, {26, kBankHeight, 38}};
    const nav::Surface& surface = map.FindNavSurface()->GetSurface();
    std::erase_if(options.enemyPoints, [&](Vec3 point) { return !surface.FindNearestFree(point, options.Profile()); });
    options.enemies = options.enemies.value_or(kDefaultEnemies);
    options.enemyPoints.resize(std::min<std::size_t>(options.enemyPoints.size(), *options.enemies));
  }
  constexpr Vec3 kPlayerStart{2, kBankHeight, -11};
  OrbitOptions& view = Populate(map, options, {.player = kPlayerStart}).options;
  // Along the road, and low enough to see under the bridge.
  view.yaw = Radians(240);
  view.elevation = Radians(30);
  view.arm = 46;
}

}  // namespace horde
