// Checks what a bake is given, bakes the tiles, and joins them.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <string>

#include "surface_data.hpp"
#include "tile_baker.hpp"

namespace butai::nav::detail {
namespace {

// About ten seconds of work. It takes many large triangles over each other to pass it.
constexpr double kMaxFragments = 2e8;

using FloorTiles = std::vector<std::shared_ptr<const FloorTile>>;

std::string ShortNumber(double value) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%g", value);
  return text.data();
}

BakeResult CheckSurfaceOptions(const SurfaceOptions& options) {
  struct Range {
    const char* name;
    float value;
    float low;
    float high;
    const char* unit;
  };
  for (const Range& range : {Range{"the cell size", options.cellSize, 0.01f, 10, "metres"},
                             Range{"the step height", options.stepHeight, 0, 10, "metres"},
                             Range{"the steepest slope", Degrees(options.maxSlope), 0, 80.001f, "degrees"},
                             Range{"the drop height", options.dropHeight, 0, 1000, "metres"},
                             Range{"the jump distance", options.jumpDistance, 0, 128 * options.cellSize, "metres"},
                             Range{"the jump height", options.jumpHeight, 0, 100, "metres"},
                             Range{"the cost of a link", options.linkCost, 0, 10000, "metres"}}) {
    if (range.value >= range.low && range.value <= range.high) continue;
    return {BakeProblem::BadOption, std::string(range.name) + " is " + ShortNumber(range.value) + " " + range.unit +
                                        ", but must be from " + ShortNumber(range.low) + " to " +
                                        ShortNumber(std::round(range.high * 100) / 100.0)};
  }
  return {};
}

BakeResult CheckSurfaceBounds(const collision::Aabb& box) {
  if (std::isnan(box.low.x)) return {BakeProblem::BadGeometry, "a coordinate of the geometry is not a finite number"};
  if (box.low.x > box.high.x) return {};
  const float farthest = std::max({-box.low.x, -box.low.y, -box.low.z, box.high.x, box.high.y, box.high.z});
  if (farthest <= kMaxSurfaceCoordinate) return {};
  return {BakeProblem::TooLarge, "the level reaches " + ShortNumber(farthest) +
                                     " m from the origin, past the limit of " + ShortNumber(kMaxSurfaceCoordinate) +
                                     " m; check its scale, or move it nearer"};
}

SurfaceLayout LayoutFor(const collision::Aabb& box, const SurfaceOptions& options) {
  SurfaceLayout layout{.options = options,
                       .origin = {},
                       .step = ToHeight(options.stepHeight),
                       .slopeRise = ToHeight(options.cellSize * Tan(options.maxSlope))};
  const Block cells = layout.CellsUnder(box).Grown(3);
  const auto tileAt = [](int cell) { return RoundDown(static_cast<double>(cell) / kTileSide); };
  layout.origin = {tileAt(cells.low.x) * kTileSide, tileAt(cells.low.y) * kTileSide};
  layout.tilesAcross = tileAt(cells.high.x) - tileAt(cells.low.x) + 1;
  layout.tilesDown = tileAt(cells.high.y) - tileAt(cells.low.y) + 1;
  return layout;
}

bool IsWithinLimits(const SurfaceLayout& layout) {
  return std::max(layout.tilesAcross, layout.tilesDown) <= kMaxSide / kTileSide &&
         layout.TileCount() <= kMaxSurfaceCells / kTileColumns;
}

BakeResult RefuseSize(const collision::Aabb& box, SurfaceOptions options) {
  const std::string cause = "the level is " + ShortNumber(box.high.x - box.low.x) + " by " +
                            ShortNumber(box.high.z - box.low.z) + " m, which is too large for cells of " +
                            ShortNumber(options.cellSize) + " m; ";
  while (!IsWithinLimits(LayoutFor(box, options))) options.cellSize *= 2;
  return {BakeProblem::TooLarge,
          cause + (options.cellSize <= 10 ? "use a cell size of " + ShortNumber(options.cellSize) + " m, or " : "") +
              "check that the level is in metres"};
}

// Turns the baker's places in a column into the ids of floors, for the neighbours of `tile` that are in other tiles.
// In a tile that was not baked again, they are ids already, which must follow the tiles that were.
void JoinTile(const SurfaceLayout& layout, std::size_t index, FloorTile& tile, const FloorTiles& now,
              const FloorTiles* before) {
  const Node corner = layout.CellsOf(index).low;
  for (std::size_t at = 0; at < tile.floors.size(); ++at) {
    for (int side = 0; side < 4; ++side) {
      NodeId& other = tile.neighbours[at][side];
      if (other == kNoNode || TileOf(other) == index) continue;
      const int own = tile.floors[at].column;
      const unsigned column =
          SurfaceLayout::ColumnAt(Step({corner.x + own % kTileSide, corner.y + own / kTileSide}, 2 * side));
      other += now[TileOf(other)]->firstFloor[column];
      if (before != nullptr) other -= (*before)[TileOf(other)]->firstFloor[column];
    }
  }
}

// Replaces the tiles that hold `cells`, which must be whole tiles.
BakeResult BakeTiles(const SurfaceLayout& layout, const Geometry& geometry, const Block& cells, FloorTiles& tiles) {
  const RasterInput input(geometry, layout);
  double work = 0;
  for (std::size_t part = 0; part < input.PartCount(); ++part) {
    if (const Block own = input.CellsOf(part).Within(cells.Grown(1)); !own.IsEmpty()) work += input.WorkFor(part, own);
  }
  if (work > kMaxFragments) {
    return {BakeProblem::TooLarge, "too many large triangles lie over each other for cells of " +
                                       ShortNumber(layout.options.cellSize) +
                                       " m; use a larger cell size, or a simpler mesh for collision"};
  }
  std::vector<std::vector<std::uint32_t>> parts(layout.TileCount());
  for (std::size_t part = 0; part < input.PartCount(); ++part) {
    layout.ForEachTileIn(input.CellsOf(part).Grown(1).Within(cells),
                         [&](std::size_t tile) { parts[tile].push_back(static_cast<std::uint32_t>(part)); });
  }

  const FloorTiles before = tiles;
  std::vector<std::shared_ptr<FloorTile>> baked(layout.TileCount());
  const auto empty = std::make_shared<FloorTile>();
  TileBaker baker(layout, input);
  bool hasRoom = true;
  layout.ForEachTileIn(cells, [&](std::size_t tile) {
    tiles[tile] = baked[tile] = parts[tile].empty() || !hasRoom ? empty : baker.Bake(tile, parts[tile]);
    hasRoom = hasRoom && baked[tile] != nullptr;
  });
  if (!hasRoom) {
    return {BakeProblem::TooLarge, "more than 63 floors lie above each other; bake them as separate surfaces"};
  }
  layout.ForEachTileIn(cells.Grown(1), [&](std::size_t tile) {
    if (baked[tile]) return JoinTile(layout, tile, *baked[tile], tiles, nullptr);
    const auto copy = std::make_shared<FloorTile>(*tiles[tile]);
    JoinTile(layout, tile, *copy, tiles, &before);
    tiles[tile] = copy;
  });
  return {};
}

}  // namespace

