#pragma once

#include <cstdint>
#include <span>

#include "butai/stage/agent.hpp"
#include "physics/motor.hpp"
#include "world/pool_view.hpp"

namespace butai::detail {

// Gives each agent of the batch its velocity for this tick, and updates its progress. It sets `isAtLip`, which is by
// slot, for those that are held up by a wall alone.
void ChooseVelocities(BodyBatch& batch, PoolView<Agent> agents, std::span<std::uint8_t> isAtLip, float dt);

}  // namespace butai::detail
