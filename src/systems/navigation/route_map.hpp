// The one interface through which agents follow a cell map or a surface.
#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "butai/nav_surface.hpp"
#include "follower_state.hpp"

namespace butai::navigation {

/// How much room a line must leave, from the most to the least.
enum class Fit : std::uint8_t {
  Roomy,     // Some to spare, if the agent has any where it stands.
  Exact,     // Its radius.
  Touching,  // Physics lets a body sink a little into a wall, so this much fits there.
  Sliding,   // If the crowd has pushed it off its line, it can slide round a corner with this much.
};

/// A place to go from or to, or why there is none.
struct RouteEnd {
  /// Field for a place that can be used, or else the agent's mode. With LeavingWall, `point` is where to step out to.
  MoveMode mode = MoveMode::Field;
  MapPoint point{};
  /// The goal is above this point, on something that the agent can't get onto.
  bool isBelowGoal = false;

  [[nodiscard]] bool IsUsable() const { return mode == MoveMode::Field; }
};

struct GridRequest {
  Vec2 from{};
  Vec2 to{};
  nav::PathOptions options{};
};

/// The memory of a search on either kind of map, and its last result.
struct RouteFinder {
  nav::PathFinder onGrid;
  GridRequest gridRequest;  // The last that it was given.
  nav::SurfacePathFinder onSurface;
  nav::PathStatus status = nav::PathStatus::Unreachable;
  /// Their `lengthAfter` is not filled in.
  std::vector<Corner> corners;
  std::int64_t nodes = 0;
};

/// A flow field on either kind of map.
struct RouteField {
  nav::FlowField onGrid;
  nav::SurfaceFlowField onSurface;
  MapPoint end{};
  bool isComplete = false;
};

struct FieldStep {
  MapPoint target;
  float cost = 0;
  /// The far end of a link that starts at the target.
  std::optional<MapPoint> linkEnd{};
};

/// A map as the agent of one query sees it.
class RouteMap {
 public:
  static constexpr float kWholeLine = std::numeric_limits<float>::infinity();

  /// Where lines from the agent start: where it stands, or a free place close by. It must come before the next three.
  virtual RouteEnd FindStart() = 0;
  /// True if `length` from the start toward the goal is clear, ends in sight of it, and is the cheapest way.
  [[nodiscard]] virtual bool IsStraightBest(float length, Fit fit) const = 0;
  /// Where a route to the goal ends. It does no search.
  [[nodiscard]] virtual RouteEnd FindDestination() const = 0;
  virtual void FindPath(RouteFinder& finder, std::int64_t maxNodes, bool partial) const = 0;

  /// Only the first `range` of the line is tested.
  [[nodiscard]] virtual bool IsClear(MapPoint from, MapPoint to, Fit fit, float range) const = 0;
  [[nodiscard]] bool IsClear(MapPoint from, MapPoint to, Fit fit) const { return IsClear(from, to, fit, kWholeLine); }
  [[nodiscard]] virtual float LineCost(MapPoint from, MapPoint to) const = 0;
  [[nodiscard]] virtual int CostAt(MapPoint point) const = 0;
  [[nodiscard]] virtual bool IsUniform() const = 0;
  [[nodiscard]] virtual std::optional<nav::LinkStep> FindLink(MapPoint from, MapPoint to) const = 0;

  /// The most nodes that a field can have.
  [[nodiscard]] virtual std::int64_t NodeCount() const = 0;
  /// False if there is nowhere to lead to.
  virtual bool StartField(RouteField& field) = 0;
  virtual std::int64_t Advance(RouteField& field, std::int64_t maxNodes) const = 0;
  [[nodiscard]] virtual std::optional<FieldStep> Sample(const RouteField& field, MapPoint point) const = 0;

 protected:
  ~RouteMap() = default;
};

}  // namespace butai::navigation
