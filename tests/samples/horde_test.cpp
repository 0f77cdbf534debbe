#include <gtest/gtest.h>

#include <algorithm>

#include "play/play.hpp"
#include "support/paths.hpp"

namespace butai::horde_test {

using namespace test;

std::string MapFile(const ScratchFolder& folder, const std::vector<std::string>& rows) {
  std::string text =
      "type octile\nheight " + std::to_string(rows.size()) + "\nwidth " + std::to_string(rows[0].size()) + "\nmap\n";
  for (const std::string& row : rows) text += row + "\n";
  return folder.Write("level.map", text).string();
}

// How far a circle's centre is from the nearest wall cell round it.
float WallDistance(const std::vector<std::string>& rows, Vec3 at) {
  float nearest = 9;
  for (int y = std::max(0, static_cast<int>(at.z) - 1); y <= std::min<int>(rows.size() - 1, at.z + 1); ++y) {
    for (int x = std::max(0, static_cast<int>(at.x) - 1); x <= std::min<int>(rows[0].size() - 1, at.x + 1); ++x) {
      const Vec2 corner(std::clamp<float>(at.x, x, x + 1), std::clamp<float>(at.z, y, y + 1));
      if (rows[y][x] == '@') nearest = std::min(nearest, Distance(corner, ToGround(at)));
    }
  }
  return nearest;
}

std::vector<std::string> Rooms() {
  return {"........@...........@..",  //
          "........@...........@..",  //
          "....................@@@",  //
          "........@..............",  //
          "........@..............",  //
          "@@@@.@@@@..............",  //
          "........@..............",  //
          "........@..............",  //
          "........@.............."};
}

TEST(HordeSample, EnemiesStartApartComeThroughDoorsAndGather) {
  const ScratchFolder folder;
  const Trace trace =
      Play("horde", "", 1200,
           {"--level", MapFile(folder, Rooms()), "--enemies", "40", "--player", "16,5", "--trace-every", "10"});
  const std::vector<TracedObject> first = trace.front().All("Enemy");
  ASSERT_EQ(first.size(), 40U);
  for (const TracedObject& a : first) {
    for (const TracedObject& b : first) ASSERT_TRUE(a.id == b.id || Distance(a.pos, b.pos) >= 0.8f);
  }
  for (const TracedTick& tick : trace) {
    for (const TracedObject& enemy : tick.All("Enemy")) ASSERT_GT(WallDistance(Rooms(), enemy.pos), 0.395f);
    ASSERT_EQ(ToGround(tick.Get("Player").pos), Vec2(16.5f, 5.5f));
  }
  for (const TracedObject& enemy : trace.back().All("Enemy")) {
    EXPECT_EQ(enemy.state, "Chase");
    EXPECT_EQ(enemy.nav, "Arrived");
    EXPECT_LT(Distance(enemy.pos, {16.5f, 0.4f, 5.5f}), 6);
  }
}

TEST(HordeSample, NamedCellsAreUsedAndTheMapLooksAsInItsFile) {
  const ScratchFolder folder;
  const Trace trace =
      Play("horde", "1 move 1 0\n", 20,
           {"--level", MapFile(folder, Rooms()), "--enemy", "1,1", "--enemy", "22,0", "--player", "12,7"});
  ASSERT_EQ(trace[0].All("Enemy").size(), 2U);
  EXPECT_EQ(trace[0].Get("Enemy").pos, Vec3(1.5f, 0.4f, 1.5f));
  EXPECT_EQ(trace.back().Get("Enemy", 1).nav, "Unreachable");
  EXPECT_NEAR(trace.back().Get("Player").pos.x, 14.5f, 0.11f);
}

TEST(HordeSample, RefusesWhatDoesNotFit) {
  const ScratchFolder folder;
  const std::string level = MapFile(folder, Rooms());
  const std::vector<std::array<std::string, 3>> cases{{"--enemies", "500", "more than this map can hold"},
                                                      {"--radius", "6", "fits nowhere"},
                                                      {"--radius", "-1", "--radius"},
                                                      {"--player", "8,0", "--player 8,0 is in a wall"},
                                                      {"--enemy", "30,0", "outside the map"}};
  for (const auto& given : cases) {
    const auto result = RunTool({"--headless", "--ticks", "1", "--level", level, given[0], given[1]}, "horde");
    EXPECT_EQ(result.status, 2) << given[0];
    EXPECT_NE(result.err.find(given[2]), std::string::npos) << result.err;
  }
}

TEST(HordeSample, ThousandsPackRoundAStandingPlayerAndRest) {
#ifndef NDEBUG
  GTEST_SKIP() << "too slow without optimisation";
#endif
  const ScratchFolder folder;
  const std::string level = MapFile(folder, std::vector<std::string>(90, std::string(90, '.')));
  const Trace trace = Play("horde", "", 1506, {"--level", level, "--enemies", "3000", "--trace-every", "1500"});
  const std::vector<TracedObject> before = trace.at(1).All("Enemy");
  const std::vector<TracedObject> after = trace.at(2).All("Enemy");
  int moving = 0;
  int crushed = 0;
  for (std::size_t i = 0; i < after.size(); ++i) {
    moving += Distance(before[i].pos, after[i].pos) > 0.005f ? 1 : 0;
    const auto isTooNear = [&](const TracedObject& other) {
      return other.id != after[i].id && Distance(other.pos, after[i].pos) < 0.64f;
    };
    crushed += std::any_of(after.begin(), after.end(), isTooNear) ? 1 : 0;
    EXPECT_LT(Distance(after[i].pos, trace.back().Get("Player").pos), 32);
  }
  EXPECT_LT(moving, 60);
  EXPECT_LT(crushed, 30);
}

}  // namespace butai::horde_test
