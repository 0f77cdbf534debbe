#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "assets/gltf_writer.hpp"
#include "play/play.hpp"
#include "tools/meshes.hpp"

namespace butai::horde_mesh_test {

using namespace test;

struct HordeOnMesh : testing::Test {
  ScratchFolder folder;
  std::string level = platform::ToUtf8(folder.Write("deck.obj", DeckLevel()));

  // The first tick and the last.
  [[nodiscard]] Trace Chase(int ticks, std::vector<std::string> flags) const {
    flags.insert(flags.end(), {"--level", level, "--trace-every", std::to_string(ticks)});
    return Play("horde", "", ticks, flags);
  }

  static void ExpectApart(const TracedTick& tick) {
    std::vector<TracedObject> all = tick.All("Enemy");
    all.push_back(tick.Get("Player"));
    for (const TracedObject& a : all) {
      for (const TracedObject& b : all)
        ASSERT_TRUE(a.id == b.id || Length(Flatten(a.pos - b.pos)) > 0.799f || std::abs(a.pos.y - b.pos.y) > 1.799f);
    }
  }
};

TEST_F(HordeOnMesh, AnEnemyUnderThePlayerGoesRoundByTheRamp) {
  const Trace trace = Chase(600, {"--player", "2,3.4,0", "--enemy", "2,0,0", "--height", "1.2"});
  ASSERT_EQ(trace[0].All("Enemy").size(), 1U);
  EXPECT_LT(Distance(trace[0].Get("Enemy").pos, {2, 0.6f, 0}), 0.01f);
  EXPECT_LT(Distance(trace[0].Get("Player").pos, {2, 3.6f, 0}), 0.01f);
  EXPECT_EQ(trace.back().Get("Enemy").nav, "Arrived");
  EXPECT_LT(Distance(trace.back().Get("Enemy").pos, trace.back().Get("Player").pos), 1.2f);
}

TEST_F(HordeOnMesh, BodiesClimbWhatTheFlagsSay) {
  const std::string kerb = ObjFloor({0, 0}, {4, 4}, 0) + ObjFloor({4, 0}, {8, 4}, 0.6f);
  const std::string steep = ObjFloor({0, 0}, {4, 4}, 0) + ObjQuad({{4, 0, 0}, {4, 0, 4}, {5, 1.6f, 4}, {5, 1.6f, 0}}) +
                            ObjFloor({5, 0}, {8, 4}, 1.6f);
  for (const auto& [mesh, top, flag, value] :
       {std::array<std::string, 4>{kerb, "7,0.6,2", "--step", "0.7"}, {steep, "7,1.6,2", "--slope", "65"}}) {
    level = platform::ToUtf8(folder.Write("climb.obj", mesh));
    EXPECT_EQ(Chase(300, {"--player", top, "--enemy", "1,0,2"}).back().Get("Enemy").nav, "Unreachable") << flag;
    EXPECT_GT(Chase(300, {"--player", top, "--enemy", "1,0,2", flag, value}).back().Get("Enemy").pos.x, 5.5f) << flag;
  }
}

TEST_F(HordeOnMesh, EnemiesFillOnlyThePlacesThatReachThePlayer) {
  const auto count = [](const TracedTick& tick, const auto& test) {
    return std::ranges::count_if(tick.All("Enemy"), test, &TracedObject::pos);
  };
  const auto isOnIsland = [](Vec3 at) { return at.x > 10; };
  const TracedTick start = Chase(1, {})[0];
  ExpectApart(start);
  EXPECT_GT(start.All("Enemy").size(), 200U);
  EXPECT_GT(count(start, [](Vec3 at) { return at.y > 3.8f; }), 10);
  EXPECT_EQ(count(start, isOnIsland), 0);
  EXPECT_GT(count(Chase(1, {"--jump", "1.5"})[0], isOnIsland), 10);
}

TEST_F(HordeOnMesh, MoreEnemiesStandRoundTheNamedOne) {
  const TracedTick start =
      Chase(1, {"--player", "-9,0,4", "--enemy", "2,0,0", "--enemy", "2,0,0", "--enemies", "30"})[0];
  ExpectApart(start);
  ASSERT_EQ(start.All("Enemy").size(), 30U);
  for (const TracedObject& enemy : start.All("Enemy")) {
    EXPECT_LT(Distance(enemy.pos, {2, 0.9f, 0}), 3.5f);
    EXPECT_NEAR(enemy.pos.y, 0.9f, 0.01f) << "not on the deck above";
  }
}

TEST_F(HordeOnMesh, ThePlayerStartsWhereItMakesSense) {
  EXPECT_GT(Chase(1, {"--enemy", "13,0,4"})[0].Get("Player").pos.x, 11) << "on the enemy's island";

  const std::string ceiling = ObjQuad({{-5, 3, -5}, {15, 3, -5}, {15, 3, 15}, {-5, 3, 15}});
  level = platform::ToUtf8(folder.Write("room.obj", ObjFloor({0, 0}, {10, 10}, 0) + ceiling));
  EXPECT_LT(Distance(Chase(1, {"--enemies", "0"})[0].Get("Player").pos, {5, 0.9f, 5}), 0.3f);

  GltfWriter file;
  file.Add(3, {0, 0, 0, 0, 0, 20, 20, 0, 0});
  file.rest =
      "'nodes':[{'mesh':0},{'name':'Player','translation':[1,0,2]}],'meshes':[{'primitives':[{'attributes':{'POSITION':"
      "0}}]}]";
  level = platform::ToUtf8(folder.Write("marked.glb", file.Glb()));
  EXPECT_LT(Distance(Chase(1, {"--enemies", "0"})[0].Get("Player").pos, {1, 0.9f, 2}), 0.01f);
}

TEST_F(HordeOnMesh, ThePlayerCanStandFarBelowZero) {
  level = platform::ToUtf8(folder.Write("deep.obj", ObjFloor({0, 0}, {20, 20}, -50)));
  const Trace trace = Play("horde", "1 move 1 0\n", 30, {"--level", level, "--enemies", "0"});
  EXPECT_GT(trace.back().Get("Player").pos.x - trace[0].Get("Player").pos.x, 2);
}

TEST_F(HordeOnMesh, RefusesWhatDoesNotFit) {
  const std::vector<std::array<std::string, 3>> cases{{"--enemies", "5000", "more than this level can hold"},
                                                      {"--radius", "6", "fits nowhere"},
                                                      {"--player", "8,2,4", "--player 8,2,4 is more than 1 m from"},
                                                      {"--enemy", "1,2", "--enemy must be 3 numbers"},
                                                      {"--enemy", "1,nan,2", "--enemy must be 3 numbers"},
                                                      {"--slope", "90", "--slope must be"},
                                                      {"--cell", "0", "--cell must be"},
                                                      {"--jump", "33", "--jump must be"},
                                                      {"--scale", "100", "--cell sets the cell size"},
                                                      {"--scene", "bridge", "has a level of its own"}};
  for (const auto& [flag, value, words] : cases) {
    const ToolResult result = RunTool({"--headless", "--ticks", "1", "--level", level, flag, value}, "horde");
    EXPECT_EQ(result.status, 2) << flag;
    EXPECT_PRED_FORMAT2(testing::IsSubstring, words, result.err);
  }
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "--drop is for a mesh",
                      RunTool({"--headless", "--ticks", "1", "--drop", "1"}, "horde").err);
}

