// What blades, projectiles and their victims share.
#pragma once

#include "butai/combat/fighter.hpp"
#include "butai/stage/body.hpp"

namespace butai::detail {

// Whether the blows of a team go through an object.
bool PassesThrough(int team, const GameObject& other);

// For a victim that has taken a blow: stops it, and sends Hit and Kill to those that get them.
void ReportHit(StageMember& victim, const combat::Hit& hit, bool isKilled);

// Along the ground: at a new velocity, or else ever more slowly.
inline void Slide(Body& body, const std::optional<Vec3>& velocity, float dt) {
  constexpr float kSlideDamping = 3.08f;
  const Vec3 slide = velocity.value_or(body.velocity * Exp(-kSlideDamping * dt));
  body.velocity = {slide.x, body.velocity.y, slide.z};
}

}  // namespace butai::detail
