// Ways to move an Agent. Like Agent::Navigate, each states this tick's goal, so call it in every tick: from a state's
// Execute, or as a tree's task. Each fails if its target is gone.
#pragma once

#include <cstdint>
#include <span>

#include "butai/bt/tree.hpp"
#include "butai/tactics/target.hpp"

namespace butai::tactics {

/// Succeeds on arrival, or within that distance of the target. Fails if the agent is Unreachable or Stuck.
bt::Result GoTo(StageMember& self, const Target& target, float within = 0);

struct SurroundOptions {
  /// Of the inner ring. Those that ask for about the same radius share their rings.
  float radius = 3;
  /// The least distance between slots, and that between rings.
  float spacing = 1.5f;
};

/// Goes to a slot on a ring round the target, and faces the target. It succeeds while it is there.
/// The slots are spread evenly, and only where the agent can stand and walk straight at the target.
bt::Result Surround(StageMember& self, Handle<> target, const SurroundOptions& options = {});

/// Runs from a threat toward open ground, by a route that keeps away from it. It succeeds at that distance, and fails
/// when it is cornered.
bt::Result Flee(StageMember& self, const Target& threat, float safeDistance = 10);
/// Flees when it is too near and comes closer when it is too far, each time until it is well within the range.
/// Then it succeeds.
bt::Result KeepDistance(StageMember& self, const Target& target, Range range);

enum class Formation : std::uint8_t { Wedge, Column, Line, Block, Ring };

struct FormationOptions {
  Formation shape = Formation::Wedge;
  float spacing = 1.5f;
};

/// Keeps a place in a formation round a leader, and succeeds while it is there. Where its place is blocked, as at a
/// door, it follows the leader's track. To catch up, it must be faster than the leader.
bt::Result KeepFormation(StageMember& self, Handle<> leader, const FormationOptions& options = {});

enum class PatrolOrder : std::uint8_t { Loop, BackAndForth, Once };

struct PatrolOptions {
  PatrolOrder order = PatrolOrder::Loop;
  /// Seconds at each point.
  float pause = 0;
};

/// Walks from point to point, and skips any that it can't reach. After an interruption it goes on to the same point.
/// It fails if it can reach none, and succeeds only at the end of PatrolOrder::Once.
bt::Result Patrol(StageMember& self, std::span<const Vec3> points, const PatrolOptions& options = {});

}  // namespace butai::tactics
