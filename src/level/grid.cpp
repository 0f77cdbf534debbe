#include "butai/level/grid.hpp"

#include <algorithm>

#include "butai/core/misuse.hpp"

namespace butai::level {

const GridValue& Grid::At(int x, int y) const {
  if (x < 0 || y < 0 || x >= width || y >= height) {
    ReportMisuse(
        "Grid::At: cell (" + std::to_string(x) + ", " + std::to_string(y) +
        ") is outside the grid. Keep x below `width` and y below `height`, or use Cost, which takes any cell.");
  }
  return values[cells[static_cast<std::size_t>(y) * width + x]];
}

std::vector<int> Grid::Costs() const {
  std::vector<int> costs(cells.size());
  std::transform(cells.begin(), cells.end(), costs.begin(), [this](std::uint16_t value) { return values[value].cost; });
  return costs;
}

}  // namespace butai::level
