// Steps 4 to 7 of the tick.
#pragma once

namespace butai::detail {

struct Engine;

// Gives every body its velocity for this tick: forces, gravity, and each agent's way through the crowd.
void SteerBodies(Engine& engine);
// Moves the bodies, and keeps them out of each other and of fixed colliders.
void MoveBodies(Engine& engine);
// Calls OnCollisionEnter, OnCollisionStay and OnCollisionExit.
void ReportContacts(Engine& engine);
// Calls OnCollisionExit on both sides of each contact of a destroyed object.
void EndContactsOfDestroyed(Engine& engine);

}  // namespace butai::detail
