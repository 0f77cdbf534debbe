#pragma once

#include "scratch.hpp"

namespace butai::detail {

// Finds each body's neighbours, lists those that it may touch, and sets its motion for this tick. `motor` may be null.
void IntegrateBodies(Engine& engine, PhysicsScratch& scratch, Motor* motor);

}  // namespace butai::detail
