// In most ticks, a walking agent keeps its waypoint, and only its distances change. Vector code works these out for
// several agents at once, with the result that the router would give.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "agent_goals.hpp"
#include "map_table.hpp"

namespace butai::detail {

struct SteeringPass {
  const GoalReader& reader;
  MapLookup maps;
  std::span<const navigation::NavAgent> navAgents;  // By slot.
  std::uint32_t stageTick;
  std::uint32_t routerTick;
  bool regroups;
};

// The agents that need the router, by their places in a chunk.
struct PendingAgents {
  std::array<std::uint8_t, navigation::PathRequests::kChunkSize> places;
  std::size_t count = 0;
};

void SteerPlainAgents(const SteeringPass& pass, std::span<const Slot> slots, PendingAgents& pending);

}  // namespace butai::detail
