// What happens when two moving bodies meet.
#pragma once

#include <optional>
#include <span>

#include "scratch.hpp"

namespace butai::detail {

// Overlaps this shallow are left alone, so that a packed crowd is still.
inline constexpr float kLinearSlop = 0.002f;
// The part of its radius that a body moves in one iteration at most, so that a pile spreads out and doesn't explode.
inline constexpr float kMaxCorrection = 0.4f;

// Stops each fast body at the first other that it would hit.
void SolveContinuous(Engine& engine, PhysicsScratch& scratch);

// One iteration for any body: its motion after the others have pushed it, or nothing if none does.
std::optional<Motion> ResolveBody(const World& world, const PhysicsScratch& scratch, ChunkData& chunk,
                                  const BodyProxy& self, std::span<const std::uint32_t> otherRanks,
                                  bool appliesImpulses);

}  // namespace butai::detail
