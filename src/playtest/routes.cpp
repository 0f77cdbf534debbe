#include "routes.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "butai/collision/queries.hpp"
#include "butai/core/thread_local.hpp"
#include "butai/stage/cell_map.hpp"
#include "butai/stage/nav_surface.hpp"
#include "navigation/navigation.hpp"
#include "physics/shapes.hpp"
#include "world/engine.hpp"
#include "world/hasher.hpp"

namespace butai::playtest {
namespace {

struct OwnMap : CellArea {
  OwnMap(const CellMapOptions& options, std::span<const collision::Shape> walls) : CellArea(options) {
    SetWalls(walls);
  }
};

std::vector<Vec3> RouteOnMap(const CellArea& map, Vec3 from, Vec3 goal, float radius) {
  if (!map.Contains(from)) return {};
  const Vec3 low = map.CenterOf({0, 0});
  const Vec3 high = map.CenterOf({map.Width() - 1, map.Height() - 1});
  const Vec3 onMap{std::clamp(goal.x, low.x, high.x), goal.y, std::clamp(goal.z, low.z, high.z)};
  // With room to spare, it cuts no corner; but that must not close a corridor of one cell.
  const float padded = std::max(radius, map.CellSize() * 0.49f);
  return map.FindPath(from, onMap, {.radius = padded, .smooth = true, .partial = true}).points;
}

// Null if nothing is in the way at this height. A map is kept for as long as the walls stay as they are.
const CellArea* BakeOwnMap(const GameObject& walker, float feet, float height) {
  constexpr float kStepHeight = 0.3f;
  constexpr float kMargin = 4;
  constexpr float kMaxCellsAcross = 400;
  constexpr std::size_t kMaxMapsKept = 8;
  thread_local auto& maps = butai::detail::MakeThreadLocal<std::map<std::uint64_t, OwnMap>>();
  thread_local auto& walls = butai::detail::MakeThreadLocal<std::vector<collision::Shape>>();
  detail::Engine& engine = detail::Access::EngineOf(walker);
  const detail::World& world = engine.world;
  const auto* own = walker.FindComponent<Collider>();
  const float floor = std::round(feet * 4) / 4;
  detail::Hasher hasher;
  hasher.Add("", Vec2(floor, height));
  collision::Aabb bounds{Vec3(1e9f), Vec3(-1e9f)};
  walls.clear();
  for (const detail::Slot slot : engine.SlotsWith<Collider>()) {
    const Collider& collider = world.Pool<Collider>()[slot];
    const detail::Slot root = world.RootOf(slot);
    if (own == nullptr || collider.trigger || (collider.layer & own->meets) == 0 ||
        (collider.meets & own->layer) == 0 || world.Pool<Body>().Find(root) != nullptr ||
        world.records[root].object == &walker)
      continue;
    const std::optional<collision::Shape> shape = detail::WorldShapeOf(world, slot);
    const collision::Aabb box = collision::Bounds(shape.value_or(collision::Shape{}));
    if (!shape || !(box.high.y > floor + kStepHeight && box.low.y < floor + height) || !IsFinite(box.high - box.low))
      continue;
    walls.push_back(*shape);
    bounds = collision::Union(bounds, box);
    for (const Vec3 part : {shape->center, shape->halfSize, box.high}) hasher.Add("", part);
    hasher.Add("", shape->rotation);
  }
  if (walls.empty()) return nullptr;
  if (maps.size() > kMaxMapsKept) maps.clear();
  const Vec2 size = ToGround(bounds.high - bounds.low) + 2 * kMargin;
  const float cell = std::max(0.5f, std::max(size.x, size.y) / kMaxCellsAcross);
  const CellMapOptions options{.origin = {bounds.low.x - kMargin, floor, bounds.low.z - kMargin},
                               .width = 1 + static_cast<int>(size.x / cell),
                               .height = 1 + static_cast<int>(size.y / cell),
                               .cellSize = cell,
                               .stepHeight = kStepHeight,
                               .headroom = std::max(height, 2 * kStepHeight)};
  return &maps.try_emplace(hasher.Result(), options, walls).first->second;
}

}  // namespace

std::vector<Vec3> FindRoute(const GameObject& walker, Vec3 goal) {
  const std::optional<collision::Shape> shape = walker.WorldShape();
  const collision::Aabb box = shape ? collision::Bounds(*shape) : collision::Aabb{walker.Position(), walker.Position()};
  const Vec3 feet{walker.Position().x, box.low.y, walker.Position().z};
  if (!IsFinite(feet) || !IsFinite(box.high)) return {};
  const float radius = std::clamp(shape ? shape->radius + Length(ToGround(shape->halfSize)) : 0, 0.05f, 2.0f);
  const float height = std::clamp(shape ? 2 * (shape->radius + shape->halfSize.y) : 0, 0.1f, 4.0f);
  for (const detail::ObjectKey key : detail::MapObjects(detail::Access::EngineOf(walker))) {
    const GameObject* object = walker.Find(Handle<>(key));
    if (object == nullptr) continue;
    if (const auto* surface = object->As<NavSurface>()) {
      const nav::AgentProfile agent{radius, height, {nav::LinkKind::Drop}};
      std::vector<Vec3> route =
          surface->FindPath(feet, goal, {.agent = agent, .partial = true, .snapDistance = 2}).points;
      if (!route.empty()) return route;
    } else if (const auto* map = object->As<CellMap>(); map != nullptr && map->GetSurface().IsNull()) {
      // A map may cover only an enemy's part of the level.
      if (map->Contains(feet) && map->Contains(goal)) return RouteOnMap(*map, feet, goal, radius);
    }
  }
  const CellArea* own = BakeOwnMap(walker, feet.y, height);
  return own != nullptr ? RouteOnMap(*own, feet, goal, radius) : std::vector<Vec3>();
}

}  // namespace butai::playtest
