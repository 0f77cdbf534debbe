#pragma once

#include <cstddef>

#include "physics/motor.hpp"
#include "world/world.hpp"

namespace butai::detail {

// A long box is far smaller than the circle round it. So a neighbour that is not round is changed to a small circle
// that touches it from inside at its nearest point, and is left out if it is ground to walk on.
void FitNeighbourToShape(const World& world, const BodyProxy& self, NeighbourRow& row, std::size_t lane);

}  // namespace butai::detail
