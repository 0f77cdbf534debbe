#include <algorithm>
#include <cmath>
#include <numeric>
#include <sstream>

#include "mesh_tool.hpp"

namespace butai::test {
namespace {

class PathOnMesh : public MeshTool {
 protected:
  [[nodiscard]] ToolResult Route(const std::string& from, const std::string& to, const Words& more = {}) const {
    return Tool({"path", deck, "--from", from, "--to", to, "--json"}, more);
  }
  [[nodiscard]] std::string Status(const std::string& from, const std::string& to, const Words& more = {}) const {
    const ToolResult result = Route(from, to, more);
    const std::string status = JsonOf(result).at("status");
    EXPECT_EQ(result.status, status == "found" ? 0 : 1);
    return status;
  }
  [[nodiscard]] ToolResult Pairs(const std::string& name, const std::string& bytes, const Words& more = {}) const {
    return Tool({"path", deck, "--pairs", Write(name, bytes), "--json"}, more);
  }
};

TEST_F(PathOnMesh, PrintsAStraightRouteFromNegativeCoordinates) {
  const ToolResult result = Route("-9,0,-4", "-.5,0.4,-4");
  EXPECT_EQ(result.out, R"({"status":"found","length":8.5,"points":[[-9,0,-4],[-0.5,0,-4]]})"
                        "\n");
  EXPECT_EQ(result.err, "");
  EXPECT_EQ(RunTool({"path", deck, "--from", "-9,0,-4", "--to", "1,0,-4"}).out,
            "found: 10 m\n  -9,0,-4\n  -> 1,0,-4\n");
}

TEST_F(PathOnMesh, GoesRoundByTheRampAndMeasuresWhatItPrints) {
  const nlohmann::json route = JsonOf(Route("2,0,0", "2,3,0"));
  const auto points = route.at("points").get<std::vector<std::array<double, 3>>>();
  double length = 0;
  for (std::size_t i = 1; i < points.size(); ++i)
    length +=
        std::hypot(points[i][0] - points[i - 1][0], points[i][1] - points[i - 1][1], points[i][2] - points[i - 1][2]);
  EXPECT_NEAR(route.at("length").get<double>(), length, 0.001);
  EXPECT_NEAR(length, 22, 1.5) << "10 m west to the foot of the ramp, round it, and 10 m back";
  EXPECT_EQ(points.back()[1], 3);
  EXPECT_FALSE(route.contains("links"));
}

TEST_F(PathOnMesh, FollowsTheGroundAsCloselyAsAsked) {
  EXPECT_EQ(JsonOf(Route("-9.5,0,0", "3,3,0")).at("points").size(), 2U);
  EXPECT_EQ(JsonOf(Route("-9.5,0,0", "3,3,0", {"--ground-tolerance", "0.2"})).at("points").size(), 4U);
}

TEST_F(PathOnMesh, GivesEachStatus) {
  EXPECT_EQ(Route("0,0,4", "13,0,0").out, R"({"status":"unreachable","length":null,"points":[]})"
                                          "\n");
  EXPECT_EQ(Status("8,2,4", "0,0,4"), "start_blocked");
  EXPECT_EQ(Status("0,0,4", "8,2,4"), "goal_blocked");
  EXPECT_EQ(Status("0,0,4", "1e30,0,0"), "out_of_bounds");
  EXPECT_EQ(Status("0,0,4", "13,0,0", {"--partial"}), "partial");
  EXPECT_NEAR(JsonOf(Route("0,0,4", "13,0,0", {"--partial"})).at("points").back()[0].get<double>(), 9.5, 0.2);
}

TEST_F(PathOnMesh, ObeysEachOption) {
  EXPECT_EQ(Status("2,0,0", "2,3,0", {"--slope", "20"}), "unreachable");
  EXPECT_EQ(Status("2,0,0", "2,3,0", {"--radius", "2.2"}), "goal_blocked");
  EXPECT_EQ(Status("1,0,0", "8,0,0", {"--height", "3.5"}), "start_blocked");
  EXPECT_EQ(Status("0,0,8", "26,0,0", {"--scale", "2"}), "unreachable");
  deck = Write("kerb.obj", ObjFloor({0, 0}, {4, 4}, 0) + ObjFloor({4, 0}, {8, 4}, 0.45f));
  EXPECT_EQ(Status("2,0,2", "6,0.45,2"), "unreachable");
  EXPECT_EQ(Status("2,0,2", "6,0.45,2", {"--step", "0.5"}), "found");
  EXPECT_EQ(Status("2,0,2", "6,0.45,2", {"--jump-height", "0.5"}), "found");
}

TEST_F(PathOnMesh, ListsTheLinksOfARoute) {
  const nlohmann::json route = JsonOf(Route("2,3,0", "13,0,0", {"--drop", "3.5", "--jump", "1.5"}));
  const nlohmann::json& links = route.at("links");
  ASSERT_EQ(links.size(), 2U);
  EXPECT_EQ(links[0].at("kind"), "drop");
  EXPECT_EQ(links[0].at("from")[1], 3);
  EXPECT_EQ(links[1].at("kind"), "jump");
  EXPECT_EQ(links[1].at("to"), route.at("points").at(links[1].at("index").get<std::size_t>() + 1));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, " (drop)\n",
                      RunTool({"path", deck, "--from", "2,3,0", "--to", "8,0,0", "--drop", "3.5"}).out);
}

TEST_F(PathOnMesh, DrawsTheRoutes) {
  constexpr int kRouteColor = 0x1E7BE0;
  ASSERT_EQ(Route("-9,0,-4", "9,0,-4", {"--png", png}).status, 0);
  EXPECT_EQ(PixelsEastOf({1, -4})[0], kRouteColor);
  const int floor = PixelsEastOf({1, 4})[0];
  EXPECT_NE(floor, kRouteColor);
  ASSERT_EQ(Pairs("a.pairs", "-9 0 4 9 0 4", {"--png", png}).status, 0);
  EXPECT_NE(PixelsEastOf({1, 4})[0], floor);
  EXPECT_EQ(PixelsEastOf({1, -4})[0], floor);
}

TEST_F(PathOnMesh, RefusesFlagsThatDoNotFitByName) {
  const std::vector<std::array<std::string, 3>> cases{{"--radius", "-1", "--radius is \"-1\""},
                                                      {"--radius", "17", "--radius is more than 64 cells"},
                                                      {"--radius", "6", "no floor has room for an agent of --radius 6"},
                                                      {"--height", "nan", "--height is \"nan\""},
                                                      {"--cell", "0", "--cell is 0 metres"},
                                                      {"--slope", "90", "--slope is 90 degrees"},
                                                      {"--step", "11", "--step is 11 metres"},
                                                      {"--drop", "2000", "--drop is 2000 metres"},
                                                      {"--jump", "40", "--jump is 40 metres"},
                                                      {"--jump-height", "200", "--jump-height is 200 metres"},
                                                      {"--ground-tolerance", "-1", "--ground-tolerance is"},
                                                      {"--scale", "100", "too large for cells of 0.25 m"},
                                                      {"--scale", "0.001", "nothing is walkable"}};
  for (const auto& [flag, value, words] : cases) ExpectRefused(Route("0,0,4", "1,0,4", {flag, value}), words);
  for (const char* point : {"1,2", "1,2,3,4", "1,,3"}) ExpectRefused(Route(point, "1,0,4"), "must be X,Y,Z");
  ExpectRefused(Route("0,0,4", "1,0,4", {"--astar"}), "--astar is for a grid");
  ExpectRefused(RunTool({"path", deck, "--scen", "a.scen"}), "--scen is for a grid");
  ExpectRefused(RunTool({"path", deck}), "--pairs FILE");

  const std::string grid = Write("grid.csv", "0,0");
  ExpectRefused(RunTool({"path", grid, "--pairs", "a.pairs"}), "--pairs is for a mesh");
  for (const std::string flag : {"--drop", "--ground-tolerance"})
    ExpectRefused(RunTool({"path", grid, "--from", "0,0", "--to", "1,0", flag, "1"}), flag + " is for a mesh");
}

TEST_F(PathOnMesh, AnswersEachPairAndNamesThoseWithNoRoute) {
  const ToolResult result = Pairs("a.pairs", "0 0 4 3 0 4 3.0 and more\n0 0 4 13 0 0\n");
  const nlohmann::json json = JsonOf(result);
  EXPECT_EQ(json.at("queries"), 2);
  EXPECT_EQ(json.at("found"), 1);
  EXPECT_EQ(json.at("lengths").dump(), "[3,null]");
  EXPECT_GT(json.at("bake_ms").get<double>(), 0);
  EXPECT_GT(json.at("mean_us").get<double>(), 0);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "a.pairs:2: the search gives unreachable", result.err);
  EXPECT_EQ(result.status, 1);
}