BakeResult SurfaceData::Bake(const Geometry& geometry, const SurfaceOptions& options) {
  if (BakeResult result = CheckSurfaceOptions(options); !result) return result;
  const collision::Aabb box = BoundsOf(geometry);
  if (BakeResult result = CheckSurfaceBounds(box); !result) return result;
  if (box.low.x > box.high.x) return {BakeProblem::NothingWalkable, "nothing is walkable, as there is no geometry"};
  const SurfaceLayout layout = LayoutFor(box, options);
  if (!IsWithinLimits(layout)) return RefuseSize(box, options);
  FloorTiles tiles(layout.TileCount());
  if (BakeResult result = BakeTiles(layout, geometry, layout.AllCells(), tiles); !result) return result;
  if (std::ranges::all_of(tiles, [](const auto& tile) { return tile->floors.empty(); })) {
    return {BakeProblem::NothingWalkable, "nothing is walkable: no floor is as wide as a cell of " +
                                              ShortNumber(options.cellSize) + " m and within the slope of " +
                                              ShortNumber(std::round(Degrees(options.maxSlope))) +
                                              " degrees; check that the level is in metres, with Y up"};
  }

  content_.layout = layout;
  content_.floors = std::move(tiles);
  content_.edits.assign(layout.TileCount(), nullptr);
  lowest_ = box.low.y;
  highest_ = box.high.y;
  for (std::size_t tile = 0; tile < layout.TileCount(); ++tile) RepaintCosts(tile);
  for (const Obstacle& obstacle : obstacles_) ReplaceSpans(obstacle, BoundsOf({}));
  content_.changes.clear();
  content_.changesSince = ++content_.revision;
  return {};
}

BakeResult SurfaceData::Rebake(const Geometry& geometry, const collision::Aabb& changed) {
  const SurfaceLayout& layout = content_.layout;
  const collision::Aabb box = BoundsOf(geometry);
  if (BakeResult result = CheckSurfaceBounds(box); !result) return result;
  const collision::Aabb bounds = Bounds();
  const bool isInside = layout.TileCount() > 0 && changed.low.x >= bounds.low.x && changed.low.z >= bounds.low.z &&
                        changed.high.x <= bounds.high.x && changed.high.z <= bounds.high.z;
  if (!isInside) return Bake(geometry, SurfaceOptions(layout.options));

  // A tile reads one cell beyond itself, and one more is for rounding.
  Block cells;
  layout.ForEachTileIn(layout.CellsUnder(changed).Grown(2),
                       [&](std::size_t tile) { cells = cells.With(layout.CellsOf(tile)); });
  FloorTiles tiles = content_.floors;
  if (BakeResult result = BakeTiles(layout, geometry, cells, tiles); !result) return result;
  content_.floors = std::move(tiles);
  lowest_ = std::min(lowest_, box.low.y);
  highest_ = std::max(highest_, box.high.y);
  layout.ForEachTileIn(cells, [&](std::size_t tile) { RepaintCosts(tile); });
  RecordChange(cells);
  return {};
}

}  // namespace butai::nav::detail
