#include "butai/stage/cell_map.hpp"

#include <algorithm>

#include "blockers.hpp"
#include "butai/core/misuse.hpp"
#include "butai/stage/body.hpp"
#include "butai/stage/nav_surface.hpp"
#include "navigation_system.hpp"
#include "world/engine.hpp"

namespace butai {
namespace {

bool IsOlder(Handle<> a, Handle<> b) { return a.Id() < b.Id(); }

}  // namespace

void CellMap::OnCreate() {
  detail::SystemOf<detail::NavigationSystem>(*this).GetState().maps.push_back(detail::KeyOf(*this));
  SetPosition(Origin());
  Rebuild();
}

void CellMap::Bake() {
  isBaked_ = true;
  Rebuild();
  if (NavSurface* surface = Find(surface_)) surface->Bake();
}

void CellMap::MoveTo(Vec3 origin) {
  if (!IsFinite(origin)) ReportMisuse("CellMap::MoveTo needs a finite origin: the corner with the least X and Z.");
  SetPosition(origin);
  Rebuild();
}

void CellMap::Rebuild() {
  std::vector<detail::OwnedBlocker> walls;
  if (isBaked_) {
    std::vector<std::uint32_t> excluded;
    excluded.reserve(followed_.size());
    for (const Handle<> obstacle : followed_) excluded.push_back(obstacle.Id());
    walls = detail::StaticBlockers(detail::Access::EngineOf(*this), Options().layers, excluded);
  }
  PlaceBlockers(Position(), std::move(walls), isBaked_ && Options().needsFloor);
  FollowAll();
}

void CellMap::AddObstacle(Handle<> object) {
  const GameObject& obstacle = Get(object);
  detail::RequireCollider(obstacle, "an obstacle");
  if (NavSurface* surface = Find(surface_)) surface->AddObstacle(object);
  const auto at = std::lower_bound(followed_.begin(), followed_.end(), object, IsOlder);
  if (at == followed_.end() || *at != object) followed_.insert(at, object);
  if (const auto shape = detail::BlockerOf(obstacle)) PutObstacle(object.Id(), *shape);
  detail::SystemOf<detail::NavigationSystem>(*this).Obstacles().Watch(object.Key());
  // It may have been baked in as a wall, which would stay behind when it moves.
  if (!RemoveWall(object.Id())) isBakeDue_ = true;
}

void CellMap::RemoveObstacle(Handle<> object) {
  if (NavSurface* surface = Find(surface_)) surface->RemoveObstacle(object);
  if (isBakeDue_) Rebuild();
  const auto at = std::lower_bound(followed_.begin(), followed_.end(), object, IsOlder);
  if (at != followed_.end() && *at == object) followed_.erase(at);
  DropObstacle(object.Id());
}

void CellMap::Follow(Handle<> obstacle) {
  const GameObject* object = Find(obstacle);
  if (const auto shape = object != nullptr ? detail::BlockerOf(*object) : std::nullopt) {
    PutObstacle(obstacle.Id(), *shape);
  } else {
    DropObstacle(obstacle.Id());
  }
}

void CellMap::FollowAll() {
  for (const Handle<> obstacle : followed_) Follow(obstacle);
  std::erase_if(followed_, [&](Handle<> handle) { return Find(handle) == nullptr; });
}

navigation::MapView CellMap::Update(detail::DueObstacles due) {
  if (std::exchange(isBakeDue_, false) || Position() != Origin()) {
    Rebuild();
  } else if (!due) {
    FollowAll();
  } else {
    auto at = followed_.begin();
    for (const detail::ObjectKey key : *due) {
      if (at != followed_.end() && at->Id() < key.id)
        at = std::lower_bound(at, followed_.end(), Handle<>(key), IsOlder);
      if (at == followed_.end() || at->Key() != key) continue;
      Follow(*at);
      at = Find(*at) != nullptr ? at + 1 : followed_.erase(at);
    }
  }
  if (!due) {
    for (const Handle<> obstacle : followed_)
      detail::SystemOf<detail::NavigationSystem>(*this).Obstacles().Watch(obstacle.Key());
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
  fields.Add("surface", surface_);
  fields.Add("needsFloor", Options().needsFloor);
  fields.Add("isBaked", isBaked_);
  fields.Add("isBakeDue", isBakeDue_);
  for (const Handle<> obstacle : followed_) fields.Add("obstacle", obstacle);
}

}  // namespace butai
