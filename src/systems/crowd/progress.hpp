#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "crowd_agent.hpp"

namespace butai::detail {

// Adds a step along the route to its advance, so that shuffling to and fro comes to nothing, however the goal moves.
// `routeChange` is the change in the length of its route that the step doesn't explain.
inline void AddAdvance(AgentProgress& progress, float along, float routeChange, float dt) {
  float advance = progress.advance + along;
  // A new route to the same goal may undo its steps. A shorter one only makes up for a setback.
  if (std::abs(routeChange) > kCrowd.maxGoalSpeed * dt)
    advance = std::min(advance - routeChange, std::max(advance, 0.0f));
  if (advance < -kCrowd.maxSetback) {
    progress.lostGround = std::min(progress.lostGround - kCrowd.maxSetback - advance, kCrowd.maxLostGround);
    advance = -kCrowd.maxSetback;
  }
  progress.advance = advance;
}

// Runs the timers that say how long the agent has been without progress.
inline void TrackAdvance(const CrowdMember& self, Vec2 step, float dt) {
  AgentProgress& progress = *self.agent.progress;
  const float along = Dot(step, self.body.heading);
  const float lastRemaining = std::exchange(progress.packedRemaining, self.agent.remaining);
  const bool isSameGoal = std::exchange(progress.lastGoalKey, self.agent.goalKey) == self.agent.goalKey;
  const float length = Length(step);
  AddAdvance(progress, along - kCrowd.wanderCost * length,
             isSameGoal && lastRemaining > 0 ? self.agent.remaining - lastRemaining + along : 0, dt);
  progress.blockedSeconds += dt;
  progress.stalledSeconds += dt;

  // It is new, or the game has put it elsewhere.
  const bool hasJumped = length > self.body.radius + 2 * self.body.maxSpeed * dt;
  const bool isNewStart = self.agent.activity != Activity::Walking || hasJumped;
  const float forward = std::min(std::max(kCrowd.progressRadii * self.body.radius, kCrowd.minProgressDistance),
                                 kCrowd.maxProgressSeconds * self.body.maxSpeed);
  // Sideways motion does not count as progress, unless it is long.
  const float sideways = std::abs(Cross(progress.lastPosition - progress.lastProgressAt, self.body.heading));
  if (isNewStart || progress.advance > forward || sideways > kCrowd.sidewaysProgressFactor * forward) {
    progress.lostGround = isNewStart || !isSameGoal ? 0 : std::max(0.0f, progress.lostGround - progress.advance);
    if (progress.lostGround == 0) progress.stalledSeconds = 0;
    progress.lastProgressAt = progress.lastPosition;
    progress.advance = 0;
    progress.blockedSeconds = 0;
  }
  // The way round bodies may lead anywhere. It is limited in length instead.
  if (progress.bypass.isTurned &&
      Dot(step, progress.bypass.direction) > kCrowd.minBypassSpeed * self.agent.desiredSpeed * dt) {
    progress.blockedSeconds = std::min(progress.blockedSeconds, kCrowd.stuckSeconds / 2);
    progress.stalledSeconds = progress.lostGround = 0;
  }
}

inline bool IsStuck(const CrowdMember& self, ArrivedNeighbours arrived, Vec2 step, float dt) {
  const AgentProgress& progress = *self.agent.progress;
  if (progress.blockedSeconds <= kCrowd.urgentSeconds || progress.isPacked) return false;
  const float patience = arrived.isAnyNear ? 2 * kCrowd.stuckSeconds : kCrowd.stuckSeconds;
  if (progress.blockedSeconds < patience && progress.stalledSeconds < kCrowd.stalledSeconds) return false;
  // The step is the last tick's, so it may be faster by now.
  const float speed = Dot(step, self.body.heading) / dt;
  return speed + std::min(speed, self.agent.maxSpeedChange) <= kCrowd.walkingSpeed * self.agent.desiredSpeed;
}

// As a rule it rests only behind one that is nearer the goal, or two could rest against each other far from it.
inline bool CanRest(const CrowdMember& self, ArrivedNeighbours arrived) {
  if (arrived.isAnyNearerGoal) return true;
  const bool isWedged = self.agent.progress->blockedSeconds >= kCrowd.wedgedSeconds;
  return isWedged && (arrived.isAnyTouching || (arrived.isGoalShared && self.agent.remaining < self.body.radius));
}

// It grows at one rate for all, so their order is steady, and each in turn is the most urgent and gets through.
inline void TrackUrgency(const CrowdMember& self, float dt) {
  AgentProgress& progress = *self.agent.progress;
  if (progress.stalledSeconds <= kCrowd.urgentSeconds && progress.urgency == 0) return;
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
  const bool canRest = CanRest(self, arrived);
  if (self.agent.activity != Activity::Walking) {
    const bool hasGoalMoved =
        std::abs(remaining - progress.packedRemaining) > std::max(kCrowd.unpackDistance, self.body.radius);
    if (remaining > 0 && progress.isPacked && canRest && !hasGoalMoved) return;
    progress.bypass = {};
  }

  // Progress doesn't reset this timer, or a group would never come to rest. It runs in a jam too, so that agents
  // behind those at rest soon stop as well.
  const bool isBlocked = progress.blockedSeconds > kCrowd.blockedSeconds;
  const float detourChange = arrived.isAnyNear || isBlocked ? dt : -kCrowd.detourDecayRate * dt;
  progress.detourSeconds = std::clamp(progress.detourSeconds + detourChange, 0.0f, kCrowd.maxDetourSeconds);
  if (!arrived.isAnyNear) progress.detourSide = 0;
  progress.prioritySeconds = isBlocked ? kCrowd.prioritySeconds : std::max(0.0f, progress.prioritySeconds - dt);

  const Vec2 position = ToGround(self.body.position);
  const Vec2 step = position - std::exchange(progress.lastPosition, position);
  // One that those at rest have squeezed off its goal rests too. If it pushed back in, all would set off again.
  const bool isSqueezedOut = progress.packedRemaining == 0 && arrived.isAnyTouching && remaining > 0 &&
                             remaining < self.body.radius && Dot(step, self.body.heading) < 0;
  TrackAdvance(self, step, dt);
  if (isSqueezedOut) {
    progress.blockedSeconds = kCrowd.wedgedSeconds;
    progress.detourSeconds = kCrowd.maxDetourSeconds;
  }
  progress.isPacked = (canRest || isSqueezedOut) &&
                      progress.detourSeconds >= kCrowd.detourSeconds + kCrowd.packSeconds &&
                      progress.blockedSeconds >= kCrowd.packSeconds;
  // Physics finds neighbours by the gap between spheres, which a difference in height widens.
  if (progress.isPacked) progress.packedLookAhead = kMinLookAhead * self.body.radius + arrived.maxHeightStep;
  progress.isStuck = IsStuck(self, arrived, step, dt);
  TrackUrgency(self, dt);
}

}  // namespace butai::detail
