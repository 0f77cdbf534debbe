#include <gtest/gtest.h>

#include <filesystem>

#include "tool.hpp"

namespace butai::test {
namespace {

class PathTool : public testing::Test {
 protected:
  std::string Write(std::string_view name, std::string_view bytes) {
    return platform::ToUtf8(folder.Write(name, bytes));
  }

  // A two-cell door below a closed room.
  std::string Rooms() {
    return Write("rooms.map",
                 "type octile\nheight 6\nwidth 9\nmap\n"
                 "....@..@.\n"
                 "....@..@@\n"
                 ".........\n"
                 ".........\n"
                 "....@....\n"
                 "....@....\n");
  }

  ToolResult Search(const std::string& from, const std::string& to, std::vector<std::string> more = {}) {
    more.insert(more.begin(), {"path", Rooms(), "--from", from, "--to", to, "--json"});
    return RunTool(more);
  }

  static void ExpectAnswer(const ToolResult& result, int status, const std::string& json) {
    EXPECT_EQ(result.status, status);
    EXPECT_EQ(result.out, json + "\n");
    EXPECT_EQ(result.err, "");
  }

  static void ExpectRefusal(const ToolResult& result, const std::string& words) {
    EXPECT_EQ(result.status, 2);
    EXPECT_EQ(result.out, "");
    EXPECT_NE(result.err.find(words), std::string::npos) << result.err;
  }

