#pragma once

#include "scratch.hpp"

namespace butai::detail {

// Moves each body toward its target against the static colliders, and writes the result to its components.
void MoveBodies(Engine& engine, PhysicsScratch& scratch, PhysicsState& state);
// Pushes and carries the bodies near colliders that have moved since MoveBodies, so that none lags by a tick.
void FollowLateMoves(Engine& engine, PhysicsScratch& scratch, PhysicsState& state);

}  // namespace butai::detail
