#include <gtest/gtest.h>

#include "play/play.hpp"

namespace butai::test::dungeon {
namespace {

std::string LevelFile(const std::string& name) { return platform::ToUtf8(SourcePath("samples/dungeon/" + name)); }
bool CanRead(std::string_view name) { return BUTAI_READS_TILED != 0 || !name.ends_with(".tmx"); }

TEST(Dungeon, TheEnemyReachesThePlayerInEachKindOfLevel) {
  for (const char* name : {"dungeon.csv", "dungeon.tmx", "yard.csv"}) {
    if (!CanRead(name)) continue;
    const Trace trace = Play("dungeon", "", 600, {"--level", LevelFile(name)});
    const auto gap = [](const TracedTick& tick) { return Distance(tick.Get("Enemy").pos, tick.Get("Player").pos); };
    EXPECT_GT(gap(trace.front()), 8) << name;
    EXPECT_LT(gap(trace.back()), 1) << name;
    EXPECT_NEAR(trace.back().Get("Player").pos.y, 0.25f, 0.02f) << name;
  }
}

// The short way round the middle wall is the mud in row 5.
TEST(Dungeon, TheEnemyGoesRoundTheMud) {
  for (const char* name : {"dungeon.csv", "dungeon.tmx"}) {
    if (!CanRead(name)) continue;
    int passing = 0;
    for (const TracedTick& tick : Play("dungeon", "", 400, {"--level", LevelFile(name)})) {
      const Vec3 at = tick.Get("Enemy").pos;
      if (at.x < 7 || at.x > 8) continue;
      ++passing;
      ASSERT_GT(at.z, 6) << name << " at tick " << tick.tick;
    }
    EXPECT_GT(passing, 0) << name;
  }
}

TEST(Dungeon, ASlipInTheLevelIsNamed) {
  const ScratchFolder folder;
  const std::string file = platform::ToUtf8(folder.Write("yard.csv", "kind,x\nPlayer,0\nEnmey,3"));
  const ToolResult result = RunTool({"--headless", "--ticks", "1", "--level", file}, "dungeon");
  EXPECT_EQ(result.status, 2);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "yard.csv:3:1: the kind \"Enmey\" is unknown (did you mean \"Enemy\"?)",
                      result.err);
}

}  // namespace
}  // namespace butai::test::dungeon
