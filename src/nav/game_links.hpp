// Fits the links that a game has added to the agents of one profile.
#pragma once

#include <vector>

#include "agent_map.hpp"

namespace butai::nav::detail {

/// Appends an edge for each direction in which the agent can cross the link now.
void AddGameLink(const AgentMap& map, const GameLink& added, std::vector<LinkEdge>& edges);

}  // namespace butai::nav::detail
