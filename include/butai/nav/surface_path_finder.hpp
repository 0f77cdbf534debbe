#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "butai/nav/path_finder.hpp"
#include "butai/nav/surface.hpp"

namespace butai::nav {

struct SurfacePathOptions {
  AgentProfile agent{};
  /// Pull the route tight, at any angle. Without it, the route joins cells by straight and diagonal runs.
  /// Unlike on a grid, it is on by default.
  bool smooth = true;
  /// Add points where the ground leaves a segment by more than this, as at the foot of a stair. At 0 it adds none.
  float groundTolerance = 0;
  /// Give a route toward the goal even when it is blocked or unreachable, or when the budget runs out.
  bool partial = false;
  /// Each end goes to the nearest place within this distance where the agent can stand.
  float snapDistance = 1;
  /// Stop with OutOfBudget after this many nodes.
  std::int64_t maxNodes = kUnlimited;
};

/// A link on a route.
struct PathLink {
  /// It joins `points[index]` to the next point.
  std::size_t index = 0;
  LinkStep step{};
};

struct SurfacePath {
  PathStatus status = PathStatus::Unreachable;
  /// The start, each turn, both ends of each link, and the goal.
  std::vector<Vec3> points;
  std::vector<PathLink> links;
  /// The metres walked as seen from above, each times the cost of its ground, plus the costs of the links.
  double cost = 0;
  /// The work done by the last call, which is the same on every machine and in every run.
  std::int64_t nodes = 0;

  /// Of the segments between the points, in three dimensions.
  [[nodiscard]] float Length() const;
};

namespace detail {
class SurfaceSearch;
}

/// The scratch memory of searches: keep one for each thread. It serves any surface, and allocates only to grow.
class SurfacePathFinder {
 public:
  SurfacePathFinder();
  /// A copy carries on the same unfinished search.
  SurfacePathFinder(const SurfacePathFinder& other);
  SurfacePathFinder(SurfacePathFinder&& other) noexcept;
  SurfacePathFinder& operator=(const SurfacePathFinder& other);
  SurfacePathFinder& operator=(SurfacePathFinder&& other) noexcept;
  ~SurfacePathFinder();

  /// The cheapest route. The result lasts until this finder's next call.
  const SurfacePath& FindPath(const Surface& surface, Vec3 from, Vec3 to, const SurfacePathOptions& options = {});
  /// Goes on with a search that ended in OutOfBudget, on the surface as it was when the search began.
  const SurfacePath& Resume(std::int64_t maxNodes = kUnlimited);

 private:
  std::unique_ptr<detail::SurfaceSearch> search_;
};

}  // namespace butai::nav
