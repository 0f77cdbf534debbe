// Bodies against bodies.
#pragma once

namespace butai::detail {

struct Engine;

// Stops fast bodies at the first body in their way.
void CatchFastBodies(Engine& engine);
// Parts bodies that would overlap, and trades their momentum.
void PartBodies(Engine& engine);

}  // namespace butai::detail
