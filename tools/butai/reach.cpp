#include "reach.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <vector>

namespace butai::tool {
namespace {

std::optional<std::uint32_t> RegionUnder(const WalkableSurface& walkable, Vec3 feet) {
  const float range = 2 * walkable.surface.Options().cellSize + walkable.surface.Options().stepHeight;
  auto cells = walkable.surface.Cells(collision::Expand(collision::Aabb{feet, feet}, range), walkable.agent);
  std::erase_if(cells, [](const nav::SurfaceCell& cell) { return cell.cost == nav::kWall; });
  if (cells.empty()) return std::nullopt;
  return std::ranges::min(cells, {}, [&](const nav::SurfaceCell& cell) { return Distance(cell.center, feet); }).region;
}

}  // namespace

// Surface::IsReachable would also say yes to a ledge that is within a metre of a place that can be reached.
std::set<std::uint32_t> RegionsReachedFrom(const WalkableSurface& walkable, Vec3 start) {
  const std::optional<Vec3> feet = walkable.surface.FindNearestFree(start, walkable.agent);
  const std::optional<std::uint32_t> first = feet ? RegionUnder(walkable, *feet) : std::nullopt;
  if (!first) return {};
  std::map<std::uint32_t, std::set<std::uint32_t>> exits;
  for (const nav::LinkStep& link : walkable.surface.Links(walkable.agent)) {
    const std::optional<std::uint32_t> from = RegionUnder(walkable, link.from);
    const std::optional<std::uint32_t> to = RegionUnder(walkable, link.to);
    if (from && to) exits[*from].insert(*to);
  }
  std::set reached{*first};
  std::vector queue{*first};
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (const std::uint32_t next : exits[queue[i]]) {
      if (reached.insert(next).second) queue.push_back(next);
    }
  }
  return reached;
}

}  // namespace butai::tool
