// The same queries through Butai and through Boost.Graph, on one thread. Every answer is checked.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <string>
#include <vector>

#include "boost_searcher.hpp"
#include "butai/core/version.hpp"
#include "butai/level/read.hpp"
#include "butai/math/random.hpp"
#include "butai/nav.hpp"
#include "butai/scenario.hpp"
#include "meters.hpp"

namespace butai::bench {
namespace {

using Queries = std::vector<tool::ScenarioQuery>;

constexpr std::array kMaps{"brc202d", "AR0011SR", "Aftershock", "Berlin_0_512", "maze512-8-0", "16room_000"};

struct Settings {
  std::string data = BUTAI_DATA_DIR;
  std::string only;
  int every = 1;
  bool peer = true;
};

// Mean microseconds a query.
struct Timing {
  double butai = 0;
  double boost = 0;
  double nodes = 0;
};

class Bench {
 public:
  explicit Bench(Settings settings) : settings_(std::move(settings)) {}

  int Run() {
    std::printf("%-38s %8s %10s %10s %10s %9s\n", "Searches", "queries", "nodes", "Butai us", "Boost us", "ratio");
    double product = 1;
    for (const std::string name : kMaps) product *= IsWanted(name) ? RunScenario(name) : 0;
    if (product > 0) std::printf("%-80s %8.1fx\n", "Geometric mean", std::pow(product, 1.0 / kMaps.size()));
    if (IsWanted("random512-25-0")) RunScenario("random512-25-0");  // The worst case for jumping.
    if (IsWanted("battleground")) {
      RunRandomQueries("battleground, S=2 W=4", MakeGrid(ReadMap("battleground", "S=2,W=4")));
    }
    if (IsWanted("rough")) RunRandomQueries("512 x 512, 20% of cells cost 2 to 5", MakeRoughGrid());
    if (IsWanted("dao_arena2")) RunChanging();
    if (!tables_.empty()) {
      std::printf("\n%-20s %10s %14s %10s %14s %12s\n%s", "Whole maps", "field us", "Boost queries", "prepare us",
                  "Boost queries", "bytes a cell", tables_.c_str());
    }
    std::printf("\n%d wrong\n", wrong_);
    return wrong_ == 0 ? 0 : 1;
  }

 private:
  [[nodiscard]] bool IsWanted(const std::string& name) const { return name.find(settings_.only) != std::string::npos; }

  [[nodiscard]] level::Grid ReadMap(const std::string& name, std::string_view legend = {}) const {
    return *level::Read(settings_.data + "/movingai/" + name + ".map", {.legend = level::ParseLegend(legend)}).grid;
  }

  static nav::Grid MakeGrid(const level::Grid& map) { return {map.width, map.height, map.Costs()}; }

  static nav::Grid MakeRoughGrid() {
    Random random(1);
    std::vector<int> costs(512 * 512);
    for (int& cost : costs) cost = random.Chance(0.2f) ? random.Int(2, 5) : 1;
    return {512, 512, costs};
  }

  static void Print(const std::string& name, std::size_t queries, Timing timing) {
    std::printf("%-38s %8zu %10.0f %10.2f %10.1f %8.1fx\n", name.c_str(), queries, timing.nodes, timing.butai,
                timing.boost, timing.boost / timing.butai);
    std::fflush(stdout);
  }

  // Each query is asked once, of a finder and jump tables that start cold.
  void AskButai(const nav::Grid& grid, nav::PathFinder& finder, const tool::ScenarioQuery& query, Timing& timing) {
    const nav::Path& path = finder.FindPath(grid, nav::CenterOf(query.from), nav::CenterOf(query.to));
    timing.nodes += static_cast<double>(path.nodes);
    if (!query.Agrees(path.status == nav::PathStatus::Found, path.cost)) ++wrong_;
  }

  void AskBoost(BoostSearcher& searcher, const tool::ScenarioQuery& query) {
    const double cost = searcher.FindPath(query.from, query.to);
    if (!query.Agrees(cost >= 0, cost)) ++wrong_;
  }

  Timing Compare(const nav::Grid& grid, const Queries& queries) {
    Timing timing;
    nav::PathFinder finder;
    grid.Prepare();
    const auto count = static_cast<double>(queries.size());
    timing.butai = Microseconds([&] {
                     for (const auto& query : queries) AskButai(grid, finder, query, timing);
                   }) /
                   count;
    timing.nodes /= count;
    if (!settings_.peer) return timing;
    BoostSearcher searcher(grid);
    int asked = 0;
    timing.boost = Microseconds([&] {
      for (std::size_t i = 0; i < queries.size(); i += settings_.every, ++asked) AskBoost(searcher, queries[i]);
    });
    timing.boost /= asked;
    return timing;
  }

  double RunScenario(const std::string& name) {
    const level::Grid map = ReadMap(name);
    const Queries queries = tool::ReadScenario(settings_.data + "/movingai/" + name + ".map.scen").queries;
    const Timing timing = Compare(MakeGrid(map), queries);
    Print(name, queries.size(), timing);
    MeasureTables(name, map, queries, timing.boost);
    return timing.boost / timing.butai;
  }

