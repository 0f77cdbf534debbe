// Any number of enemies chase the player over any grid or mesh.
#pragma once

#include <algorithm>
#include <butai/level.hpp>
#include <butai/stage.hpp>
#include <memory>
#include <optional>
#include <vector>

namespace horde {

inline constexpr int kDefaultEnemies = 1000;

/// For a grid.
struct Options {
  /// By default 1,000 or as many as fit; or just those in `enemyCells` if there are any.
  std::optional<int> enemies{};
  float radius = 0.4f;
  std::optional<butai::nav::Cell> playerCell{};
  std::vector<butai::nav::Cell> enemyCells{};
};

/// For a level with floors above floors. Everyone is a capsule, and each point is at the feet.
struct SurfaceOptions {
  /// By default 1,000 or as many as fit; or just those in `enemyPoints` if there are any.
  std::optional<int> enemies{};
  float radius = 0.4f;
  float height = 1.8f;
  butai::nav::SurfaceOptions bake{};
  std::optional<butai::Vec3> playerPoint{};
  /// An enemy starts at each, and any more stand round them.
  std::vector<butai::Vec3> enemyPoints{};

  /// A capsule is at least as high as it is wide.
  [[nodiscard]] butai::nav::AgentProfile Profile() const {
    return {.radius = radius, .height = std::max(height, 2 * radius)};
  }
};

/// Where everyone starts, on the floor.
struct Spots {
  butai::Vec3 player{};
  std::vector<butai::Vec3> enemies{};
};

/// The first built-in level: streets round a square.
butai::level::Level Town();
/// Throws InputError if the options don't fit the map.
Spots ChooseSpots(const butai::CellMap& map, const Options& options, butai::Random& random);
void Build(butai::Stage& stage, butai::level::Level level, const Options& options);

/// What a level itself tells of where the player should start, if the options don't say.
struct StartHints {
  std::optional<butai::Vec3> player{};
  /// To tell its floors from the backs of its ceilings.
  std::shared_ptr<const butai::collision::TriangleMesh> mesh{};
};

/// Throws InputError if the options don't fit the surface.
Spots ChooseSpots(const butai::nav::Surface& surface, const SurfaceOptions& options, const StartHints& hints,
                  butai::Random& random);
/// The level must have a mesh.
void BuildOnMesh(butai::Stage& stage, butai::level::Level level, const SurfaceOptions& options);
/// Adds the player, the enemies and the camera to a level that has a surface.
butai::OrbitCamera& Populate(butai::CellMap& map, const SurfaceOptions& options, const StartHints& hints);

/// High enough for the ledges of the bridge scene.
inline constexpr float kBridgeDropHeight = 4.5f;
/// The second built-in level: a bridge over a sunken road.
void BuildBridge(butai::Stage& stage, SurfaceOptions options);

}  // namespace horde
