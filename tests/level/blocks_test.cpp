#include "level/blocks.hpp"

#include "butai/math/random.hpp"
#include "levels.hpp"

namespace butai::level {
namespace {

TEST(Blocks, ARoomTakesFourAndASolidOne) {
  EXPECT_EQ(MergeCells(*ReadText("g.csv", "1,2,1,1\n1,0,0,1\n3,0,0,1\n1,1,1,1").grid).size(), 4U);
  EXPECT_EQ(MergeCells(*ReadText("g.csv", Repeat("1,1,1\n", 50)).grid).size(), 1U);
}

TEST(Blocks, CoverEachCellThatIsNotPlainExactlyOnce) {
  Random random(3);
  for (int round = 0; round < 200; ++round) {
    Grid grid{.values = {{.cost = 1}, {.cost = kWall}, {.cost = 4}}};
    grid.width = random.Int(1, 20);
    grid.height = random.Int(1, 20);
    const float density = random.Float();
    grid.cells.resize(static_cast<std::size_t>(grid.width) * grid.height);
    for (std::uint16_t& cell : grid.cells) cell = !random.Chance(density) ? 0 : random.Chance(0.8f) ? 1 : 2;

    std::vector<int> painted(grid.cells.size(), 1);
    for (const Block& block : MergeCells(grid)) {
      for (int i = 0; i < block.width * block.height; ++i) {
        int& cell = painted.at((block.y + i / block.width) * grid.width + block.x + i % block.width);
        ASSERT_EQ(std::exchange(cell, block.cost), 1);
      }
    }
    ASSERT_EQ(painted, grid.Costs());
  }
}

}  // namespace
}  // namespace butai::level
