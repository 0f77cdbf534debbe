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

TEST_F(MeshPicture, ShowsOnlyTheHighestFloorAtOrBelowAHeight) {
  constexpr int kHighest = 0xFAEB46;
  ASSERT_EQ(RunTool({"check", deck, "--png", png, "--png-below", "3"}).status, 0);
  EXPECT_EQ(ColorsEastOf({1, 1}), std::set{kHighest});
  EXPECT_EQ(ColorsEastOf({7, 1}), std::set{kLowest});
  EXPECT_FALSE(ColorsEastOf({0.5f, 1.85f}).contains(kLowest)) << "the rim of the deck hides the ground";
  ASSERT_EQ(RunTool({"check", deck, "--png", png, "--png-below", "2"}).status, 0);
  EXPECT_EQ(ColorsEastOf({1, 1}), std::set{kLowest});
}

TEST_F(MeshPicture, ShowsOnlyThePartsOfARouteOnThoseFloors) {
  const auto showsRouteAt = [&](float x) { return ColorsEastOf({x, 1}).contains(kRoute); };
  Draw("-9.5,0,1", "3,3,1", {"--png-below", "2"});
  EXPECT_TRUE(showsRouteAt(-6));
  EXPECT_FALSE(showsRouteAt(-3)) << "the ramp is higher there, though the straight line to the goal is not";
  Draw("0,0,1", "9,0,1", {"--png-below", "3"});
  EXPECT_FALSE(showsRouteAt(2)) << "under the deck";
  EXPECT_TRUE(showsRouteAt(6));
  Draw("0,0,1", "9,0,1", {"--png-below", "0"});
  EXPECT_TRUE(showsRouteAt(2));
}

TEST_F(MeshPicture, RefusesAHeightThatDoesNotFit) {
  ExpectRefused(RunTool({"check", deck, "--png-below", "3"}), "--png");
  ExpectRefused(RunTool({"check", deck, "--png", png, "--png-below", "top"}), "--png-below is \"top\"");
  for (const char* command : {"check", "path"})
    ExpectRefused(RunTool({command, Write("a.csv", "0,0"), "--png", png, "--png-below", "3"}), "is for a mesh");
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "under the whole level",
                      RunTool({"check", deck, "--png", png, "--png-below", "-1"}).err);
}

}  // namespace
}  // namespace butai::test
