#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <string_view>
#include <vector>

#include "butai/nav/grid.hpp"

namespace butai::nav {

/// A node budget that never runs out.
inline constexpr std::int64_t kUnlimited = std::numeric_limits<std::int64_t>::max();

/// How a search ended.
enum class PathStatus : std::uint8_t {
  Found,
  Partial,       ///< The goal is blocked or unreachable, and the route ends as near to it as one can get.
  StartBlocked,  ///< In a wall, or the agent fits nowhere close by. Grid::FindNearestFree gives a free place.
  GoalBlocked,   ///< The same for the goal.
  Unreachable,
  OutOfBounds,  ///< The start or the goal is outside the grid, or not a number.
  OutOfBudget,  ///< Not finished yet: PathFinder::Resume goes on.
};

/// "found", "start_blocked" and so on.
std::string_view ToString(PathStatus status);

/// Every method finds a cheapest route.
enum class PathMethod : std::uint8_t {
  Auto,   ///< The fastest for the grid.
  AStar,  ///< Plain A*, cell by cell.
};

struct PathOptions {
  /// Of the agent, in cells. Its circle, swept along the route, hits no wall.
  float radius = 0;
  /// Cut corners at any angle, where that is clear and costs no more.
  bool smooth = false;
  /// Give a route toward the goal even when it is blocked or unreachable, or when the budget runs out.
  bool partial = false;
  /// Stop with OutOfBudget after this many nodes.
  std::int64_t maxNodes = kUnlimited;
  PathMethod method = PathMethod::Auto;
};

struct Path {
  PathStatus status = PathStatus::Unreachable;
  /// The start, each turn, and the goal. An end where the circle doesn't fit is moved to the nearest place that does.
  std::vector<Vec2> points;
  /// The sum over the steps of length times the cost of the cell entered, less what smoothing saved.
  double cost = 0;
  /// The work done by the last call, which is the same on every machine and in every run.
  std::int64_t nodes = 0;
};

namespace detail {
class Search;
}

/// The scratch memory of searches: keep one for each thread. It serves any grid, and allocates only to grow.
class PathFinder {
 public:
  PathFinder();
  /// A copy carries on the same unfinished search.
  PathFinder(const PathFinder& other);
  PathFinder(PathFinder&& other) noexcept;
  PathFinder& operator=(const PathFinder& other);
  PathFinder& operator=(PathFinder&& other) noexcept;
  ~PathFinder();

  /// The cheapest route. The result lasts until this finder's next call.
  const Path& FindPath(const Grid& grid, Vec2 from, Vec2 to, const PathOptions& options = {});
  /// Goes on with a search that ended in OutOfBudget. It starts again if the grid has changed since.
  const Path& Resume(const Grid& grid, std::int64_t maxNodes = kUnlimited);

 private:
  std::unique_ptr<detail::Search> search_;
};

}  // namespace butai::nav