TEST_F(PathOnMesh, ReadsPairsAsPeopleSaveThem) {
  std::string utf16 = "\xFF\xFE";
  for (const char c : std::string_view("0.5 0 4 3 0 4\r\n")) utf16 += {c, '\0'};
  const std::vector<std::array<std::string, 2>> files{
      {"a.txt", "\xEF\xBB\xBF# from, to\r\n\r\n0.5\t0\t4\t3\t0\t4 # near\r\n"},
      {"a.txt", utf16},
      {"a.txt", "Routes of level 2\n0.5,0,4 3,0,4"},
      {"a.txt", "0.5, 0, 4, 3, 0, 4"},
      {"a.CSV", ";x1;y1;z1;x2;y2;z2\n;0,5;0;4;3;0;4\n# 1;0;4;3;0;4\n"}};
  for (const auto& [name, bytes] : files) {
    const ToolResult result = Pairs(name, bytes);
    ASSERT_EQ(result.status, 0) << bytes << result.err;
    EXPECT_EQ(JsonOf(result).at("lengths").dump(), "[2.5]") << bytes;
  }
}

TEST_F(PathOnMesh, NamesThePlaceOfABadPair) {
  ExpectRefused(Pairs("a.txt", "0 0 4 3 0 4\n0 0 4 3 O 4"), "a.txt:2:9: the goal's y is \"O\"");
  ExpectRefused(Pairs("a.txt", "x 0 4 3 0 4\n0 0 4 3 0 4"), "a.txt:1:1: the start's x is \"x\"");
  ExpectRefused(Pairs("a.txt", "0 0 4 3 0"), "the goal's z is missing");
  ExpectRefused(Pairs("a.txt", "0,5 0 4 3 0 4"), "\"0,5\" may be one number or two");
  ExpectRefused(Pairs("a.csv", "0,,4,3,0,4,3"), "a.csv:1:2: the start's y is missing");
  ExpectRefused(Pairs("a.csv", "#DIV/0!,0,4,3,0,4\n0,0,4,3,0,4"), "a.csv:1:1: ");
  ExpectRefused(Pairs("a.txt", "# nothing\n"), "there are no pairs");
}

