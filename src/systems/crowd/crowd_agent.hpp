// What the crowd knows of each moving body in one tick, and the numbers that tune it.
#pragma once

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

  // Coming to rest among agents that have arrived.
  float behindArrivedGap = 0.3f;  // In contact distances.
  float detourSeconds = 3;        // For this long it looks for a way round them.
  float maxDetourSeconds = 4.5f;
  float detourDecayRate = 2;
  float packSeconds = 0.3f;
  float unpackDistance = 0.5f;  // Its goal must move this far, or its own radius, before it sets off again.

  // Progress: moving toward the goal by a part of its radius, within these limits.
  float progressRadii = 0.75f;
  float minProgressDistance = 0.05f;
  float maxProgressSeconds = 0.2f;    // At top speed.
  float sidewaysProgressFactor = 16;  // Motion in any other direction counts when it is this many times as long.
  float blockedSeconds = 0.3f;        // After this long without progress it gets priority,
  float prioritySeconds = 1;          // for this long.
  float stuckSeconds = 3;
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
  Activity activity = Activity::NoAgent;
  bool hasPriority = false;  // Over agents that are not walking.
};

struct CrowdMember {
  const BodyProxy& body;
  const CrowdAgent& agent;
};

// Of the neighbours that have arrived at an agent's own goal.
struct ArrivedNeighbours {
  bool isAnyNear = false;
  bool isAnyJustAhead = false;
};

}  // namespace butai::detail
