// Finds the drops and jumps along ledges. They depend on the agent's size, so each profile has its own.
#pragma once

#include <vector>

#include "agent_map.hpp"

namespace butai::nav::detail {

/// How many cells from its start a link's search reads; 0 if the map has no such links.
int LedgeLinkReach(const AgentMap& map);
/// Those that start in one tile. The map's moves must be up to date.
std::vector<LinkEdge> FindLedgeLinks(const AgentMap& map, std::size_t tile);

/// Metres as the cost of an edge, which is never less than that of a step.
std::uint32_t LinkCostOf(float metres, const SurfaceLayout& layout);

}  // namespace butai::nav::detail
