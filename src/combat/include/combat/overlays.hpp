// What the inspector shows of fights.
#pragma once

#include <optional>

#include "butai/combat/fighter.hpp"
#include "world/system.hpp"

namespace butai::detail {

// Hit shapes, guards and dodges.
Overlay HitShapeOverlay();

// The phase of a move that a state of the fighter's chart stands for, if any.
std::optional<combat::Phase> PhaseOfState(const Fighter& fighter, fsm::StateIndex state);

}  // namespace butai::detail
