// Of any two agents, one has the right of way and the other keeps clear. So a crowd builds up no pressure, and someone
// can always move: the front of a queue goes through a door, and the rest follow or make room.
// It is all in this header so that it is inlined into the one loop that uses it.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "bypass.hpp"
#include "crowd_agent.hpp"
#include "physics/shapes.hpp"

namespace butai::detail {

// Whether two agents with different goals want places that overlap. Urgency would make them take turns for ever.
inline bool WantOnePlace(const CrowdMember& self, const CrowdMember& other) {
  if (std::max(self.agent.remaining, other.agent.remaining) > kCrowd.nearGoalDistance) return false;
  const auto placeOf = [](const CrowdMember& one) {
    return ToGround(one.body.position) + one.body.heading * one.agent.remaining;
  };
  const float distance = kCrowd.sharedPlaceDistance * (self.body.radius + other.body.radius);
  return LengthSquared(placeOf(self) - placeOf(other)) < distance * distance;
}

inline bool MustGiveWay(const CrowdMember& self, const CrowdMember& other, Vec2 toward) {
  const CrowdAgent& ours = self.agent;
  const CrowdAgent& theirs = other.agent;
  // One order for all agents, whatever their goals, so that no ring of agents waits for each other. It is stable too:
  // the one that gives way falls further behind.
  const bool isBehind =
      theirs.remaining < ours.remaining || (theirs.remaining == ours.remaining && other.body.id < self.body.id);
  if (ours.goalKey == theirs.goalKey && ours.goalKey != 0) {
    if (theirs.activity == Activity::Arrived) return true;
    if (ours.activity == Activity::Arrived) return false;
    // One that can't reach the goal stands like any idle agent.
    if (ours.activity == theirs.activity) return isBehind;
  }
  if (ours.activity != Activity::Walking) return theirs.hasPriority;
  if (theirs.activity != Activity::Walking) return !ours.hasPriority;
  if (Dot(self.body.heading, other.body.heading) > kCrowd.sameDirectionCosine) {
    return Dot(toward, self.body.heading + other.body.heading) > 0;
  }
  if (ours.urgency != theirs.urgency && !WantOnePlace(self, other)) return theirs.urgency > ours.urgency;
  // One that has been pushed away from its goal doesn't push back.
  const bool isNearGoal = ours.remaining < kCrowd.nearGoalDistance;
  return isNearGoal != (theirs.remaining < kCrowd.nearGoalDistance) ? isNearGoal : isBehind;
}

// Chooses one agent's velocity from its neighbours.
class AvoidanceQuery {
 public:
  AvoidanceQuery(const CrowdMember& self, Vec2 wallNormal) : self_(self), wallNormal_(wallNormal), bypass_(self) {}

