#include "surface_drawing.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "nav/jump_arc.hpp"
#include "world/debug_draw.hpp"

namespace butai::detail {
namespace {

constexpr float kDrawnCellsAround = 96;
// So that a flat cell shows above the slope that it lies on, in cells.
constexpr float kCellLift = 0.25f;

collision::Aabb DrawnBox(const nav::Surface& surface, Vec3 focus) {
  return collision::Expand({focus, focus}, kDrawnCellsAround * surface.Options().cellSize);
}

Color ColorOf(const nav::SurfaceCell& cell) {
  constexpr std::array kRegionColors{colors::kCyan, colors::kGreen, colors::kPurple, colors::kBlue, colors::kYellow};
  if (cell.cost > 1) return Lerp(colors::kRed, colors::kOrange, 2 / static_cast<float>(cell.cost)).WithAlpha(0.6f);
  return kRegionColors[cell.region % kRegionColors.size()].WithAlpha(0.4f);
}

}  // namespace

void DrawFloors(const nav::Surface& surface, const nav::AgentProfile& agent, Vec3 focus, DrawList& list) {
  std::vector<nav::SurfaceCell> cells = surface.Cells(DrawnBox(surface, focus), agent);
  std::erase_if(cells, [](const nav::SurfaceCell& cell) { return cell.cost == nav::kWall; });
  // Level cells that are alike and lie in a row are drawn as one.
  const auto rowOf = [](const nav::SurfaceCell& c) { return std::tuple(c.center.z, c.center.y, c.cost, c.region); };
  std::ranges::sort(cells, {}, [&](const nav::SurfaceCell& cell) { return std::pair(rowOf(cell), cell.center.x); });
  const float size = surface.Options().cellSize;
  for (auto first = cells.begin(); first != cells.end();) {
    auto last = first;
    while (last + 1 != cells.end() && rowOf(last[1]) == rowOf(*last) && last[1].center.x - last->center.x < 1.5f * size)
      ++last;
    const Vec3 low = first->center + Vec3(-0.5f, kCellLift, -0.5f) * size;
    const Vec3 high = last->center + Vec3(0.5f, kCellLift, 0.5f) * size;
    const Color color = ColorOf(*first);
    list.AddTriangle(low, {low.x, low.y, high.z}, high, color, color, color);
    list.AddTriangle(low, high, {high.x, low.y, low.z}, color, color, color);
    first = last + 1;
  }
}

void DrawLinks(const nav::Surface& surface, const nav::AgentProfile& agent, Vec3 focus, DrawList& list) {
  constexpr int kSegments = 6;
  constexpr std::array kKindColors{colors::kOrange, colors::kYellow, colors::kWhite, colors::kGreen, colors::kPurple};
  const collision::Aabb box = DrawnBox(surface, focus);
  for (const nav::LinkStep& link : surface.Links(agent)) {
    if (!collision::Overlaps(box, {link.from, link.from}) && !collision::Overlaps(box, {link.to, link.to})) continue;
    const bool flies = link.kind == nav::LinkKind::Drop || link.kind == nav::LinkKind::Jump;
    const float bulge =
        std::abs(link.to.y - link.from.y) / 4 + nav::detail::JumpArcHeight(Distance(link.from, link.to));
    const auto pointAt = [&](int segment) {
      const float part = static_cast<float>(segment) / kSegments;
      return Lerp(link.from, link.to, part) + kUp * (flies ? 4 * bulge * part * (1 - part) : 0);
    };
    const Color color = kKindColors[static_cast<std::size_t>(link.kind)];
    for (int segment = 1; segment < kSegments; ++segment)
      list.AddLine(pointAt(segment - 1), pointAt(segment), color, 2);
    AddArrow(list, pointAt(kSegments - 1), link.to, color);
  }
}

}  // namespace butai::detail
