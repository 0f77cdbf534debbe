#pragma once

#include <array>
#include <memory>
#include <vector>

#include "route_map.hpp"

namespace butai::navigation {

/// Fewer agents than this never share a goal.
inline constexpr int kMinCrowdSize = 8;

/// With its height in cells, or 0 on a cell map.
inline MapPoint GoalOf(const RouteQuery& query) {
  return {query.to, query.map->surface != nullptr ? query.toHeight * query.map->cellsPerMetre : 0};
}

/// A flow field, and what it was made for. Snapshots share the field until one of them expands it further.
struct Field {
  std::shared_ptr<RouteField> flow;
  MapPoint goal{};
  std::uint32_t revision = 0;
  std::uint32_t startedAt = 0;
  bool isUsable = false;
};

/// A goal that many agents of one size class have, and the fields that lead them to it.
struct SharedGoal {
  /// A small field that keeps up with the goal, the wide one that is expanding, and the last wide one: newest first.
  enum : std::uint8_t { Nearby, Expanding, Finished };
  std::array<Field, 3> fields;

  std::uint64_t mapKey = 0;
  /// The leader's, with the largest radius of the members. Its map is null, as that lasts only for a tick.
  RouteQuery query;
  MapPoint goal{};
  std::uint64_t sizeClass = 0;
  /// The agent whose goal this follows from tick to tick, so that a moving point is shared as an object is.
  std::uint32_t leader = 0;
  /// At the last grouping; 0 if the goal is no longer shared, and only its memory is being kept.
  std::uint32_t members = 0;
  std::uint32_t lastUsed = 0;

  [[nodiscard]] bool IsLike(const RouteQuery& other) const {
    return members > 0 && query.target == other.target && mapKey == other.map->key && sizeClass == SizeClassOf(other);
  }
  [[nodiscard]] bool Serves(const RouteQuery& other) const {
    return (query.target != 0 || goal == GoalOf(other)) && IsLike(other);
  }
};

/// Finds the goals that are worth a flow field, and keeps their fields up to date within a budget.
class SharedGoals {
 public:
  /// The agents that have one goal.
  struct GoalGroup {
    std::uint32_t count = 0;
    std::uint32_t furthest = 0;
    float furthestSquared = 0;
    float radius = 0;
  };
  struct Scratch {
    std::vector<GoalGroup> groups;
    std::vector<std::uint32_t> table;
  };

  [[nodiscard]] const SharedGoal* Find(const RouteQuery& query) const {
    for (const SharedGoal& shared : goals_) {
      if (shared.Serves(query)) return &shared;
    }
    return nullptr;
  }
  [[nodiscard]] std::span<const SharedGoal> All() const { return goals_; }

  /// Moves each goal with its leader, whose query is `queryOf(index)` if it has one. False if a leader has left.
  template <class QueryOf>
  bool FollowLeaders(QueryOf queryOf) {
    bool allFound = true;
    for (SharedGoal& shared : goals_) {
      if (shared.members > 0 && !MoveWith(shared, queryOf(shared.leader))) allFound = false;
    }
    return allFound;
  }

  /// Counts the requests by goal, and shares each goal that enough of them have. Those agents then need no path.
  /// Only a full grouping, with a request from every agent on a path or a field, can end a shared goal.
  void GroupByGoal(PathRequests& requests, bool isFull, std::uint32_t tick, Scratch& scratch);

  /// Does this tick's work on the fields, and returns it in nodes.
  std::int64_t Expand(std::span<const MapView> maps, std::uint32_t tick);

 private:
  static bool MoveWith(SharedGoal& shared, const std::optional<RouteQuery>& leader);
  SharedGoal* FindFreeEntry(const RouteQuery& query, std::uint32_t members);

  std::vector<SharedGoal> goals_;
};

}  // namespace butai::navigation
