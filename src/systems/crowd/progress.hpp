#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "crowd_agent.hpp"

namespace butai::detail {

// Adds up its steps along its route, so that shuffling to and fro comes to nothing, however the goal moves and the
// route changes. Returns whether the last step was a brisk one.
inline bool MeasureAdvance(const CrowdMember& self, float lastRemaining, float dt) {
  AgentProgress& progress = *self.agent.progress;
  const Vec2 position = ToGround(self.body.position);
  const Vec2 step = position - std::exchange(progress.lastPosition, position);
  const float along = Dot(step, self.body.heading);
  const float length = Length(step);
  float advance = progress.advance + along - kCrowd.wanderCost * length;
  // A new route to the same goal may undo those steps. A shorter one only makes up for a setback.
  const float routeChange = self.agent.remaining - lastRemaining + along;
  const bool isSameGoal = std::exchange(progress.lastGoalKey, self.agent.goalKey) == self.agent.goalKey;
  if (isSameGoal && std::abs(routeChange) > kCrowd.maxGoalSpeed * dt && lastRemaining > 0) {
    advance = std::min(advance - routeChange, std::max(advance, 0.0f));
  }
  progress.advance = std::max(advance, -kCrowd.maxSetback);
  progress.lostGround = std::min(progress.lostGround + progress.advance - advance, kCrowd.maxLostGround);
  progress.stalledSeconds += dt;
  // It is new, or the game has put it elsewhere.
  const bool hasJumped = length > self.body.radius + 2 * self.body.maxSpeed * dt;

  const float forward = std::min(std::max(kCrowd.progressRadii * self.body.radius, kCrowd.minProgressDistance),
                                 kCrowd.maxProgressSeconds * self.body.maxSpeed);
  // Sideways motion does not count as progress, unless it is long.
  const float sideways = kCrowd.sidewaysProgressFactor * forward;
  const Vec2 moved = position - progress.lastProgressAt;
  if (self.agent.activity != Activity::Walking || hasJumped || progress.advance > forward ||
      std::abs(Cross(moved, self.body.heading)) > sideways) {
    const bool isNewStart = self.agent.activity != Activity::Walking || hasJumped || !isSameGoal;
    progress.lostGround = isNewStart ? 0 : std::max(0.0f, progress.lostGround - progress.advance);
    if (progress.lostGround == 0) progress.stalledSeconds = 0;
    progress.lastProgressAt = position;
    progress.advance = 0;
    progress.blockedSeconds = 0;
  } else {
    progress.blockedSeconds += dt;
  }
  // The way round bodies may lead anywhere. It is limited in length instead.
  if (progress.bypass.isTurned &&
      Dot(step, progress.bypass.direction) > kCrowd.minBypassSpeed * self.agent.desiredSpeed * dt) {
    progress.blockedSeconds = std::min(progress.blockedSeconds, kCrowd.stuckSeconds / 2);
    progress.stalledSeconds = progress.lostGround = 0;
  }
  // The step is the last tick's, so it may be faster by now.
  const float speed = along / dt;
  return speed + std::min(speed, self.agent.maxSpeedChange) > kCrowd.walkingSpeed * self.agent.desiredSpeed;
}

// It grows at one rate for all, so their order is steady, and each in turn is the most urgent and gets through.
inline void TrackUrgency(const CrowdMember& self, float dt) {
  AgentProgress& progress = *self.agent.progress;
  const bool isNearGoal = self.agent.remaining < kCrowd.nearGoalDistance;
  const bool isHeldUp = (isNearGoal && progress.blockedSeconds > kCrowd.urgentSeconds) ||
                        progress.stalledSeconds > kCrowd.farUrgentSeconds;
  if (!isHeldUp && progress.urgency == 0) return;
  const bool hasHadTurn =
      progress.urgency > (progress.blockedSeconds > kCrowd.urgentSeconds ? kCrowd.turnSeconds : kCrowd.maxUrgency);
  progress.urgency = self.agent.activity != Activity::Walking || hasHadTurn ? 0 : progress.urgency + dt;
}

// Updates the agent's timers, and decides whether it is packed or stuck.
inline void TrackProgress(const CrowdMember& self, ArrivedNeighbours arrived, float dt) {
  AgentProgress& progress = *self.agent.progress;
  const float remaining = self.agent.remaining;
  const bool hasRoute = remaining > 0;
  const bool hasGoalMoved =
      std::abs(remaining - progress.packedRemaining) > std::max(kCrowd.unpackDistance, self.body.radius);
  // As a rule it rests only behind one that is nearer the goal, or two could rest against each other far from it.
  const bool isWedged = progress.blockedSeconds >= kCrowd.wedgedSeconds;
  const bool canRest = arrived.isAnyNearerGoal ||
                       (isWedged && (arrived.isAnyJustAhead || (arrived.isGoalShared && remaining < self.body.radius)));
  if (hasRoute && progress.isPacked && canRest && !hasGoalMoved) return;
  const float lastRemaining = std::exchange(progress.packedRemaining, remaining);

  // Progress doesn't reset this timer, or a group would never come to rest. It runs in a jam too, so that agents
  // behind those at rest soon stop as well.
  const bool isBlocked = progress.blockedSeconds > kCrowd.blockedSeconds;
  const float detourChange = arrived.isAnyNear || isBlocked ? dt : -kCrowd.detourDecayRate * dt;
  progress.detourSeconds = std::clamp(progress.detourSeconds + detourChange, 0.0f, kCrowd.maxDetourSeconds);
  if (!arrived.isAnyNear) progress.detourSide = 0;
  progress.prioritySeconds = isBlocked ? kCrowd.prioritySeconds : std::max(0.0f, progress.prioritySeconds - dt);

  const bool isWalkingFreely = MeasureAdvance(self, lastRemaining, dt);
  const bool hasTriedDetour = progress.detourSeconds >= kCrowd.detourSeconds + kCrowd.packSeconds;
  progress.isPacked = canRest && hasTriedDetour && progress.blockedSeconds >= kCrowd.packSeconds;
  // Physics finds neighbours by the gap between spheres, which a difference in height widens.
  progress.packedLookAhead = kMinLookAhead * self.body.radius + arrived.maxHeightStep;
  const float patience = arrived.isAnyNear ? 2 * kCrowd.stuckSeconds : kCrowd.stuckSeconds;
  const bool isStalled =
      progress.stalledSeconds >= kCrowd.stalledSeconds && progress.blockedSeconds > kCrowd.urgentSeconds;
  progress.isStuck = (progress.blockedSeconds >= patience || isStalled) && !progress.isPacked && !isWalkingFreely;
  TrackUrgency(self, dt);
  if (self.agent.activity != Activity::Walking) progress.bypass = {};
}

}  // namespace butai::detail
