#pragma once

#include "scratch.hpp"

namespace butai::detail {

// Pushes apart the bodies that would overlap at the end of their motions.
void ResolvePenetration(Engine& engine, PhysicsScratch& scratch);

}  // namespace butai::detail
