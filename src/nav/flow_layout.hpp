// Where a grid's flow field keeps each node.
#pragma once

#include <array>
#include <cstddef>

#include "butai/nav/detail/flow_tiles.hpp"
#include "steps.hpp"

namespace butai::nav::detail {

struct FlowLayout {
  static constexpr unsigned kSide = 32;
  static constexpr unsigned kTileSize = kSide * kSide;
  /// What each move adds to an index within a tile.
  static constexpr std::array<int, 8> kOffsets = [] {
    std::array<int, 8> offsets{};
    for (int direction = 0; direction < 8; ++direction)
      offsets[direction] = kStepY[direction] * int{kSide} + kStepX[direction];
    return offsets;
  }();

  /// Of so many cells, and the border round them.
  static unsigned TilesFor(int cells) { return (static_cast<unsigned>(cells) + 2 + kSide - 1) / kSide; }
  static unsigned IndexInTile(Node node) {
    return static_cast<unsigned>(node.y) % kSide * kSide + static_cast<unsigned>(node.x) % kSide;
  }
  /// Whether its eight neighbours are in its own tile.
  static bool IsInterior(Node node) {
    return static_cast<unsigned>(node.x - 1) % kSide < kSide - 2 &&
           static_cast<unsigned>(node.y - 1) % kSide < kSide - 2;
  }

  explicit FlowLayout(int width) : columns(TilesFor(width)) {}

  [[nodiscard]] std::size_t TileOf(Node node) const {
    return static_cast<unsigned>(node.y) / kSide * columns + static_cast<unsigned>(node.x) / kSide;
  }
  [[nodiscard]] std::uint64_t Read(const FlowTiles& tiles, Node node) const {
    return tiles.Read(TileOf(node), IndexInTile(node));
  }
  [[nodiscard]] std::uint64_t& Write(FlowTiles& tiles, Node node) const {
    return tiles.Write(TileOf(node), kTileSize)[IndexInTile(node)];
  }

  unsigned columns;
};

}  // namespace butai::nav::detail
