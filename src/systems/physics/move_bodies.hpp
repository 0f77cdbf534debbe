#pragma once

#include "scratch.hpp"

namespace butai::detail {

// Moves each body toward its target against the static colliders, and writes the result to its components.
void MoveBodies(Engine& engine, PhysicsScratch& scratch);

}  // namespace butai::detail
