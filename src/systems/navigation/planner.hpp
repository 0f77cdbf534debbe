#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "route_map.hpp"

namespace butai::navigation {

/// Searches for the agents that need a path of their own, in turn, within a budget of nodes for each tick.
/// Those with no path come first, and share the budget: a search that overruns its share gives a partial path.
/// Better paths are then searched to the end one at a time, over as many ticks as each takes.
class Planner {
 public:
  struct Scratch {
    RouteFinder quickFinder;
    RouteFinder gridFinder;
    /// The Search::step that `gridFinder` has come to.
    std::uint64_t gridStep = 0;
    std::shared_ptr<RouteFinder> surfaceFinder;
    std::vector<Corner> corners;
    /// The agents whose routes the last Update changed.
    std::vector<std::uint32_t> served;
  };

  [[nodiscard]] const Paths& GetPaths() const { return paths_; }
  /// Null unless a search on a surface goes on in the next tick.
  [[nodiscard]] const RouteFinder* UnfinishedSurfaceSearch() const { return unfinished_.surfaceFinder.get(); }

  /// Returns the work done, in nodes. `waiting` agents need AnyPath.
  std::int64_t Update(PathRequests& requests, std::size_t waiting, std::uint32_t tick, Scratch& scratch);

  /// Frees abandoned paths, if there are many. All agents must have been grouped in this tick, so that every agent on a
  /// path has a request.
  void Compact(const PathRequests& requests, Scratch& scratch);

 private:
  struct Search {
    std::uint64_t mapKey = 0;
    Vec2 goal{};
    float radius = 0;
    std::uint32_t revision = 0;
    std::uint32_t agent = 0;
    std::uint32_t startedAt = 0;

    std::shared_ptr<RouteFinder> surfaceFinder{};
    // A cell map's as the search began, so that edits cannot make it start again for ever.
    std::optional<nav::Grid> grid{};
    // The memory of a search on a grid is as large as the grid, so no snapshot has it. After a restore, the search is
    // repeated from these.
    GridRequest gridRequest{};
    std::uint32_t resumes = 0;
    std::uint64_t step = 0;  // Different for every step of every search. No result depends on it.

    [[nodiscard]] bool IsActive() const { return surfaceFinder != nullptr || grid.has_value(); }
  };

  std::int64_t PlanFirstPaths(PathRequests& requests, std::size_t waiting, std::uint32_t tick, Scratch& scratch);
  std::int64_t PlanBetterPaths(PathRequests& requests, std::uint32_t tick, Scratch& scratch);
  std::int64_t Resume(PathRequests& requests, std::uint32_t tick, Scratch& scratch);
  const RouteFinder& ResumeOnGrid(const RouteQuery& query, Scratch& scratch);
  void EndSearch(Scratch& scratch);
  void StorePath(const RouteFinder& found, const Search& search, const PathRequest& request, std::uint32_t tick,
                 Scratch& scratch);
  bool RetargetOldPath(const RouteFinder& found, const PathRequest& request, std::vector<Corner>& corners) const;

  Paths paths_;
  Search unfinished_;
  std::uint32_t nextWaiting_ = 0;
  std::uint32_t nextBetter_ = 0;
  std::uint32_t ticksBehind_ = 0;
};

}  // namespace butai::navigation
