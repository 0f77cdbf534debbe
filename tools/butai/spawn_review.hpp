// Finds the characters of a mesh level that can't walk, or can't meet the others.
#pragma once

#include <cstddef>
#include <map>
#include <string>

#include "walkable_surface.hpp"

namespace butai::tool {

/// By the index of an object, the end of a sentence that starts with its name.
using SpawnProblems = std::map<std::size_t, std::string>;

SpawnProblems FindSpawnProblems(const level::Level& level, const WalkableSurface& walkable);

}  // namespace butai::tool
