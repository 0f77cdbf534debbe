// Bodies against bodies.
#pragma once

#include "scratch.hpp"

namespace butai::detail {

// Stops each fast body at the first body in its way.
void SolveContinuous(Engine& engine, PhysicsScratch& scratch);
// Separates bodies that would overlap, and applies their impulses.
void ResolvePenetration(Engine& engine, PhysicsScratch& scratch);

}  // namespace butai::detail
