// One agent's part of the pass. It reads frozen data and writes only its own route, so agents run in parallel.
#pragma once

#include "stage/navigation/route.hpp"
#include "stage/navigation/shared_goals.hpp"

namespace butai::navigation {

/// What every agent may read.
struct Surroundings {
  const Paths& paths;
  const SharedGoals& sharedGoals;
  std::uint32_t tick;
};

/// Where to go now.
struct Guidance {
  Vec2 steerAt{};
  /// Along the route, to where the agent should stop.
  float remaining = 0;
  Way way = Way::Undecided;
  /// To where it must have slowed down for the next turn.
  float toTurn = 1e9f;
};

/// A look checks a path this far ahead, and is due again after a third of it.
inline constexpr float kLookAhead = 9;
/// A goal may move this far from where a route leads and still count as being there.
inline constexpr float kGoalSlack = 0.5f;

/// Chooses the way and the waypoint. `index` is the agent's, and spreads a crowd's looks over the ticks.
void LookAbout(const Trip& trip, Route& route, const Surroundings& surroundings, std::uint32_t index);

/// Between looks an agent keeps its waypoint, which costs a few multiplications.
inline bool IsLookDue(const Trip& trip, const Route& route, std::uint32_t tick) {
  const Vec2 leg = route.waypoint - route.lookedFrom;
  return tick - route.lookedAt >= route.ticksToNextLook || route.groundKey != trip.ground->key ||
         LengthSquared(trip.to - route.lookedFor) > 2 + 0.02f * LengthSquared(trip.to - trip.from) ||
         LengthSquared(trip.from - route.lookedFrom) > kLookAhead * kLookAhead / 9 ||
         trip.ground->HasChangedNear(trip.from, kLookAhead + trip.radius) ||
         (route.rest > 0 && Dot(route.waypoint - trip.from, leg) < 0.3f * LengthSquared(leg));
}

inline Guidance Guide(const Trip& trip, const Route& route) {
  if (route.way == Way::Straight) return {trip.to, Distance(trip.from, trip.to) - trip.reach, Way::Straight};
  const float toWaypoint = Distance(trip.from, route.waypoint);
  if (route.way == Way::OutOfWall) return {route.waypoint, toWaypoint + trip.radius, Way::OutOfWall};
  if (route.way != Way::Field && route.way != Way::Path) return {trip.from, Distance(trip.from, trip.to), route.way};

  const float toEnd = toWaypoint + route.rest;
  const float drift = std::max(Distance(route.plannedFor, trip.to) - kGoalSlack, 0.0f);
  const float beyond = route.isProvisional ? route.gap : drift;
  if (toEnd < 0.2f) {
    if (beyond > 0) return {trip.from, beyond, route.way == Way::Field ? Way::AwaitingField : Way::AwaitingPath};
    if (route.gap > trip.reach + 2 * Leeway(trip.radius)) return {trip.from, route.gap, Way::WalledOff};
  }
  return {route.waypoint, toEnd + beyond - std::max(trip.reach - route.gap, 0.0f), route.way,
          toWaypoint + route.runOff};
}

inline Want WantOf(const Trip& trip, const Route& route, std::uint32_t tick, bool isCensus) {
  constexpr std::uint32_t kTicksBetweenPlans = 12;
  const std::uint32_t age = tick - route.plannedTick;
  if (route.way == Way::AwaitingPath) {
    return route.isProvisional && age < 2 * kTicksBetweenPlans ? Want::BetterPath : Want::AnyPath;
  }
  if (route.way == Way::Path && route.isProvisional) return Want::BetterPath;
  if (route.way == Way::Path && age >= kTicksBetweenPlans) {
    // A distant goal must move further to matter, but even a small move is followed in the end.
    const float allowed = age < 5 * kTicksBetweenPlans ? 0.1f + 0.01f * LengthSquared(trip.to - trip.from) : 1e-4f;
    if (route.plannedRevision != trip.ground->revision || LengthSquared(trip.to - route.plannedFor) > allowed) {
      return Want::BetterPath;
    }
  }
  const bool isRouted = route.way == Way::Path || route.way == Way::Field || route.way == Way::AwaitingField;
  return isCensus && isRouted ? Want::ToBeCounted : Want::Nothing;
}

/// Appends the rest of the route to `points`, for drawing.
void TraceRoute(const Trip& trip, const Route& route, const Surroundings& surroundings, std::vector<Vec2>& points);

}  // namespace butai::navigation
