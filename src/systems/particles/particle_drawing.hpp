#pragma once

#include <span>

#include "butai/stage/particles.hpp"

namespace butai::detail {

// Reports misuse if no particles could be drawn in this style.
void CheckParticleStyle(const ParticleStyle& style);
// Draws those that are alive at `now` of the particles that left a source between its samples.
void DrawParticles(DrawList& list, const ParticleStyle& style, std::span<const EmitterSample> samples, double now,
                   std::uint64_t seed);

}  // namespace butai::detail
