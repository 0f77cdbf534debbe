#pragma once

#include <cstdint>
#include <span>

#include "butai/stage/agent.hpp"
#include "butai/stage/body.hpp"
#include "navigation/map_view.hpp"
#include "physics/motor.hpp"
#include "world/pool_view.hpp"

namespace butai::detail {

// Says what each agent of the batch wants in this tick.
void LoadAgents(LoadBatch& batch, PoolView<Agent> agents, PoolView<Body> bodies, float dt);

// Of one proxy a lane, a bit for each that keeps to a map and steps out of its cell, is not solid, or is at a lip.
std::uint32_t FindAgentsToConfine(const BodyProxy* proxies, std::span<const navigation::MapView> maps,
                                  std::span<const std::uint8_t> isAtLip);

}  // namespace butai::detail
