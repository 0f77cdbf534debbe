#include "stage/physics/physics.hpp"

namespace butai::detail {

void SteerBodies(Engine& /*engine*/) {}
void MoveBodies(Engine& /*engine*/) {}
void ReportContacts(Engine& /*engine*/) {}
void EndContactsOfDestroyed(Engine& /*engine*/) {}

}  // namespace butai::detail
