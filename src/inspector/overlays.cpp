#include "inspector/overlays.hpp"

#include <algorithm>
#include <utility>

#include "butai/collision/queries.hpp"
#include "butai/stage/agent.hpp"
#include "butai/stage/body.hpp"
#include "butai/stage/cell_map.hpp"
#include "inspector/markers.hpp"
#include "inspector/senses.hpp"
#include "stage/engine.hpp"

namespace butai::inspector {
namespace {

template <class Visit>
void ForEachCellRound(const CellMap& map, Vec3 focus, const Visit& visit) {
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
class FirstSight {
 public:
  bool operator()(const void* thing) {
    if (!thing || std::find(seen_.begin(), seen_.end(), thing) != seen_.end()) return false;
    seen_.push_back(thing);
    return true;
  }

 private:
  std::vector<const void*> seen_;
};

const CellMap* MapOf(const GameObject& object) {
  const auto* agent = object.FindComponent<Agent>();
  return agent ? object.Find(agent->map) : dynamic_cast<const CellMap*>(&object);
}

void DrawRouteOf(const GameObject& object, DrawList& list) {
  if (!object.FindComponent<Agent>()) return;
  const std::vector<Vec3> points = RouteOf(object);
  for (std::size_t i = 1; i < points.size(); ++i) AddArrow(list, points[i - 1], points[i], colors::kCyan, 3);
}

const navigation::SharedGoal* SharedGoalOf(const GameObject& object) {
  const detail::NavigationState& state = detail::Access::EngineOf(object).world.navigation;
  const detail::Slot slot = detail::Access::SlotOf(object);
  const auto* agent = object.FindComponent<Agent>();
  const CellMap* map = MapOf(object);
  if (!agent || !map || slot >= state.courses.size() || agent->GetStatus() == NavStatus::Idle) return nullptr;
  const auto* collider = object.FindComponent<Collider>();
  const float radius = collider ? detail::GroundRadius(*collider, object.GetComponent<Transform>().scale) : 0;
  const detail::AgentGoal& goal = agent->internal.goal;
  for (const navigation::SharedGoal& shared : state.router.GetSharedGoals().All()) {
    const bool sameGoal =
        shared.target == goal.target.id &&
        (shared.target != 0 || Distance(ToGround(map->Origin()) + shared.goal * map->CellSize(), goal.point) < 0.01f);
    if (sameGoal && shared.members > 0 && shared.groundKey == state.courses[slot].route.groundKey &&
        shared.span == navigation::SpanOf(radius / map->CellSize())) {
      return &shared;
    }
  }
  return nullptr;
}

// Each cell shows the newest field that has reached it, which is the one that agents there follow.
void DrawFlow(const CellMap& map, const navigation::SharedGoal& shared, Vec3 focus, DrawList& list) {
  ForEachCellRound(map, focus, [&](nav::Cell cell) {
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
  ForEachCellRound(map, focus, [&](nav::Cell cell) {
    const int cost = map.Cost(cell);
    const Color color = cost == nav::kWall ? colors::kRed
                        : cost == 1        ? colors::kWhite
                                           : Lerp(colors::kOrange, colors::kYellow, 2 / static_cast<float>(cost));
    // A blocked cell stands up, to show round the wall that hides its ground.
    const float height = cost == nav::kWall ? 0.3f * size : 0.02f;
    list.AddShape(Primitive::Box, map.CenterOf(cell) + kUp * (height / 2), kNoRotation,
                  {size * (cost == nav::kWall ? 1.02f : 0.92f), height, size * (cost == nav::kWall ? 1.02f : 0.92f)},
                  {.color = color.WithAlpha(cost == 1 ? 0.18f : 0.5f), .glow = 1, .castsShadow = false});
    if (cost > 1) list.AddLabel(map.CenterOf(cell), std::to_string(cost), {.worldSize = 0.35f * size});
  });
}

void DrawCollider(const GameObject& object, DrawList& list) {
  const std::optional<collision::Shape> shape = object.WorldShape();
  if (!shape) return;
  const bool trigger = object.GetComponent<Collider>().trigger;
  AddOutline(list, *shape, trigger ? colors::kPurple : object.FindComponent<Body>() ? colors::kCyan : colors::kWhite);
}

// Measured afresh, because the stage keeps only the contacts that something listens for.
void DrawContacts(const GameObject& object, DrawList& list) {
  const std::optional<collision::Shape> shape = object.WorldShape();
  if (!shape || !object.FindComponent<Body>()) return;
  constexpr float kNearlyTouching = 0.01f;
  collision::Shape grown = *shape;
  if (grown.kind == collision::ShapeKind::Box) {
    grown.halfSize += kNearlyTouching;
  } else {
    grown.radius += kNearlyTouching;
  }
  const auto& own = object.GetComponent<Collider>();
  for (const Handle<> handle :
       object.GetStage().Overlap(grown, {.layers = own.meets, .ignore = object, .triggers = true})) {
    const GameObject& other = object.Get(handle);
    const auto& theirs = other.GetComponent<Collider>();
    if ((theirs.meets & own.layer) == 0) continue;
    const collision::Proximity touch = collision::Measure(*shape, *other.WorldShape());
    const float length = 2 * (shape->radius + Length(shape->halfSize)) + 0.3f;
    AddArrow(list, touch.point, touch.point + touch.normal * length,
             own.trigger || theirs.trigger ? colors::kPurple : colors::kOrange);
  }
}

// Velocity is drawn as the way gone in a quarter of a second, and force as the velocity that it adds in that time.
void DrawForces(const GameObject& object, DrawList& list) {
  constexpr float kSeconds = 0.25f;
  const auto* body = object.FindComponent<Body>();
  if (!body) return;
  const Vec3 ahead = object.Position() + body->velocity * kSeconds;
  AddArrow(list, object.Position(), ahead, colors::kWhite);
  AddArrow(list, ahead, ahead + body->internal.lastForce * (kSeconds * kSeconds / body->mass), colors::kRed, 3);
  if (const auto* agent = object.FindComponent<Agent>();
      agent && agent->internal.guidance.status == NavStatus::Moving) {
    const Vec3 wanted = FromGround(Normalize(agent->internal.guidance.steerAt - ToGround(object.Position())));
    AddArrow(list, object.Position(), object.Position() + wanted * (agent->maxSpeed * kSeconds), colors::kBlue);
  }
}

}  // namespace

std::vector<const GameObject*> ObjectsNear(std::span<const ObjectSummary> objects, Vec3 point) {
  constexpr std::size_t kMostObjects = 300;
  std::vector<std::pair<float, std::size_t>> byDistance;
  for (std::size_t i = 0; i < objects.size(); ++i) {
    const float gap = Distance(collision::ClosestPoint(objects[i].shape, point), point);
    if (gap >= 0) byDistance.emplace_back(gap, i);
  }
  const auto end = byDistance.begin() + static_cast<std::ptrdiff_t>(std::min(byDistance.size(), kMostObjects));
  std::partial_sort(byDistance.begin(), end, byDistance.end());
  std::vector<const GameObject*> nearest;
  for (auto entry = byDistance.begin(); entry != end; ++entry) nearest.push_back(objects[entry->second].object);
  return nearest;
}

void DrawOverlay(Overlay overlay, std::span<const GameObject* const> objects, Vec3 focus, DrawList& list) {
  FirstSight isNew;
  for (const GameObject* object : objects) {
    switch (overlay) {
      case Overlay::Routes:
        DrawRouteOf(*object, list);
        break;
      case Overlay::FlowFields:
        if (const auto* shared = SharedGoalOf(*object); isNew(shared)) DrawFlow(*MapOf(*object), *shared, focus, list);
        break;
      case Overlay::Costs:
        if (const CellMap* map = MapOf(*object); isNew(map)) DrawCosts(*map, focus, list);
        break;
      case Overlay::Colliders:
        DrawCollider(*object, list);
        break;
      case Overlay::Contacts:
        DrawContacts(*object, list);
        break;
      case Overlay::Forces:
        DrawForces(*object, list);
        break;
      case Overlay::Senses:
        DrawSenses(*object, list);
        break;
    }
  }
}

}  // namespace butai::inspector
