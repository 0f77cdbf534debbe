// What the crowd knows of each moving body in one tick, and the numbers that tune it.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "butai/stage/agent.hpp"
#include "crowd/crowd_tick.hpp"
#include "physics/motor.hpp"

namespace butai::detail {

// A "contact distance" is that between the centres of two agents that touch.
struct CrowdParameters {
  // Speed.
  float minArrivalSpeed = 0.4f;  // Slowing in proportion to the distance alone would never arrive.
  float lookAheadSeconds = 0.2f;
  float maxLookAheadRadii = 3;

  // Right of way.
  float sameDirectionCosine = 0.5f;  // Headings within this angle of each other are going the same way.
  float nearGoalDistance = 2.5f;     // An agent this near its goal gives way to those who are not.
  float sharedPlaceDistance = 0.8f;  // Two goals this near can't both be taken, in contact distances.

  // Urgency, which breaks deadlocks between agents with different goals.
  float urgentSeconds = 1;     // It begins after this long without progress, and ends on arrival.
  float farUrgentSeconds = 6;  // The same far from its goal, where it may just be waiting at a door.
  float urgencyLoss = 0.05f;   // What an agent in the way inherits is less by this.
  float touchingGap = 0.2f;    // It inherits from those this near, in contact distances.
  float turnSeconds = 8;       // An agent that is still blocked after this long lets others try.
  float maxUrgency = 30;

  // Keeping clear of a neighbour that has the right of way.
  float closingSeconds = 0.12f;    // It takes at least this long to close a gap.
  float backAwaySeconds = 0.05f;   // It backs away when it would be hit this soon.
  float followFactor = 0.8f;       // The part of a leader's speed that it counts on, so gaps grow with speed.
  float separation = 0.04f;        // The gap that it keeps, in contact distances.
  float maxSpeedIntoWall = 0.25f;  // As a part of its top speed.

  // Passing a neighbour that is in the way.
  float blockerSpeed = 0.6f;       // One that is slower than this part of the desired speed is in the way.
  float keepRightOffset = 0.4f;    // Oncoming agents pass on the right unless this far left, in contact distances.
  float pressSine = 0.85f;         // It aims inside one that should give way, so that the other notices.
  float passingSpeed = 0.8f;       // The part of its speed that it keeps when it moves straight sideways.
  float passingSpeedGain = 0.2f;   // And what it gains when it moves straight ahead.
  float maxBackwardCosine = 0.7f;  // It doesn't pass by a direction that leads back more than this,
  float maxWallCosine = 0.1f;      // or into a wall more than this.
  float minInWayCosine = 0.05f;    // A neighbour further to the side than this is not in the way.
  float tangentTolerance = 0.01f;
  float giveUpPassingSeconds = 1;  // Without progress.

  // Going round bodies that are not agents.
  float bypassReturnSine = 0.5f;  // In each tick it turns back toward them by this angle, and then past them again.
  float bypassDistance = 1.02f;   // At which it passes them, in contact distances.
  int bypassPasses = 3;
  float bypassTurnRadii = 2;       // It is slow enough to turn on a circle this large.
  float headOnWallCosine = 0.95f;  // It can't slide along a wall that it meets this squarely.
  float bypassDecayRate = 4;       // It forgets its side after a clear walk this many times shorter than the way round.
  float minBypassSpeed = 0.2f;     // Above this part of its desired speed, it is not stuck.
  float maxBypassDistance = 30;    // Then it tries the other side, and at twice this it gives up,
  float retryBypassDistance = 3;   // until the length of its route has changed by this.
  float failedBypassSpeed = 0.5f;  // Meanwhile it tries its route at this part of its speed.

  // Hopping over a lip. A bake can't tell stairs from two risers so near each other that a body meets them as one.
  float lipCosine = 0.5f;  // It is held up by a wall that it meets this squarely.
  float maxHopSteps = 3;   // In its own step heights.
  float hopClearance = 0.05f;

  // Coming to rest among agents that have arrived.
  float behindArrivedGap = 0.3f;  // In contact distances.
  float detourSeconds = 3;        // For this long it looks for a way round them.
  float maxDetourSeconds = 4.5f;
  float detourDecayRate = 2;
  float packSeconds = 0.3f;
  float wedgedSeconds = 4;      // After this long without progress, it rests even if they are no nearer the goal.
  float wedgedGap = 0.1f;       // If they are this near, in contact distances.
  float unpackDistance = 0.5f;  // Its goal must move this far, or its own radius, before it sets off again.

  // Progress: moving toward the goal by a part of its radius, within these limits.
  float progressRadii = 0.75f;
  float minProgressDistance = 0.05f;
  float maxProgressSeconds = 0.2f;    // At top speed.
  float sidewaysProgressFactor = 16;  // Motion to the side counts when it is this many times as long.
  float maxSetback = 1;               // It must make up for lost ground, up to this distance.
  float maxLostGround = 8;            // And up to this distance in the long run, which shows a slow to and fro.
  float maxGoalSpeed = 6;             // If its route changes in length faster than this, it is a new route.
  float wanderCost = 0.05f;           // Taken off for each metre walked, so that circling adds up to nothing.
  float walkingSpeed = 0.9f;          // At this part of its desired speed along its route, it is never stuck.
  float blockedSeconds = 0.3f;        // After this long without progress it gets priority,
  float prioritySeconds = 1;          // for this long.
  float stuckSeconds = 3;
  float stalledSeconds = 12;  // After this long without making up lost ground, any hold-up counts as stuck.
};
inline constexpr CrowdParameters kCrowd;

// The crowd's own bits in a proxy's flags. An agent that is neither walking nor has arrived is idle.
enum CrowdFlag : std::uint32_t {
  IsAgent = BodyProxy::FirstMotorBit,  // Not set while it is on a link, so that the others keep clear of it.
  IsWalking = IsAgent << 1,
  HasArrived = IsAgent << 2,   // At its goal, or packed against those who are.
  HasPriority = IsAgent << 3,  // Over agents that are not walking.
  HasDrift = IsAgent << 4,     // It must make up for moving ground.
};

// The upper half of the flags holds the index of the map that the agent must keep to, plus 1; or 0.
inline constexpr int kMapShift = 16;
static_assert(HasDrift < 1U << kMapShift && AgentSteerTarget::kNoMap == 0xFFFF);
inline std::uint16_t MapIndexOf(const BodyProxy& proxy) {
  return static_cast<std::uint16_t>((proxy.flags >> kMapShift) - 1);
}

// The velocity over the ground that gives `desired` in the world. If it is too slow for that, it keeps the direction.
inline Vec2 CancelDrift(Vec2 desired, Vec2 drift, float maxSpeed) {
  if (LengthSquared(desired - drift) <= maxSpeed * maxSpeed) return desired - drift;
  const Vec2 direction = Normalize(desired);
  const Vec2 across = drift - direction * Dot(drift, direction);
  const float along = std::sqrt(std::max(0.0f, maxSpeed * maxSpeed - LengthSquared(across)));
  return ClampLength(direction * std::clamp(Dot(desired - drift, direction), -along, along) - across, maxSpeed);
}

}  // namespace butai::detail
