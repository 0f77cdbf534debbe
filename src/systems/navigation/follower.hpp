// One agent's part of the pass. It reads frozen data and writes only its own state, so agents run in parallel.
#pragma once

#include "follower_state.hpp"
#include "shared_goals.hpp"

namespace butai::navigation {

/// What every agent may read.
struct RouteSources {
  const Paths& paths;
  const SharedGoals& sharedGoals;
  std::uint32_t tick;
};

/// Where to go now.
struct SteerTarget {
  Vec2 point{};
  /// Along the route, to where the agent should stop.
  float remaining = 0;
  MoveMode mode = MoveMode::NoGoal;
  /// To where it must have slowed down for the next corner.
  float toCorner = 1e9f;
};

/// A path is checked this many cells ahead, and again after a third of that distance.
inline constexpr float kLookAhead = 9;
/// A surface has small cells, and a straight line over them is long to test, but it is clear all the way.
inline constexpr float kStraightLookAhead = 4 * kLookAhead;
/// Height counts for more, so that an agent soon sees when it or its goal has changed floors.
inline constexpr float kRiseWeight = 2;
inline constexpr std::uint32_t kTicksBetweenPlans = 12;
/// After this many ticks, even a small move of the goal is followed.
inline constexpr std::uint32_t kTicksUntilExactPlan = 5 * kTicksBetweenPlans;
inline constexpr float kExactPlanDriftSquared = 1e-4f;
/// A goal may move this far from where a route leads and still count as being there.
inline constexpr float kGoalDriftTolerance = 0.5f;

/// How far a goal may move before something is done again: a squared distance, plus a part of the squared distance
/// left.
struct DriftLimit {
  float base;
  float factor;

  [[nodiscard]] float SquaredFor(const RouteQuery& query) const {
    return base + factor * LengthSquared(query.to - query.from);
  }
};
inline constexpr DriftLimit kRecheckDrift{2, 0.02f};
inline constexpr DriftLimit kReplanDrift{0.1f, 0.01f};
/// The next waypoint is chosen when this part of the way to the present one is left.
inline constexpr float kRecheckAtLegPart = 0.3f;
/// Within this many cells, an agent is at the end of its route.
inline constexpr float kRouteEndRange = 0.2f;

/// Chooses the mode and the waypoint. `index` is the agent's, and spreads a crowd's checks over the ticks.
void UpdateWaypoint(const RouteQuery& query, FollowerState& follower, const RouteSources& sources, std::uint32_t index);

/// Between checks an agent keeps its waypoint. plain_steering.cpp has this and the next two in lanes, for the usual
/// case.
inline bool IsCheckDue(const RouteQuery& query, const FollowerState& follower, std::uint32_t tick) {
  const Vec2 leg = follower.waypoint.at - follower.checkedFrom;
  const float rise = kRiseWeight * (query.rise - follower.checkedRise);
  const bool isOnLongLine = follower.mode == MoveMode::Straight && query.map->surface != nullptr &&
                            LengthSquared(query.to - query.from) > kStraightLookAhead * kStraightLookAhead;
  const float lookAhead = isOnLongLine ? kStraightLookAhead : kLookAhead;
  return tick - follower.checkedTick >= follower.ticksToNextCheck || follower.mapKey != query.map->key ||
         LengthSquared(query.to - follower.checkedGoal) + rise * rise > kRecheckDrift.SquaredFor(query) ||
         LengthSquared(query.from - follower.checkedFrom) > lookAhead * lookAhead / 9 ||
         query.map->HasChangedNear(query.from, kLookAhead + query.radius) ||
         (follower.lengthAfter > 0 &&
          Dot(follower.waypoint.at - query.from, leg) < kRecheckAtLegPart * LengthSquared(leg));
}

inline SteerTarget SteerTargetOf(const RouteQuery& query, const FollowerState& follower) {
  if (follower.mode == MoveMode::Straight)
    return {query.to, Distance(query.from, query.to) - query.stopDistance, MoveMode::Straight};
  const float toWaypoint = Distance(query.from, follower.waypoint.at);
  if (follower.mode == MoveMode::LeavingWall)
    return {follower.waypoint.at, toWaypoint + query.radius, MoveMode::LeavingWall};
  if (follower.mode != MoveMode::Field && follower.mode != MoveMode::Path)
    return {query.from, Distance(query.from, query.to), follower.mode};

  const float toEnd = toWaypoint + follower.lengthAfter;
  const float drift = std::max(Distance(follower.plannedFor, query.to) - kGoalDriftTolerance, 0.0f);
  const float beyond = follower.isPartial ? follower.endGap : drift;
  if (toEnd < kRouteEndRange) {
    if (beyond > 0)
      return {query.from, beyond,
              follower.mode == MoveMode::Field ? MoveMode::WaitingForField : MoveMode::WaitingForPath};
    if (follower.endGap > query.stopDistance + 2 * GoalTolerance(query.radius) && !follower.isBelowGoal)
      return {query.from, follower.endGap, MoveMode::Disconnected};
  }
  return {follower.waypoint.at, toEnd + beyond - std::max(query.stopDistance - follower.endGap, 0.0f), follower.mode,
          toWaypoint + follower.brakingMargin};
}

inline PathNeed NeedOf(const RouteQuery& query, const FollowerState& follower, std::uint32_t tick, bool regroups) {
  const std::uint32_t age = tick - follower.plannedTick;
  if (follower.mode == MoveMode::WaitingForPath) {
    return follower.isPartial && age < 2 * kTicksBetweenPlans ? PathNeed::BetterPath : PathNeed::AnyPath;
  }
  if (follower.mode == MoveMode::Path && follower.isPartial) return PathNeed::BetterPath;
  if (follower.mode == MoveMode::Path && age >= kTicksBetweenPlans) {
    // A distant goal must move further to matter.
    const float allowed = age < kTicksUntilExactPlan ? kReplanDrift.SquaredFor(query) : kExactPlanDriftSquared;
    if (follower.plannedRevision != query.map->revision || LengthSquared(query.to - follower.plannedFor) > allowed) {
      return PathNeed::BetterPath;
    }
  }
  const bool isRouted =
      follower.mode == MoveMode::Path || follower.mode == MoveMode::Field || follower.mode == MoveMode::WaitingForField;
  return regroups && isRouted ? PathNeed::OnlyGrouping : PathNeed::Nothing;
}

/// Appends the rest of the route to `points`, for drawing.
void TraceRoute(const RouteQuery& query, const FollowerState& follower, const RouteSources& sources,
                std::vector<MapPoint>& points);

}  // namespace butai::navigation
