// Bodies that are not agents never make room, and are not on the map. An agent follows their outline, keeping them on
// one side, until it faces along its route again. That is Pledge's algorithm, which also leads out of a pocket.
#pragma once

#include <cstddef>
#include <optional>

#include "crowd_agent.hpp"

namespace butai::detail {

// For the walking agent in one lane. Empty if it should follow its route.
std::optional<Vec2> ChooseBypassVelocity(const CrowdTick& tick, const BodyBatch& batch, std::size_t lane);
// Whether its last step was along its way round.
bool HasSteppedAlongBypass(const CrowdTick& tick, const BodyProxy& self);
void EndBypass(const CrowdTick& tick, Slot slot);

}  // namespace butai::detail
