#include "horde.hpp"

namespace horde {

butai::level::Level Town() {
  constexpr int kStreet = 4;
  constexpr int kBlock = 11;  // With its street.
  constexpr int kBlocks = 9;
  constexpr int kSide = kBlocks * kBlock + kStreet + 2;
  const auto isWall = [](int x, int y) {
    if (x == 0 || y == 0 || x == kSide - 1 || y == kSide - 1) return true;
    const int column = (x - 1) / kBlock;
    const int row = (y - 1) / kBlock;
    const int across = (x - 1) % kBlock - kStreet;
    const int down = (y - 1) % kBlock - kStreet;
    if (std::abs(column - kBlocks / 2) + std::abs(row - kBlocks / 2) <= 1) return false;
    // Some houses reach over the street beside them, and some have a yard.
    const int style = butai::Random(column, row).Int(0, 6);
    if (style == 0 && column % kBlocks > 0) return down >= 0 && row < kBlocks;
    if (style == 1 && row % kBlocks > 0) return across >= 0 && column < kBlocks;
    return across >= 0 && down >= 0 && (style > 3 || across < 3 || down < 3);
  };

  butai::level::Grid grid{
      .width = kSide, .height = kSide, .values = {{"."}, {.text = "@", .cost = butai::level::kWall}}};
  for (int cell = 0; cell < kSide * kSide; ++cell) grid.cells.push_back(isWall(cell % kSide, cell / kSide) ? 1 : 0);
  return {.file = "the built-in town", .grid = std::move(grid)};
}

}  // namespace horde
