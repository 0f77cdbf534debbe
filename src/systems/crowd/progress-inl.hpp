// The timers by which an agent tells that it is held up, has come to rest among others, or is stuck.
#if defined(BUTAI_CROWD_PROGRESS) == defined(HWY_TARGET_TOGGLE)
#ifdef BUTAI_CROWD_PROGRESS
#undef BUTAI_CROWD_PROGRESS
#else
#define BUTAI_CROWD_PROGRESS
#endif

#include <utility>

#include "agent_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace butai::detail::HWY_NAMESPACE {

// Adds a step along the route to its advance, so that shuffling to and fro comes to nothing, however the goal moves.
// `routeChange` is the change in the length of its route that the step doesn't explain.
HWY_INLINE void AddAdvance(ProgressLanes& progress, Floats along, Floats routeChange, float dt) {
  Floats advance = progress.advance + along;
  // A new route to the same goal may undo its steps. A shorter one only makes up for a setback.
  advance =
      Select(Abs(routeChange) > kCrowd.maxGoalSpeed * dt, Min(advance - routeChange, Max(advance, 0.0f)), advance);
  const Mask isSetBack = advance < -kCrowd.maxSetback;
  progress.lostGround = Select(isSetBack, Min(progress.lostGround - kCrowd.maxSetback - advance, kCrowd.maxLostGround),
                               progress.lostGround);
  progress.advance = Select(isSetBack, -kCrowd.maxSetback, advance);
}

// Runs the timers that say how long the agent has been without progress.
HWY_INLINE void TrackAdvance(const AgentLanes& self, ProgressLanes& progress, Vec2s step, Mask isGoingRound, float dt,
                             Floats ownDt) {
  const Floats along = Dot(step, self.heading);
  const Floats lastRemaining = progress.packedRemaining;
  const Mask isSameGoal = progress.lastGoalKey == self.goalKey;
  progress.packedRemaining = self.remaining;
  progress.lastGoalKey = self.goalKey;
  const Floats length = Length(step);
  AddAdvance(progress, along - kCrowd.wanderCost * length,
             Select(isSameGoal && lastRemaining > 0.0f, self.remaining - lastRemaining + along, 0.0f), dt);

  // It is new, or the game has put it elsewhere.
  const Mask hasJumped = length > self.radius + 2.0f * self.maxSpeed * dt;
  const Mask isNewStart = !self.Is(IsWalking) || hasJumped;
  const Floats forward = Min(Max(kCrowd.progressRadii * self.radius, kCrowd.minProgressDistance),
                             kCrowd.maxProgressSeconds * self.maxSpeed);
  // Sideways motion does not count as progress, unless it is long.
  const Floats sideways = Abs(Cross(progress.lastPosition - progress.lastProgressAt, self.heading));
  const Mask hasProgressed =
      isNewStart || progress.advance > forward || sideways > kCrowd.sidewaysProgressFactor * forward;
  const Floats stillLost = Select(isNewStart || !isSameGoal, 0.0f, Max(0.0f, progress.lostGround - progress.advance));
  progress.lostGround = Select(hasProgressed, stillLost, progress.lostGround);
  progress.stalledSeconds = Select(hasProgressed && stillLost == 0.0f, 0.0f, progress.stalledSeconds + ownDt);
  progress.lastProgressAt = Select(hasProgressed, progress.lastPosition, progress.lastProgressAt);
  progress.advance = Select(hasProgressed, 0.0f, progress.advance);
  progress.blockedSeconds = Select(hasProgressed, 0.0f, progress.blockedSeconds + ownDt);

  // The way round bodies may lead anywhere. It is limited in length instead.
  progress.blockedSeconds =
      Select(isGoingRound, Min(progress.blockedSeconds, kCrowd.stuckSeconds / 2), progress.blockedSeconds);
  progress.stalledSeconds = Select(isGoingRound, 0.0f, progress.stalledSeconds);
  progress.lostGround = Select(isGoingRound, 0.0f, progress.lostGround);
}

HWY_INLINE Mask IsStuck(const AgentLanes& self, const ProgressLanes& progress, const ArrivedNeighbours& arrived,
                        Vec2s step, float dt) {
  const Floats patience = Select(arrived.isAnyNear, 2 * kCrowd.stuckSeconds, kCrowd.stuckSeconds);
  const Mask hasWaited = progress.blockedSeconds > kCrowd.urgentSeconds && !progress.isPacked &&
                         (progress.blockedSeconds >= patience || progress.stalledSeconds >= kCrowd.stalledSeconds);
  // The step is the last tick's, so it may be faster by now.
  const Floats speed = Dot(step, self.heading) / dt;
  return hasWaited && speed + Min(speed, self.maxSpeedChange) <= kCrowd.walkingSpeed * self.desiredSpeed;
}

