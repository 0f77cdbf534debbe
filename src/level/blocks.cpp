#include "blocks.hpp"

#include <algorithm>

namespace butai::level {
namespace {

class CellMerger {
 public:
  explicit CellMerger(const Grid& grid) : grid_(grid), covered_(grid.cells.size()) {}

  std::vector<Block> Run() {
    std::vector<Block> blocks;
    for (int y = 0; y < grid_.height; ++y) {
      for (int x = 0; x < grid_.width; ++x) {
        const Block cell{x, y, 1, 1, grid_.Cost(x, y)};
        if (cell.cost == 1 || covered_[Index(x, y)]) continue;
        // Try both orders of growing, and keep the larger block.
        const Block wide = GrowDown(GrowAcross(cell));
        const Block tall = GrowAcross(GrowDown(cell));
        Cover(blocks.emplace_back(tall.width * tall.height > wide.width * wide.height ? tall : wide));
      }
    }
    return blocks;
  }

 private:
  [[nodiscard]] std::size_t Index(int x, int y) const { return static_cast<std::size_t>(y) * grid_.width + x; }

  [[nodiscard]] bool CanCover(const Block& strip) const {
    if (strip.x + strip.width > grid_.width || strip.y + strip.height > grid_.height) return false;
    for (int y = strip.y; y < strip.y + strip.height; ++y) {
      for (int x = strip.x; x < strip.x + strip.width; ++x) {
        if (covered_[Index(x, y)] || grid_.Cost(x, y) != strip.cost) return false;
      }
    }
    return true;
  }

  [[nodiscard]] Block GrowAcross(Block block) const {
    while (CanCover({block.x + block.width, block.y, 1, block.height, block.cost})) ++block.width;
    return block;
  }

  [[nodiscard]] Block GrowDown(Block block) const {
    while (CanCover({block.x, block.y + block.height, block.width, 1, block.cost})) ++block.height;
    return block;
  }

  void Cover(const Block& block) {
    for (int y = block.y; y < block.y + block.height; ++y) {
      std::fill_n(covered_.begin() + static_cast<std::ptrdiff_t>(Index(block.x, y)), block.width, true);
    }
  }

  const Grid& grid_;
  std::vector<bool> covered_;
};

}  // namespace

std::vector<Block> MergeCells(const Grid& grid) { return CellMerger(grid).Run(); }

}  // namespace butai::level
