#pragma once

#include <cstdint>
#include <span>

#include "butai/stage/agent.hpp"
#include "butai/stage/body.hpp"
#include "navigation/agent_progress.hpp"
#include "navigation/map_view.hpp"
#include "world/pool_view.hpp"

namespace butai::detail {

// What the crowd's passes in one tick share.
struct CrowdTick {
  PoolView<Agent> agents;
  PoolView<Body> bodies;
  AgentMemories memories;
  std::span<const navigation::MapView> maps;
  std::span<std::uint8_t> isAtLip;  // By slot: the agent is held up by a wall alone, which may be a lip.
  float dt;
  std::span<const ObjectRecord> recordsIfSlowed;  // Empty unless some object has a time scale of its own.

  [[nodiscard]] float TimeScaleOf(Slot slot) const {
    return slot < recordsIfSlowed.size() ? recordsIfSlowed[slot].timeScale : 1;
  }
};

}  // namespace butai::detail