// As a rule it rests only behind one that is nearer the goal, or two could rest against each other far from it.
HWY_INLINE Mask CanRest(const AgentLanes& self, const ProgressLanes& progress, const ArrivedNeighbours& arrived) {
  const Mask isWedged = progress.blockedSeconds >= kCrowd.wedgedSeconds;
  return arrived.isAnyNearerGoal ||
         (isWedged && (arrived.isAnyTouching || (arrived.isGoalShared && self.remaining < self.radius)));
}

// It grows at one rate for all, so their order is steady, and each in turn is the most urgent and gets through.
HWY_INLINE void TrackUrgency(const AgentLanes& self, ProgressLanes& progress, Floats dt) {
  const Mask isLongBlocked = progress.blockedSeconds > kCrowd.urgentSeconds;
  const Mask isHeldUp =
      progress.stalledSeconds > kCrowd.urgentSeconds && ((self.remaining < kCrowd.nearGoalDistance && isLongBlocked) ||
                                                         progress.stalledSeconds > kCrowd.farUrgentSeconds);
  const Mask hasHadTurn = progress.urgency > Select(isLongBlocked, kCrowd.turnSeconds, kCrowd.maxUrgency);
  const Mask grows = (isHeldUp || progress.urgency != 0.0f) && self.Is(IsWalking) && !hasHadTurn;
  progress.urgency = Select(grows, progress.urgency + dt, 0.0f);
}

// The timers of such an agent stand still.
HWY_INLINE Mask StaysAtRest(const AgentLanes& self, const ProgressLanes& progress, const ArrivedNeighbours& arrived) {
  const Mask hasGoalMoved = Abs(self.remaining - progress.packedRemaining) > Max(kCrowd.unpackDistance, self.radius);
  return !self.Is(IsWalking) && self.remaining > 0.0f && progress.isPacked && CanRest(self, progress, arrived) &&
         !hasGoalMoved;
}

// Updates the agent's timers, and decides whether it is packed or stuck. `isGoingRound` says that its last step was
// along its way round bodies. Its timers run by `ownDt`, which is less than `dt` if it is in slow motion.
HWY_INLINE void TrackProgress(const AgentLanes& self, ProgressLanes& progress, const ArrivedNeighbours& arrived,
                              Mask isGoingRound, float dt, Floats ownDt) {
  const Mask canRest = CanRest(self, progress, arrived);
  // Progress doesn't reset this timer, or a group would never come to rest. It runs in a jam too, so that agents
  // behind those at rest soon stop as well.
  const Mask isBlocked = progress.blockedSeconds > kCrowd.blockedSeconds;
  const Floats detourSeconds =
      progress.detourSeconds + Select(arrived.isAnyNear || isBlocked, ownDt, -kCrowd.detourDecayRate * ownDt);
  progress.detourSeconds = Min(Max(detourSeconds, 0.0f), kCrowd.maxDetourSeconds);
  progress.detourSide = Select(arrived.isAnyNear, progress.detourSide, 0.0f);
  progress.prioritySeconds = Select(isBlocked, kCrowd.prioritySeconds, Max(0.0f, progress.prioritySeconds - ownDt));

  const Vec2s step = self.position - progress.lastPosition;
  progress.lastPosition = self.position;
  // One that those at rest have squeezed off its goal rests too. If it pushed back in, all would set off again.
  const Mask isSqueezedOut = progress.packedRemaining == 0.0f && arrived.isAnyTouching && self.remaining > 0.0f &&
                             self.remaining < self.radius && Dot(step, self.heading) < 0.0f;
  TrackAdvance(self, progress, step, isGoingRound, dt, ownDt);
  progress.blockedSeconds = Select(isSqueezedOut, kCrowd.wedgedSeconds, progress.blockedSeconds);
  progress.detourSeconds = Select(isSqueezedOut, kCrowd.maxDetourSeconds, progress.detourSeconds);
  progress.isPacked = (canRest || isSqueezedOut) &&
                      progress.detourSeconds >= kCrowd.detourSeconds + kCrowd.packSeconds &&
                      progress.blockedSeconds >= kCrowd.packSeconds;
  // Physics finds neighbours by the gap between spheres, which a difference in height widens.
  progress.packedLookAhead =
      Select(progress.isPacked, kMinLookAhead * self.radius + arrived.maxHeightStep, progress.packedLookAhead);
  progress.isStuck = IsStuck(self, progress, arrived, step, dt);
  TrackUrgency(self, progress, ownDt);
}

}  // namespace butai::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
