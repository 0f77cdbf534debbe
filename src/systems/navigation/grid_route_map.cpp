#include <algorithm>
#include <limits>

#include "butai/stage/cell_area.hpp"
#include "route_maps.hpp"

namespace butai::navigation {
namespace {

// Parts of an agent's radius.
constexpr float kSlidingRadius = 0.6f;
constexpr float kTouchingRadius = 0.9f;
// If the whole padding doesn't fit where it stands, it tries this part.
constexpr float kPartialPadding = 0.4f;

void KeepGridPath(const nav::Path& path, RouteFinder& finder) {
  finder.status = path.status;
  finder.nodes = path.nodes;
  finder.corners.clear();
  for (const Vec2 point : path.points) finder.corners.push_back({.point = {point}});
}

}  // namespace

float GridRouteMap::RadiusFor(Fit fit) const {
  if (fit == Fit::Roomy) return roomyRadius_;
  if (fit == Fit::Exact) return std::min(roomyRadius_, query_.radius);
  return query_.radius * (fit == Fit::Touching ? kTouchingRadius : kSlidingRadius);
}

// A thin wall fills only a part of its cells, so a point in one of them may be on either side of it.
std::optional<Vec2> GridRouteMap::NearestFreeOnSameSide(Vec2 point, float feet, float radius) const {
  const std::optional<Vec2> nearest = grid_.FindNearestFree(point, radius);
  const auto isCutOff = [&](Vec2 place) {
    return map_.area->IsWallBetween(map_.ToMetres(point), map_.ToMetres(place), feet);
  };
  if (!nearest || !isCutOff(*nearest)) return nearest;
  std::optional<Vec2> best;
  const nav::Cell cell = nav::CellAt(point);
  const int reach = SizeClassOf(radius) + 1;
  for (int y = cell.y - reach; y <= cell.y + reach; ++y) {
    for (int x = cell.x - reach; x <= cell.x + reach; ++x) {
      if (grid_.Cost({x, y}) == nav::kWall) continue;
      const std::optional<Vec2> place = grid_.FindNearestFree(nav::CenterOf({x, y}), radius);
      if (place && (!best || Distance(*place, point) < Distance(*best, point)) && !isCutOff(*place)) best = place;
    }
  }
  return best ? best : nearest;
}

RouteEnd GridRouteMap::StepOut() const {
  const std::optional<Vec2> place = NearestFreeOnSameSide(start_, query_.fromHeight, query_.radius);
  return place ? RouteEnd{MoveMode::LeavingWall, {*place}} : RouteEnd{MoveMode::TooWide};
}

// Lines are tested from where the agent is, at the widest radius that fits there.
RouteEnd GridRouteMap::FindStart() {
  const float padded = PaddedRadius(query_.radius);
  for (const float radius :
       {padded, Lerp(query_.radius, padded, kPartialPadding), query_.radius, kTouchingRadius * query_.radius}) {
    roomyRadius_ = radius;
    if (grid_.IsClear(start_, start_, radius)) return {.point = {start_}};
  }
  // It overlaps the map's edge, or a cell that its collider only partly fills.
  const std::optional<Vec2> nearest = grid_.FindNearestFree(start_, query_.radius);
  if (!nearest || !grid_.IsReachable(start_, start_, query_.radius)) return StepOut();
  start_ = *nearest;
  roomyRadius_ = query_.radius;
  return {.point = {start_}};
}

// The length of the line toward a goal off the map that lies on the map.
float GridRouteMap::LengthToEdge(Vec2 direction) const {
  float length = std::numeric_limits<float>::max();
  for (int axis = 0; axis < 2; ++axis) {
    if (std::abs(direction[axis]) < 1e-6f) continue;
    const float edge = direction[axis] > 0 ? map_.size[axis] - roomyRadius_ : roomyRadius_;
    length = std::min(length, (edge - start_[axis]) / direction[axis]);
  }
  return std::max(length, 0.0f);
}

bool GridRouteMap::IsStraightBest(float length, Fit fit) const {
  const Vec2 direction = Normalize(query_.to - start_);
  const bool isOnMap = map_.Contains(query_.to);
  if (!isOnMap) length = std::min(length, LengthToEdge(direction));
  const Vec2 stop = start_ + direction * length;
  if (length > 0 && !grid_.IsClear(start_, stop, RadiusFor(fit))) return false;
  if (isOnMap && query_.stopDistance > 0 && !grid_.IsClear(stop, query_.to)) return false;
  // No detour can be cheaper than a line over ground that costs 1.
  return grid_.IsUniform() || length < 1 || grid_.LineCost(start_, stop) <= length * 1.001f;
}

// Where to search to for a goal that may be off the map or in a wall. Empty if it is deep in one.
std::optional<Vec2> GridRouteMap::PlaceOfGoal() const {
  Vec2 goal = query_.to;
  if (!map_.Contains(goal)) {
    goal = {std::clamp(goal.x, 0.5f, map_.size.x - 0.5f), std::clamp(goal.y, 0.5f, map_.size.y - 0.5f)};
  }
  if (grid_.Cost(nav::CellAt(goal)) != nav::kWall) return goal;
  const std::optional<Vec2> nearest = NearestFreeOnSameSide(goal, query_.toHeight, PaddedRadius(query_.radius));
  return nearest && Distance(*nearest, goal) <= GoalTolerance(query_.radius) ? nearest : std::nullopt;
}

RouteEnd GridRouteMap::FindDestination() const {
  const std::optional<Vec2> destination = PlaceOfGoal();
  if (!destination) return {MoveMode::GoalInWall};
  if (grid_.IsReachable(start_, *destination, query_.radius)) return {.point = {*destination}};
  if (!grid_.IsReachable(start_, start_, query_.radius)) return StepOut();
  return {grid_.IsReachable(start_, *destination, 0) ? MoveMode::TooWide : MoveMode::Disconnected};
}

void GridRouteMap::FindPath(RouteFinder& finder, std::int64_t maxNodes, bool partial) const {
  const nav::PathOptions options{
      .radius = PaddedRadius(query_.radius), .smooth = true, .partial = partial, .maxNodes = maxNodes};
  finder.gridRequest = {start_, PlaceOfGoal().value_or(query_.to), options};
  KeepGridPath(finder.onGrid.FindPath(grid_, start_, finder.gridRequest.to, options), finder);
}

void GridRouteMap::Resume(RouteFinder& finder, const nav::Grid& grid, std::int64_t maxNodes) {
  KeepGridPath(finder.onGrid.Resume(grid, maxNodes), finder);
}

bool GridRouteMap::IsClear(MapPoint from, MapPoint to, Fit fit, float range) const {
  const bool isWhole = LengthSquared(to.at - from.at) <= range * range;
  return grid_.IsClear(from.at, isWhole ? to.at : from.at + ClampLength(to.at - from.at, range), RadiusFor(fit));
}

bool GridRouteMap::StartField(RouteField& field) {
  const std::optional<Vec2> destination = PlaceOfGoal();
  const float radius = (query_.radius + PaddedRadius(query_.radius)) / 2;
  if (!destination || field.onGrid.Start(grid_, *destination, radius) != nav::PathStatus::Found) return false;
  field.end = {field.onGrid.End()};
  field.isComplete = false;
  return true;
}

std::int64_t GridRouteMap::Advance(RouteField& field, std::int64_t maxNodes) const {
  const std::int64_t nodes = field.onGrid.Advance(grid_, maxNodes);
  field.isComplete = field.onGrid.IsComplete();
  return nodes;
}

std::optional<FieldStep> GridRouteMap::Sample(const RouteField& field, MapPoint point) const {
  const std::optional<nav::Flow> flow = field.onGrid.Sample(grid_, point.at);
  return flow ? std::optional(FieldStep{{flow->target}, flow->cost}) : std::nullopt;
}

}  // namespace butai::navigation
