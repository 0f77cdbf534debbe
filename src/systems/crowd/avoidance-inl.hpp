// Of any two agents, one has the right of way and the other keeps clear. So a crowd builds up no pressure, and someone
// can always move: the front of a queue goes through a door, and the rest follow or make room.
#if defined(BUTAI_CROWD_AVOIDANCE) == defined(HWY_TARGET_TOGGLE)
#ifdef BUTAI_CROWD_AVOIDANCE
#undef BUTAI_CROWD_AVOIDANCE
#else
#define BUTAI_CROWD_AVOIDANCE
#endif

#include <array>
#include <span>

#include "agent_lanes-inl.hpp"
#include "physics/shapes.hpp"

HWY_BEFORE_NAMESPACE();
namespace butai::detail::HWY_NAMESPACE {

// `toward`, turned by the angle with this sine: to the right for a side of 1, and to the left for -1.
HWY_INLINE Vec2s Tangent(Vec2s toward, Floats sine, Floats side) {
  sine = Min(sine, 1.0f);
  return toward * Sqrt(1.0f - sine * sine) + Vec2s{-toward.y, toward.x} * (sine * side);
}

// `sine` is of half the angle that the neighbour blocks.
HWY_INLINE Mask IsInWay(Vec2s direction, Vec2s toward, Floats sine) {
  return Dot(direction, toward) > kCrowd.minInWayCosine &&
         Abs(Cross(direction, toward)) < sine - kCrowd.tangentTolerance;
}

// Whether two agents with different goals want places that overlap. Urgency would make them take turns for ever.
HWY_INLINE Mask WantOnePlace(const BodyLanes& self, const BodyLanes& other) {
  const Vec2s apart =
      (self.position + self.heading * self.remaining) - (other.position + other.heading * other.remaining);
  const Floats distance = kCrowd.sharedPlaceDistance * (self.radius + other.radius);
  return Max(self.remaining, other.remaining) <= kCrowd.nearGoalDistance && LengthSquared(apart) < distance * distance;
}

// For two walkers with different goals.
HWY_INLINE Mask MustLetPass(const BodyLanes& self, const BodyLanes& other, Vec2s toward, Mask isBehind) {
  // One that has been pushed away from its goal doesn't push back.
  const Mask isNearGoal = self.remaining < kCrowd.nearGoalDistance;
  Mask must = Select(isNearGoal != (other.remaining < kCrowd.nearGoalDistance), isNearGoal, isBehind);
  must = Select(self.urgency != other.urgency && !WantOnePlace(self, other), other.urgency > self.urgency, must);
  return Select(Dot(self.heading, other.heading) > kCrowd.sameDirectionCosine,
                Dot(toward, self.heading + other.heading) > 0.0f, must);
}

// The answer is of use only where it is `needed`.
HWY_INLINE Mask MustGiveWay(const BodyLanes& self, const BodyLanes& other, Vec2s toward, Mask needed) {
  // One order for all agents, whatever their goals, so that no ring of agents waits for each other. It is stable too:
  // the one that gives way falls further behind.
  const Mask isBehind = other.remaining < self.remaining || (other.remaining == self.remaining && other.id < self.id);
  // One that can't reach the goal stands like any idle agent.
  const Mask isInQueue = self.goalKey == other.goalKey && self.goalKey != 0U &&
                         (self.Is(HasArrived) || other.Is(HasArrived) || !(self.Is(IsWalking) != other.Is(IsWalking)));
  const Mask inQueue = other.Is(HasArrived) || (!self.Is(HasArrived) && isBehind);
  if (!Any(needed && !isInQueue)) return inQueue;
  const Mask ifWalking = Select(other.Is(IsWalking), MustLetPass(self, other, toward, isBehind), !self.Is(HasPriority));
  return Select(isInQueue, inQueue, Select(self.Is(IsWalking), ifWalking, other.Is(HasPriority)));
}

// Chooses each agent's velocity from its neighbours.
class AvoidanceQuery {
 public:
  HWY_INLINE explicit AvoidanceQuery(const AgentLanes& self)
      : self_(self),
        blocker_{{0.0f, 0.0f}, kNoBlocker, 0.0f, 0.0f, NoLanes()},
        arrived_{NoLanes(), NoLanes(), NoLanes(), NoLanes(), 0.0f},
        inheritedUrgency_(0.0f),
        isAnyAhead_(NoLanes()),
        isAnyNoAgent_(NoLanes()) {}

  HWY_INLINE void AddNeighbours(const NeighbourRow& row) {
    const BodyLanes other = LoadBodies(row.bodies.data(), Load(row.flags.data()));
    const Vec2s offset{Load(row.offsetX.data()), Load(row.offsetZ.data())};
    const Floats distance = Load(row.distance.data());
    const Mask isThere = distance > 0.0f;
    isAnyAhead_ = isAnyAhead_ || (isThere && Dot(offset, self_.heading) > 0.0f);
    SpeedLimit& limit = limits_[limitCount_];
    AddAgents(other, offset, distance, isThere && other.Is(IsAgent), limit);
    if (const Mask isNoAgent = isThere && !other.Is(IsAgent); Any(isNoAgent))
      AddBodies(other, offset, distance, Load(row.radius.data()), isNoAgent, limit);
    limit.applies = limit.applies && limit.speed < self_.maxSpeed;
    limitCount_ += Any(limit.applies) ? 1 : 0;
  }

