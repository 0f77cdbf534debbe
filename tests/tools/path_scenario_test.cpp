#include <gtest/gtest.h>

#include "butai/scenario.hpp"
#include "support/input_error.hpp"

namespace butai::tool {
namespace {

constexpr const char* kOnePatch = "type patch\npatches 1\npatch 0\nheight 2\nwidth 3\nmap\n@.T\n..@\n";
constexpr const char* kChangingHeader = "version 2\nheight 5\nwidth 4\ncost 1 octile\npatch my walls.patch\ncommands\n";

Scenario ReadScenarioText(const std::string& scenario, const std::string& patches = kOnePatch) {
  return ReadScenario("maps/a.scen", [&](const std::string& path) -> std::optional<std::string> {
    if (path == "maps/a.scen") return scenario;
    if (path == "maps/my walls.patch") return patches;
    return std::nullopt;
  });
}

Scenario ReadCommands(const std::string& commands, const std::string& patches = kOnePatch) {
  return ReadScenarioText(kChangingHeader + commands, patches);
}

TEST(ScenarioFile, ReadsVersionOneHoweverItIsSaved) {
  for (const char* text :
       {"version 1\n3\tmaps/a.map\t9\t7\t1\t2\t8\t6\t8.65\n", "version 1.0\r\n\r\n3 a.map 9 7 1 2 8 6 8.65",
        "\xEF\xBB\xBFMy queries\nVersion 1\n3\tmy first map.map\t9\t7\t1\t2\t8\t6\t8.65\n\n",
        "version 1,,\n3,a.map,9,7,1,2,8,6,8.65,\n"}) {
    const Scenario scenario = ReadScenarioText(text);
    EXPECT_FALSE(scenario.includesMap);
    EXPECT_EQ(scenario.width, 9);
    EXPECT_EQ(scenario.height, 7);
    ASSERT_EQ(scenario.queries.size(), 1u);
    EXPECT_EQ(scenario.queries[0].from, (nav::Cell{1, 2}));
    EXPECT_EQ(scenario.queries[0].to, (nav::Cell{8, 6}));
    EXPECT_EQ(scenario.queries[0].length, 8.65);
  }
}

TEST(ScenarioFile, LengthZeroMeansNoRouteOnlyBetweenDifferentCells) {
  const Scenario scenario = ReadScenarioText("version 1\n0 a 9 7 1 1 2 2 0\n0 a 9 7 1 1 1 1 0\n");
  EXPECT_TRUE(scenario.queries[0].Agrees(false, 0));
  EXPECT_FALSE(scenario.queries[0].Agrees(true, 0));
  EXPECT_TRUE(scenario.queries[1].Agrees(true, 0.009));
  EXPECT_FALSE(scenario.queries[1].Agrees(true, 0.011));
  EXPECT_FALSE(scenario.queries[1].Agrees(false, 0));
}

TEST(ScenarioFile, NamesItsPatchFileInTheGivenEncoding) {
  const auto files = [](const std::string& path) -> std::optional<std::string> {
    if (path == "a.scen") return "version 2\nheight 2\nwidth 3\npatch king\x92s.patch\ncommands\nQ 0 0 0 1 0 1\n";
    return path == "king’s.patch" ? std::optional<std::string>(kOnePatch) : std::nullopt;
  };
  EXPECT_EQ(ReadScenario("a.scen", files, "WINDOWS-1252").patches.size(), 1U);
  EXPECT_INPUT_ERROR(ReadScenario("a.scen", files), "king痴.patch");
}

TEST(ScenarioFile, ReadsPatchesBetweenQueries) {
  const Scenario scenario = ReadCommands("Q 0 0 0 3 4 5.24\nP 1 0 1 3\nQ 1 0 0 3 4 -1\n");
  EXPECT_TRUE(scenario.includesMap);
  ASSERT_EQ(scenario.edits.size(), 1u);
  EXPECT_EQ(scenario.edits[0].queriesBefore, 1u);
  EXPECT_EQ(scenario.edits[0].area.x, 1);
  EXPECT_EQ(scenario.edits[0].area.y, 3);
  EXPECT_EQ(scenario.patches[0].costs, (std::vector{-1, 1, -1, 1, 1, -1}));
  EXPECT_TRUE(scenario.queries[1].Agrees(false, 0));
}

TEST(ScenarioFile, NamesThePlaceAndCauseOfEachFault) {
  EXPECT_INPUT_ERROR(ReadScenarioText(""), "a.scen:1", "version");
  EXPECT_INPUT_ERROR(ReadScenarioText("version 3\n"), "a.scen:1:9", "version");
  EXPECT_INPUT_ERROR(ReadScenarioText("version 1\n"), "no queries");
  EXPECT_INPUT_ERROR(ReadScenarioText("version 1\n0 a 9 7 1 1 2 2\n"), "a.scen:2", "9 values");
  EXPECT_INPUT_ERROR(ReadScenarioText("version 1\n0 a 9 7 1 x 2 2 1\n"), "a.scen:2:11", "start's y");
  EXPECT_INPUT_ERROR(ReadScenarioText("version 1\n0 a 9 7 1 1 9 2 1\n"), "a.scen:2:13", "goal's x");
  EXPECT_INPUT_ERROR(ReadScenarioText("version 1\n0 a 9 7 1 1 2 2 nan\n"), "a.scen:2:17", "length");
  EXPECT_INPUT_ERROR(ReadScenarioText("version 1\n0 a 9 7 1 1 2 2 1\n0 a 7 9 1 1 2 2 1\n"), "a.scen:3", "line 2");
  EXPECT_INPUT_ERROR(ReadScenarioText("version 2\nheight 9000\n"), "a.scen:2:8", "height");
  EXPECT_INPUT_ERROR(ReadScenarioText("version 2\npatch lost.patch\n"), "a.scen:2:7", "lost.patch");
  EXPECT_INPUT_ERROR(ReadScenarioText("version 2\ncost 1 euclidean\n"), "a.scen:2:8", "octile");
  EXPECT_INPUT_ERROR(ReadCommands("X 0\n"), "a.scen:7:1", "P or Q");
  EXPECT_INPUT_ERROR(ReadCommands("P 0 1 0 0\n"), "a.scen:7:5", "patch");
  EXPECT_INPUT_ERROR(ReadCommands("P 0 0 2 0\n"), "a.scen:7:7", "outside the map");
  const std::string header = "type patch\npatches 1\npatch 0\nheight 2\nwidth 3\nmap\n";
  EXPECT_INPUT_ERROR(ReadCommands("", header + "@.T\n.x@\n"), "walls.patch:8:2", "not a terrain");
  EXPECT_INPUT_ERROR(ReadCommands("", header + "@.T\n..\n"), "walls.patch:8:1", "width is 3");
  EXPECT_INPUT_ERROR(ReadCommands("", header + "@.T\n"), "walls.patch", "middle of patch 0");
}

// Each text is accepted with all its cells in the map, or refused with an InputError.
TEST(ScenarioFile, SurvivesEveryTruncation) {
  const std::string whole = std::string(kChangingHeader) + "Q 0 0 0 3 4 5.24\nP 1 0 1 3\nQ 1 0 0 3 4 -1\n";
  int accepted = 0;
  for (std::size_t size = 0; size <= whole.size(); ++size) {
    try {
      for (const ScenarioQuery& query : ReadScenarioText(whole.substr(0, size)).queries) {
        EXPECT_EQ(query.to, (nav::Cell{3, 4}));
      }
      ++accepted;
    } catch (const InputError& error) {
      EXPECT_GT(error.Where().line, 0) << error.what();
    }
  }
  EXPECT_GT(accepted, 0);
}

}  // namespace
}  // namespace butai::tool
