// Steps 4 to 7 of the tick.
#pragma once

namespace butai::detail {

struct Engine;
struct ObjectKey;
struct StoredType;

// Gives every body its velocity for this tick: forces, gravity, and each agent's way through the crowd.
void SteerBodies(Engine& engine);
// Moves the bodies, and keeps them out of each other and of fixed colliders.
void MoveBodies(Engine& engine);
// Calls OnCollisionEnter, OnCollisionStay and OnCollisionExit.
void ReportContacts(Engine& engine);
// Calls OnCollisionExit on both sides of each contact of a destroyed object.
void EndContactsOfDestroyed(Engine& engine);
// Calls each OnCollisionExit that is owed to a behaviour that is about to be removed.
void EndContactsOfBehaviour(Engine& engine, ObjectKey object, const StoredType& type);
// Closes the gap that a behaviour leaves in its object's contacts. Call it before the layout changes.
void ForgetListener(Engine& engine, ObjectKey object, const StoredType& type);

}  // namespace butai::detail
