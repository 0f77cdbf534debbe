#include "butai/stage/nav_surface.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "blockers.hpp"
#include "butai/core/misuse.hpp"
#include "butai/core/thread_local.hpp"
#include "butai/stage/cell_map.hpp"
#include "navigation_system.hpp"
#include "physics/placed_mesh.hpp"
#include "platform/log.hpp"
#include "surface_drawing.hpp"
#include "world/engine.hpp"

namespace butai {
namespace {

using collision::Aabb;
using detail::OwnedBlocker;

// Past this many separate changes, one bake of the box round them all is as quick.
constexpr std::size_t kMaxSeparateRebakes = 16;

// With a box, it adds only what comes within that, seen from above.
void AddGeometryOf(const detail::Blocker& blocker, const Aabb* near, nav::Geometry& geometry) {
  Aabb box = detail::BoundsOf(blocker);
  if (near != nullptr) {
    const Aabb column{FromGround(ToGround(near->low), box.low.y), FromGround(ToGround(near->high), box.high.y)};
    if (!collision::Overlaps(box, column)) return;
    box = column;
  }
  const auto* mesh = std::get_if<detail::BlockingMesh>(&blocker);
  if (mesh == nullptr) return geometry.shapes.push_back(std::get<collision::Shape>(blocker));
  std::vector<std::uint32_t> indices;
  mesh->mesh->Query(detail::PlacedMesh{mesh->mesh.get(), mesh->place}.ToLocal(collision::Expand(box, 1)), indices);
  for (const std::uint32_t index : indices) {
    const collision::Triangle& triangle = mesh->mesh->Triangles()[index];
    geometry.triangles.push_back(
        {mesh->place.Apply(triangle.a), mesh->place.Apply(triangle.b), mesh->place.Apply(triangle.c)});
  }
}

nav::Geometry GeometryOf(std::span<const OwnedBlocker> blockers, const Aabb* near) {
  nav::Geometry geometry;
  for (const OwnedBlocker& owned : blockers) AddGeometryOf(owned.blocker, near, geometry);
  return geometry;
}

// The boxes of all that is in only one of two lists, or differs between them. Both are in the order of ids.
std::vector<Aabb> BoxesOfChanges(std::span<const OwnedBlocker> before, std::span<const OwnedBlocker> after) {
  std::vector<Aabb> boxes;
  for (const auto& [list, other] : {std::pair{before, after}, std::pair{after, before}}) {
    for (const OwnedBlocker& owned : list) {
      const auto same = std::ranges::lower_bound(other, owned.id, {}, &OwnedBlocker::id);
      if (same != other.end() && *same == owned) continue;
      // A bake makes round shapes a little larger.
      const auto* shape = std::get_if<collision::Shape>(&owned.blocker);
      boxes.push_back(collision::Expand(detail::BoundsOf(owned.blocker), shape != nullptr ? shape->radius / 8 : 0));
    }
  }
  if (boxes.size() > kMaxSeparateRebakes) {
    for (const Aabb& box : boxes) boxes.front() = collision::Union(boxes.front(), box);
    boxes.resize(1);
  }
  return boxes;
}

bool IsWithin(const Aabb& box, const Aabb& bounds) {
  return box.low.x >= bounds.low.x && box.low.z >= bounds.low.z && box.high.x <= bounds.high.x &&
         box.high.z <= bounds.high.z;
}

[[noreturn]] void ReportBake(const nav::BakeResult& result) {
  const bool isEmpty = result.problem == nav::BakeProblem::NothingWalkable;
  ReportMisuse("NavSurface: " + result.message + "." +
               (isEmpty ? " It is baked from the colliders and meshes that have no Body, on its layers." : ""));
}

}  // namespace

void NavSurface::OnCreate() {
  // The floors may still be to come.
  if (const nav::BakeResult result = BakeChanges(); !result && result.problem != nav::BakeProblem::NothingWalkable)
    ReportBake(result);
  detail::SystemOf<detail::NavigationSystem>(*this).GetState().maps.push_back(detail::KeyOf(*this));
}

void NavSurface::Bake() {
  if (const nav::BakeResult result = BakeChanges(); !result) ReportBake(result);
}

nav::BakeResult NavSurface::TryBake() {
  nav::BakeResult result = BakeChanges();
  hasReportedFailure_ = !result;
  return result;
}

nav::BakeResult NavSurface::BakeChanges() {
  std::vector<std::uint32_t> excluded;
  excluded.reserve(obstacles_.size() + links_.size());
  for (const Obstacle& obstacle : obstacles_) excluded.push_back(obstacle.object.Id());
  for (const GameLink& link : links_) excluded.push_back(link.crossing.platform.Id());
  std::ranges::sort(excluded);
  std::vector<OwnedBlocker> blockers = detail::StaticBlockers(detail::Access::EngineOf(*this), layers_, excluded);

  const std::vector<Aabb> changes = baked_ ? BoxesOfChanges(*baked_, blockers) : std::vector<Aabb>();
  if (baked_ && changes.empty()) return {};
  const auto isInside = [&](const Aabb& box) { return IsWithin(box, surface_.Bounds()); };
  nav::Surface next = surface_;
  if (!baked_ || !std::ranges::all_of(changes, isInside)) {
    if (nav::BakeResult result = next.Bake(GeometryOf(blockers, nullptr), options_); !result) return result;
    MarkChanged(next.Bounds());
  } else {
    for (const Aabb& box : changes) {
      const Aabb near = collision::Expand(box, next.RebakeMargin());
      if (nav::BakeResult result = next.Rebake(GeometryOf(blockers, &near), box); !result) return result;
      MarkChanged(box);
    }
  }
  surface_ = next;
  baked_ = std::make_shared<const std::vector<OwnedBlocker>>(std::move(blockers));
  return {};
}

NavSurface* CellMap::FindNavSurface() const { return Find(surface_); }

void NavSurface::MarkChanged(const Aabb& box) { changed_ = changed_ ? collision::Union(*changed_, box) : box; }

void NavSurface::AddObstacle(Handle<> object) {
  detail::RequireCollider(Get(object), "an obstacle");
  auto at = std::ranges::lower_bound(obstacles_, object.Id(), {}, [](const Obstacle& o) { return o.object.Id(); });
  if (at == obstacles_.end() || at->object != object) at = obstacles_.insert(at, {object, surface_.AddObstacle({})});
  detail::SystemOf<detail::NavigationSystem>(*this).Obstacles().Watch(object.Key());
  Follow(*at);
  // It may have been baked in as a wall, which would stay behind when it moves.
  if (baked_ && std::ranges::binary_search(*baked_, object.Id(), {}, &OwnedBlocker::id)) Bake();
}

void NavSurface::RemoveObstacle(Handle<> object) {
  const auto at = std::ranges::find(obstacles_, object, &Obstacle::object);
  if (at == obstacles_.end()) return;
  if (at->blocker) MarkChanged(detail::BoundsOf(*at->blocker));
  surface_.RemoveObstacle(at->id);
  obstacles_.erase(at);
}

void NavSurface::Follow(Obstacle& obstacle) {
  const GameObject* object = Find(obstacle.object);
  const std::optional<detail::Blocker> now = object != nullptr ? detail::BlockerOf(*object) : std::nullopt;
  if (now == obstacle.blocker) return;
  nav::Geometry geometry;
  if (now) AddGeometryOf(*now, nullptr, geometry);
  surface_.MoveObstacle(obstacle.id, std::move(geometry));
  for (const auto& blocker : {now, obstacle.blocker}) {
    if (blocker) MarkChanged(detail::BoundsOf(*blocker));
  }
  obstacle.blocker = now;
}

nav::LinkId NavSurface::AddLink(const nav::Link& link, const LinkCrossing& crossing) {
  if (!crossing.platform.IsNull()) detail::RequireCollider(Get(crossing.platform), "a lift");
  if (!crossing.manual && crossing.platform.IsNull() == (link.kind == nav::LinkKind::Lift)) {
    ReportMisuse(
        "NavSurface::AddLink: a lift needs a platform, and no other kind takes one. Give it in the LinkCrossing, or "
        "make "
        "the crossing manual.");
  }
  links_.push_back({surface_.AddLink(link), link, crossing});
  if (baked_ && std::ranges::binary_search(*baked_, crossing.platform.Id(), {}, &OwnedBlocker::id)) Bake();
  return links_.back().id;
}

void NavSurface::SetLinkEnabled(nav::LinkId link, bool enabled) {
  const auto added = std::ranges::find(links_, link, &GameLink::id);
  // The surface reports a link that is unknown.
  surface_.SetLinkEnabled(link, enabled && (added == links_.end() || !added->lacksPlatform));
  if (added != links_.end()) added->isEnabled = enabled;
}

void NavSurface::ShutLiftsWithoutPlatforms() {
  for (GameLink& added : links_) {
    if (added.crossing.platform.IsNull()) continue;
    const GameObject* platform = Find(added.crossing.platform);
    const bool lacksPlatform = platform == nullptr || !detail::BlockerOf(*platform);
    if (std::exchange(added.lacksPlatform, lacksPlatform) != lacksPlatform) SetLinkEnabled(added.id, added.isEnabled);
  }
}

void NavSurface::RemoveLink(nav::LinkId link) {
  surface_.RemoveLink(link);
  std::erase_if(links_, [&](const GameLink& each) { return each.id == link; });
}

nav::SurfacePath NavSurface::FindPath(Vec3 from, Vec3 to, const nav::SurfacePathOptions& options) const {
  // Scratch memory only: no answer depends on what it was last used for.
  thread_local auto& finder = detail::MakeThreadLocal<nav::SurfacePathFinder>();
  return finder.FindPath(surface_, from, to, options);
}

// A link that no agent can use would otherwise do nothing, in silence.
void NavSurface::WarnOfLooseLinks() {
  for (GameLink& added : links_) {
    if (std::exchange(added.isChecked, true)) continue;
    for (const Vec3 end : {added.link.from, added.link.to}) {
      constexpr float kRange = 1.5f;
      if (!surface_.Cells(collision::Expand({end, end}, kRange)).empty()) continue;
      platform::WarnOnce("a " + std::string(ToString(added.link.kind)) + " link ends at " + std::to_string(end.x) +
                         ", " + std::to_string(end.y) + ", " + std::to_string(end.z) +
                         ", where the NavSurface has no floor; give the place where the feet are");
    }
  }
}

navigation::MapView NavSurface::GetView() const {
  const float unit = navigation::kSurfaceCellsPerUnit * options_.cellSize;
  return {.key = detail::HashCombine(2, Id()) | 1,
          .surface = &surface_,
          .revision = static_cast<std::uint32_t>(surface_.Revision()),
          .cellSize = unit,
          .cellsPerMetre = 1 / unit};
}

void NavSurface::FollowObstacles(detail::DueObstacles due) {
  std::vector<Handle<>> gone;
  const auto follow = [&](Obstacle& obstacle) {
    Follow(obstacle);
    if (Find(obstacle.object) == nullptr) gone.push_back(obstacle.object);
  };
  if (due) {
    for (const detail::ObjectKey key : *due) {
      const auto at = std::ranges::lower_bound(obstacles_, key.id, {}, [](const Obstacle& o) { return o.object.Id(); });
      if (at != obstacles_.end() && at->object.Key() == key) follow(*at);
    }
  } else {
    for (Obstacle& obstacle : obstacles_) {
      follow(obstacle);
      detail::SystemOf<detail::NavigationSystem>(*this).Obstacles().Watch(obstacle.object.Key());
    }
  }
  for (; !gone.empty(); gone.pop_back()) RemoveObstacle(gone.back());
}

navigation::MapView NavSurface::Update(detail::DueObstacles due) {
  if (std::exchange(isBakeDue_, false)) {
    if (const nav::BakeResult result = BakeChanges(); !result && !hasReportedFailure_) ReportBake(result);
  }
  FollowObstacles(due);
  ShutLiftsWithoutPlatforms();
  WarnOfLooseLinks();
  navigation::MapView view = GetView();
  if (const std::optional<Aabb> changed = std::exchange(changed_, {})) {
    view.changedLow = view.ToCells(ToGround(changed->low));
    view.changedHigh = view.ToCells(ToGround(changed->high));
  }
  return view;
}

void NavSurface::OnDraw(DrawList& list) const {
  if (!drawFor) return;
  detail::DrawFloors(surface_, *drawFor, list.camera.target, list);
  detail::DrawLinks(surface_, *drawFor, list.camera.target, list);
}

void NavSurface::Describe(Fields& fields) const {
  fields.Add("cellSize", options_.cellSize);
  fields.Add("obstacles", obstacles_.size());
  fields.Add("links", links_.size());
  // Short enough for any JSON reader to keep exactly.
  fields.Add("cells", surface_.Hash() >> 11);
  if (!fields.WantsAllState()) return;
  fields.Add("layers", layers_);
  fields.Add("isBakeDue", isBakeDue_);
  for (const Obstacle& obstacle : obstacles_) fields.Add("obstacle", obstacle.object);
  for (const GameLink& link : links_) {
    fields.Add("platform", link.crossing.platform);
    fields.Add("manual", link.crossing.manual);
    fields.Add("linkEnabled", link.isEnabled);
  }
}

}  // namespace butai
