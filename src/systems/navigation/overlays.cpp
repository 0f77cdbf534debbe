#include "overlays.hpp"

#include <algorithm>
#include <string>

#include "butai/stage/agent.hpp"
#include "butai/stage/cell_map.hpp"
#include "navigation_system.hpp"
#include "physics/shapes.hpp"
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

const CellMap* CellMapOf(const GameObject& object) {
  const auto* agent = object.FindComponent<Agent>();
  return agent ? object.Find(agent->map) : dynamic_cast<const CellMap*>(&object);
}

void DrawRouteOf(const GameObject& object, DrawList& list) {
  if (!object.FindComponent<Agent>()) return;
  const std::vector<Vec3> points = RouteOf(object);
  for (std::size_t i = 1; i < points.size(); ++i) AddArrow(list, points[i - 1], points[i], colors::kCyan, 3);
}

const navigation::SharedGoal* SharedGoalOf(const GameObject& object) {
  const NavigationState& state = SystemOf<NavigationSystem>(object).GetState();
  const Slot slot = Access::SlotOf(object);
  const auto* agent = object.FindComponent<Agent>();
  const CellMap* map = CellMapOf(object);
  if (!agent || !map || slot >= state.navAgents.size() || agent->GetStatus() == NavStatus::Idle) return nullptr;
  const auto* collider = object.FindComponent<Collider>();
  const float radius = collider ? GroundRadius(*collider, object.GetComponent<Transform>().scale) : 0;
  const AgentGoal& goal = agent->internal.goal;
  for (const navigation::SharedGoal& shared : state.router.GetSharedGoals().All()) {
    const bool sameGoal =
        shared.target == goal.target.id &&
        (shared.target != 0 || Distance(ToGround(map->Origin()) + shared.goal * map->CellSize(), goal.point) < 0.01f);
    if (sameGoal && shared.members > 0 && shared.mapKey == state.navAgents[slot].follower.mapKey &&
        shared.sizeClass == navigation::SizeClassOf(radius / map->CellSize())) {
      return &shared;
    }
  }
  return nullptr;
}

// Each cell shows the newest field that has reached it, which is the one that agents there follow.
void DrawFlow(const CellMap& map, const navigation::SharedGoal& shared, Vec3 focus, DrawList& list) {
  ForEachCellNear(map, focus, [&](nav::Cell cell) {
    for (const navigation::Field& field : shared.fields) {
      const auto flow = field.isUsable ? field.flow->Sample(map.GetGrid(), nav::CenterOf(cell)) : std::nullopt;
      if (!flow) continue;
      const Vec3 half = FromGround(Normalize(flow->target - nav::CenterOf(cell))) * (0.35f * map.CellSize());
      const Vec3 center = map.CenterOf(cell) + kUp * 0.08f;
      AddArrow(list, center - half, center + half,
               Lerp(colors::kYellow, colors::kPurple, flow->cost / (flow->cost + 20)));
      break;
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

}  // namespace

std::vector<Overlay> NavigationOverlays() {
  const auto drawFields = [](std::span<const GameObject* const> objects, Vec3 focus, DrawList& list) {
    SeenSet isNew;
    for (const GameObject* object : objects) {
      if (const auto* shared = SharedGoalOf(*object); isNew(shared))
        DrawFlow(*CellMapOf(*object), *shared, focus, list);
    }
  };
  const auto drawCosts = [](std::span<const GameObject* const> objects, Vec3 focus, DrawList& list) {
    SeenSet isNew;
    for (const GameObject* object : objects) {
      if (const CellMap* map = CellMapOf(*object); isNew(map)) DrawCosts(*map, focus, list);
    }
  };
  return {{"Routes", ForEachObject<DrawRouteOf>, true}, {"Flow fields", drawFields}, {"Costs", drawCosts}};
}

}  // namespace butai::detail
