#pragma once

#include "butai/combat/fighter.hpp"

namespace butai::detail {

// In the wind-up of a move that warns, marks the ground that it will hit.
void DrawWarning(const Fighter& fighter, DrawList& list);

}  // namespace butai::detail
