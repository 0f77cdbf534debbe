#include <algorithm>
#include <string>

#include "butai/draw/draw_list.hpp"
#include "butai/stage/cell_area.hpp"

namespace butai {
namespace {

constexpr int kMaxCellsAcross = 96;
constexpr int kMaxLabelsAcross = 28;
constexpr Color kGridColor{1, 1, 1, 0.45f};
constexpr Color kBlockedColor{1, 0.25f, 0.2f, 1};
constexpr Color kRoughColor{1, 0.8f, 0.2f, 1};

nav::CellRect WindowNear(nav::Cell middle, int across, const nav::Grid& grid) {
  const int width = std::min(across, grid.Width());
  const int height = std::min(across, grid.Height());
  return {std::clamp(middle.x - width / 2, 0, grid.Width() - width),
          std::clamp(middle.y - height / 2, 0, grid.Height() - height), width, height};
}

}  // namespace

void CellArea::DrawCells(DrawList& list, Vec3 focus) const {
  if (Drawing() == CellDrawing::Nothing) return;
  const auto line = [&](Vec2 from, Vec2 to, Color color) { list.AddLine(ToWorld(from), ToWorld(to), color); };
  const auto [left, top, width, height] = WindowNear(CellAt(focus), kMaxCellsAcross, grid_);
  for (int x = left; x <= left + width; ++x) line({x, top}, {x, top + height}, kGridColor);
  for (int y = top; y <= top + height; ++y) line({left, y}, {left + width, y}, kGridColor);
  for (int y = top; y < top + height; ++y) {
    for (int x = left; x < left + width; ++x) {
      if (Cost({x, y}) != nav::kWall) continue;
      // Short of the corners, or the tips would show under a wall that fills the cell.
      const Vec2 middle = nav::CenterOf({x, y});
      for (const Vec2 arm : {Vec2{0.25f, 0.25f}, Vec2{0.25f, -0.25f}}) line(middle - arm, middle + arm, kBlockedColor);
    }
  }

  if (Drawing() != CellDrawing::Costs) return;
  const nav::CellRect labelled = WindowNear(CellAt(focus), kMaxLabelsAcross, grid_);
  for (int y = labelled.y; y < labelled.y + labelled.height; ++y) {
    for (int x = labelled.x; x < labelled.x + labelled.width; ++x) {
      const int cost = Cost({x, y});
      const Color color = cost == nav::kWall             ? kBlockedColor
                          : cost == options_.defaultCost ? colors::kWhite
                                                         : kRoughColor;
      // A blocked cell's label is raised, to show over a low wall.
      const float lift = (cost == nav::kWall ? 0.75f : 0.25f) * CellSize();
      list.AddLabel(CenterOf({x, y}) + kUp * lift,
                    std::to_string(x) + "," + std::to_string(y) + "\n" + std::to_string(cost),
                    {.color = color, .worldSize = 0.2f * CellSize()});
    }
  }
}

}  // namespace butai