  [[nodiscard]] HWY_INLINE const ArrivedNeighbours& GetArrivedNeighbours() const { return arrived_; }
  [[nodiscard]] HWY_INLINE Floats GetInheritedUrgency() const { return inheritedUrgency_; }
  [[nodiscard]] HWY_INLINE Mask IsAnyAhead() const { return isAnyAhead_; }
  [[nodiscard]] HWY_INLINE Mask IsAnyNoAgent() const { return isAnyNoAgent_; }

  // Along its route, or just past the neighbour that is in the way. It may choose the side of a detour.
  [[nodiscard]] HWY_INLINE Vec2s DesiredVelocity(ProgressLanes& progress, Mask needed) const {
    const Vec2s heading = self_.heading;
    const Vec2s straight = heading * self_.desiredSpeed;
    const Mask hasGivenUp = Select(arrived_.isAnyNear, progress.detourSeconds >= kCrowd.detourSeconds,
                                   progress.blockedSeconds > kCrowd.giveUpPassingSeconds);
    const Mask passes = needed && blocker_.distance < kNoBlocker && !hasGivenUp;
    if (!Any(passes)) return straight;
    const Mask isOncoming = blocker_.alignment < -kCrowd.sameDirectionCosine;
    const Floats offCentre = Cross(blocker_.toward, heading) * blocker_.distance;
    Floats side =
        Select(offCentre >= Select(isOncoming, -kCrowd.keepRightOffset * blocker_.contactDistance, 0.0f), 1.0f, -1.0f);
    // It keeps to one side of a group that has arrived, or it would turn back at every dent in the group's edge.
    const Mask isDetour = passes && arrived_.isAnyNear && !blocker_.givesWay;
    progress.detourSide = Select(isDetour && progress.detourSide == 0.0f, side, progress.detourSide);
    side = Select(isDetour, progress.detourSide, side);

    const Floats sine = Min(Select(blocker_.givesWay, kCrowd.pressSine, 1.0f),
                            blocker_.contactDistance * (1 + 2 * kCrowd.separation) / blocker_.distance);
    Vec2s past = Tangent(blocker_.toward, sine, side);
    if (Any(isDetour)) past = TurnPastAll(past, side, isDetour);
    const Floats forward = Dot(past, heading);
    const Mask isClosed = Dot(past, self_.wallNormal) < -kCrowd.maxWallCosine || forward < -kCrowd.maxBackwardCosine;
    const Floats speed = self_.desiredSpeed * (kCrowd.passingSpeed + kCrowd.passingSpeedGain * forward);
    return Select(passes && !isClosed, past * speed, straight);
  }

  // The nearest velocity, roughly, that keeps clear of those with the right of way and doesn't push into a wall.
  [[nodiscard]] HWY_INLINE Vec2s Limit(Vec2s velocity) {
    if (limitCount_ == 0) return velocity;
    const Floats topSpeed = Max(self_.maxSpeed, Length(velocity));
    Mask isLimited = NoLanes();
    for (const SpeedLimit& limit : Limits()) isLimited = isLimited || limit.applies;
    if (const Mask isAtWall = isLimited && !IsZero(self_.wallNormal); Any(isAtWall))
      limits_[limitCount_++] = {-self_.wallNormal, kCrowd.maxSpeedIntoWall * self_.maxSpeed, 1.0f, isAtWall};
    Mask isBackingAway = NoLanes();
    for (const SpeedLimit& limit : Limits()) {
      const Vec2s excess = limit.toward * Max(0.0f, Dot(velocity, limit.toward) - limit.speed);
      velocity = Select(limit.applies, velocity - excess, velocity);
      isBackingAway = isBackingAway || (limit.applies && limit.speed < 0.0f);
    }
    // Sliding along one limit may have broken another. This slows an agent that is wedged between two.
    for (const SpeedLimit& limit : Limits()) {
      const Floats speed = Dot(velocity, limit.toward);
      const Mask isBroken = limit.applies && !isBackingAway && speed > limit.speed + 1e-3f;
      velocity = Select(isBroken, velocity * (limit.speed / speed), velocity);
    }
    return Select(isBackingAway, ClampLength(velocity, topSpeed), velocity);
  }

 private:
  static constexpr float kNoBlocker = 1e30f;

  // Allows velocities with Dot(velocity, toward) <= speed.
  struct SpeedLimit {
    Vec2s toward;
    Floats speed;
    Floats sine;  // Of half the angle that the neighbour blocks.
    Mask applies;
  };

  // The nearest neighbour that is in the way.
  struct Blocker {
    Vec2s toward;
    Floats distance;
    Floats contactDistance;
    Floats alignment;  // The cosine between its heading and the agent's.
    Mask givesWay;
  };

  [[nodiscard]] HWY_INLINE std::span<const SpeedLimit> Limits() const { return {limits_.data(), limitCount_}; }