TEST_F(HordeOnMesh, ReplaysWithoutItsFileOnOtherThreadsAndFromSnapshots) {
  const std::string replay = platform::ToUtf8(folder.Path("run.replay"));
  const ToolResult recorded =
      RunTool({"--headless", "--ticks", "120", "--level", level, "--player", "-9,0,4", "--enemy", "2,3,0", "--enemies",
               "60", "--drop", "4", "--threads", "1", "--record", replay},
              "horde");
  std::filesystem::remove(platform::ToPath(level));
  const ToolResult played = RunTool({"--headless", "--replay", replay, "--threads", "2", "--check-snapshots"}, "horde");
  ASSERT_EQ(played.status, 0) << played.err;
  EXPECT_EQ(ParseSummary(played.out).hash, ParseSummary(recorded.out).hash);
}

TEST(HordeBridge, EnemiesComeOverItUnderItAndDownFromTheLedge) {
  const Trace trace = Play("horde", "", 1800, {"--scene", "bridge", "--enemies", "60", "--trace-every", "20"});
  std::set<int> over;
  std::set<int> under;
  for (const TracedTick& tick : trace) {
    for (const TracedObject& enemy : tick.All("Enemy")) {
      if (enemy.pos.x > -11 && enemy.pos.x < -5 && std::abs(enemy.pos.z) < 5)
        (enemy.pos.y > 4 ? over : under).insert(enemy.id);
    }
  }
  EXPECT_GT(over.size(), 10U);
  EXPECT_GT(under.size(), 10U);
  EXPECT_LT(over.size() + under.size(), 50U) << "the rest can only have dropped";
  for (const TracedObject& enemy : trace.back().All("Enemy"))
    EXPECT_LT(Distance(enemy.pos, trace.back().Get("Player").pos), 8) << enemy.id;
}

TEST(HordeBridge, HasNoOpenEdgeToPushAnEnemyOver) {
  for (const char* script : {"0 move 1 0\n", "0 move -1 0\n", "0 move 0 1\n", "0 move 0 -1\n"}) {
    for (const TracedTick& tick :
         Play("horde", script, 1200, {"--scene", "bridge", "--enemies", "0", "--trace-every", "20"}))
      ASSERT_GT(tick.Get("Player").pos.y, 0) << script;
  }
}

}  // namespace butai::horde_mesh_test
