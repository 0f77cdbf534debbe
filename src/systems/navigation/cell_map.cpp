#include "butai/stage/cell_map.hpp"

#include <algorithm>

#include "butai/core/misuse.hpp"
#include "butai/stage/body.hpp"
#include "butai/stage/mesh_collider.hpp"
#include "navigation_system.hpp"
#include "physics/placed_mesh.hpp"
#include "physics/shapes.hpp"
#include "world/engine.hpp"

namespace butai {
namespace {

bool IsOlder(Handle<> a, Handle<> b) { return a.Id() < b.Id(); }

std::optional<detail::BlockingMesh> BlockingMeshOf(const detail::World& world, detail::Slot slot) {
  const std::optional<detail::PlacedMesh> placed = detail::WorldMeshOf(world, slot);
  if (!placed) return std::nullopt;
  return detail::BlockingMesh{world.Pool<MeshCollider>()[slot].mesh, placed->place};
}

std::optional<detail::Blocker> BlockerOf(const GameObject& object) {
  if (const auto shape = object.WorldShape()) return *shape;
  if (auto mesh = BlockingMeshOf(detail::Access::EngineOf(object).world, detail::KeyOf(object).slot))
    return *std::move(mesh);
  return std::nullopt;
}

}  // namespace

void CellMap::OnCreate() {
  detail::SystemOf<detail::NavigationSystem>(*this).GetState().maps.push_back(detail::KeyOf(*this));
  SetPosition(Origin());
  Rebuild();
}

void CellMap::Bake() {
  isBaked_ = true;
  Rebuild();
}

void CellMap::MoveTo(Vec3 origin) {
  if (!IsFinite(origin)) ReportMisuse("CellMap::MoveTo needs a finite origin: the corner with the least X and Z.");
  SetPosition(origin);
  Rebuild();
}

void CellMap::Rebuild() {
  detail::Engine& engine = detail::Access::EngineOf(*this);
  const detail::World& world = engine.world;
  const auto isWall = [&](detail::Slot slot, Layers layer) {
    return (layer & Options().layers) != 0 && world.Pool<Body>().Find(world.RootOf(slot)) == nullptr &&
           !std::binary_search(followed_.begin(), followed_.end(), Handle<>(world.KeyAt(slot)), IsOlder);
  };
  std::vector<collision::Shape> walls;
  std::vector<detail::BlockingMesh> meshes;
  if (isBaked_) {
    for (const detail::Slot slot : engine.SlotsWith<Collider>()) {
      const Collider& collider = world.Pool<Collider>()[slot];
      if (collider.trigger || !isWall(slot, collider.layer)) continue;
      if (const auto shape = detail::WorldShapeOf(world, slot)) walls.push_back(*shape);
    }
    for (const detail::Slot slot : engine.SlotsWith<MeshCollider>()) {
      if (!isWall(slot, world.Pool<MeshCollider>()[slot].layer)) continue;
      if (auto mesh = BlockingMeshOf(world, slot)) meshes.push_back(*std::move(mesh));
    }
  }
  Place(Position(), walls, meshes);
  FollowObstacles();
}

void CellMap::AddObstacle(Handle<> object) {
  const GameObject& obstacle = Get(object);
  if (obstacle.FindComponent<Collider>() == nullptr && obstacle.FindComponent<MeshCollider>() == nullptr) {
    ReportMisuse(detail::LabelOf(obstacle) +
                 " can't be an obstacle without a Collider or a MeshCollider. Add one to it first.");
  }
  const auto at = std::lower_bound(followed_.begin(), followed_.end(), object, IsOlder);
  if (at == followed_.end() || *at != object) followed_.insert(at, object);
  if (const auto shape = BlockerOf(obstacle)) PutObstacle(object.Id(), *shape);
  // It may have been baked in as a wall, which would stay behind when it moves.
  if (obstacle.FindComponent<Body>() == nullptr) isBakeDue_ = true;
}

void CellMap::RemoveObstacle(Handle<> object) {
  if (isBakeDue_) Rebuild();
  std::erase(followed_, object);
  DropObstacle(object.Id());
}

void CellMap::FollowObstacles() {
  for (const Handle<> handle : followed_) {
    const GameObject* object = Find(handle);
    if (const auto shape = object != nullptr ? BlockerOf(*object) : std::nullopt) {
      PutObstacle(handle.Id(), *shape);
    } else {
      DropObstacle(handle.Id());
    }
  }
  std::erase_if(followed_, [&](Handle<> handle) { return Find(handle) == nullptr; });
}

navigation::MapView CellMap::Update() {
  if (std::exchange(isBakeDue_, false) || Position() != Origin()) {
    Rebuild();
  } else {
    FollowObstacles();
  }
  return TakeView(Id());
}

void CellMap::OnDraw(DrawList& list) const { DrawCells(list, list.camera.target); }

void CellMap::Describe(Fields& fields) const {
  fields.Add("width", Width());
  fields.Add("height", Height());
  fields.Add("cellSize", CellSize());
  fields.Add("obstacles", followed_.size());
  // Short enough for any JSON reader to keep exactly.
  fields.Add("cells", CellHash() >> 11);
  if (!fields.WantsAllState()) return;
  fields.Add("layers", Options().layers);
  fields.Add("isBaked", isBaked_);
  fields.Add("isBakeDue", isBakeDue_);
  for (const Handle<> obstacle : followed_) fields.Add("obstacle", obstacle);
}

}  // namespace butai
