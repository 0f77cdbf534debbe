#pragma once

#include <vector>

#include "butai/stage/stage.hpp"

namespace butai::playtest {

// A route for the player, by the stage's own surface or cell map. Where it has none, the bot bakes a flat map of the
// static colliders. It may lead only part of the way, or be empty.
std::vector<Vec3> FindRoute(const GameObject& walker, Vec3 goal);

}  // namespace butai::playtest
