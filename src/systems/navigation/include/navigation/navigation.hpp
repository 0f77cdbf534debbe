#pragma once

#include <span>

#include "butai/stage/handle.hpp"
#include "navigation/agent_progress.hpp"
#include "navigation/map_view.hpp"

namespace butai {
struct Agent;
}

namespace butai::detail {

class Engine;

// Adds the system that turns each agent's goal into a point to steer at. Its class needs the whole router, so it is not
// in this header.
void AddNavigationSystem(Engine& engine);

// The maps as that system's step has left them in this tick. An agent's steer target has an index into them.
std::span<const navigation::MapView> MapsOfThisTick(const Engine& engine);
// The cell maps and surfaces, in order of creation. Some may be gone.
std::span<const ObjectKey> MapObjects(const Engine& engine);
// They have room for every agent after that step.
AgentMemories MemoriesOfAgents(const Engine& engine);
// Whether it waits at a link only because others are on the link, or fill its end.
bool IsQueuedAtLink(const Agent& agent);

}  // namespace butai::detail
