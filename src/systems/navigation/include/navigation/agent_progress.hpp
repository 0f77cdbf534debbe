// What the crowd remembers of each agent. It is not in the Agent, so that the passes over those read half as much.
#pragma once

#include <cstdint>
#include <span>

#include "butai/math/vector.hpp"
#include "world/lazy_array.hpp"

namespace butai {
class Fields;
}

namespace butai::detail {

// An agent's way round bodies that are not agents.
struct AgentBypass {
  Vec2 direction{};
  float distance = 0;          // Walked so far.
  float failedRemaining = 0;   // How far it had to go when it gave up; otherwise 0.
  bool isTurned = false;       // It is off its route in this tick.
  bool hasTurnedBack = false;  // The first side was closed, or too long.
};

// How often in a row it has missed the end of one link.
struct AgentLinkFailures {
  static constexpr int kMaxCount = 3;  // After these it waits between its tries.

  Vec3 end{};
  int count = 0;
};

// One cache line. Vector code loads it in groups of four words, so the order matters.
struct alignas(64) AgentProgress {
  Vec2 lastPosition{};
  Vec2 lastProgressAt{};
  std::uint32_t lastGoalKey = 0;
  float advance = 0;           // Along its route since it last made progress. Below 0 after a setback.
  float blockedSeconds = 0;    // Since it last made progress.
  float lostGround = 0;        // The part of long setbacks that `advance` leaves out.
  float stalledSeconds = 0;    // Since it last made progress with no ground lost.
  float prioritySeconds = 0;   // Left. After being blocked, it makes idle agents give way.
  float urgency = 0;           // Seconds since a long hold-up began. The more urgent of two goes first.
  float inheritedUrgency = 0;  // From a neighbour for which it is making room.
  float detourSeconds = 0;     // Spent in a jam, or among those who have arrived.
  float packedRemaining = 0;   // How far it had to go when it came to rest.
  float packedLookAhead = 0;   // At rest, it looks just far enough to see those that it rests against.
  std::int8_t detourSide = 0;  // On which it is going round them: 1 for right, -1 for left.
  bool isPacked = false;       // At rest against others that have arrived.
  bool isStuck = false;
  std::int8_t bypassSide = 0;  // 1 for right, -1 for left, and 0 while it is not going round bodies.

  void Describe(Fields& fields) const;
};

// The rest, which few agents use.
struct AgentRareState {
  AgentBypass bypass{};
  Vec2 lastSteerPoint{};  // Kept only on moving ground.
  Vec2 drift{};           // The velocity of the ground, if its goal doesn't move with that.
  AgentLinkFailures linkFailures;

  void Describe(Fields& fields) const;
};

// Both are by slot.
struct AgentMemories {
  std::span<AgentProgress> progress;
  LazyArray<AgentRareState>* rare = nullptr;
};

}  // namespace butai::detail
