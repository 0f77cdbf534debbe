#pragma once

#include <algorithm>
#include <cmath>

#include "crowd_agent.hpp"

namespace butai::detail {

// Updates the agent's timers, and decides whether it is packed or stuck.
inline void TrackProgress(const CrowdMember& self, ArrivedNeighbours arrived, float dt) {
  AgentProgress& progress = *self.agent.progress;
  const float remaining = self.agent.remaining;
  const bool hasRoute = remaining > 0;
  const bool hasGoalMoved =
      std::abs(remaining - progress.packedRemaining) > std::max(kCrowd.unpackDistance, self.body.radius);
  if (hasRoute && progress.isPacked && arrived.isAnyJustAhead && !hasGoalMoved) return;
  progress.packedRemaining = remaining;

  // Progress doesn't reset this timer, or a group would never come to rest. It runs in a jam too, so that agents
  // behind those at rest soon stop as well.
  const bool isBlocked = progress.blockedSeconds > kCrowd.blockedSeconds;
  const float detourChange = arrived.isAnyNear || isBlocked ? dt : -kCrowd.detourDecayRate * dt;
  progress.detourSeconds = std::clamp(progress.detourSeconds + detourChange, 0.0f, kCrowd.maxDetourSeconds);
  if (!arrived.isAnyNear) progress.detourSide = 0;
  progress.prioritySeconds = isBlocked ? kCrowd.prioritySeconds : std::max(0.0f, progress.prioritySeconds - dt);

  const Vec2 position = ToGround(self.body.position);
  const Vec2 moved = position - progress.lastProgressAt;
  const float forward = std::min(std::max(kCrowd.progressRadii * self.body.radius, kCrowd.minProgressDistance),
                                 kCrowd.maxProgressSeconds * self.body.maxSpeed);
  // Sideways motion does not count as progress, unless it is long.
  const float sideways = kCrowd.sidewaysProgressFactor * forward;
  if (!hasRoute || progress.isPacked || Dot(moved, self.body.heading) > forward ||
      LengthSquared(moved) > sideways * sideways) {
    progress.lastProgressAt = position;
    progress.blockedSeconds = 0;
  } else {
    progress.blockedSeconds += dt;
  }
  const bool hasTriedDetour = progress.detourSeconds >= kCrowd.detourSeconds + kCrowd.packSeconds;
  progress.isPacked = arrived.isAnyJustAhead && hasTriedDetour && progress.blockedSeconds >= kCrowd.packSeconds;
  progress.isStuck = !arrived.isAnyNear && progress.blockedSeconds >= kCrowd.stuckSeconds;
  if (!progress.isPacked && progress.blockedSeconds >= 2 * kCrowd.stuckSeconds) progress.isStuck = true;
}

}  // namespace butai::detail
