#include "overlays.hpp"

#include <algorithm>
#include <string>

#include "agent_goals.hpp"
#include "map_access.hpp"
#include "navigation_system.hpp"
#include "route_maps.hpp"
#include "surface_drawing.hpp"
#include "world/debug_draw.hpp"
#include "world/engine.hpp"

namespace butai::detail {
namespace {

template <class Visit>
void ForEachCellNear(const CellMap& map, Vec3 focus, const Visit& visit) {
  constexpr int kAcross = 48;
  const auto first = [](int middle, int size) {
    return std::max(std::min(middle, size - kAcross / 2) - kAcross / 2, 0);
  };
  const int left = first(map.CellAt(focus).x, map.Width()), top = first(map.CellAt(focus).y, map.Height());
  for (int y = top; y < std::min(top + kAcross, map.Height()); ++y) {
    for (int x = left; x < std::min(left + kAcross, map.Width()); ++x) visit(nav::Cell{x, y});
  }
}

// True the first time that it is given a thing, so that what many objects share is drawn once.
class SeenSet {
 public:
  bool operator()(const void* thing) {
    if (!thing || std::find(seen_.begin(), seen_.end(), thing) != seen_.end()) return false;
    seen_.push_back(thing);
    return true;
  }

 private:
  std::vector<const void*> seen_;
};

// An agent's map of either kind, or the object itself if it is one.
const GameObject* MapShownFor(const GameObject& object) {
  if (const auto* agent = object.FindComponent<Agent>()) return MapOf(object, *agent);
  return object.As<CellMap>() != nullptr || object.As<NavSurface>() != nullptr ? &object : nullptr;
}

nav::AgentProfile ProfileShownFor(const GameObject& object) {
  const auto* agent = object.FindComponent<Agent>();
  if (agent == nullptr) return {};
  const navigation::AgentSize size = GoalReader(Access::EngineOf(object).world).SizeAt(Access::SlotOf(object));
  const bool isUsable = size.radius >= 0 && size.height >= 0 && std::isfinite(size.radius + size.height);
  return isUsable ? ProfileOf(size, *agent) : nav::AgentProfile{};
}

void DrawRouteOf(const GameObject& object, DrawList& list) {
  if (!object.FindComponent<Agent>()) return;
  const std::vector<Vec3> points = RouteOf(object);
  for (std::size_t i = 1; i < points.size(); ++i) AddArrow(list, points[i - 1], points[i], colors::kCyan, 3);
}

// The middles of the cells near `focus`; on a surface, of one in four along each axis.
std::vector<Vec3> FlowSamplePoints(const GameObject& map, const navigation::RouteQuery& query, Vec3 focus) {
  std::vector<Vec3> points;
  if (const auto* cells = map.As<CellMap>()) {
    ForEachCellNear(*cells, focus, [&](nav::Cell cell) { points.push_back(cells->CenterOf(cell)); });
    return points;
  }
  constexpr float kAround = 24;
  const collision::Aabb box = collision::Expand({focus, focus}, kAround * query.map->cellSize);
  for (const nav::SurfaceCell& cell : query.map->surface->Cells(box, ProfileOf(query))) {
    const nav::Cell at =
        nav::CellAt(query.map->ToCells(ToGround(cell.center)) * navigation::kSurfaceCellsPerUnit + 0.5f);
    if (cell.cost != nav::kWall && at.x % 4 == 0 && at.y % 4 == 0) points.push_back(cell.center);
  }
  return points;
}

// Each cell shows the newest field that has reached it, which is the one that agents there follow.
void DrawFlowOf(const GameObject& object, Vec3 focus, SeenSet& isNew, DrawList& list) {
  const auto* agent = object.FindComponent<Agent>();
  const GameObject* map = agent != nullptr && agent->GetStatus() != NavStatus::Idle ? MapOf(object, *agent) : nullptr;
  if (map == nullptr) return;
  const navigation::MapView view = MapAccess::Peek(*map);
  const navigation::MoveRequest request =
      GoalReader(Access::EngineOf(object).world).Read(Access::SlotOf(object), *agent, &view);
  navigation::RouteQuery query;
  if (!navigation::Router::MakeQuery(request, query)) return;
  const navigation::SharedGoal* shared =
      SystemOf<NavigationSystem>(object).GetState().router.GetSharedGoals().Find(query);
  if (!isNew(shared)) return;
  WithRouteMap(query, [&](const navigation::RouteMap& routeMap) {
    for (const Vec3 point : FlowSamplePoints(*map, query, focus)) {
      const navigation::MapPoint at{view.ToCells(ToGround(point)), point.y};
      for (const navigation::Field& field : shared->fields) {
        const auto flow = field.isUsable ? routeMap.Sample(*field.flow, at) : std::nullopt;
        if (!flow) continue;
        const float rise = view.surface != nullptr ? (flow->target.height - point.y) * view.cellsPerMetre : 0;
        const Vec3 half = Normalize(FromGround(flow->target.at - at.at, rise)) * (0.35f * view.cellSize);
        const Vec3 center = point + kUp * 0.08f;
        AddArrow(list, center - half, center + half,
                 Lerp(colors::kYellow, colors::kPurple, flow->cost / (flow->cost + 20)));
        break;
      }
    }
  });
}

void DrawCosts(const CellMap& map, Vec3 focus, DrawList& list) {
  const float size = map.CellSize();
  ForEachCellNear(map, focus, [&](nav::Cell cell) {
    const int cost = map.Cost(cell);
    const Color color = cost == nav::kWall ? colors::kRed
                        : cost == 1        ? colors::kWhite
                                           : Lerp(colors::kOrange, colors::kYellow, 2 / static_cast<float>(cost));
    // A blocked cell is drawn raised, so that its wall doesn't hide it.
    const float height = cost == nav::kWall ? 0.3f * size : 0.02f;
    list.AddShape(Primitive::Box, map.CenterOf(cell) + kUp * (height / 2), kNoRotation,
                  {size * (cost == nav::kWall ? 1.02f : 0.92f), height, size * (cost == nav::kWall ? 1.02f : 0.92f)},
                  {.color = color.WithAlpha(cost == 1 ? 0.18f : 0.5f), .glow = 1, .castsShadow = false});
    if (cost > 1) list.AddLabel(map.CenterOf(cell), std::to_string(cost), {.worldSize = 0.35f * size});
  });
}

// Each surface is drawn for the size of the first agent on it, or else for the default size.
template <auto Draw>
void DrawSurfaces(std::span<const GameObject* const> objects, Vec3 focus, DrawList& list) {
  SeenSet isNew;
  for (const bool wantsAgents : {true, false}) {
    for (const GameObject* object : objects) {
      if ((object->FindComponent<Agent>() != nullptr) != wantsAgents) continue;
      const GameObject* map = MapShownFor(*object);
      if (const auto* surface = isNew(map) ? map->As<NavSurface>() : nullptr)
        Draw(surface->GetSurface(), ProfileShownFor(*object), focus, list);
    }
  }
}

}  // namespace

std::vector<Overlay> NavigationOverlays() {
  const auto drawFields = [](std::span<const GameObject* const> objects, Vec3 focus, DrawList& list) {
    SeenSet isNew;
    for (const GameObject* object : objects) DrawFlowOf(*object, focus, isNew, list);
  };
  const auto drawCosts = [](std::span<const GameObject* const> objects, Vec3 focus, DrawList& list) {
    SeenSet isNew;
    for (const GameObject* object : objects) {
      const GameObject* map = MapShownFor(*object);
      if (!isNew(map)) continue;
      if (const auto* cells = map->As<CellMap>(); cells != nullptr && cells->GetSurface().IsNull())
        DrawCosts(*cells, focus, list);
    }
  };
  return {{"Routes", ForEachObject<DrawRouteOf>, true},
          {"Flow fields", drawFields},
          {"Costs", drawCosts},
          {"Surface", DrawSurfaces<DrawFloors>},
          {"Links", DrawSurfaces<DrawLinks>}};
}

}  // namespace butai::detail