TEST_F(PathOnMesh, PublicPairsAreFoundAndNoLongerThanStated) {
  SKIP_WITHOUT_DATA("meshes/nav_test.pairs");
  for (const std::string name : {"nav_test", "dungeon", "undulating", "dutility"}) {
    const auto mesh = DataPath("meshes/" + name + ".obj");
    const auto pairs = DataPath("meshes/" + name + ".pairs");
    const ToolResult result =
        RunTool({"path", platform::ToUtf8(mesh), "--pairs", platform::ToUtf8(pairs), "--step", "0.5", "--json"});
    ASSERT_EQ(result.status, 0) << result.err;
    // The seventh number of a line is its length by another tool.
    std::istringstream lines(platform::ReadFile(platform::ToUtf8(pairs)));
    double stated = 0;
    for (std::string line; std::getline(lines, line);) stated += std::stod(line.substr(line.rfind(' ')));
    const auto lengths = JsonOf(result).at("lengths").get<std::vector<double>>();
    EXPECT_LE(std::accumulate(lengths.begin(), lengths.end(), 0.0), 1.02 * stated) << name;
  }
}

TEST_F(PathOnMesh, DoesNotTakeAMalformedFirstPairForATitle) {
  for (const std::string first :
       {"(9,0,9) (0,99,0)", "[9, 0, 9] -> [0, 3, 0]", "x=9 y=0 z=9 x=0 y=3 z=0", "9m 0m 9m 0m 3m 0m"})
    ExpectRefused(Pairs("a.txt", first + "\n0 0 4 3 0 4"), "a.txt:1:1: the start's x");
  ExpectRefused(Pairs("a.csv", "Routes\n\"(9,0,9)\",\"(0,3,0)\"\n0,0,4,3,0,4"), "a.csv:2:1: the start's x");
  EXPECT_EQ(Pairs("a.txt", "Level 2 (300 routes), 2024-05-01 12:30:00\n0 0 4 3 0 4").status, 0);
}

TEST_F(PathOnMesh, SaysThatPointsAreAtTheFeetOnlyIfOneIsOverTheLevel) {
  const auto said = [&](const std::string& from, const std::string& to) {
    return RunTool({"path", deck, "--from", from, "--to", to}).out;
  };
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "at the feet", said("0,0,4", "1,4.7,0"));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "at the feet", said("1,4.7,0", "40,0,0"));
  EXPECT_PRED_FORMAT2(testing::IsNotSubstring, "at the feet", said("0,0,4", "40,0,0"));
}

}  // namespace
}  // namespace butai::test
