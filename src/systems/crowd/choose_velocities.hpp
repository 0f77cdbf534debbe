#pragma once

#include "crowd_agent.hpp"

namespace butai::detail {

// Gives each agent of the batch its velocity for this tick, updates its progress, and says whether it is at a lip.
void ChooseVelocities(const CrowdTick& tick, BodyBatch& batch);

}  // namespace butai::detail
