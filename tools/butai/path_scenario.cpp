// butai path --scen
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <utility>
#include <vector>

#include "json.hpp"
#include "path.hpp"
#include "platform/log.hpp"
#include "scenario.hpp"

namespace butai::tool {
namespace {

using Clock = std::chrono::steady_clock;

// Appears on standard error only if the work takes more than half a second.
class ProgressBar {
 public:
  explicit ProgressBar(std::size_t total) : total_(total) {}

  void Show(std::size_t done, Clock::time_point now) {
    if (now < next_) return;
    next_ = now + std::chrono::milliseconds(200);
    isShown_ = true;
    constexpr std::size_t kWidth = 40;
    std::string bar(done * kWidth / total_, '#');
    bar.resize(kWidth, '.');
    std::fprintf(stderr, "\r[%s] %zu of %zu queries", bar.c_str(), done, total_);
  }

  void Finish() {
    if (!isShown_) return;
    Show(total_, next_);
    std::fputc('\n', stderr);
  }

 private:
  std::size_t total_;
  Clock::time_point next_ = Clock::now() + std::chrono::milliseconds(500);
  bool isShown_ = false;
};

struct Mismatch {
  ScenarioQuery query;
  nav::PathStatus status;
  double cost;
};

struct ScenarioOutcome {
  std::vector<Mismatch> mismatches;
  Clock::duration time{};
  // Only those since the last edit, because the picture shows the final map.
  std::vector<std::vector<Vec2>> routes;
};

nav::Grid GridForScenario(ScenarioRun& run, const Scenario& scenario) {
  if (scenario.includesMap) {
    if (run.grid) throw InputError({run.file}, "a version 2 scenario brings its own map, so name no level");
    return {scenario.width, scenario.height};
  }
  if (!run.grid) throw InputError({run.file}, "a version 1 scenario needs its map: butai path LEVEL --scen FILE");
  if (run.grid->Width() != scenario.width || run.grid->Height() != scenario.height) {
    throw InputError({run.file, scenario.queries.front().line},
                     "the scenario is for a map of " + std::to_string(scenario.width) + " by " +
                         std::to_string(scenario.height) + " cells, but the level is " +
                         std::to_string(run.grid->Width()) + " by " + std::to_string(run.grid->Height()));
  }
  return std::move(*run.grid);
}

ScenarioOutcome PlayScenario(const ScenarioRun& run, const Scenario& scenario, nav::Grid& grid) {
  ScenarioOutcome outcome;
  ProgressBar progress(scenario.queries.size());
  nav::PathFinder finder;
  grid.Prepare();
  auto edit = scenario.edits.begin();
  for (std::size_t i = 0; i < scenario.queries.size(); ++i) {
    const ScenarioQuery& query = scenario.queries[i];
    const Clock::time_point start = Clock::now();
    for (; edit != scenario.edits.end() && edit->queriesBefore == i; ++edit) {
      grid.SetCosts(edit->area, scenario.patches[edit->patch].costs);
      outcome.routes.clear();
    }
    const nav::Path& path =
        finder.FindPath(grid, nav::CenterOf(query.from), nav::CenterOf(query.to), {.method = run.method});
    const Clock::time_point end = Clock::now();
    outcome.time += end - start;
    if (!query.Agrees(path.status == nav::PathStatus::Found, path.cost)) {
      outcome.mismatches.push_back({query, path.status, path.cost});
    }
    if (!run.png.empty()) outcome.routes.push_back(path.points);
    progress.Show(i + 1, end);
  }
  progress.Finish();
  return outcome;
}

void PrintMismatches(const std::string& file, const std::vector<Mismatch>& mismatches) {
  constexpr std::size_t kMaxMismatchesListed = 10;
  const auto toText = [](nav::Cell cell) { return std::to_string(cell.x) + "," + std::to_string(cell.y); };
  for (std::size_t i = 0; i < std::min(mismatches.size(), kMaxMismatchesListed); ++i) {
    const auto& [query, status, cost] = mismatches[i];
    const std::string stated = query.length < 0 ? "no route" : std::to_string(query.length);
    const std::string found = status == nav::PathStatus::Found ? std::to_string(cost) : std::string(ToString(status));
    std::string message = ToString(SourcePosition{file, query.line});
    message.append(": from ").append(toText(query.from)).append(" to ").append(toText(query.to));
    platform::Log(
        message.append(" the scenario states ").append(stated).append(", but the search gives ").append(found));
  }
  if (mismatches.size() > kMaxMismatchesListed) {
    platform::Log("and " + std::to_string(mismatches.size() - kMaxMismatchesListed) + " more");
  }
}

Picture DrawScenario(const nav::Grid& grid, const ScenarioOutcome& outcome) {
  Picture picture = DrawMap(grid);
  const Paint faint{kRoutePaint.rgb, outcome.routes.size() > 100 ? 0.1f : 0.6f};
  for (const std::vector<Vec2>& route : outcome.routes) {
    for (std::size_t i = 1; i < route.size(); ++i) picture.DrawLine(route[i - 1], route[i], faint);
  }
  for (const Mismatch& mismatch : outcome.mismatches) {
    picture.DrawLine(nav::CenterOf(mismatch.query.from), nav::CenterOf(mismatch.query.to), kErrorPaint);
  }
  picture.AddToKey(kRoutePaint, std::to_string(outcome.routes.size()) + " routes");
  picture.AddToKey(kErrorPaint, std::to_string(outcome.mismatches.size()) + " wrong");
  return picture;
}

}  // namespace

int RunScenario(ScenarioRun run, Output output) {
  const Scenario scenario = ReadScenario(run.file, {}, run.encoding);
  nav::Grid grid = GridForScenario(run, scenario);
  const ScenarioOutcome outcome = PlayScenario(run, scenario, grid);
  if (!run.png.empty()) DrawScenario(grid, outcome).Save(run.png);
  PrintMismatches(run.file, outcome.mismatches);
  const std::size_t queries = scenario.queries.size();
  const std::size_t wrong = outcome.mismatches.size();
  const double mean = std::chrono::duration<double, std::micro>(outcome.time).count() / static_cast<double>(queries);
  if (output == Output::Json) {
    PrintJson({{"queries", queries}, {"wrong", wrong}, {"mean_us", std::round(mean * 100) / 100}});
  } else {
    std::printf("%zu %s, %zu wrong, %.2f microseconds each%s\n", queries, queries == 1 ? "query" : "queries", wrong,
                mean, scenario.edits.empty() ? "" : ", edits included");
  }
  return wrong == 0 ? kExitSuccess : kExitNegative;
}

}  // namespace butai::tool
