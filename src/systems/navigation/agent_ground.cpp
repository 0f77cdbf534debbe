#include "navigation/agent_ground.hpp"

#include "agent_goals.hpp"
#include "map_access.hpp"
#include "map_table.hpp"
#include "nav/free_cell.hpp"
#include "nav/surface_query.hpp"
#include "world/engine.hpp"

namespace butai::navigation {

AgentSize SizeOf(const GameObject& object) {
  return detail::GoalReader(detail::Access::EngineOf(object).world).SizeAt(detail::Access::SlotOf(object));
}

bool IsStatusOfPresentGoal(const Agent& agent) {
  const std::uint32_t key = agent.internal.steerTarget.goalKey;
  return key == detail::KeyOfGoal(agent.internal.goal, false) || key == detail::KeyOfGoal(agent.internal.goal, true);
}

AgentGround::AgentGround(const GameObject& object) : size_(SizeOf(object)), floor_(size_.feet.y) {
  const auto& agent = object.GetComponent<Agent>();
  profile_ = ProfileOf(size_, agent);
  // The agent's own copy is not filled in before its first tick.
  if (const auto* body = object.FindComponent<Body>()) profile_.stepHeight = std::max(0.0f, body->stepHeight);
  if (const GameObject* map = detail::MapOf(object, agent)) map_ = detail::MapAccess::Peek(*map);
  if (!IsFinite(size_.feet)) return;
  if (map_.surface != nullptr) {
    if (const auto start = nav::detail::SurfaceQuery(*map_.surface, profile_).FindStart(size_.feet))
      start_ = start->point;
  } else if (map_.grid != nullptr) {
    floor_ = map_.area->Origin().y;
    cellRadius_ = size_.radius * map_.cellsPerMetre;
    if (const auto start = map_.grid->FindNearestFree(ToCells(size_.feet), cellRadius_)) start_ = ToWorld(*start);
  } else {
    start_ = size_.feet;
  }
}

std::optional<Vec3> AgentGround::FindPlace(Vec3 point, float range) const {
  if (map_.surface != nullptr) return map_.surface->FindNearestFree(point, profile_, range);
  if (map_.grid == nullptr) return FromGround(ToGround(point), floor_);
  // From deep in a wall, the search for the nearest free place would go far.
  const Vec2 at = ToCells(point);
  const float reach = range * map_.cellsPerMetre;
  bool isNearFreeCell = false;
  for (const Vec2 offset : {Vec2(0), Vec2(reach, 0), Vec2(-reach, 0), Vec2(0, reach), Vec2(0, -reach)})
    isNearFreeCell = isNearFreeCell || nav::detail::IsFreeCell(*map_.grid, nav::CellAt(at + offset));
  const std::optional<Vec2> place = isNearFreeCell ? map_.grid->FindNearestFree(at, cellRadius_) : std::nullopt;
  return place && Distance(*place, at) <= reach ? std::optional(ToWorld(*place)) : std::nullopt;
}

void AgentGround::ListPlaces(Vec2 point, float range, std::vector<Vec3>& places) const {
  if (map_.surface != nullptr)
    return nav::detail::SurfaceQuery(*map_.surface, profile_).ListPlaces(point, range, places);
  if (const std::optional<Vec3> place = FindPlace(FromGround(point), range)) places.push_back(*place);
}

bool AgentGround::IsReachable(Vec3 place) const {
  if (!start_) return false;
  if (map_.surface != nullptr) return map_.surface->IsReachable(*start_, place, profile_);
  return map_.grid == nullptr || map_.grid->IsReachable(ToCells(*start_), ToCells(place), cellRadius_);
}

bool AgentGround::HasWayBack(Vec3 place) const {
  return map_.surface == nullptr ? IsReachable(place) : start_ && map_.surface->IsReachable(place, *start_, profile_);
}

bool AgentGround::IsClearToward(Vec3 place, Vec2 point) const {
  if (map_.surface != nullptr) return nav::detail::SurfaceQuery(*map_.surface, profile_).IsClearToward(place, point);
  return IsClear(place, FromGround(point));
}

bool AgentGround::IsClear(Vec3 from, Vec3 to) const {
  if (map_.surface != nullptr) return map_.surface->IsClear(from, to, profile_);
  return map_.grid == nullptr || map_.grid->IsClear(ToCells(from), ToCells(to), cellRadius_);
}

void AgentGround::FindRoute(Vec3 place, std::int64_t maxWork, GroundRoute& route) const {
  route.points.clear();
  route.isOutOfWork = false;
  route.work = 0;
  if (!start_) return;
  if (IsClear(*start_, place)) {
    route.points.assign({*start_, place});
  } else if (map_.surface != nullptr) {
    const nav::SurfacePath& path = route.onSurface.FindPath(
        *map_.surface, *start_, place, {.agent = profile_, .maxNodes = maxWork / kWorkPerSurfaceNode + 1});
    if (path.status == nav::PathStatus::Found) route.points = path.points;
    route.isOutOfWork = path.status == nav::PathStatus::OutOfBudget;
    route.work = path.nodes * kWorkPerSurfaceNode;
  } else {
    const nav::Path& path = route.onGrid.FindPath(*map_.grid, ToCells(*start_), ToCells(place),
                                                  {.radius = cellRadius_, .smooth = true, .maxNodes = maxWork + 1});
    for (std::size_t i = 0; path.status == nav::PathStatus::Found && i < path.points.size(); ++i)
      route.points.push_back(ToWorld(path.points[i]));
    route.isOutOfWork = path.status == nav::PathStatus::OutOfBudget;
    route.work = path.nodes;
  }
}

}  // namespace butai::navigation
