// Finds likely mistakes in a level that reads without error.
#pragma once

#include <string_view>
#include <vector>

#include "butai/level/level.hpp"
#include "walkable_surface.hpp"

namespace butai::tool {

/// Only a game knows what its kinds are, so the tool goes by their names.
enum class Role { Floor, Solid, Player, Character, Other };
Role RoleOf(std::string_view kind);

struct Review {
  std::vector<level::Warning> warnings;
  /// For each cell of the grid: floor with no path to the player, or to the largest region if there is no player.
  std::vector<bool> unreachable;
  /// The indices of the objects that have a warning.
  std::vector<std::size_t> misplaced;
};

/// `walkable` is null unless the level has a mesh.
Review ReviewLevel(const level::Level& level, const WalkableSurface* walkable);

}  // namespace butai::tool
