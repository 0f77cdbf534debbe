#include <algorithm>

#include "route_maps.hpp"

namespace butai::navigation {
namespace {

using nav::detail::SurfaceQuery;

// A surface's routes have no padding, so there is nothing between a line that is clear and one that is nearly clear.
SurfaceQuery::Fit SurfaceFitFor(Fit fit) {
  return fit == Fit::Roomy ? SurfaceQuery::Fit::Exact : SurfaceQuery::Fit::Sliding;
}

// How much wider than a person its target is, in metres of radius.
float ExtentOfTarget(const RouteQuery& query) {
  constexpr float kPersonAndGap = 0.8f;
  return std::max(0.0f, (query.stopDistance - query.radius) * query.map->cellSize - kPersonAndGap);
}

}  // namespace

std::uint64_t SizeClassOf(const RouteQuery& query) {
  return query.map->surface != nullptr ? SurfaceQuery::ClassOf(*query.map->surface, ProfileOf(query))
                                       : static_cast<std::uint64_t>(SizeClassOf(query.radius));
}

RouteEnd SurfaceRouteMap::FindStart() {
  const auto start = surface_.FindStart(ToWorld({query_.from, query_.fromHeight}));
  if (!start) return {MoveMode::OffSurface};
  start_ = start->point;
  return {start->isUnderfoot ? MoveMode::Field : MoveMode::LeavingWall, ToMap(start_)};
}

bool SurfaceRouteMap::IsStraightBest(float length, Fit fit) const {
  const Vec3 goal = ToWorld({query_.to, query_.toHeight});
  if (surface_.IsStraightBest(start_, goal, length * map_.cellSize, SurfaceFitFor(fit))) return true;
  const bool isStaticAndLarge = ExtentOfTarget(query_) > 0 && surface_.CostAt(goal) == 0;
  return isStaticAndLarge && surface_.IsStraightBestToSide(start_, goal, length * map_.cellSize);
}

RouteEnd SurfaceRouteMap::FindDestination() const {
  using Destination = SurfaceQuery::Destination;
  const Destination found =
      surface_.FindDestination(start_, ToWorld({query_.to, query_.toHeight}), ExtentOfTarget(query_));
  if (found.kind == Destination::NoFloor) return {MoveMode::GoalOffSurface};
  if (found.kind == Destination::Disconnected) return {MoveMode::NoWay};
  // To come within reach of an object is enough, but a point is a place to stand.
  const bool isShort = found.kind == Destination::BesideGoal && query_.target == 0;
  return {.point = ToMap(found.point), .isBelowGoal = found.kind == Destination::BelowGoal || isShort};
}

void SurfaceRouteMap::Keep(const nav::SurfacePath& path, RouteFinder& finder) const {
  finder.status = path.status;
  finder.nodes = path.nodes * kWorkPerSurfaceNode;
  finder.corners.clear();
  for (const Vec3 point : path.points) finder.corners.push_back({.point = ToMap(point)});
  for (const nav::PathLink& link : path.links) finder.corners[link.index].link = link.step.kind;
}

void SurfaceRouteMap::FindPath(RouteFinder& finder, std::int64_t maxNodes, bool partial) const {
  const RouteEnd destination = FindDestination();
  if (!destination.IsUsable()) return Keep({}, finder);
  const nav::SurfacePathOptions options{
      .agent = agent_, .partial = partial, .maxNodes = std::max<std::int64_t>(maxNodes / kWorkPerSurfaceNode, 1)};
  Keep(finder.onSurface.FindPath(*map_.surface, start_, ToWorld(destination.point), options), finder);
}

void SurfaceRouteMap::Resume(RouteFinder& finder, std::int64_t maxNodes) const {
  Keep(finder.onSurface.Resume(maxNodes / kWorkPerSurfaceNode), finder);
}

bool SurfaceRouteMap::IsClear(MapPoint from, MapPoint to, Fit fit, float range) const {
  return surface_.IsClear(ToWorld(from), ToWorld(to), SurfaceFitFor(fit), range * map_.cellSize);
}

float SurfaceRouteMap::LineCost(MapPoint from, MapPoint to) const {
  return surface_.LineCost(ToWorld(from), ToWorld(to)) * map_.cellsPerMetre;
}

std::optional<nav::LinkStep> SurfaceRouteMap::FindLink(MapPoint from, MapPoint to) const {
  return surface_.FindLink(ToWorld(from), ToWorld(to));
}

bool SurfaceRouteMap::StartField(RouteField& field) {
  if (FindStart().mode == MoveMode::OffSurface) return false;
  const RouteEnd destination = FindDestination();
  if (!destination.IsUsable()) return false;
  if (field.onSurface.Start(*map_.surface, ToWorld(destination.point), agent_) != nav::PathStatus::Found) return false;
  field.end = ToMap(field.onSurface.End());
  field.isComplete = false;
  return true;
}

std::int64_t SurfaceRouteMap::Advance(RouteField& field, std::int64_t maxNodes) const {
  const std::int64_t nodes = field.onSurface.Advance(maxNodes);
  field.isComplete = field.onSurface.IsComplete();
  return nodes;
}

std::optional<FieldStep> SurfaceRouteMap::Sample(const RouteField& field, MapPoint point) const {
  const std::optional<nav::SurfaceFlow> flow = field.onSurface.Sample(*map_.surface, ToWorld(point));
  if (!flow) return std::nullopt;
  return FieldStep{ToMap(flow->target), flow->cost * map_.cellsPerMetre,
                   flow->link ? std::optional(ToMap(flow->link->to)) : std::nullopt};
}

}  // namespace butai::navigation
