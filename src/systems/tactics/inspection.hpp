// What the inspector shows of turns, slots, spots and senses.
#pragma once

#include "world/system.hpp"

namespace butai::tactics {

std::vector<detail::Overlay> TacticsOverlays();
void DescribeTactics(const GameObject& object, Fields& fields);

}  // namespace butai::tactics