  // Fields lead to the goals of the last queries. Memory is that of a grid and of a finder that has used every method.
  void MeasureTables(const std::string& name, const level::Grid& map, const Queries& queries, double boost) {
    constexpr int kRounds = 20;
    const std::vector<int> costs = map.Costs();
    const double prepare = Microseconds([&] {
      for (int i = 0; i < kRounds; ++i) nav::Grid(map.width, map.height, costs).Prepare();
    });
    const std::size_t before = BytesInUse();
    const nav::Grid grid(map.width, map.height, costs);
    nav::PathFinder finder;
    for (const nav::PathMethod method : {nav::PathMethod::Auto, nav::PathMethod::AStar}) {
      finder.FindPath(grid, nav::CenterOf(queries.back().from), nav::CenterOf(queries.back().to), {.method = method});
    }
    const double bytes = static_cast<double>(BytesInUse() - before) / static_cast<double>(costs.size());
    nav::FlowField field;
    const double fields = Microseconds([&] {
      for (int i = 1; i <= kRounds; ++i) field.Build(grid, nav::CenterOf(queries[queries.size() - i].to));
    });
    std::array<char, 120> line{};
    std::snprintf(line.data(), line.size(), "%-20s %10.0f %14.2f %10.0f %14.2f %12.1f\n", name.c_str(),
                  fields / kRounds, fields / kRounds / boost, prepare / kRounds, prepare / kRounds / boost, bytes);
    tables_ += line.data();
  }

  // These maps have no scenario, so plain A* states the lengths, and both searchers must agree with it.
  void RunRandomQueries(const std::string& name, const nav::Grid& grid) {
    Random random(2);
    const auto randomCell = [&] {
      return nav::Cell{random.Int(0, grid.Width() - 1), random.Int(0, grid.Height() - 1)};
    };
    nav::PathFinder finder;
    Queries queries;
    while (queries.size() < 500) {
      const nav::Cell from = randomCell();
      const nav::Cell to = randomCell();
      const nav::Path& path =
          finder.FindPath(grid, nav::CenterOf(from), nav::CenterOf(to), {.method = nav::PathMethod::AStar});
      if (path.status == nav::PathStatus::Found) queries.push_back({.from = from, .to = to, .length = path.cost});
    }
    Print(name, queries.size(), Compare(grid, queries));
  }

  // Plays the scenario: `ask` gets the queries from `first` up to `end`, between which nothing changes.
  template <class Ask>
  static void Play(const tool::Scenario& scenario, nav::Grid& grid, Ask ask) {
    std::size_t done = 0;
    for (const tool::ScenarioEdit& edit : scenario.edits) {
      if (edit.queriesBefore > done) ask(done, edit.queriesBefore);
      done = edit.queriesBefore;
      grid.SetCosts(edit.area, scenario.patches[edit.patch].costs);
    }
    ask(done, scenario.queries.size());
  }

  // Butai's time includes the edits and all updating of tables; Boost's leaves out the building of its graphs.
  void RunChanging() {
    const tool::Scenario scenario = tool::ReadScenario(settings_.data + "/changing/dao_arena2.scen");
    const auto count = static_cast<double>(scenario.queries.size());
    Timing timing;
    nav::Grid grid(scenario.width, scenario.height);
    nav::PathFinder finder;
    timing.butai = Microseconds([&] {
      Play(scenario, grid, [&](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i) AskButai(grid, finder, scenario.queries[i], timing);
      });
    });
    grid = nav::Grid(scenario.width, scenario.height);
    Play(scenario, grid, [&](std::size_t first, std::size_t end) {
      if (!settings_.peer) return;
      BoostSearcher searcher(grid);
      timing.boost += Microseconds([&] {
        for (std::size_t i = first; i < end; ++i) AskBoost(searcher, scenario.queries[i]);
      });
    });
    Print("dao_arena2, edits included", scenario.queries.size(),
          {timing.butai / count, timing.boost / count, timing.nodes / count});
  }

  Settings settings_;
  std::string tables_;
  int wrong_ = 0;
};

}  // namespace
}  // namespace butai::bench

int main(int argc, char** argv) {
  butai::bench::Settings settings;
  CLI::App app("Times Butai's pathfinding against Boost.Graph's astar_search.", "nav_bench");
  app.set_version_flag("--version", "nav_bench " + std::string(butai::kVersion));
  app.add_option("--data", settings.data, "The folder that holds movingai/ and changing/");
  app.add_option("--only", settings.only, "Run only the maps whose name contains this");
  app.add_option("--every", settings.every, "Give Boost.Graph only every n-th query")->check(CLI::Range(1, 1000000));
  app.add_flag("!--no-peer", settings.peer, "Leave Boost.Graph out, for profiling");
  try {
    app.parse(argc, argv);
    return butai::bench::Bench(settings).Run();
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  } catch (const butai::InputError& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
