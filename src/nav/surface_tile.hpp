// What a bake keeps: a layered grid. Each column has any number of floors, and each floor knows its four neighbours, so
// nothing that walks over them sees a seam between layers. Tiles never change, and snapshots share them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "butai/nav/surface.hpp"
#include "steps.hpp"

namespace butai::nav::detail {

inline constexpr int kTileSide = 32;
inline constexpr int kTileColumns = kTileSide * kTileSide;
/// Places within a cell are counted in these parts of it.
inline constexpr int kCellUnits = 240;

/// In millimetres.
using Height = std::int32_t;
inline constexpr float kHeightsPerMetre = 1000;
inline constexpr Height kNoCeiling = 2'000'000'000;
/// No coordinate may be farther than this from 0, in metres, so that the difference of two heights fits too.
inline constexpr float kMaxSurfaceCoordinate = 100'000;

/// Without the call to the C library that std::floor is on older processors.
inline int RoundDown(double value) {
  const int whole = static_cast<int>(value);
  return whole - static_cast<int>(whole > value);
}
inline int RoundUp(double value) { return -RoundDown(-value); }
inline Height ToHeight(double metres) {
  return RoundDown(
      std::clamp<double>(metres, -1.2 * kMaxSurfaceCoordinate, 1.2 * kMaxSurfaceCoordinate) * kHeightsPerMetre + 0.5);
}

inline std::uint64_t MixHash(std::uint64_t hash, std::int64_t value) {
  hash = (hash ^ static_cast<std::uint64_t>(value)) * 0x9E3779B97F4A7C15;
  return hash ^ (hash >> 29);
}

/// A floor of a column: its tile's index in the high half, and its index within that tile in the low half.
using NodeId = std::uint32_t;
inline constexpr NodeId kNoNode = 0xFFFFFFFF;
inline constexpr std::size_t kMaxFloorsPerTile = 0xFFFF;
constexpr std::uint32_t TileOf(NodeId node) { return node >> 16; }
constexpr std::uint32_t IndexOf(NodeId node) { return node & 0xFFFF; }
constexpr NodeId MakeNodeId(std::size_t tile, std::size_t index) { return static_cast<NodeId>(tile << 16 | index); }

/// A block of cells or of tiles, both ends included.
struct Block {
  Node low{0, 0};
  Node high{-1, -1};

  [[nodiscard]] bool IsEmpty() const { return high.x < low.x || high.y < low.y; }
  [[nodiscard]] bool Contains(Node at) const {
    return at.x >= low.x && at.x <= high.x && at.y >= low.y && at.y <= high.y;
  }
  [[nodiscard]] Block Grown(int margin) const {
    return IsEmpty() ? *this : Block{{low.x - margin, low.y - margin}, {high.x + margin, high.y + margin}};
  }
  [[nodiscard]] Block Within(const Block& other) const {
    return {{std::max(low.x, other.low.x), std::max(low.y, other.low.y)},
            {std::min(high.x, other.high.x), std::min(high.y, other.high.y)}};
  }
  [[nodiscard]] Block With(const Block& other) const {
    if (IsEmpty() || other.IsEmpty()) return IsEmpty() ? other : *this;
    return {{std::min(low.x, other.low.x), std::min(low.y, other.low.y)},
            {std::max(high.x, other.high.x), std::max(high.y, other.high.y)}};
  }
};

/// Where the tiles lie, and the options in the units of the tiles. Cells have their centres at whole multiples of the
/// cell size, and tiles start at whole multiples of theirs, so a bake of one place never depends on the level's extent.
struct SurfaceLayout {
  SurfaceOptions options;
  /// The world's cell that is cell (0, 0) here.
  Node origin;
  int tilesAcross = 0;
  int tilesDown = 0;
  Height step = 0;
  /// The most that walkable ground rises from one cell to the next.
  Height slopeRise = 0;

