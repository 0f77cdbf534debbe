#pragma once

#include <cstdint>

#include "crowd_agent.hpp"

namespace butai::detail {

// Says what each agent of the batch wants in this tick.
void LoadAgents(const CrowdTick& tick, LoadBatch& batch);

// Of one proxy a lane, a bit for each that keeps to a map and steps out of its cell, is not solid, or is at a lip.
std::uint32_t FindAgentsToConfine(const CrowdTick& tick, const BodyProxy* proxies);

}  // namespace butai::detail
