// Any number of enemies chase the player over any grid.
#pragma once

#include <butai/level.hpp>
#include <butai/stage.hpp>
#include <optional>
#include <vector>

namespace horde {

struct Options {
  /// By default 1,000 or as many as fit; or just those in `enemyCells` if there are any.
  std::optional<int> enemies{};
  float radius = 0.4f;
  std::optional<butai::nav::Cell> playerCell{};
  std::vector<butai::nav::Cell> enemyCells{};
};

/// Where everyone starts, on the floor.
struct Spots {
  butai::Vec3 player{};
  std::vector<butai::Vec3> enemies{};
};

/// The built-in level: streets round a square.
butai::level::Level Town();
/// Throws InputError if the options don't fit the map.
Spots ChooseSpots(const butai::CellMap& map, const Options& options, butai::Random& random);
void Build(butai::Stage& stage, butai::level::Level level, const Options& options);

}  // namespace horde