  [[nodiscard]] std::size_t TileCount() const { return static_cast<std::size_t>(tilesAcross) * tilesDown; }
  [[nodiscard]] Block AllCells() const { return {{0, 0}, {tilesAcross * kTileSide - 1, tilesDown * kTileSide - 1}}; }
  [[nodiscard]] std::size_t TileAt(Node cell) const {
    return static_cast<unsigned>(cell.y) / kTileSide * tilesAcross + static_cast<unsigned>(cell.x) / kTileSide;
  }
  [[nodiscard]] static unsigned ColumnAt(Node cell) {
    return static_cast<unsigned>(cell.y) % kTileSide * kTileSide + static_cast<unsigned>(cell.x) % kTileSide;
  }
  [[nodiscard]] Block CellsOf(std::size_t tile) const {
    const Node low{static_cast<int>(tile % tilesAcross) * kTileSide, static_cast<int>(tile / tilesAcross) * kTileSide};
    return {low, {low.x + kTileSide - 1, low.y + kTileSide - 1}};
  }
  /// The cells that a box of the world touches. They may lie outside.
  [[nodiscard]] Block CellsUnder(const collision::Aabb& box) const {
    const auto cellAt = [&](float metres, int first) {
      const double bounded = std::clamp(metres, -2 * kMaxSurfaceCoordinate, 2 * kMaxSurfaceCoordinate);
      return RoundDown(bounded / options.cellSize + 0.5) - first;
    };
    return {{cellAt(box.low.x, origin.x), cellAt(box.low.z, origin.y)},
            {cellAt(box.high.x, origin.x), cellAt(box.high.z, origin.y)}};
  }
  [[nodiscard]] Vec2 CenterOf(Node cell) const { return Vec2(cell.x + origin.x, cell.y + origin.y) * options.cellSize; }

  template <class Visit>
  void ForEachTileIn(const Block& cells, const Visit& visit) const {
    const Block inside = cells.Within(AllCells());
    if (inside.IsEmpty()) return;
    for (int y = inside.low.y / kTileSide; y <= inside.high.y / kTileSide; ++y) {
      for (int x = inside.low.x / kTileSide; x <= inside.high.x / kTileSide; ++x) {
        visit(static_cast<std::size_t>(y) * tilesAcross + x);
      }
    }
  }
};

/// The part of a cell that something covers from above, in kCellUnits. It makes clearance finer than the cells.
struct CellBox {
  std::uint8_t lowX = kCellUnits;
  std::uint8_t lowZ = kCellUnits;
  std::uint8_t highX = 0;
  std::uint8_t highZ = 0;

  [[nodiscard]] bool IsEmpty() const { return highX < lowX; }
  void Include(const CellBox& other) {
    *this = {std::min(lowX, other.lowX), std::min(lowZ, other.lowZ), std::max(highX, other.highX),
             std::max(highZ, other.highZ)};
  }
  [[nodiscard]] std::int64_t Packed() const { return std::int64_t{lowX} << 24 | lowZ << 16 | highX << 8 | highZ; }
  bool operator==(const CellBox&) const = default;
};
inline constexpr CellBox kWholeCell{0, 0, kCellUnits, kCellUnits};

struct Floor {
  /// Of its highest point.
  Height height;
  Height ceiling;
  /// From its lowest point to its highest.
  std::uint16_t rise;
  std::uint16_t column : 15;
  std::uint16_t isAtLedge : 1;

  [[nodiscard]] Height Low() const { return height - rise; }
  [[nodiscard]] Height Middle() const { return height - rise / 2; }
  [[nodiscard]] float Metres() const { return static_cast<float>(Middle()) / kHeightsPerMetre; }
};

/// By half the direction: +x, +z, -x and -z.
using Neighbours = std::array<NodeId, 4>;

/// A wall or a ledge that ends a floor on one side.
struct Boundary {
  std::uint16_t floor;
  /// From the floor's cell to the cell that `box` lies in.
  std::int8_t offsetX;
  std::int8_t offsetZ;
  CellBox box;
};

/// A floor that is a step up from a neighbour, which some agents may be too short to take.
struct StepUp {
  std::uint16_t floor;
  std::uint16_t rise;
};

/// A run of solid in a column, for what flies.
struct SolidSpan {
  Height bottom;
  Height top;
  /// Of its top and its sides.
  CellBox box;
  bool operator==(const SolidSpan&) const = default;
};

struct FloorTile {
  /// The floors of a column lie together, from the lowest up. These give the first of each column, and then the count.
  std::array<std::uint16_t, kTileColumns + 1> firstFloor{};
  std::vector<Floor> floors;
  std::vector<Neighbours> neighbours;
  /// In the order of their floors.
  std::vector<Boundary> boundaries;
  std::vector<StepUp> steps;
  /// Kept only if drops or jumps are asked for.
  std::vector<std::uint32_t> firstSolid;
  std::vector<SolidSpan> solids;
  /// Of all but the neighbours in other tiles. It is 0 for an empty tile.
  std::uint64_t hash = 0;
};

struct ObstacleSpan {
  std::uint32_t column;
  ObstacleId obstacle;
  SolidSpan span;
  bool operator==(const ObstacleSpan&) const = default;
};

/// What the game has laid over a tile.
struct TileEdits {
  /// By floor, with 0 for a wall. Empty if all cost 1.
  std::vector<std::uint8_t> costs;
  /// By column.
  std::vector<ObstacleSpan> obstacles;
  std::uint64_t hash = 0;
};

}  // namespace butai::nav::detail
