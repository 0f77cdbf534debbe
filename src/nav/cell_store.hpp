#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "butai/nav/grid.hpp"

namespace butai::nav::detail {

/// What has been set in a grid's cells. Copies share their tiles, and an edit copies only the tile that it touches.
class CellStore {
 public:
  static constexpr int kTileSide = 64;

  struct Tile {
    std::array<std::uint8_t, kTileSide * kTileSide> ground;  // 0 for a wall.
    std::vector<std::uint32_t> obstacles;                    // A count for each cell. Empty until the first.

    [[nodiscard]] std::uint8_t Cost(std::size_t at) const {
      return obstacles.empty() || obstacles[at] == 0 ? ground[at] : 0;
    }
  };
  using Tiles = std::vector<std::shared_ptr<Tile>>;

  CellStore(int width, int height, std::uint8_t cost);

  /// Row by row.
  [[nodiscard]] const Tiles& GetTiles() const { return *tiles_; }
  [[nodiscard]] int TileColumns() const { return tileColumns_; }
  /// 0 for a wall, and under an obstacle.
  [[nodiscard]] std::uint8_t Cost(Cell cell) const { return (*tiles_)[TileOf(cell)]->Cost(PlaceInTile(cell)); }

  /// For cells along a row, within one tile. It changes `costs` to what the cells then cost.
  void SetGround(Cell first, std::span<std::uint8_t> costs);
  /// Changes a cell's count of obstacles by 1 or -1. False, with nothing done, if it would leave its range.
  bool CountObstacle(Cell cell, int change);

 private:
  [[nodiscard]] std::size_t TileOf(Cell cell) const { return cell.y / kTileSide * tileColumns_ + cell.x / kTileSide; }
  static std::size_t PlaceInTile(Cell cell) { return cell.y % kTileSide * kTileSide + cell.x % kTileSide; }
  Tile& EditTile(Cell cell);

  int tileColumns_;
  std::shared_ptr<Tiles> tiles_;
};

}  // namespace butai::nav::detail
