#pragma once

#include <cstdint>

#include "stage/physics/movers.hpp"

namespace butai::detail {

// Finds one body's neighbours, notes those that it may touch, and sets its motion: for an agent, a way through them.
// It reads only what was gathered and writes only that body's own entries, so any thread may run it.
void ChooseMotion(PhysicsScratch& scratch, ChunkNotes& notes, std::uint32_t rank, float dt);

}  // namespace butai::detail
