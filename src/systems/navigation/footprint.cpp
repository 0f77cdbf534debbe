#include "footprint.hpp"

#include <algorithm>

#include "butai/collision/queries.hpp"

namespace butai::navigation {
namespace {

bool Covers(const CellSpace& space, const collision::Shape& shape, nav::CellRect block) {
  const Vec2 corner{static_cast<float>(block.x), static_cast<float>(block.y)};
  const Vec2 cells{static_cast<float>(block.width), static_cast<float>(block.height)};
  const Vec3 center = FromGround((corner + cells / 2.0f) * space.cellSize, (space.bottom + space.top) / 2);
  const Vec3 size = FromGround((cells - 2 * kOverlapTolerance) * space.cellSize, space.top - space.bottom);
  return collision::Overlaps(collision::Shape::Box(center, size), shape);
}

// Halves the block until it is clear or lies in one row, so a long wall at an angle costs about its length.
// A convex shape covers one run of each row.
void AddCovered(const CellSpace& space, const collision::Shape& shape, nav::CellRect block,
                std::vector<nav::CellRect>& blocks) {
  if (!Covers(space, shape, block)) return;
  if (block.height > 1) {
    const int half = block.height / 2;
    AddCovered(space, shape, {block.x, block.y, block.width, half}, blocks);
    AddCovered(space, shape, {block.x, block.y + half, block.width, block.height - half}, blocks);
    return;
  }
  const auto clearCells = [&](bool fromLeft) {
    int clear = 0;
    for (int covered = block.width; covered - clear > 1;) {
      const int middle = (clear + covered) / 2;
      const int x = fromLeft ? block.x : block.x + block.width - middle;
      (Covers(space, shape, {x, block.y, middle, 1}) ? covered : clear) = middle;
    }
    return clear;
  };
  const int left = clearCells(true);
  const int width = block.width - left - clearCells(false);
  if (width > 0) blocks.push_back({block.x + left, block.y, width, 1});
}

}  // namespace

void AddFootprint(const CellSpace& space, collision::Shape shape, std::vector<nav::CellRect>& blocks) {
  shape.center -= space.origin;
  const collision::Aabb bounds = collision::Bounds(shape);
  if (!(bounds.high.y > space.bottom && bounds.low.y < space.top)) return;
  const nav::Cell low = nav::CellAt(ToGround(bounds.low) / space.cellSize + kOverlapTolerance);
  const nav::Cell high = nav::CellAt(ToGround(bounds.high) / space.cellSize - kOverlapTolerance);
  const int x = std::max(low.x, 0);
  const int y = std::max(low.y, 0);
  const int right = std::min(high.x, space.width - 1);
  const int bottom = std::min(high.y, space.height - 1);
  if (right < x || bottom < y) return;
  const nav::CellRect block{x, y, right - x + 1, bottom - y + 1};
  if (shape.kind == collision::ShapeKind::Box && shape.rotation == kNoRotation) {
    blocks.push_back(block);
  } else {
    AddCovered(space, shape, block, blocks);
  }
}

}  // namespace butai::navigation
