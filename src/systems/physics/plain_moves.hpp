// The commonest move is a step on a level floor, with nothing else near. Vector code makes it for several bodies at
// once.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "scratch.hpp"

namespace butai::detail {

struct PendingMoves {
  std::array<PendingMove, platform::JobSystem::kChunkSize> moves;
  std::size_t count = 0;
};

// Takes the bodies of a chunk for which MovesFirst is `movesFirst`, and makes their moves or lists them. If `confines`,
// it first lets the motor confine each body of the chunk.
void MakePlainMoves(const World& world, PhysicsScratch& scratch, std::size_t chunk, bool movesFirst, bool confines,
                    PendingMoves& pending);

}  // namespace butai::detail