  ScratchFolder folder;
};

TEST_F(PathTool, PrintsCellsJoinedByRuns) {
  ExpectAnswer(Search("1,0", "6,2"), 0, R"({"status":"found","cost":5.828427,"points":[[1,0],[3,2],[6,2]]})");
  ExpectAnswer(Search("1,1", "1,1"), 0, R"({"status":"found","cost":0,"points":[[1,1]]})");
  ExpectAnswer(Search("0,2", "8,3", {"--smooth"}), 0, R"({"status":"found","cost":8.062258,"points":[[0,2],[8,3]]})");
}

TEST_F(PathTool, NamesEveryOutcome) {
  const auto none = [](const std::string& status) {
    return R"({"status":")" + status + R"(","cost":null,"points":[]})";
  };
  ExpectAnswer(Search("4,0", "0,0"), 1, none("start_blocked"));
  ExpectAnswer(Search("0,0", "4,0"), 1, none("goal_blocked"));
  ExpectAnswer(Search("0,0", "8,0"), 1, none("unreachable"));
  ExpectAnswer(Search("-1,0", "0,0"), 1, none("out_of_bounds"));
  ExpectAnswer(Search("0,0", "0,4294967296"), 1, none("out_of_bounds"));
  ExpectAnswer(Search("6,3", "8,0", {"--partial"}), 1, R"({"status":"partial","cost":3,"points":[[6,3],[6,0]]})");
  ExpectAnswer(Search("1,2", "7,3", {"--radius", "1.01"}), 1, none("unreachable"));
}

TEST_F(PathTool, AWideAgentTakesTheMiddleOfTheDoor) {
  const ToolResult result = Search("1,2", "7,3", {"--radius", "0.9"});
  EXPECT_EQ(result.status, 0);
  EXPECT_NE(result.out.find(",2.5]"), std::string::npos) << result.out;
}

TEST_F(PathTool, ReadsCostsAndLegends) {
  const std::string costs = Write("costs.csv", "1,9,1\n1,1,1\n");
  ExpectAnswer(RunTool({"path", costs, "--costs", "--from", "0,0", "--to", "2,0", "--json"}), 0,
               R"({"status":"found","cost":2.828427,"points":[[0,0],[1,1],[2,0]]})");
  ExpectAnswer(Search("6,0", "8,0", {"--legend", "@=3"}), 0, R"({"status":"found","cost":4,"points":[[6,0],[8,0]]})");
}

TEST_F(PathTool, ExplainsItselfToPeopleAndDraws) {
  const std::string png = platform::ToUtf8(folder.Path("route.png"));
  const ToolResult found = RunTool({"path", Rooms(), "--from", "1,0", "--to", "6,2", "--png", png});
  EXPECT_NE(found.out.find("found: cost 5.83"), std::string::npos) << found.out;
  EXPECT_NE(found.out.find("1,0 -> 3,2 -> 6,2"), std::string::npos) << found.out;
  EXPECT_EQ(platform::ReadFile(png).substr(1, 3), "PNG");
  const ToolResult narrow = RunTool({"path", Rooms(), "--from", "1,2", "--to", "7,3", "--radius", "1.1"});
  EXPECT_NE(narrow.out.find("too narrow"), std::string::npos) << narrow.out;
}

TEST_F(PathTool, RefusesBadFlags) {
  for (const std::string cell : {"1", "1,2,3", "a,b", "nan,1", "0.5,1"}) ExpectRefusal(Search(cell, "0,0"), "--from");
  for (const std::string radius : {"-1", "nan", "wide"}) {
    ExpectRefusal(Search("0,0", "1,1", {"--radius", radius}), "--radius");
  }
  ExpectRefusal(RunTool({"path", Rooms(), "--from", "0,0"}), "--to");
  ExpectRefusal(RunTool({"path", "--from", "0,0", "--to", "1,1"}), "name a level");
  ExpectRefusal(Search("0,0", "1,1", {"--scen", "a.scen"}), "--scen");
  ExpectRefusal(RunTool({"path", Write("things.csv", "kind,posx\nBox,1\n"), "--from", "0,0", "--to", "1,1"}),
                "no grid");
}

TEST_F(PathTool, CountsAndNamesWrongLengths) {
  const std::string scenario = Write("rooms.scen",
                                     "version 1\n"
                                     "0 rooms.map 9 6 1 0 6 2 5.83\n"
                                     "0 rooms.map 9 6 0 0 8 0 0\n"
                                     "0 rooms.map 9 6 0 0 3 0 3.02\n"
                                     "0 rooms.map 9 6 0 0 3 0 0\n");
  const ToolResult result = RunTool({"path", Rooms(), "--scen", scenario, "--json"});
  EXPECT_EQ(result.status, 1);
  EXPECT_TRUE(result.out.starts_with(R"({"queries":4,"wrong":2,"mean_us":)")) << result.out;
  EXPECT_NE(result.err.find("rooms.scen:4: from 0,0 to 3,0"), std::string::npos) << result.err;
  ExpectRefusal(RunTool({"path", "--scen", scenario}), "needs its map");
  ExpectRefusal(RunTool({"path", Write("small.csv", "0,0\n0,1\n"), "--scen", scenario}), "9 by 6");
}

TEST_F(PathTool, PlaysAScenarioWhoseMapChanges) {
  Write("wall.patch",
        "type patch\npatches 2\npatch 0\nheight 2\nwidth 1\nmap\n@\n@\npatch 1\nheight 1\nwidth 1\nmap\n.\n");
  const std::string scenario = Write("wall.scen",
                                     "version 2\nheight 2\nwidth 3\ncost 1 octile\npatch wall.patch\ncommands\n"
                                     "Q 0 0 0 2 0 2\nP 1 0 1 0\nQ 1 0 0 2 0 -1\nP 2 1 1 1\nQ 2 0 0 2 0 4\n");
  const ToolResult result = RunTool({"path", "--scen", scenario, "--json"});
  EXPECT_EQ(result.status, 0);
  EXPECT_TRUE(result.out.starts_with(R"({"queries":3,"wrong":0,)")) << result.out;
  ExpectRefusal(RunTool({"path", Rooms(), "--scen", scenario}), "brings its own map");
}

TEST_F(PathTool, EveryPublicScenarioHasNoneWrong) {
  SKIP_WITHOUT_DATA("movingai");
  std::vector<std::vector<std::string>> runs{
      {"path", "--scen", platform::ToUtf8(DataPath("changing/dao_arena2.scen"))}};
  for (const auto& entry : std::filesystem::directory_iterator(DataPath("movingai"))) {
    std::filesystem::path map = entry.path();
    if (map.extension() != ".scen") continue;
#ifndef NDEBUG
    if (std::filesystem::file_size(map) > 60'000) continue;  // Minutes in all, when not optimised.
#endif
    runs.push_back({"path", platform::ToUtf8(map.replace_extension()), "--scen", platform::ToUtf8(entry.path())});
  }
  EXPECT_GT(runs.size(), 1u);
  for (const auto& arguments : runs) {
    const ToolResult result = RunTool(arguments);
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_NE(result.out.find(" 0 wrong"), std::string::npos) << arguments.back();
  }
}

TEST(NavAloneSample, ShowsEachKindOfAnswer) {
  const ToolResult result = RunTool({}, "nav_alone");
  EXPECT_EQ(result.status, 0);
  for (const char* words :
       {"goes round the mud: cost 33", "too wide for the door: cost 34", "ogre: unreachable", "flow field: cost 33"}) {
    EXPECT_NE(result.out.find(words), std::string::npos) << result.out;
  }
}

}  // namespace
}  // namespace butai::test
