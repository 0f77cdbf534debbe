#include <algorithm>
#include <set>

#include "mesh_tool.hpp"

namespace butai::test {
namespace {

class MeshPicture : public MeshTool {
 protected:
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

}  // namespace
}  // namespace butai::test