  void AddNeighbour(const CrowdMember& other, const Neighbour& neighbour) {
    if (other.agent.activity == Activity::NoAgent) return AddBody(other.body, neighbour);
    const Vec2 offset = neighbour.offset;
    const float distance = neighbour.distance;
    const Vec2 heading = self_.body.heading;
    const bool sharesGoal = other.agent.goalKey == self_.agent.goalKey;
    arrived_.isGoalShared |= sharesGoal;
    // In a horde nearly half are followers, who keep clear by themselves.
    if (sharesGoal && other.agent.remaining > self_.agent.remaining && other.agent.activity == Activity::Walking &&
        Dot(offset, heading) <= 0)
      return;
    const float contactDistance = self_.body.radius + other.body.radius;
    const float gap = distance - contactDistance;
    const float inverseDistance = 1 / distance;
    const Vec2 toward = offset * inverseDistance;
    const bool mustGiveWay = MustGiveWay(self_, other, toward);
    const float ahead = Dot(toward, heading);
    if (self_.agent.activity == Activity::Walking && distance < blocker_.distance && ahead > 0 &&
        gap < self_.agent.remaining && std::abs(Cross(heading, offset)) < contactDistance &&
        Dot(other.body.velocity, heading) < kCrowd.blockerSpeed * self_.agent.desiredSpeed) {
      blocker_ = {&other.body, toward, distance, !mustGiveWay};
    }
    // Making room for an urgent agent is as urgent, so that room is made through a whole group.
    if (!sharesGoal && gap < kCrowd.touchingGap * contactDistance && Dot(other.body.heading, toward) < 0) {
      inheritedUrgency_ = std::max(inheritedUrgency_, other.agent.urgency - kCrowd.urgencyLoss);
    }
    if (!mustGiveWay) return;

    if (other.agent.activity == Activity::Arrived && sharesGoal) {
      arrived_.isAnyNear = true;
      if (ahead > 0 && gap < kCrowd.behindArrivedGap * contactDistance) {
        arrived_.isAnyTouching = arrived_.isAnyTouching || gap < kCrowd.wedgedGap * contactDistance;
        arrived_.isAnyNearerGoal = arrived_.isAnyNearerGoal || other.agent.remaining <= self_.agent.remaining;
        arrived_.maxHeightStep =
            std::max(arrived_.maxHeightStep, std::abs(other.body.position.y - self_.body.position.y));
      }
    }
    const float away = Dot(other.body.velocity, toward);
    const float room = std::max(0.0f, gap - kCrowd.separation * contactDistance);
    float speed = ClosingSpeed(room, away);
    if (away < 0 && other.agent.activity == Activity::Walking) {
      speed = std::min(speed, room * (1 / kCrowd.backAwaySeconds) + away);
    }
    AddLimit(toward, speed, contactDistance * inverseDistance);
  }

  [[nodiscard]] ArrivedNeighbours GetArrivedNeighbours() const { return arrived_; }
  [[nodiscard]] float GetInheritedUrgency() const { return inheritedUrgency_; }

  // Along its route, or just past the neighbour that is in the way.
  [[nodiscard]] Vec2 DesiredVelocity(float dt) {
    const Vec2 heading = self_.body.heading;
    const Vec2 straight = heading * self_.agent.desiredSpeed;
    AgentProgress& progress = *self_.agent.progress;
    if (bypass_.IsNeeded()) {
      progress.bypass.isTurned = bypass_.Update(wallNormal_, dt);
      if (progress.bypass.isTurned) return BypassVelocity(progress.bypass.direction, dt);
      if (bypass_.HasFailed()) return straight * kCrowd.failedBypassSpeed;
    }
    const bool hasGivenUp = arrived_.isAnyNear ? progress.detourSeconds >= kCrowd.detourSeconds
                                               : progress.blockedSeconds > kCrowd.giveUpPassingSeconds;
    if (blocker_.body == nullptr || hasGivenUp) return straight;
    const float contactDistance = self_.body.radius + blocker_.body->radius;
    const bool isOncoming = Dot(blocker_.body->heading, heading) < -kCrowd.sameDirectionCosine;
    const float offCentre = Cross(blocker_.toward, heading) * blocker_.distance;
    std::int8_t side = offCentre >= (isOncoming ? -kCrowd.keepRightOffset * contactDistance : 0) ? 1 : -1;
    // It keeps to one side of a group that has arrived, or it would turn back at every dent in the group's edge.
    const bool isDetour = arrived_.isAnyNear && !blocker_.givesWay;
    if (isDetour && progress.detourSide == 0) progress.detourSide = side;
    if (isDetour) side = progress.detourSide;

    const float sine = std::min(blocker_.givesWay ? kCrowd.pressSine : 1,
                                contactDistance * (1 + 2 * kCrowd.separation) / blocker_.distance);
    Vec2 past = Tangent(blocker_.toward, sine, side);
    if (isDetour) past = TurnPastAll(past, side);
    const float forward = Dot(past, heading);
    if (Dot(past, wallNormal_) < -kCrowd.maxWallCosine || forward < -kCrowd.maxBackwardCosine) return straight;
    return past * PassingSpeed(forward);
  }

