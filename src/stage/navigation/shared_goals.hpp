#pragma once

#include <array>
#include <memory>
#include <vector>

#include "butai/nav/flow_field.hpp"
#include "stage/navigation/route.hpp"

namespace butai::navigation {

/// A flow field, and what it was made for. Snapshots share the field until one of them spreads it further.
struct Field {
  std::shared_ptr<nav::FlowField> flow;
  Vec2 goal{};
  std::uint32_t revision = 0;
  std::uint32_t startedAt = 0;
  bool isUsable = false;
};

/// A goal that many agents of one span have, and the fields that lead them to it.
struct SharedGoal {
  /// A small field that keeps up with the goal, the wide one that is spreading, and the last wide one: newest first.
  enum : std::uint8_t { Nearby, Spreading, Finished };
  std::array<Field, 3> fields;

  std::uint64_t groundKey = 0;
  std::uint64_t target = 0;
  Vec2 goal{};
  float radius = 0;
  int span = 0;
  /// The agent whose goal this follows from tick to tick, so that a moving point is shared as an object is.
  std::uint32_t leader = 0;
  /// At the last census; 0 if the goal is no longer shared, and only its memory is being kept.
  std::uint32_t members = 0;
  std::uint32_t lastUsed = 0;

  [[nodiscard]] bool IsLike(const Trip& trip) const {
    return members > 0 && target == trip.target && groundKey == trip.ground->key && span == SpanOf(trip.radius);
  }
  [[nodiscard]] bool Serves(const Trip& trip) const { return (target != 0 || goal == trip.to) && IsLike(trip); }
};

/// Finds the goals that are worth a flow field, and keeps their fields up to date within a budget.
class SharedGoals {
 public:
  /// The agents that have one goal.
  struct Tally {
    std::uint32_t count = 0;
    std::uint32_t furthest = 0;
    float furthestSquared = 0;
    float radius = 0;
  };
  struct Scratch {
    std::vector<Tally> tallies;
    std::vector<std::uint32_t> table;
  };

  [[nodiscard]] const SharedGoal* Find(const Trip& trip) const {
    for (const SharedGoal& shared : goals_) {
      if (shared.Serves(trip)) return &shared;
    }
    return nullptr;
  }
  [[nodiscard]] std::span<const SharedGoal> All() const { return goals_; }

  /// Moves each goal with its leader, whose trip is `tripOf(index)` if it has one. False if a leader has left.
  template <class TripOf>
  bool FollowLeaders(TripOf tripOf) {
    bool allFound = true;
    for (SharedGoal& shared : goals_) {
      if (shared.members > 0 && !MoveWith(shared, tripOf(shared.leader))) allFound = false;
    }
    return allFound;
  }

  /// Counts the requests by goal, and shares each goal that enough of them have. Those agents then want no path.
  /// Only a full census, which every agent on a path or a field has answered, can end a shared goal.
  void TakeCensus(Requests& requests, bool isFull, std::uint32_t tick, Scratch& scratch);

  /// Does this tick's work on the fields, and returns it in nodes.
  std::int64_t Spread(std::span<const Ground> grounds, std::uint32_t tick);

 private:
  static bool MoveWith(SharedGoal& shared, const std::optional<Trip>& leader);
  SharedGoal* FindRoom(const Trip& trip, std::uint32_t members);

  std::vector<SharedGoal> goals_;
};

}  // namespace butai::navigation
