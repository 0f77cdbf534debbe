// What the crowd knows of each moving body in one tick, and the numbers that tune it.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "butai/stage/agent.hpp"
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

enum class Activity : std::uint8_t {
  NoAgent,
  Idle,     // An agent with nowhere to go.
  Arrived,  // At its goal, or packed against those who are.
  Walking,
};

struct CrowdAgent {
  AgentProgress* progress = nullptr;  // In its component. Only its own pass may use it.
  float remaining = 0;                // Along its route.
  std::uint32_t goalKey = 0;
  float desiredSpeed = 0;
  float maxSpeedChange = 0;  // In one tick.
  float urgency = 0;         // Its own, or what it has inherited.
  Slot slot = kNoSlot;
  std::uint16_t mapIndex = AgentSteerTarget::kNoMap;  // Of the map that it must keep to.
  bool isOnLink = false;
  Activity activity = Activity::NoAgent;
  bool hasPriority = false;  // Over agents that are not walking.
  bool isAtWall = false;     // And held up by that alone.
  bool hasDrift = false;     // It must make up for moving ground.
};

struct CrowdMember {
  const BodyProxy& body;
  const CrowdAgent& agent;
};

// Of the neighbours that have arrived at an agent's own goal.
struct ArrivedNeighbours {
  bool isAnyNear = false;
  bool isGoalShared = false;  // With any neighbour, whether that has arrived or not.
  // Of those just ahead.
  bool isAnyTouching = false;
  bool isAnyNearerGoal = false;
  float maxHeightStep = 0;  // Between their centres and its own.
};

// `toward`, turned by the angle with this sine: to the right for a side of 1, and to the left for -1.
inline Vec2 Tangent(Vec2 toward, float sine, int side) {
  sine = std::min(sine, 1.0f);
  return toward * std::sqrt(1 - sine * sine) + Vec2(-toward.y, toward.x) * (sine * static_cast<float>(side));
}

// `sine` is of half the angle that the neighbour blocks.
inline bool IsInWay(Vec2 direction, Vec2 toward, float sine) {
  return Dot(direction, toward) > kCrowd.minInWayCosine &&
         std::abs(Cross(direction, toward)) < sine - kCrowd.tangentTolerance;
}

}  // namespace butai::detail
