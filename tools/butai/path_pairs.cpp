// butai path --pairs: many searches on one bake, timed.
#include <chrono>
#include <cmath>
#include <cstdio>
#include <optional>

#include "json.hpp"
#include "path.hpp"
#include "path_mesh.hpp"
#include "platform/log.hpp"
#include "surface_picture.hpp"

namespace butai::tool {
namespace {

using PairsClock = std::chrono::steady_clock;

struct MissedPair {
  PointPair pair;
  nav::PathStatus status;
};

struct PairsOutcome {
  // One for each pair; nothing where there is no route.
  std::vector<std::optional<double>> lengths;
  std::vector<MissedPair> missed;
  // Kept only for a picture.
  std::vector<std::vector<Vec3>> routes;
  PairsClock::duration searchTime{};
};

PairsOutcome SearchPairs(const MeshRun& run, const nav::Surface& surface, const std::vector<PointPair>& pairs) {
  const nav::SurfacePathOptions options = run.PathOptions();
  nav::SurfacePathFinder finder;
  nav::SurfacePathFinder spare;
  PairsOutcome outcome;
  for (const PointPair& pair : pairs) {
    const PairsClock::time_point start = PairsClock::now();
    const nav::SurfacePath& path = finder.FindPath(surface, pair.from, pair.to, options);
    outcome.searchTime += PairsClock::now() - start;
    outcome.lengths.push_back(path.points.empty() ? std::nullopt : std::optional(PrintedLength(path)));
    if (path.status != nav::PathStatus::Found) outcome.missed.push_back({pair, path.status});
    if (!run.png.empty()) outcome.routes.push_back(run.PointsToDraw(spare, surface, pair.from, pair.to, path));
  }
  return outcome;
}

void PrintMissedPairs(const std::string& file, const std::vector<MissedPair>& missed) {
  constexpr std::size_t kMaxMissedListed = 10;
  for (std::size_t i = 0; i < std::min(missed.size(), kMaxMissedListed); ++i) {
    platform::Log(ToString(SourcePosition{file, missed[i].pair.line}) + ": the search gives " +
                  std::string(ToString(missed[i].status)));
  }
  if (missed.size() > kMaxMissedListed)
    platform::Log("and " + std::to_string(missed.size() - kMaxMissedListed) + " more");
}

Picture DrawPairs(const SurfacePlan& plan, const PairsOutcome& outcome) {
  constexpr std::size_t kManyRoutes = 100;
  Picture picture = plan.DrawWithMesh();
  const Paint faint{kRoutePaint.rgb, outcome.routes.size() > kManyRoutes ? 0.3f : 0.7f};
  for (const std::vector<Vec3>& route : outcome.routes) {
    for (const auto& [from, to] : plan.ShownParts(route)) picture.DrawLine(from, to, faint);
  }
  for (const MissedPair& missed : outcome.missed) {
    if (plan.ShowsAnEnd(missed.pair.from, missed.pair.to))
      picture.DrawLine(ToGround(missed.pair.from), ToGround(missed.pair.to), kErrorPaint);
  }
  plan.AddRulersAndKey(picture);
  picture.AddToKey(kRoutePaint, std::to_string(outcome.routes.size() - outcome.missed.size()) + " found");
  picture.AddToKey(kErrorPaint, std::to_string(outcome.missed.size()) + " not found");
  return picture;
}

}  // namespace

int RunPairs(const MeshRun& run, const std::string& file, const std::vector<PointPair>& pairs, Output output) {
  const PairsClock::time_point start = PairsClock::now();
  const WalkableSurface walkable = run.Bake();
  const double bakeMs = std::chrono::duration<double, std::milli>(PairsClock::now() - start).count();
  const PairsOutcome outcome = SearchPairs(run, walkable.surface, pairs);
  if (!run.png.empty()) DrawPairs(SurfacePlan(*run.level.mesh, walkable, run.pngBelow), outcome).Save(run.png);
  PrintMissedPairs(file, outcome.missed);

  const std::size_t found = pairs.size() - outcome.missed.size();
  const double meanUs =
      std::chrono::duration<double, std::micro>(outcome.searchTime).count() / static_cast<double>(pairs.size());
  if (output == Output::Json) {
    Json lengths = Json::array();
    for (const std::optional<double>& length : outcome.lengths)
      lengths.push_back(length ? JsonNumber(*length) : Json());
    PrintJson({{"queries", pairs.size()},
               {"found", found},
               {"bake_ms", std::round(bakeMs * 100) / 100},
               {"mean_us", std::round(meanUs * 100) / 100},
               {"lengths", lengths}});
  } else {
    std::printf("%zu %s, %zu found, %.2f microseconds each, after a bake of %.1f ms\n", pairs.size(),
                pairs.size() == 1 ? "query" : "queries", found, meanUs, bakeMs);
  }
  return outcome.missed.empty() ? kExitSuccess : kExitNegative;
}

}  // namespace butai::tool
