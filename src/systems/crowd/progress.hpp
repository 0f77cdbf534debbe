#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "crowd_agent.hpp"

namespace butai::detail {

// Adds up its steps along its route, so that shuffling to and fro comes to nothing, however the goal moves and the
// route changes. Returns whether the last step was a brisk one.
inline bool MeasureAdvance(const CrowdMember& self, float dt) {
  AgentProgress& progress = *self.agent.progress;
  const Vec2 position = ToGround(self.body.position);
  const Vec2 step = position - std::exchange(progress.lastPosition, position);
  const float along = Dot(step, progress.bypass.isTurned ? progress.bypass.direction : self.body.heading);
  progress.advance = std::max(progress.advance + along - kCrowd.wanderCost * Length(step), -kCrowd.maxSetback);

  const float forward = std::min(std::max(kCrowd.progressRadii * self.body.radius, kCrowd.minProgressDistance),
                                 kCrowd.maxProgressSeconds * self.body.maxSpeed);
  // Sideways motion does not count as progress, unless it is long.
  const float sideways = kCrowd.sidewaysProgressFactor * forward;
  const Vec2 moved = position - progress.lastProgressAt;
  if (self.agent.activity != Activity::Walking || progress.advance > forward ||
      std::abs(Cross(moved, self.body.heading)) > sideways) {
    progress.lastProgressAt = position;
    progress.advance = 0;
    progress.blockedSeconds = 0;
  } else {
    progress.blockedSeconds += dt;
  }
  return along > kCrowd.walkingSpeed * self.agent.desiredSpeed * dt;
}

// It grows at one rate for all, so their order is steady, and each in turn is the most urgent and gets through.
inline void TrackUrgency(const CrowdMember& self, float dt) {
  AgentProgress& progress = *self.agent.progress;
  const bool isHeldUp = progress.blockedSeconds > kCrowd.urgentSeconds;
  if (!isHeldUp && progress.urgency == 0) return;
  const bool hasHadTurn = progress.urgency > (isHeldUp ? kCrowd.turnSeconds : kCrowd.maxUrgency);
  progress.urgency = self.agent.activity != Activity::Walking || hasHadTurn ? 0 : progress.urgency + dt;
}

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

  const bool isWalkingFreely = MeasureAdvance(self, dt);
  const bool hasTriedDetour = progress.detourSeconds >= kCrowd.detourSeconds + kCrowd.packSeconds;
  progress.isPacked = arrived.isAnyJustAhead && hasTriedDetour && progress.blockedSeconds >= kCrowd.packSeconds;
  const float patience = arrived.isAnyNear ? 2 * kCrowd.stuckSeconds : kCrowd.stuckSeconds;
  progress.isStuck = progress.blockedSeconds >= patience && !progress.isPacked && !isWalkingFreely;
  TrackUrgency(self, dt);
  if (self.agent.activity != Activity::Walking) progress.bypass = {};
}

}  // namespace butai::detail
