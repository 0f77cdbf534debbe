#include "butai/nav/surface.hpp"

#include <cmath>
#include <string>

#include "butai/core/misuse.hpp"
#include "rasterizer.hpp"
#include "surface_locator.hpp"

namespace butai::nav {
namespace {

using detail::AgentMap;
using detail::NodeId;

// As the default of SurfacePathOptions.
constexpr float kUsualSnapDistance = 1;

void CheckObstacle(const Geometry& geometry) {
  const collision::Aabb box = detail::BoundsOf(geometry);
  const collision::Aabb limit = collision::Expand({}, detail::kMaxSurfaceCoordinate);
  if (box.low.x > box.high.x || collision::Union(box, limit) == limit) return;
  ReportMisuse("nav::Surface: an obstacle's coordinates must be numbers, within 100 km of the origin.");
}

void RequireKnown(bool isKnown, const char* what, std::uint32_t id) {
  if (isKnown) return;
  ReportMisuse("nav::Surface: there is no " + std::string(what) + " with the id " + std::to_string(id) +
               ". Use the id that adding it gave, until it is removed.");
}

}  // namespace

std::string_view ToString(LinkKind kind) {
  switch (kind) {
    case LinkKind::Drop:
      return "drop";
    case LinkKind::Jump:
      return "jump";
    case LinkKind::Ladder:
      return "ladder";
    case LinkKind::Lift:
      return "lift";
    case LinkKind::Teleport:
      return "teleport";
  }
  return "unknown";
}

Surface::Surface() : data_(std::make_shared<detail::SurfaceData>()) {}

detail::SurfaceData& Surface::Edit() {
  if (data_.use_count() > 1) data_ = std::make_shared<detail::SurfaceData>(*data_);
  return *data_;
}

BakeResult Surface::Bake(const Geometry& geometry, const SurfaceOptions& options) {
  return Edit().Bake(geometry, options);
}

BakeResult Surface::Rebake(const Geometry& geometry, const collision::Aabb& changed) {
  if (!IsFinite(changed.low) || !IsFinite(changed.high)) {
    return {BakeProblem::BadGeometry, "the box that has changed is not finite"};
  }
  return Edit().Rebake(geometry, changed);
}

float Surface::RebakeMargin() const { return (detail::kTileSide + 6) * Options().cellSize; }
const SurfaceOptions& Surface::Options() const { return data_->Content().layout.options; }
collision::Aabb Surface::Bounds() const { return data_->Bounds(); }
std::uint64_t Surface::Revision() const { return data_->Content().revision; }
std::uint64_t Surface::Hash() const { return data_->Hash(); }

void Surface::SetCost(const collision::Shape& area, int cost) {
  if (cost != kWall && (cost < 1 || cost > kMaxCost)) {
    ReportMisuse("nav::Surface: the cost is " + std::to_string(cost) + ". Give 1 to 255, or nav::kWall.");
  }
  if (std::isnan(detail::BoundsOf({.shapes = {area}}).low.x)) {
    ReportMisuse("nav::Surface: the area of a cost must have a finite centre, size and rotation.");
  }
  Edit().SetCost(area, static_cast<std::uint8_t>(cost == kWall ? 0 : cost));
}

ObstacleId Surface::AddObstacle(Geometry geometry) {
  CheckObstacle(geometry);
  return Edit().AddObstacle(std::move(geometry));
}

void Surface::MoveObstacle(ObstacleId obstacle, Geometry geometry) {
  CheckObstacle(geometry);
  RequireKnown(Edit().MoveObstacle(obstacle, std::move(geometry)), "obstacle", obstacle);
}

void Surface::RemoveObstacle(ObstacleId obstacle) {
  RequireKnown(Edit().RemoveObstacle(obstacle), "obstacle", obstacle);
}

LinkId Surface::AddLink(const Link& link) {
  if (!IsFinite(link.from) || !IsFinite(link.to) || !(link.cost >= 0 && std::isfinite(link.cost))) {
    ReportMisuse("nav::Surface: a link needs two finite ends, and a finite cost of 0 or more.");
  }
  return Edit().AddLink(link);
}

void Surface::SetLinkEnabled(LinkId link, bool enabled) {
  RequireKnown(Edit().SetLinkEnabled(link, enabled), "link", link);
}

void Surface::RemoveLink(LinkId link) { RequireKnown(Edit().RemoveLink(link), "link", link); }

std::optional<Vec3> Surface::FindNearestFree(Vec3 point, const AgentProfile& agent, float range) const {
  const AgentMap& map = *data_->GetAgentMap(agent);
  const detail::Place place = range >= 0 ? detail::SurfaceLocator(map).Snap(point, range) : detail::Place{};
  return place.IsValid() ? std::optional(ToWorld(map, place)) : std::nullopt;
}

bool Surface::IsReachable(Vec3 from, Vec3 to, const AgentProfile& agent) const {
  const AgentMap& map = *data_->GetAgentMap(agent);
  const detail::SurfaceLocator locator(map);
  const detail::Place start = locator.Snap(from, kUsualSnapDistance);
  if (!start.IsValid()) return false;
  detail::ReachableSet reachable(map, start.node);
  return locator.SnapWithin(to, kUsualSnapDistance, reachable).IsValid();
}

bool Surface::IsClear(Vec3 from, Vec3 to, const AgentProfile& agent) const {
  const AgentMap& map = *data_->GetAgentMap(agent);
  const detail::SurfaceLocator locator(map);
  const detail::Place start = locator.ExactPlace(from);
  const detail::Place end = locator.ExactPlace(to);
  return start.IsValid() && end.IsValid() && IsClearTo(map, start, end);
}

float Surface::WalkableArea(const AgentProfile& agent) const {
  return static_cast<float>(data_->GetAgentMap(agent)->FreeCount()) * Options().cellSize * Options().cellSize;
}

std::vector<SurfaceCell> Surface::Cells(const collision::Aabb& box, const AgentProfile& agent) const {
  const AgentMap& map = *data_->GetAgentMap(agent);
  std::vector<SurfaceCell> cells;
  if (!collision::Overlaps(box, box)) return cells;
  map.Layout().ForEachTileIn(map.Layout().CellsUnder(box), [&](std::size_t tile) {
    for (std::size_t index = 0; index < map.FloorsOf(tile).floors.size(); ++index) {
      const NodeId node = detail::MakeNodeId(tile, index);
      const Vec3 center = map.PositionOf(node);
      if (!collision::Overlaps(box, {center, center})) continue;
      cells.push_back(map.IsFree(node) ? SurfaceCell{center, map.StateOf(node).cost, map.RegionOf(node)}
                                       : SurfaceCell{center});
    }
  });
  return cells;
}

std::vector<LinkStep> Surface::Links(const AgentProfile& agent) const {
  const AgentMap& map = *data_->GetAgentMap(agent);
  std::vector<LinkStep> steps;
  for (const detail::LinkEdge& link : map.Links()) steps.push_back(map.StepOf(link));
  return steps;
}

void Surface::Prepare(const AgentProfile& agent) const { static_cast<void>(data_->GetAgentMap(agent)); }

}  // namespace butai::nav
