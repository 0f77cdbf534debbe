// The two kinds of RouteMap.
#pragma once

#include "nav/surface_query.hpp"
#include "route_map.hpp"

namespace butai::navigation {

class GridRouteMap final : public RouteMap {
 public:
  explicit GridRouteMap(const RouteQuery& query)
      : query_(query),
        map_(*query.map),
        grid_(*map_.grid),
        start_(query.from),
        roomyRadius_(PaddedRadius(query.radius)) {}

  RouteEnd FindStart() override;
  [[nodiscard]] bool IsStraightBest(float length, Fit fit) const override;
  [[nodiscard]] RouteEnd FindDestination() const override;
  void FindPath(RouteFinder& finder, std::int64_t maxNodes, bool partial) const override;
  /// `grid` is the cell map's as the search began.
  static void Resume(RouteFinder& finder, const nav::Grid& grid, std::int64_t maxNodes);
  [[nodiscard]] bool IsClear(MapPoint from, MapPoint to, Fit fit, float range) const override;
  [[nodiscard]] float LineCost(MapPoint from, MapPoint to) const override { return grid_.LineCost(from.at, to.at); }
  [[nodiscard]] int CostAt(MapPoint point) const override { return grid_.Cost(nav::CellAt(point.at)); }
  [[nodiscard]] bool IsUniform() const override { return grid_.IsUniform(); }
  [[nodiscard]] std::optional<nav::LinkStep> FindLink(MapPoint /*from*/, MapPoint /*to*/) const override { return {}; }
  [[nodiscard]] std::int64_t NodeCount() const override { return std::int64_t{grid_.Width()} * grid_.Height(); }
  bool StartField(RouteField& field) override;
  std::int64_t Advance(RouteField& field, std::int64_t maxNodes) const override;
  [[nodiscard]] std::optional<FieldStep> Sample(const RouteField& field, MapPoint point) const override;

 private:
  [[nodiscard]] float RadiusFor(Fit fit) const;
  [[nodiscard]] float LengthToEdge(Vec2 direction) const;
  [[nodiscard]] std::optional<Vec2> NearestFreeOnSameSide(Vec2 point, float feet, float radius) const;
  [[nodiscard]] std::optional<Vec2> PlaceOfGoal() const;
  [[nodiscard]] RouteEnd StepOut() const;

  const RouteQuery& query_;
  const MapView& map_;
  const nav::Grid& grid_;
  Vec2 start_;
  float roomyRadius_;
};

class SurfaceRouteMap final : public RouteMap {
 public:
  explicit SurfaceRouteMap(const RouteQuery& query)
      : query_(query), map_(*query.map), agent_(ProfileOf(query)), surface_(*map_.surface, agent_) {}

  RouteEnd FindStart() override;
  [[nodiscard]] bool IsStraightBest(float length, Fit fit) const override;
  [[nodiscard]] RouteEnd FindDestination() const override;
  void FindPath(RouteFinder& finder, std::int64_t maxNodes, bool partial) const override;
  void Resume(RouteFinder& finder, std::int64_t maxNodes) const;
  [[nodiscard]] bool IsClear(MapPoint from, MapPoint to, Fit fit, float range) const override;
  [[nodiscard]] float LineCost(MapPoint from, MapPoint to) const override;
  [[nodiscard]] int CostAt(MapPoint point) const override { return surface_.CostAt(ToWorld(point)); }
  [[nodiscard]] bool IsUniform() const override { return surface_.IsUniform(); }
  [[nodiscard]] std::optional<nav::LinkStep> FindLink(MapPoint from, MapPoint to) const override;
  [[nodiscard]] std::int64_t NodeCount() const override { return static_cast<std::int64_t>(surface_.FreeCells()); }
  bool StartField(RouteField& field) override;
  std::int64_t Advance(RouteField& field, std::int64_t maxNodes) const override;
  [[nodiscard]] std::optional<FieldStep> Sample(const RouteField& field, MapPoint point) const override;

 private:
  [[nodiscard]] Vec3 ToWorld(MapPoint point) const { return FromGround(map_.ToMetres(point.at), point.height); }
  [[nodiscard]] MapPoint ToMap(Vec3 point) const { return {map_.ToCells(ToGround(point)), point.y}; }
  void Keep(const nav::SurfacePath& path, RouteFinder& finder) const;

  const RouteQuery& query_;
  const MapView& map_;
  nav::AgentProfile agent_;
  nav::detail::SurfaceQuery surface_;
  Vec3 start_{};
};

/// Calls `use` with the query's map, and returns what it does.
template <class Use>
auto WithRouteMap(const RouteQuery& query, const Use& use) {
  if (query.map->surface != nullptr) {
    SurfaceRouteMap map(query);
    return use(static_cast<RouteMap&>(map));
  }
  GridRouteMap map(query);
  return use(static_cast<RouteMap&>(map));
}

}  // namespace butai::navigation
