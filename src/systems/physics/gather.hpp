#pragma once

#include "scratch.hpp"

namespace butai::detail {

// Fills the physics arrays from the components, with forces and gravity applied, sorted by cell. `motor` may be null.
void GatherBodies(Engine& engine, PhysicsScratch& scratch, Motor* motor);

}  // namespace butai::detail
