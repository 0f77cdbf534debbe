#include <algorithm>

#include "blockers.hpp"
#include "footprint.hpp"

namespace butai::navigation {
namespace {

// A cell is tested at this many points a side, spread evenly over it.
constexpr int kFloorSamples = 3;
constexpr unsigned kAllFloorSamples = (1U << kFloorSamples * kFloorSamples) - 1;
// A floor may lie at least this far below the map, which is a body's usual step.
constexpr float kFloorDepth = 0.3f;

void MarkFloor(const CellSpace& space, const detail::Blocker& blocker, std::vector<std::uint16_t>& covered) {
  const float top = space.origin.y + space.bottom + kOverlapTolerance;
  const float bottom = space.origin.y - std::max(space.bottom, kFloorDepth);
  const collision::Aabb bounds = detail::BoundsOf(blocker);
  if (!(bounds.low.y <= top && bounds.high.y >= bottom)) return;
  const auto* shape = std::get_if<collision::Shape>(&blocker);
  const bool fillsBounds =
      shape != nullptr && shape->kind == collision::ShapeKind::Box && shape->rotation == kNoRotation;
  const nav::Cell low = nav::CellAt(ToGround(bounds.low - space.origin) / space.cellSize);
  const nav::Cell high = nav::CellAt(ToGround(bounds.high - space.origin) / space.cellSize);
  for (int y = std::max(low.y, 0); y <= std::min(high.y, space.height - 1); ++y) {
    for (int x = std::max(low.x, 0); x <= std::min(high.x, space.width - 1); ++x) {
      std::uint16_t& samples = covered[static_cast<std::size_t>(y) * space.width + x];
      if (fillsBounds && x > low.x && x < high.x && y > low.y && y < high.y) samples = kAllFloorSamples;
      for (int sample = 0; sample < kFloorSamples * kFloorSamples && samples != kAllFloorSamples; ++sample) {
        const int row = sample / kFloorSamples;
        const Vec2 inCell = (Vec2(sample % kFloorSamples, row) + 0.5f) / static_cast<float>(kFloorSamples);
        const Vec2 point = ToGround(space.origin) + (Vec2(x, y) + inCell) * space.cellSize;
        if (detail::Raycast(FromGround(point, top), FromGround(point, bottom), blocker))
          samples = static_cast<std::uint16_t>(samples | 1U << sample);
      }
    }
  }
}

}  // namespace

void AddCellsWithoutFloor(const CellSpace& space, std::span<const detail::OwnedBlocker> blockers,
                          std::vector<nav::CellRect>& blocks) {
  std::vector<std::uint16_t> covered(static_cast<std::size_t>(space.width) * space.height);
  for (const detail::OwnedBlocker& owned : blockers) MarkFloor(space, owned.blocker, covered);
  for (int y = 0; y < space.height; ++y) {
    for (int x = 0; x < space.width; ++x) {
      if (covered[static_cast<std::size_t>(y) * space.width + x] == kAllFloorSamples) continue;
      const bool joins = !blocks.empty() && blocks.back().y == y && blocks.back().x + blocks.back().width == x;
      if (!joins) blocks.push_back({x, y, 0, 1});
      ++blocks.back().width;
    }
  }
}

}  // namespace butai::navigation
