#include "cell_store.hpp"

#include <algorithm>

namespace butai::nav::detail {

CellStore::CellStore(int width, int height, std::uint8_t cost) : tileColumns_((width + kTileSide - 1) / kTileSide) {
  const auto tile = std::make_shared<Tile>();
  tile->ground.fill(cost);
  tiles_ = std::make_shared<Tiles>(tileColumns_ * ((height + kTileSide - 1) / kTileSide), tile);
}

CellStore::Tile& CellStore::EditTile(Cell cell) {
  if (tiles_.use_count() > 1) tiles_ = std::make_shared<Tiles>(*tiles_);
  std::shared_ptr<Tile>& tile = (*tiles_)[TileOf(cell)];
  if (tile.use_count() > 1) tile = std::make_shared<Tile>(*tile);
  return *tile;
}

void CellStore::SetGround(Cell first, std::span<std::uint8_t> costs) {
  const std::size_t place = PlaceInTile(first);
  if (!std::equal(costs.begin(), costs.end(), &(*tiles_)[TileOf(first)]->ground[place]))
    std::ranges::copy(costs, &EditTile(first).ground[place]);
  const Tile& tile = *(*tiles_)[TileOf(first)];
  for (std::size_t i = 0; i < costs.size() && !tile.obstacles.empty(); ++i) costs[i] = tile.Cost(place + i);
}

bool CellStore::CountObstacle(Cell cell, int change) {
  constexpr std::uint32_t kMaxObstacles = (1 << 24) - 1;
  Tile& tile = EditTile(cell);
  tile.obstacles.resize(tile.ground.size());
  const std::uint32_t count = tile.obstacles[PlaceInTile(cell)] + change;
  if (count > kMaxObstacles) return false;
  tile.obstacles[PlaceInTile(cell)] = count;
  return true;
}

}  // namespace butai::nav::detail
