// The parts from which characters are put together.
#pragma once

#include "motion.hpp"

namespace art {

inline constexpr Physique kPerson{
    .hip = {0.1f, 0.3f, 0}, .shoulder = {0.22f, 0.62f, 0}, .hand = {0.24f, 0.35f, 0}, .neck = 0.68f, .depth = 0.17f};
inline constexpr Physique kGiant{
    .hip = {0.3f, 0.5f, 0}, .shoulder = {0.7f, 1.45f, 0}, .hand = {0.78f, 0.62f, 0}, .neck = 1.55f, .depth = 0.48f};

void AddLimbs(Mesh& mesh, const Physique& body, float girth, std::uint32_t sleeve, std::uint32_t glove,
              std::uint32_t boot);
void AddTunic(Mesh& mesh, std::uint32_t cloth);

Figure Hero();
Figure Guard();

}  // namespace art