  static HWY_INLINE Floats ClosingSpeed(Floats room, Floats away) {
    return room * (1 / kCrowd.closingSeconds) + Max(0.0f, away) * kCrowd.followFactor;
  }

  HWY_INLINE void AddAgents(const BodyLanes& other, Vec2s offset, Floats distance, Mask isAgent, SpeedLimit& limit) {
    const Vec2s heading = self_.heading;
    const Mask sharesGoal = other.goalKey == self_.goalKey;
    arrived_.isGoalShared = arrived_.isGoalShared || (isAgent && sharesGoal);
    // Followers keep clear by themselves.
    const Mask follows =
        sharesGoal && other.remaining > self_.remaining && other.Is(IsWalking) && Dot(offset, heading) <= 0.0f;
    const Mask counts = isAgent && !follows;
    const Floats contactDistance = self_.radius + other.radius;
    const Floats gap = distance - contactDistance;
    const Floats inverseDistance = 1.0f / distance;
    const Vec2s toward = offset * inverseDistance;
    const Mask mustGiveWay = counts && MustGiveWay(self_, other, toward, counts);
    const Mask isAhead = Dot(toward, heading) > 0.0f;

    const Mask blocks = counts && self_.Is(IsWalking) && distance < blocker_.distance && isAhead &&
                        gap < self_.remaining && Abs(Cross(heading, offset)) < contactDistance &&
                        Dot(other.velocity, heading) < kCrowd.blockerSpeed * self_.desiredSpeed;
    blocker_ = {Select(blocks, toward, blocker_.toward), Select(blocks, distance, blocker_.distance),
                Select(blocks, contactDistance, blocker_.contactDistance),
                Select(blocks, Dot(other.heading, heading), blocker_.alignment),
                Select(blocks, !mustGiveWay, blocker_.givesWay)};
    // Making room for an urgent agent is as urgent, so that room is made through a whole group.
    const Mask presses =
        counts && !sharesGoal && gap < kCrowd.touchingGap * contactDistance && Dot(other.heading, toward) < 0.0f;
    inheritedUrgency_ = Select(presses, Max(inheritedUrgency_, other.urgency - kCrowd.urgencyLoss), inheritedUrgency_);

    if (const Mask hasArrived = mustGiveWay && sharesGoal && other.Is(HasArrived); Any(hasArrived)) {
      const Mask isJustAhead = hasArrived && isAhead && gap < kCrowd.behindArrivedGap * contactDistance;
      arrived_.isAnyNear = arrived_.isAnyNear || hasArrived;
      arrived_.isAnyTouching = arrived_.isAnyTouching || (isJustAhead && gap < kCrowd.wedgedGap * contactDistance);
      arrived_.isAnyNearerGoal = arrived_.isAnyNearerGoal || (isJustAhead && other.remaining <= self_.remaining);
      arrived_.maxHeightStep = Max(arrived_.maxHeightStep, Select(isJustAhead, Abs(other.height - self_.height), 0.0f));
    }
    const Floats away = Dot(other.velocity, toward);
    const Floats room = Max(0.0f, gap - kCrowd.separation * contactDistance);
    const Floats speed = ClosingSpeed(room, away);
    const Floats backingSpeed = Min(speed, room * (1 / kCrowd.backAwaySeconds) + away);
    limit = {toward, Select(away < 0.0f && other.Is(IsWalking), backingSpeed, speed),
             contactDistance * inverseDistance * (1 + kCrowd.separation), mustGiveWay};
  }

  // A body that is no agent always has the right of way. It may be the target, so the agent keeps no gap.
  HWY_INLINE void AddBodies(const BodyLanes& other, Vec2s offset, Floats distance, Floats radius, Mask isBody,
                            SpeedLimit& limit) {
    const Floats contactDistance = self_.radius + radius;
    const Vec2s toward = offset / distance;
    const Floats room = Max(0.0f, distance - contactDistance + kContactExitDistance);
    limit = {Select(isBody, toward, limit.toward),
             Select(isBody, ClosingSpeed(room, Dot(other.velocity, toward)), limit.speed),
             Select(isBody, contactDistance / distance * (1 + kCrowd.separation), limit.sine), isBody || limit.applies};
    isAnyNoAgent_ = isAnyNoAgent_ || isBody;
  }

  // Turns further to that side until no near neighbour is in the way.
  [[nodiscard]] HWY_INLINE Vec2s TurnPastAll(Vec2s direction, Floats side, Mask turns) const {
    for (int pass = 0; pass < 2; ++pass) {
      for (const SpeedLimit& limit : Limits()) {
        const Mask isInWay = turns && limit.applies && IsInWay(direction, limit.toward, limit.sine);
        direction = Select(isInWay, Tangent(limit.toward, limit.sine, side), direction);
      }
    }
    return direction;
  }

  const AgentLanes& self_;
  Blocker blocker_;
  ArrivedNeighbours arrived_;
  Floats inheritedUrgency_;
  Mask isAnyAhead_;
  Mask isAnyNoAgent_;
  std::size_t limitCount_ = 0;
  std::array<SpeedLimit, kMaxNearBodies + 1> limits_;
};

}  // namespace butai::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