  // The nearest velocity, roughly, that keeps clear of those with the right of way and doesn't push into a wall.
  [[nodiscard]] Vec2 Limit(Vec2 velocity) {
    if (limitCount_ == 0) return velocity;
    const float topSpeed = std::max(self_.body.maxSpeed, Length(velocity));
    if (wallNormal_ != Vec2(0)) {
      limits_[limitCount_++] = {-wallNormal_, kCrowd.maxSpeedIntoWall * self_.body.maxSpeed, 1};
    }
    const std::span<const SpeedLimit> limits(limits_.data(), limitCount_);
    bool isBackingAway = false;
    for (const SpeedLimit& limit : limits) {
      velocity -= limit.toward * std::max(0.0f, Dot(velocity, limit.toward) - limit.speed);
      isBackingAway = isBackingAway || limit.speed < 0;
    }
    if (isBackingAway) return ClampLength(velocity, topSpeed);
    // Sliding along one limit may have broken another. This slows an agent that is wedged between two.
    for (const SpeedLimit& limit : limits) {
      const float speed = Dot(velocity, limit.toward);
      if (speed > limit.speed + 1e-3f) velocity *= limit.speed / speed;
    }
    return velocity;
  }

 private:
  // Allows velocities with Dot(velocity, toward) <= speed.
  struct SpeedLimit {
    Vec2 toward;
    float speed;
    float sine;  // Of half the angle that the neighbour blocks.
  };

  // The nearest neighbour that is in the way.
  struct Blocker {
    const BodyProxy* body = nullptr;
    Vec2 toward{};
    float distance = 1e30f;
    bool givesWay = false;
  };

  static float ClosingSpeed(float room, float away) {
    return room * (1 / kCrowd.closingSeconds) + std::max(0.0f, away) * kCrowd.followFactor;
  }

  [[nodiscard]] float PassingSpeed(float forward) const {
    return self_.agent.desiredSpeed * (kCrowd.passingSpeed + kCrowd.passingSpeedGain * forward);
  }

  [[nodiscard]] Vec2 BypassVelocity(Vec2 direction, float dt) const {
    const float turningSpeed = std::sqrt(self_.agent.maxSpeedChange / dt * kCrowd.bypassTurnRadii * self_.body.radius);
    return direction * std::min(PassingSpeed(Dot(direction, self_.body.heading)), turningSpeed);
  }

  void AddLimit(Vec2 toward, float speed, float contactSine) {
    limits_[limitCount_] = {toward, speed, contactSine * (1 + kCrowd.separation)};
    limitCount_ += speed < self_.body.maxSpeed ? 1 : 0;
  }

  // A body that is no agent always has the right of way. It may be the target, so the agent keeps no gap.
  void AddBody(const BodyProxy& body, const Neighbour& neighbour) {
    const float contactDistance = self_.body.radius + neighbour.radius;
    const Vec2 toward = neighbour.offset / neighbour.distance;
    const float room = std::max(0.0f, neighbour.distance - contactDistance + kContactExitDistance);
    AddLimit(toward, ClosingSpeed(room, Dot(body.velocity, toward)), contactDistance / neighbour.distance);
    if (self_.agent.activity == Activity::Walking) bypass_.AddBody(body, neighbour, toward);
  }

  // Turns further to that side until no near neighbour is in the way.
  [[nodiscard]] Vec2 TurnPastAll(Vec2 direction, int side) const {
    for (int pass = 0; pass < 2; ++pass) {
      for (const SpeedLimit& limit : std::span(limits_.data(), limitCount_)) {
        if (IsInWay(direction, limit.toward, limit.sine)) direction = Tangent(limit.toward, limit.sine, side);
      }
    }
    return direction;
  }

  CrowdMember self_;
  Vec2 wallNormal_;
  Blocker blocker_;
  std::array<SpeedLimit, kMaxNeighbours + 1> limits_;
  std::uint32_t limitCount_ = 0;
  ArrivedNeighbours arrived_;
  float inheritedUrgency_ = 0;
  BypassQuery bypass_;
};

}  // namespace butai::detail
