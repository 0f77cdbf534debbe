#include "default_map.hpp"

#include <algorithm>
#include <cmath>

#include "read_context.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace butai::level {
namespace {

// Narrow enough that a doorway of 1.5 m stays open wherever it lies.
constexpr float kMeshCellSize = 0.5f;
// Past this, cells are made larger, so that a wide landscape still loads quickly.
constexpr float kMaxMeshCellsAcross = 1024;

collision::Aabb BoundsOfObject(const Object& object) {
  return collision::Bounds(collision::Shape::Box(object.position, object.size, object.Rotation()));
}

CellMapOptions MapOver(const collision::Aabb& box, float cellSize) {
  constexpr float kTolerance = 0.001f;  // so that a rotated box's rounding error does not add a row
  const collision::Aabb bounds = collision::Expand(box, -kTolerance);
  const Vec3 origin = Vec3{std::floor(bounds.low.x / cellSize), 0, std::floor(bounds.low.z / cellSize)} * cellSize;
  const auto cells = [&](float metres) { return std::max(1, static_cast<int>(std::ceil(metres / cellSize))); };
  return {.origin = origin,
          .width = cells(bounds.high.x - origin.x),
          .height = cells(bounds.high.z - origin.z),
          .cellSize = cellSize};
}

// The median, so that a key on a shelf or a guard on a tower doesn't lift the map.
float GroundHeight(const Level& level, const collision::TriangleMesh& ground) {
  const collision::Aabb bounds = ground.Bounds();
  std::vector<float> heights;
  for (const Object& object : level.objects) {
    const Vec3 from = object.position + kUp * kMeshStepHeight;
    if (from.y < bounds.low.y) continue;
    if (const auto hit = ground.Raycast(from, {from.x, bounds.low.y - 1, from.z})) heights.push_back(hit->point.y);
  }
  if (heights.empty()) return std::clamp(0.0f, bounds.low.y, bounds.high.y);
  std::sort(heights.begin(), heights.end());
  return heights[(heights.size() - 1) / 2] + 0.0f;
}

}  // namespace

CellMapOptions MapAroundObjects(const Level& level) {
  std::optional<collision::Aabb> all;
  for (const Object& object : level.objects) {
    all = all ? collision::Union(*all, BoundsOfObject(object)) : BoundsOfObject(object);
    const Vec3 size = all->high - all->low;
    if (!(size.x < kMaxSide - 1 && size.z < kMaxSide - 1)) {
      throw InputError(object.where, "this " + text::Quote(object.kind) + " makes the level " +
                                         text::FormatNumber(std::max(size.x, size.z)) +
                                         " m across, past the cell map's limit of 8,192 cells a side");
    }
  }
  return all ? MapOver(*all, 1) : CellMapOptions{};
}

CellMapOptions MapAroundPieces(const Level& level, std::span<const collision::Aabb> pieces,
                               const collision::TriangleMesh* ground) {
  constexpr float kMaxCellSize = 512;
  collision::Aabb all = pieces.front();
  for (const collision::Aabb& piece : pieces) all = collision::Union(all, piece);
  for (const Object& object : level.objects) all = collision::Union(all, BoundsOfObject(object));
  const float across = std::max(all.high.x - all.low.x, all.high.z - all.low.z);
  if (!(across <= kMaxCellSize * kMaxMeshCellsAcross)) {
    throw InputError({level.file}, "the level is " + text::FormatNumber(across) +
                                       " m across, which is too wide for a cell map; is its scale right?");
  }
  float cellSize = kMeshCellSize;
  while (across > cellSize * kMaxMeshCellsAcross) cellSize *= 2;
  CellMapOptions options = MapOver(all, cellSize);
  options.origin.y = ground != nullptr ? GroundHeight(level, *ground) : 0;
  options.stepHeight = kMeshStepHeight;
  return options;
}

nav::SurfaceOptions SurfaceAroundPieces(std::span<const collision::Aabb> pieces) {
  constexpr float kMaxCellSize = 8;
  // Half the limits, which leaves room for what the game adds.
  constexpr float kMaxCells = nav::kMaxSurfaceCells / 2.0f;
  constexpr float kMaxAcross = nav::kMaxSide / 2.0f;
  collision::Aabb all = pieces.front();
  for (const collision::Aabb& piece : pieces) all = collision::Union(all, piece);
  nav::SurfaceOptions options;
  for (; options.cellSize < kMaxCellSize; options.cellSize *= 2) {
    const Vec2 cells = ToGround(all.high - all.low) / options.cellSize;
    if (cells.x * cells.y <= kMaxCells && std::max(cells.x, cells.y) <= kMaxAcross) break;
  }
  return options;
}

}  // namespace butai::level
