#include <algorithm>
#include <set>

#include "mesh_tool.hpp"

namespace butai::test {
namespace {

class MeshPicture : public MeshTool {
 protected:
  static constexpr int kLowest = 0x147D55;
  static constexpr int kRoute = 0x1E7BE0;

  [[nodiscard]] std::set<int> ColorsEastOf(Vec2 point) const {
    const std::vector<int> pixels = PixelsEastOf(point);
    return {pixels.begin(), pixels.end()};
  }
  [[nodiscard]] bool Has(int color) const {
    return std::ranges::any_of(Pixels(),
                               [&](const std::vector<int>& row) { return std::ranges::count(row, color) > 0; });
  }
  void Draw(const std::string& from, const std::string& to, const Words& more = {}) const {
    ASSERT_LT(Tool({"path", deck, "--from", from, "--to", to, "--png", png}, more).status, 2);
  }
};

TEST_F(MeshPicture, HasTicksAtRoundCoordinates) {
  constexpr int kInk = 0x2F3542;
  const auto expectTicks = [&] {
    const auto rows = Pixels();
    const auto pixel = [](int metres, float corner) { return (metres - static_cast<int>(corner)) * kPixelsPerMetre; };
    for (int x = -10; x < 16; ++x)
      EXPECT_EQ(rows.at(pixel(6, kCorner.y) + 4).at(pixel(x, kCorner.x)) == kInk, x % 2 == 0) << x;
    for (int z = -5; z < 6; ++z)
      EXPECT_EQ(rows.at(pixel(z, kCorner.y)).at(pixel(16, kCorner.x) + 4) == kInk, z % 2 == 0) << z;
  };
  ASSERT_EQ(RunTool({"check", deck, "--png", png}).status, 0);
  expectTicks();
  Draw("0,0,4", "1,0,4");
  expectTicks();
}

TEST_F(MeshPicture, ShowsWhatTheStartCanReachIfThereIsNoRoute) {
  constexpr int kCutOff = 0xF2A0B4;
  Draw("0,0,4", "13,0,4");
  EXPECT_EQ(ColorsEastOf({7, 1}), std::set{kLowest});
  EXPECT_EQ(ColorsEastOf({13, 1}), std::set{kCutOff});
  EXPECT_FALSE(Has(kRoute)) << "not even in the key";

  Draw("0,0,4", "1,3,-1", {"--slope", "20", "--jump", "1.5", "--drop", "4"});
  EXPECT_EQ(ColorsEastOf({13, 1}), std::set{kLowest}) << "a jump leads there";
  EXPECT_TRUE(ColorsEastOf({1, 0.5f}).contains(kCutOff)) << "drops lead only down from the deck";

  Draw("0,0,4", "1,0,4");
  EXPECT_FALSE(Has(kCutOff));
}

}  // namespace
}  // namespace butai::test
